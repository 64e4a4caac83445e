package behaviourtest

import (
	"errors"
	"runtime"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// counting is a Steps that logs each step, calls act with its number, and waits a frame.
func counting(w *world.World, name string, act func(step int) (goOn bool)) coroutine.Instruction {
	step := 0
	return coroutine.Steps(func() (coroutine.Instruction, bool) {
		step++
		w.Log("%s %d", name, step)
		return nil, act(step)
	})
}

func TestStepsTakesItsTurnsAmongRoutinesAndHasNoCoroutine(t *testing.T) {
	w := world.New(t)
	w.After(nil, "guard")
	goroutines := runtime.NumGoroutine()
	rat := w.Play(counting(w, "rat", func(step int) bool { return step < 3 }))
	if added := runtime.NumGoroutine() - goroutines; added > 0 {
		t.Errorf("%d goroutines were started", added)
	}
	w.After(nil, "cook")
	w.Frames(3)
	w.Expect("0 rat 1", "1 guard", "1 rat 2", "1 cook", "2 rat 3")
	world.WantEnded(t, rat, nil)
}

func TestStepsThatStopsItselfBeginsNothingMore(t *testing.T) {
	for name, test := range map[string]struct {
		goOn bool
		want error
	}{
		"it gives another wait":               {true, coroutine.ErrStopped},
		"it has ended anyway, as routines do": {false, nil},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var rat *coroutine.Task
			rat = w.Play(coroutine.Steps(func() (coroutine.Instruction, bool) {
				if rat == nil {
					return nil, true
				}
				rat.Stop()
				return w.Say("bites"), test.goOn
			}))
			w.Frames(2)
			w.Expect()
			world.WantEnded(t, rat, test.want)
		})
	}
}

func TestStoppedStepsIsNotCalledAgain(t *testing.T) {
	w := world.New(t)
	rat := w.Play(counting(w, "rat", func(int) bool { return true }))
	w.Frames(1)
	rat.Stop()
	world.WantEnded(t, rat, coroutine.ErrStopped)
	w.Frames(1)
	w.Expect("0 rat 1", "1 rat 2")
}

func TestSecondWaitForStepsGoesOnFromTheFirst(t *testing.T) {
	w := world.New(t)
	patrol := counting(w, "rat", func(int) bool { return true })
	w.Play(patrol).Stop()
	w.Play(patrol)
	w.Expect("0 rat 1", "0 rat 2")
}

func TestStepsThatNeverWaitsIsARunaway(t *testing.T) {
	w := world.New(t, coroutine.WithRunawayLimit(1000))
	nothing := coroutine.WaitAll()
	rat := w.Play(coroutine.Steps(func() (coroutine.Instruction, bool) { return nothing, true }))
	if !errors.Is(rat.Err(), coroutine.ErrRunaway) {
		t.Errorf("the error is %v, want ErrRunaway", rat.Err())
	}
}

func TestGoexitInStepsLeavesOtherTasksRunning(t *testing.T) {
	w := world.New(t)
	rat := w.Play(counting(w, "rat", func(step int) bool {
		if step == 3 {
			runtime.Goexit()
		}
		return true
	}))
	w.After(coroutine.WaitUntil(w.Asking("guard looks", w.FromFrame(4))), "guard")
	if !endsInGoexit(func() { w.Frames(2) }) {
		t.Error("the Goexit did not reach the caller of Tick")
	}
	world.WantEnded(t, rat, coroutine.ErrStopped)
	w.Frames(2)
	w.Expect("0 rat 1", "1 rat 2", "1 guard looks", "2 rat 3", "3 guard looks", "4 guard looks", "4 guard")
}
