package flow_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A hero is a machine whose states log their beginning and clean-up.
type hero struct {
	flow.Machine[string]
	*world.World
	states map[string]coroutine.Instruction // any other state waits for ever
}

func newHero(t *testing.T, opts ...coroutine.Option) *hero {
	h := &hero{World: world.New(t, opts...), states: map[string]coroutine.Instruction{}}
	h.Goto("idle")
	return h
}

func (h *hero) run() coroutine.Instruction {
	return h.Machine.Run(func(state string) coroutine.Instruction {
		if in, ok := h.states[state]; ok {
			return logged(h.World, state, in)
		}
		return logged(h.World, state, coroutine.Forever)
	})
}

// start runs the machine in a task, and leaves the first step off the timeline.
func (h *hero) start() *coroutine.Task {
	task := h.Play(h.run())
	h.Timeline = nil
	return task
}

func (h *hero) goTo(state string) coroutine.Instruction {
	return coroutine.Do(func() { h.Goto(state) })
}

// deferring is a routine that waits for in, and calls f in its clean-up.
func deferring(f func(), in coroutine.Instruction) coroutine.Routine {
	return func(yield coroutine.Yield) {
		defer f()
		yield(in)
	}
}

func TestZeroMachineRunsTheZeroStateAndThenWaitsForAGoto(t *testing.T) {
	w := world.New(t)
	var m flow.Machine[int]
	task := w.Play(m.Run(func(state int) coroutine.Instruction {
		w.Log("state %d", state)
		return nil
	}))
	w.Frames(5)
	m.Goto(2)
	w.Frames(5)
	w.Expect("0 state 0", "6 state 2")
	world.WantSame(t, "Done", task.Done(), false)
}

func TestStateThatLeavesFromItsOwnCodeIsCleanedUpFirst(t *testing.T) {
	h := newHero(t)
	h.Goto("dash")
	h.states["dash"] = coroutine.Script(func(co *coroutine.Co) {
		co.Wait(nil)
		h.Goto("fall")
		h.Log("the state is %s", h.State())
		co.Wait(h.Say("the dash goes on"))
	})
	h.start()
	h.Frames(2)
	h.Expect("1 the state is fall", "1 dash cleaned up", "1 fall begins")
}

func TestStateThatRedirectsInItsFirstStepDoesNotStayAlive(t *testing.T) {
	h := newHero(t)
	h.states["jump"] = coroutine.Sequence(h.goTo("fall"), coroutine.Repeat(-1, h.Then(nil, "the jump goes on")))
	task := h.start()
	h.Goto("jump")
	h.Frames(3)
	task.Stop()
	h.Expect("0 idle cleaned up", "1 jump begins", "1 jump cleaned up", "1 fall begins", "3 fall cleaned up")
}

func TestFunctionThatBuildsAStateMayRedirect(t *testing.T) {
	h := newHero(t)
	h.Play(h.Machine.Run(func(state string) coroutine.Instruction {
		if state == "idle" {
			h.Goto("fall")
		}
		return h.Say(state)
	}))
	h.Frames(1)
	h.Expect("1 fall")
}

func TestGotoInAFrameBeginsTheNextStateInThatFrame(t *testing.T) {
	for _, phase := range []coroutine.Phase{coroutine.FixedUpdate, coroutine.Update, coroutine.LateUpdate, coroutine.EndOfFrame} {
		h := newHero(t, coroutine.WithFixedStep(world.Step))
		h.start()
		h.Play(coroutine.Sequence(phase, h.goTo("hurt"), h.Say("the attacker goes on")))
		h.Frames(1)
		h.Expect("1 idle cleaned up", "1 the attacker goes on", "1 hurt begins")
	}
}

func TestLastGotoWinsAndOneToTheSameStateRestartsIt(t *testing.T) {
	h := newHero(t)
	h.start()
	h.Goto("hurt")
	h.Goto("dead")
	world.WantSame(t, "State", h.State(), "dead")
	h.Frames(1)
	h.Goto("dead")
	h.Frames(1)
	h.Expect("0 idle cleaned up", "1 dead begins", "1 dead cleaned up", "2 dead begins")
}

func TestNextStateDoesNotBeginWhilePaused(t *testing.T) {
	for name, pauseFirst := range map[string]bool{"paused before the Goto": true, "paused after it": false} {
		t.Run(name, func(t *testing.T) {
			h := newHero(t)
			task := h.start()
			if pauseFirst {
				task.Pause()
			}
			h.Goto("hurt")
			task.Pause()
			h.Frames(2)
			h.Goto("dead")
			task.Resume()
			h.Frames(1)
			h.Expect("0 idle cleaned up", "3 dead begins")
		})
	}
	t.Run("paused by the state as it leaves", func(t *testing.T) {
		h := newHero(t)
		h.states["idle"] = coroutine.Sequence(nil, coroutine.Do(h.Root().Pause), h.goTo("hurt"))
		h.start()
		h.Frames(2)
		h.Root().Resume()
		h.Frames(1)
		h.Expect("1 idle cleaned up", "3 hurt begins")
	})
}

func TestDeferredGotoDoesNotUndoADeath(t *testing.T) {
	h := newHero(t)
	h.states["attack"] = deferring(func() { h.Goto("idle") }, coroutine.WaitFrames(2))
	h.Goto("attack")
	h.start()
	h.Frames(2)
	h.Expect("2 attack cleaned up", "2 idle begins")

	h.Goto("attack")
	h.Frames(1)
	h.Goto("dead")
	h.Frames(3)
	h.Expect("2 idle cleaned up", "3 attack begins", "3 attack cleaned up", "4 dead begins")
}

func TestStateThatHasCalledGotoCannotCallItAgain(t *testing.T) {
	h := newHero(t)
	h.states["idle"] = coroutine.Sequence(nil, coroutine.Do(func() { h.Goto("hurt"); h.Goto("dead") }))
	h.start()
	h.Frames(1)
	h.Expect("1 idle cleaned up", "1 hurt begins")
}

func TestTaskInAStatesScopeMayCallGoto(t *testing.T) {
	h := newHero(t)
	h.states["idle"] = coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.Start(h.Tidy("sensor", coroutine.Sequence(nil, h.goTo("chase"))))
		g.Start(h.Tidy("animation", coroutine.Forever))
		return g
	})
	h.start()
	h.Frames(1)
	h.Expect("1 animation cleaned up", "1 sensor cleaned up", "1 idle cleaned up", "1 chase begins")
}

func TestGotoCancelsAMachineInsideTheState(t *testing.T) {
	h := newHero(t)
	var combo flow.Machine[int]
	h.states["idle"] = combo.Run(func(int) coroutine.Instruction {
		return logged(h.World, "punch", coroutine.Sequence(nil, h.goTo("idle")))
	})
	h.start()
	h.Frames(1)
	h.Expect("1 punch cleaned up", "1 idle cleaned up", "1 idle begins", "1 punch begins")
}

func TestWithNoRunGotoOnlySetsTheState(t *testing.T) {
	h := newHero(t)
	h.start().Stop()
	h.Goto("loaded")
	h.Frames(2)
	h.Play(h.run())
	h.Expect("0 idle cleaned up", "2 loaded begins")
}

func TestFailingStateEndsTheRun(t *testing.T) {
	fail := coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed))
	jam := func() { panic(world.ErrJammed) }
	for name, build := range map[string]func(*hero) coroutine.Instruction{
		"at once":                 func(*hero) coroutine.Instruction { return coroutine.Fail(world.ErrJammed) },
		"later":                   func(*hero) coroutine.Instruction { return fail },
		"with a deferred Goto":    func(h *hero) coroutine.Instruction { return deferring(func() { h.Goto("next") }, fail) },
		"in the clean-up of Goto": func(*hero) coroutine.Instruction { return deferring(jam, coroutine.Forever) },
		"after its own Goto": func(h *hero) coroutine.Instruction {
			return coroutine.Do(func() { h.Goto("next"); jam() })
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHero(t)
			h.states["idle"] = build(h)
			task := h.start()
			h.Frames(1)
			h.Goto("next")
			h.Frames(1)
			world.WantEnded(t, task, world.ErrJammed)

			h.Timeline = nil
			h.Play(h.run())
			h.Expect("2 next begins")
		})
	}
}

func TestSecondRunFailsAndLeavesTheFirstUnharmed(t *testing.T) {
	h := newHero(t)
	h.start()
	if err := h.Play(h.run()).Err(); err == nil || !strings.Contains(err.Error(), "already running; stop the first Run") {
		t.Errorf("the second Run ended with %v", err)
	}
	h.Timeline = nil
	h.Goto("hurt")
	h.Frames(1)
	h.Expect("0 idle cleaned up", "1 hurt begins")
}

func TestStateMayStopItsRunAndStartAnother(t *testing.T) {
	h := newHero(t)
	var task *coroutine.Task
	h.states["idle"] = coroutine.Sequence(nil, coroutine.Do(func() {
		task.Stop()
		h.Goto("respawn")
		h.Play(h.run())
	}))
	task = h.start()
	h.Frames(1)
	h.Expect("1 idle cleaned up", "1 respawn begins")
}

// skipIfSlow is for a test that makes hundreds of thousands of Gotos.
func skipIfSlow(t *testing.T) {
	if world.RaceEnabled || runtime.GOOS == "js" || testing.Short() {
		t.Skip("takes too long here")
	}
}

func TestStatesThatGoToEachOtherForEverAreARunaway(t *testing.T) {
	skipIfSlow(t)
	w := world.New(t)
	var m flow.Machine[bool]
	task := w.Play(m.Run(func(state bool) coroutine.Instruction { return coroutine.Do(func() { m.Goto(!state) }) }))
	bystander := w.Play(nil)
	w.Frames(1)
	world.WantEnded(t, task, coroutine.ErrRunaway)
	world.WantEnded(t, bystander, nil)
}

func TestMachinesThatSendEachOtherOnForEverAreARunaway(t *testing.T) {
	skipIfSlow(t)
	w := world.New(t)
	var machines [2]flow.Machine[int]
	for side := range machines {
		w.Play(machines[side].Run(func(int) coroutine.Instruction {
			machines[1-side].Goto(0)
			return coroutine.Forever
		}))
	}
	bystander := w.Play(nil)
	w.Frames(1)
	world.WantEnded(t, bystander, nil)
	if err := errors.Join(w.Failures...); !errors.Is(err, coroutine.ErrRunaway) {
		t.Errorf("failures: %v", err)
	}
}

func TestLongChainOfGotosNeedsNoFrameAndNoStack(t *testing.T) {
	const last = 20_000
	w := world.New(t)
	var m flow.Machine[int]
	w.Play(m.Run(func(state int) coroutine.Instruction {
		if state == last {
			return w.Say("arrived")
		}
		return coroutine.Do(func() { m.Goto(state + 1) })
	}))
	w.Frames(1)
	w.Expect("1 arrived")
}

func TestMachineKeepsExactTimeAndCanBeSkipped(t *testing.T) {
	for name, wrap := range map[string]func(coroutine.Instruction) coroutine.Instruction{
		"exact": coroutine.Exact,
		"skipped": func(in coroutine.Instruction) coroutine.Instruction {
			return coroutine.FastForward(func() int { return 10 }, coroutine.Exact(in))
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHero(t)
			h.states["idle"] = coroutine.Sequence(coroutine.WaitFor(3*time.Millisecond), h.goTo("jump"))
			h.states["jump"] = coroutine.Sequence(coroutine.WaitFor(4*time.Millisecond), sayTime(h.World, "lands"))
			h.Play(wrap(h.run()))
			h.Frames(1)
			h.Expect("0 idle begins", "1 idle cleaned up", "1 jump begins", "1 lands at 7ms", "1 jump cleaned up")
		})
	}
}

func TestDumpShowsAMachinesState(t *testing.T) {
	w := world.New(t)
	var m flow.Machine[string]
	m.Goto("dash")
	w.Play(m.Run(func(string) coroutine.Instruction { return coroutine.WaitFrames(2) }))
	wantInDump(t, w, `task "Machine.Run", age 0s, waiting: Machine.Run`+"\n      state dash\n        WaitFrames(2): 2 left\n")
	w.Frames(2)
	wantInDump(t, w, "waiting: Machine.Run\n      a Goto, in state dash\n")
}

func TestDumpIsShortForAStateThatContainsItself(t *testing.T) {
	type hunt struct{ seen map[string]any }
	state := hunt{map[string]any{}}
	state.seen["self"] = state.seen
	w := world.New(t)
	var wolf flow.Machine[hunt]
	wolf.Goto(state)
	w.Play(wolf.Run(func(hunt) coroutine.Instruction { return nil }))
	wantInDump(t, w, " state flow_test.hunt{…}")
	w.Frames(1)
	wantInDump(t, w, "a Goto, in state flow_test.hunt{…}")
}
