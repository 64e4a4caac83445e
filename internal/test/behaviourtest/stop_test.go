package behaviourtest

import (
	"fmt"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestStoppingAParentUnwindsItsSleepingChild(t *testing.T) {
	w := world.New(t)
	parent := w.Start(w.Tidy("parent", w.Tidy("child", coroutine.WaitFor(time.Minute+world.Step))))
	w.Frames(1)
	parent.Stop()
	w.Expect("1 child cleaned up", "1 parent cleaned up")
}

func TestStopFromAnotherRoutineUnwindsAtOnce(t *testing.T) {
	w := world.New(t)
	victim := w.Start(w.Tidy("victim", coroutine.Forever))
	w.After(victim, "witness")
	w.Start(func(yield coroutine.Yield) {
		yield(nil)
		victim.Stop()
		w.Log("Done = %v", victim.Done())
	})
	w.Frames(1)
	w.Expect("1 victim cleaned up", "1 Done = true", "1 witness")
}

func TestTaskThatStopsItselfUnwindsAtItsNextYield(t *testing.T) {
	for name, next := range map[string]coroutine.Instruction{
		"a frame":     nil,
		"a free wait": coroutine.ReadFrame(new(coroutine.Frame)),
		"a routine":   coroutine.Routine(func(coroutine.Yield) { t.Error("a stopped routine called another") }),
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var task *coroutine.Task
			task = w.Start(w.Tidy("outer", coroutine.WaitAll(
				coroutine.Routine(func(yield coroutine.Yield) {
					defer w.Log("inner cleaned up")
					yield(nil)
					task.Stop()
					w.Log("Done = %v", task.Done())
					w.Log("yield gave %v", yield(next))
				}),
				w.Then(nil, "sibling stepped"),
			)))
			w.Frames(2)
			w.Expect("1 Done = false", "1 yield gave false", "1 inner cleaned up", "1 outer cleaned up")
			world.WantEnded(t, task, coroutine.ErrStopped)
		})
	}
}

func TestTaskStoppedByTheOneItIsStartingUnwindsAtItsNextYield(t *testing.T) {
	w := world.New(t)
	var mage *coroutine.Task
	mage = w.Start(func(yield coroutine.Yield) {
		defer w.Log("mage cleaned up")
		yield(nil)
		w.After(coroutine.Sequence(coroutine.Do(mage.Stop), nil), "demon lives")
		w.Log("yield gave %v", yield(nil))
	})
	w.Frames(2)
	w.Expect("1 yield gave false", "1 mage cleaned up", "2 demon lives")
	world.WantEnded(t, mage, coroutine.ErrStopped)
}

func TestTaskStoppedByItsOwnCallbackDoesNotGoOn(t *testing.T) {
	for name, build := range callbackPlaces() {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var task *coroutine.Task
			task = w.Start(w.Tidy("door", coroutine.Sequence(nil, build(func() { task.Stop() }), w.Say("went on"))))
			w.Frames(4)
			if len(w.Timeline) != 1 || w.Timeline[0][2:] != "door cleaned up" {
				t.Errorf("timeline = %q; want only the clean-up", w.Timeline)
			}
			world.WantEnded(t, task, coroutine.ErrStopped)
		})
	}
}

func TestStopIsHarmlessOnANilOrEndedTask(t *testing.T) {
	w := world.New(t)
	var again *coroutine.Task
	again = w.Start(func(yield coroutine.Yield) {
		defer w.Log("cleaned up")
		defer func() { again.Stop() }()
		yield(nil)
	})
	again.Stop()
	again.Stop()
	w.Expect("0 cleaned up")

	for _, task := range []*coroutine.Task{nil, w.Play(coroutine.WaitAll())} {
		task.Stop()
		task.Pause()
		world.WantSame(t, "Paused", task.Paused(), false)
		task.Resume()
		world.WantEnded(t, task, nil)
	}
}

func TestStoppingNeighboursInMidFrameSkipsNoSurvivor(t *testing.T) {
	const routines = 500
	for name, in := range oneFrameWaits() {
		for _, side := range []int{-1, 1} {
			t.Run(fmt.Sprint(name, ", neighbour ", side), func(t *testing.T) {
				w := world.New(t, coroutine.WithFixedStep(world.Step))
				var tasks [routines]*coroutine.Task
				var steps, want [routines]int
				for i := range tasks {
					tasks[i] = w.Start(func(yield coroutine.Yield) {
						for yield(in) {
							if steps[i]++; i%3 == 1 && i+side < routines {
								tasks[i+side].Stop()
							}
						}
					})
				}
				for frame := 1; frame <= 2; frame++ {
					for i := range want {
						switch {
						case i%3 != 1+side:
							want[i] = frame
						case side < 0:
							want[i] = 1 // it stepped before its neighbour stopped it
						}
					}
					w.Frames(1)
					world.WantSame(t, "steps", steps, want)
				}
			})
		}
	}
}

func TestRoutineStopsItsOwnScheduler(t *testing.T) {
	for name, stop := range map[string]func(*coroutine.Scheduler){
		"StopAll": (*coroutine.Scheduler).StopAll,
		"Close":   (*coroutine.Scheduler).Close,
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			w.Start(w.Tidy("earlier", coroutine.Forever))
			caller := w.Start(func(yield coroutine.Yield) {
				defer w.Log("caller cleaned up")
				yield(nil)
				stop(w.Scheduler)
				w.Log("yield gave %v", yield(nil))
			})
			w.Start(w.Tidy("later", w.Then(nil, "stepped")))
			w.Frames(2)
			w.Close()
			w.Expect("1 earlier cleaned up", "1 later cleaned up", "1 yield gave false", "1 caller cleaned up")
			world.WantEnded(t, caller, coroutine.ErrStopped)
		})
	}
}

func TestRoutineStoppedInATimedWaitNeverWakes(t *testing.T) {
	for name, in := range threeFrameWaits() {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			task := w.After(in, "woke")
			w.Frames(1)
			task.Stop()
			world.WantSame(t, "Len", w.Len(), 0)
			// A timer left behind would wake whatever reuses the wait.
			for range 5 {
				w.After(coroutine.WaitFor(time.Hour), "woke early")
			}
			w.Frames(5)
			w.Expect()
		})
	}
}

func TestTaskThatStopsItselfHasItsOtherRoutinesCleanedUpAtOnce(t *testing.T) {
	w := world.New(t)
	var task *coroutine.Task
	quit := coroutine.Routine(func(yield coroutine.Yield) {
		yield(nil)
		task.Stop()
		w.Log("Stop returned")
	})
	task = w.Start(w.Tidy("caller", coroutine.WaitAll(w.Tidy("sibling", coroutine.Forever), quit)))
	w.Frames(1)
	w.Expect("1 sibling cleaned up", "1 Stop returned", "1 caller cleaned up")
}
