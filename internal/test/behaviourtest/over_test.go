package behaviourtest

import (
	"math"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
	"github.com/coroutine/coroutine/internal/test/world"
)

// fade is a script that ranges over d, logs each value, and then calls body if there is one.
func fade(w *world.World, d time.Duration, body func(co *coroutine.Co, t float64)) coroutine.Routine {
	return coroutine.Script(func(co *coroutine.Co) {
		for t := range co.Over(d, nil) {
			if w.Log("%.2f", t); body != nil {
				body(co, t)
			}
		}
		w.Log("over at %v", co.Frame().Time)
	})
}

func TestOverGivesWhatTweenGives(t *testing.T) {
	early := func(t float64) float64 { return min(1, 2*t) }
	inPlainAndExactTime(t, func(t *testing.T, w *world.World) {
		for _, d := range []time.Duration{-1, 0, 4 * ms, 30 * ms, 35 * ms} {
			for _, curve := range []func(float64) float64{nil, ease.OutBack, early, math.Cos} {
				var got, want [][2]float64
				note := func(list *[][2]float64, value float64) {
					*list = append(*list, [2]float64{float64(w.Frame().Number), value})
				}
				w.Start(coroutine.Script(func(co *coroutine.Co) {
					co.Wait(coroutine.Tween(0.0, 1.0, d, curve, func(value float64) { note(&want, value) }))
					note(&want, float64(co.Frame().Time))
				}))
				w.Start(coroutine.Script(func(co *coroutine.Co) {
					for value := range co.Over(d, curve) {
						note(&got, value)
					}
					note(&got, float64(co.Frame().Time))
				}))
				w.Frames(5)
				world.WantSame(t, "over "+d.String(), got, want)
			}
		}
	})
}

func TestOverKeepsItsPlaceAmongTweens(t *testing.T) {
	w := world.New(t)
	w.Play(loggedTween(w, "before", 20*ms))
	w.Start(fade(w, 20*ms, nil))
	w.Play(loggedTween(w, "after", 20*ms))
	w.Timeline = nil
	w.Frames(2)
	w.Expect("1 before 10", "1 0.50", "1 after 10", "2 before 20", "2 1.00", "2 over at 20ms", "2 after 20")
}

func TestHabitualWaitInTheBodyOfOverSkipsNothing(t *testing.T) {
	w := world.New(t)
	w.Start(fade(w, 40*ms, func(co *coroutine.Co, _ float64) { co.Wait(nil) }))
	w.Frames(5)
	w.Expect("0 0.00", "1 0.25", "2 0.50", "3 0.75", "4 1.00", "5 over at 50ms")
}

func TestOverSkipsWhatFallsWhileItsBodyWaitsExceptTheLast(t *testing.T) {
	w := world.New(t)
	w.Start(fade(w, 50*ms, func(co *coroutine.Co, t float64) {
		if t < 1 {
			co.Wait(coroutine.WaitFor(30 * ms))
		}
	}))
	w.Frames(9)
	w.Expect("0 0.00", "4 0.80", "7 1.00", "7 over at 70ms")
}

func TestOverLeavesPausesOutEvenWhileItsBodyWaits(t *testing.T) {
	inPlainAndExactTime(t, func(t *testing.T, w *world.World) {
		task := w.Start(fade(w, 40*ms, func(co *coroutine.Co, t float64) {
			if t == 0 {
				co.Wait(coroutine.WaitFrames(2))
			}
		}))
		w.Frames(1)
		task.Pause()
		w.Frames(3)
		task.Resume()
		w.Frames(3)
		w.Expect("0 0.00", "5 0.50", "6 0.75", "7 1.00", "7 over at 70ms")
	})
}

func TestOverYieldsNoMoreAfterABreakOrAStop(t *testing.T) {
	inPlainAndExactTime(t, func(t *testing.T, w *world.World) {
		w.Start(coroutine.Script(func(co *coroutine.Co) {
			for t := range co.Over(20*ms, nil) {
				if w.Log("%.2f", t); t > 0 {
					break
				}
			}
			co.Wait(w.Then(coroutine.WaitFrames(3), "three frames later"))
		}))
		w.Frames(4)
		w.Expect("0 0.00", "1 0.50", "4 three frames later")

		w.Play(coroutine.Timeout(fade(w, time.Second, nil), 10*ms-1))
		w.Frames(2)
		world.WantSame(t, "tasks", w.Len(), 0)
		for _, line := range w.Timeline {
			if line != "4 0.00" && line != "5 0.01" {
				t.Errorf("after the timeout came %q", line)
			}
		}
		w.Timeline = nil

		var task *coroutine.Task
		task = w.Start(fade(w, 10*ms, func(co *coroutine.Co, _ float64) { co.Wait(coroutine.WaitFrames(3)); task.Stop() }))
		w.Frames(4)
		w.Expect("6 0.00")
	})
}

func TestResumeLimitHoldsBackTheEndOfOverButNotItsValues(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	w.Play(coroutine.Repeat(2, nil))
	w.Start(fade(w, 20*ms, nil))
	w.Frames(3)
	w.Expect("0 0.00", "1 0.50", "2 1.00", "3 over at 30ms")
}

func TestOverNestsAndCanBeRangedOverAgain(t *testing.T) {
	w := world.New(t)
	w.Start(coroutine.Script(func(co *coroutine.Co) {
		blink := co.Over(10*ms, nil)
		for outer := range co.Over(20*ms, nil) {
			for inner := range blink {
				w.Log("%v %v", outer, inner)
			}
		}
	}))
	w.Frames(3)
	w.Expect("0 0 0", "1 0 1", "2 1 0", "3 1 1")
}

func TestDumpShowsTheBodysOwnWaitInsideOver(t *testing.T) {
	for want, wait := range map[string]coroutine.Instruction{
		"its next value":             coroutine.WaitAll(),
		"NextFrame":                  nil,
		"WaitFor(500ms): 500ms left": coroutine.WaitFor(time.Second / 2),
		"WaitFrames(9): 9 left":      coroutine.WaitFrames(9),
	} {
		w := world.New(t)
		w.Start(fade(w, time.Second, func(co *coroutine.Co, _ float64) { co.Wait(wait) }))
		task := w.Snapshot().Root.Tasks[0]
		world.WantSame(t, "Wait", task.Wait, "Over(1s): 1s left\n  "+want)
		for _, line := range task.Stacks[0] {
			world.WantSame(t, "a file of the stack", line.File[len(line.File)-len("over_test.go"):], "over_test.go")
		}
	}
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
