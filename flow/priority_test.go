package flow_test

import (
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A guard flees when it is hurt, and otherwise chases a thief that it sees.
type guard struct {
	*world.World
	isHurt, seesThief bool
}

func (g *guard) hurt() bool { return g.isHurt }
func (g *guard) sees() bool { return g.seesThief }

// stepping logs a step in each frame, and its clean-up.
func (g *guard) stepping(name string) coroutine.Instruction {
	return g.Tidy(name, coroutine.Script(func(co *coroutine.Co) {
		for {
			g.Log("%s", name)
			co.Wait(nil)
		}
	}))
}

func (g *guard) think(more ...flow.Branch) coroutine.Instruction {
	urgent := []flow.Branch{flow.When(g.hurt, g.stepping("flee")), flow.When(g.sees, g.stepping("chase"))}
	return flow.Priority(append(urgent, more...)...)
}

func TestOldActionTakesNoStepOnceABetterOneHolds(t *testing.T) {
	g := &guard{World: world.New(t)}
	g.Start(coroutine.Script(func(co *coroutine.Co) { // it runs before the guard in each frame
		for _, change := range []*bool{&g.seesThief, &g.isHurt, &g.seesThief, &g.isHurt} {
			co.Wait(nil)
			*change = !*change
		}
	}))
	g.Play(g.think(flow.When(nil, g.stepping("patrol"))))
	g.Frames(4)
	g.Expect(
		"0 patrol",
		"1 patrol cleaned up", "1 chase",
		"2 chase cleaned up", "2 flee",
		"3 flee",
		"4 flee cleaned up", "4 patrol",
	)
}

func TestPriorityIdlesUntilABranchHolds(t *testing.T) {
	g := &guard{World: world.New(t)}
	task, empty := g.Play(g.think()), g.Play(flow.Priority())
	g.Frames(2)
	wantInDump(t, g.World, "waiting: Priority\n      no branch holds\n")
	g.seesThief = true
	g.Frames(2)
	wantInDump(t, g.World, "waiting: Priority\n      When(flow_test.(*guard).sees), branch 2 of 2\n")
	g.seesThief = false
	g.Frames(2)
	g.Expect("3 chase", "4 chase", "5 chase cleaned up")
	world.WantSame(t, "either is done", task.Done() || empty.Done(), false)
}

func TestBranchThatEndsIsChosenAgain(t *testing.T) {
	for name, test := range map[string]struct {
		wait coroutine.Instruction
		want []string
	}{
		"at once if it waited": {coroutine.WaitFrames(2), []string{"0 bark", "2 bark", "4 bark"}},
		"in the next frame if it never waited": {
			coroutine.WaitAll(), []string{"0 bark", "1 bark", "2 bark", "3 bark", "4 bark"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			w.Play(flow.Priority(flow.When(nil, coroutine.Sequence(w.Say("bark"), test.wait))))
			w.Frames(4)
			w.Expect(test.want...)
		})
	}
}

func TestBranchThatUsesUpItsConditionIsCancelled(t *testing.T) {
	w := world.New(t)
	potions := 1
	drink := coroutine.Sequence(nil, coroutine.Do(func() { potions-- }), w.Say("healed"))
	w.Play(flow.Priority(
		flow.When(func() bool { return potions > 0 }, w.Tidy("drink", drink)),
		flow.When(nil, logged(w, "fight", coroutine.Forever)),
	))
	w.Frames(2)
	w.Expect("1 drink cleaned up", "1 fight begins")
}

func TestConditionThatKeepsChangingCannotSpin(t *testing.T) {
	w := world.New(t)
	heads := false
	task := w.Play(flow.Priority(flow.When(func() bool { heads = !heads; return heads }, coroutine.Forever)))
	w.Frames(3)
	world.WantSame(t, "Done", task.Done(), false)
}

func TestFailureEndsPriority(t *testing.T) {
	jam := func() bool { panic(world.ErrJammed) }
	for name, branch := range map[string]func(*world.World) flow.Branch{
		"a branch, at once":    func(*world.World) flow.Branch { return flow.When(nil, coroutine.Fail(world.ErrJammed)) },
		"a condition, at once": func(*world.World) flow.Branch { return flow.When(jam, nil) },
		"a condition, later": func(w *world.World) flow.Branch {
			return flow.When(func() bool { return w.Frame().Number > 0 && jam() }, nil)
		},
		"the clean-up of a branch that is cancelled": func(w *world.World) flow.Branch {
			return flow.When(func() bool { return w.Frame().Number == 0 }, deferring(func() { jam() }, coroutine.Forever))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			task := w.Play(flow.Priority(branch(w), flow.When(nil, coroutine.Forever)))
			w.Frames(1)
			world.WantEnded(t, task, world.ErrJammed)
		})
	}
}

func TestPriorityCanBeSharedNestedAndPaused(t *testing.T) {
	g := &guard{World: world.New(t), seesThief: true}
	brain := flow.Priority(flow.When(nil, g.think()))
	paused := g.Play(brain)
	g.Play(brain)
	paused.Pause()
	g.isHurt = true
	g.Frames(1)
	g.Expect("0 chase", "0 chase", "1 chase cleaned up", "1 flee")
	paused.Resume()
	g.Frames(1)
	g.Expect("2 chase cleaned up", "2 flee", "2 flee")
}
