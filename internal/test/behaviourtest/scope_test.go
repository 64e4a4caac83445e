package behaviourtest

import (
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestScopeClosesItsGroupHoweverTheWaitEnds(t *testing.T) {
	for name, end := range map[string]func(*world.World, *coroutine.Task){
		"normally": func(w *world.World, _ *coroutine.Task) { w.Frames(1) },
		"stopped":  func(w *world.World, task *coroutine.Task) { w.BeginFrame(0); task.Stop() },
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var scope *coroutine.Group
			task := w.Start(w.Tidy("boss", coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
				scope = g
				g.Start(w.Tidy("bat", coroutine.Forever))
				g.NewGroup().Start(w.Tidy("rat", coroutine.Forever))
				return coroutine.WaitFor(world.Step)
			})))
			world.WantSame(t, "Len", w.Len(), 3)
			end(w, task)
			w.Expect("1 bat cleaned up", "1 rat cleaned up", "1 boss cleaned up")
			world.WantEnded(t, scope.Play(nil), coroutine.ErrClosed)
		})
	}
}

func TestFailureInAScopeFailsTheWaitOnce(t *testing.T) {
	w := world.New(t)
	var bat, rat *coroutine.Task
	w.After(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		bat = g.Start(w.Tidy("bat", coroutine.Forever))
		rat = g.NewGroup().Play(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed)))
		return coroutine.Forever
	}), "boss")
	w.Frames(2)
	w.Expect("1 bat cleaned up", "1 boss failed: jammed")
	world.WantEnded(t, bat, coroutine.ErrStopped)
	world.WantEnded(t, rat, world.ErrJammed)
}

func TestFailureWhileAScopeIsBeingFilledFailsTheWait(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.Play(coroutine.Fail(world.ErrJammed))
		return w.Say("begun")
	}), "boss")
	w.Expect("0 boss failed: jammed")
}

func TestStopInAScopeIsNoFailure(t *testing.T) {
	w := world.New(t)
	var bat *coroutine.Task
	w.After(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		bat = g.Play(coroutine.Forever)
		return g
	}), "cleared")
	bat.Stop()
	w.Frames(1)
	w.Expect("1 cleared")
}

func TestScopeMemberCanStopTheOwner(t *testing.T) {
	w := world.New(t)
	var boss *coroutine.Task
	boss = w.Start(w.Tidy("boss", coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.Start(func(yield coroutine.Yield) {
			defer w.Log("traitor cleaned up")
			yield(nil)
			boss.Stop()
			w.Log("yield gave %v", yield(nil))
		})
		return g
	})))
	w.Frames(2)
	w.Expect("1 yield gave false", "1 traitor cleaned up", "1 boss cleaned up")
	world.WantEnded(t, boss, coroutine.ErrStopped)
}
