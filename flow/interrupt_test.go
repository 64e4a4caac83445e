package flow_test

import (
	"errors"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// These tests are about who is heard while a state is being cancelled.

func TestWhoIsHeardWhileAStateIsCancelled(t *testing.T) {
	type instruction = coroutine.Instruction
	die := func(h *hero) func() { return func() { h.Goto("dead") } }
	for name, test := range map[string]struct {
		then func(*hero) // the state does this after its own Goto("idle")
		want string
	}{
		"the state's own Goto":      {func(h *hero) { h.Goto("dead") }, "idle"},
		"the state's own Interrupt": {func(h *hero) { h.Interrupt("dead") }, "dead"},
		"a played task":             {func(h *hero) { h.Play(h.goTo("dead")) }, "dead"},
		"a started routine":         {func(h *hero) { h.Start(func(coroutine.Yield) { h.Goto("dead") }) }, "dead"},
		"a task that returns":       {func(h *hero) { h.Start(deferring(die(h), coroutine.WaitAll())) }, "dead"},
		"a task that it stops":      {func(h *hero) { h.Start(deferring(die(h), nil)).Stop() }, "idle"},
		"a task that a clean-up starts": {func(h *hero) {
			h.Start(deferring(func() { h.Play(h.goTo("dead")) }, nil)).Stop()
		}, "dead"},
		"a live task after an Interrupt": {func(h *hero) { h.Interrupt("dead"); h.Play(h.goTo("risen")) }, "risen"},
		"the state after an Interrupt":   {func(h *hero) { h.Interrupt("dead"); h.Goto("risen") }, "dead"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHero(t)
			h.Goto("attack")
			h.states = map[string]instruction{"attack": coroutine.Script(func(co *coroutine.Co) {
				co.Wait(nil)
				h.Goto("idle")
				test.then(h)
			})}
			h.start()
			h.Frames(1)
			h.Expect("1 attack cleaned up", "1 "+test.want+" begins")
		})
	}
}

func TestRageThatKillsInItsCleanUpLeavesTheHeroDead(t *testing.T) {
	h := newHero(t)
	health := 5
	hurt := func(damage int) {
		if health -= damage; health <= 0 {
			h.Interrupt("dead")
		}
	}
	h.Goto("rage")
	h.states["rage"] = coroutine.Script(func(co *coroutine.Co) {
		defer hurt(10)
		co.Wait(nil)
		h.Goto("idle")
	})
	h.start()
	h.Frames(2)
	h.Expect("1 rage cleaned up", "1 dead begins")
}

func TestInterruptWithNoRunOnlySetsTheState(t *testing.T) {
	h := newHero(t)
	h.Interrupt("dead")
	h.Play(h.run())
	h.Expect("0 dead begins")
}

func TestGotoStartsNoRoutineToLearnWhoIsCalling(t *testing.T) {
	h := newHero(t)
	h.states["idle"] = coroutine.Sequence(nil, coroutine.Do(func() {
		h.Goto("hurt")
		world.WantSame(t, "allocations", testing.AllocsPerRun(10, func() { h.Goto("dead") }), 0)
	}))
	h.start()
	h.Frames(1)
	h.Expect("1 idle cleaned up", "1 hurt begins")
}

func TestDeferredGotoDoesNotHideAPanicFromWaitErr(t *testing.T) {
	h := newHero(t)
	bug := coroutine.Sequence(nil, coroutine.Do(func() { panic("trap") }))
	h.states["idle"] = coroutine.Script(func(co *coroutine.Co) {
		h.Log("got %v", co.WaitErr(deferring(func() { h.Goto("next") }, bug)))
	})
	task := h.start()
	h.Frames(1)
	if panicked := new(coroutine.PanicError); !errors.As(task.Err(), &panicked) {
		t.Errorf("the task's error is %v, and its timeline %q", task.Err(), h.Timeline)
	}
}

func TestCheckpointThatIsLoadedBeforeAGotoIsNotOverwritten(t *testing.T) {
	h := newHero(t, coroutine.WithExactTime())
	x := 0
	h.states["idle"] = coroutine.TweenTo(&x, 1000, time.Second, nil)
	h.start()
	load := func() { x = 500; h.Goto("loaded") }
	h.Play(coroutine.Sequence(coroutine.WaitFor(13*time.Millisecond), coroutine.Do(load)))
	h.Frames(3)
	world.WantSame(t, "x", x, 500)
}
