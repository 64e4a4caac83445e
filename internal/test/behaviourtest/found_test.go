package behaviourtest

import (
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestHeldBackTurnMayCancelAWaitThatHasEndedInItsOwnCallback(t *testing.T) {
	fade := coroutine.Script(func(co *coroutine.Co) {
		for range co.Over(5*ms, nil) {
		}
	})
	fuse := coroutine.InstructionFunc(func(wait coroutine.Waiter) {
		coroutine.Every(5*ms, func() bool { wait.Finish(nil); return true }).Begin(wait)
	})
	for _, loser := range []coroutine.Instruction{fade, fuse} {
		w := world.New(t, coroutine.WithResumeLimit(1))
		w.After(nil, "guard") // uses up the limit
		w.After(coroutine.WaitAny(nil, coroutine.Exact(loser)), "race is over")
		w.Frames(1)
		w.Expect("1 guard", "1 race is over")
	}
}

func TestProgressCallsNothingMoreOnceDoneHasBrokenItsGuard(t *testing.T) {
	w := world.New(t)
	alive := true
	done := func() bool { alive = false; return false }
	progress := func() float64 { w.Log("measures"); return 0 }
	w.After(coroutine.OnlyWhile(func() bool { return alive }, coroutine.Progress(done, progress, nil)), "cut off")
	w.Frames(1)
	w.Expect("0 measures", "1 cut off")
}

func TestExactOverEndsWithItsTweenAfterALatePause(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	level := w.NewGroup()
	level.Play(w.Then(coroutine.Tween(0, 1, 5*ms, nil, func(int) {}), "tween ends"))
	level.Play(w.Then(coroutine.Script(func(co *coroutine.Co) {
		for range co.Over(5*ms, nil) {
		}
	}), "loop ends"))
	w.Play(coroutine.Sequence(coroutine.WaitFor(2*ms), coroutine.Do(level.Pause), coroutine.WaitFor(6*ms), coroutine.Do(level.Resume)))
	w.Frames(2)
	w.Expect("2 tween ends", "2 loop ends")
}

func TestOverDoesNotGoOnAfterAStopAtItsLastValue(t *testing.T) {
	w := world.New(t)
	task := w.Play(w.Then(coroutine.Script(func(co *coroutine.Co) {
		for value := range co.Over(world.Step, nil) {
			if value == 0 {
				co.Wait(coroutine.WaitFrames(2))
			} else {
				w.StopAll()
			}
		}
		w.Log("after the loop")
	}), "after the script"))
	w.Frames(2)
	w.Expect()
	world.WantEnded(t, task, coroutine.ErrStopped)
}

func TestValueAfterAClearGoesToTheOldestOfTheWokenWaiters(t *testing.T) {
	w := world.New(t)
	var orders coroutine.Queue[string]
	cook := w.After(orders.Next(), "cook")
	w.After(orders.Next(), "helper")
	orders.Push("soup")
	orders.Push("stew")
	cook.Pause() // this puts the cook's turn after the helper's
	cook.Resume()
	orders.Clear()
	orders.Push("pie")
	w.Frames(1)
	w.Expect("1 cook")
}

func TestGuardsCleanUpComesAfterEveryPauseWhileHasAnswered(t *testing.T) {
	w := world.New(t)
	level := w.NewGroup()
	level.Play(coroutine.PauseWhile(w.FromFrame(1), w.Then(nil, "enemy moves")))
	cutscene := coroutine.Script(func(co *coroutine.Co) {
		defer level.Hold()()
		co.Wait(coroutine.Forever)
	})
	skipped := w.FromFrame(1)
	w.After(coroutine.OnlyWhile(func() bool { return !skipped() }, cutscene), "cutscene is skipped")
	w.Frames(2)
	w.Expect("1 cutscene is skipped")
}

func TestGuardIsAskedAfterTheCleanUpOfAWaitThatTookAValue(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	var potions coroutine.Queue[int]
	alive := true
	drink := coroutine.InstructionFunc(func(wait coroutine.Waiter) {
		wait.Defer(func() { alive = false })
		potions.Next().Begin(wait)
		wait.Sub(coroutine.Tween(0, 1, 5*world.Step, nil, func(int) {}), nil)
	})
	w.After(coroutine.OnlyWhile(func() bool { return alive }, w.Then(drink, "runs while dead")), "cut off")
	w.Play(coroutine.Sequence(nil, coroutine.Do(func() { potions.Push(1) })))
	w.Frames(1)
	w.Expect("1 cut off")
}
