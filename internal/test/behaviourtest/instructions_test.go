package behaviourtest

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
	"github.com/coroutine/coroutine/internal/wallclock"
)

func TestInstructionCanBeSharedAndYieldedAgain(t *testing.T) {
	for name, in := range threeFrameWaits() {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			w.Play(coroutine.Repeat(2, w.Then(in, "knight")))
			stopped := w.After(in, "stopped")
			w.Frames(1)
			w.After(in, "thief")
			w.Frames(1)
			stopped.Stop()
			w.After(in, "bard")
			w.Frames(6)
			w.Expect("3 knight", "4 thief", "5 bard", "6 knight")
		})
	}
}

func TestForeverLastsUntilCancelled(t *testing.T) {
	w := world.New(t)
	task := w.Start(w.Tidy("statue", coroutine.Forever))
	w.Tick(1000 * time.Hour)
	w.Frames(1)
	task.Stop()
	w.Expect("2 statue cleaned up")
}

func TestWaitFramesIgnoresTime(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.WaitFrames(3), "third")
	for _, dt := range []time.Duration{time.Hour, 0, 0, time.Hour} {
		w.Tick(dt)
	}
	w.Expect("3 third")
}

func TestWaitSecondsHidesFloatRounding(t *testing.T) {
	for _, test := range []struct {
		seconds float64
		dt      time.Duration
		want    int
	}{
		{1.0 / 60, time.Second / 60, 1},
		{2.0 / 60, time.Second / 60, 2},
		{0.1, time.Second / 60, 6},
		{0.29, world.Step, 29},
		{0.07, world.Step, 7},
		{0.071, world.Step, 8},
	} {
		w := world.New(t)
		got := w.TicksUntilDone(w.Play(coroutine.WaitSeconds(test.seconds)), test.dt, 100)
		world.WantSame(t, fmt.Sprintf("ticks of %v in %v s", test.dt, test.seconds), got, test.want)
	}
}

func TestWaitUntilTimeDoesNotDriftAsWaitForDoes(t *testing.T) {
	const beat = world.Step * 3 / 2
	w := world.New(t)
	w.After(coroutine.Repeat(4, coroutine.WaitFor(beat)), "WaitFor")
	w.Start(func(yield coroutine.Yield) {
		for at := beat; at <= 4*beat && yield(coroutine.WaitUntilTime(at)); at += beat {
			w.Log("beat")
		}
	})
	w.Frames(8)
	w.Expect("2 beat", "3 beat", "5 beat", "6 beat", "8 WaitFor")
}

func TestWaitUntilTimeIsPutOffByATaskPause(t *testing.T) {
	w := world.New(t)
	task := w.After(coroutine.WaitUntilTime(3*world.Step), "chime")
	task.Pause()
	w.Frames(2)
	task.Resume()
	w.Frames(4)
	w.Expect("5 chime")
}

func TestWaitWhileEndsWhenFalse(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.WaitWhile(inTurn(true, true, false)), "landed")
	w.Frames(4)
	w.Expect("3 landed")
}

func TestKeepWaitingIsGivenItsGroupsFrame(t *testing.T) {
	w := world.New(t)
	fast := w.NewGroup()
	fast.SetTimeScale(2)
	fast.Start(w.Then(coroutine.KeepWaiting(func(frame coroutine.Frame) bool {
		w.Log("%v %v %v", frame.Phase, frame.Delta, frame.Time)
		return frame.Number < 2
	}), "over"))
	w.Frames(3)
	w.Expect("1 Update 20ms 20ms", "2 Update 20ms 40ms", "2 over")
}

func TestStableConditionNeedsTrueFramesInARow(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.StableCondition(inTurn(true, true, false, true, false, true), 3), "stable")
	w.After(coroutine.StableCondition(inTurn(false, true), -1), "at least one")
	w.Frames(10)
	w.Expect("2 at least one", "8 stable")
}

func TestStableForNeedsAnUnbrokenStretchOfGameTime(t *testing.T) {
	w := world.New(t)
	w.SetTimeScale(0.5)
	w.After(coroutine.StableFor(inTurn(true, true, true, false, true), 2*world.Step), "stable")
	w.After(coroutine.StableFor(world.AlwaysFalse, 0), "never true")
	w.Frames(10)
	w.Expect("8 stable")
}

func TestEveryCallsOncePerPeriodPassed(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.Every(world.Step*3/2, w.Asking("drip", inTurn(true, true, true, true, false))), "dry")
	w.Frames(3)
	w.Tick(time.Second)
	w.Frames(3)
	w.Expect("2 drip", "3 drip", "4 drip", "4 drip", "4 drip", "4 dry")
}

func TestEveryTakesItsPlaceAmongTimedWaits(t *testing.T) {
	w := world.New(t)
	w.Play(coroutine.Timeout(coroutine.Every(2*world.Step, w.Asking("poison", world.AlwaysTrue)), 7*world.Step))
	w.After(coroutine.WaitFor(3*world.Step), "shout")
	w.Tick(time.Second)
	w.Expect("1 poison", "1 shout", "1 poison", "1 poison")
}

func TestEveryWithNoPeriodCallsOnceAFrame(t *testing.T) {
	for _, period := range []time.Duration{0, -world.Step} {
		w := world.New(t)
		w.After(coroutine.Every(period, w.Asking("drip", inTurn(true, false))), "dry")
		w.Frames(3)
		w.Expect("1 drip", "2 drip", "2 dry")
	}
}

func TestEveryStopsCatchingUpWhenStoppedOrPaused(t *testing.T) {
	w := world.New(t)
	var stopped, paused *coroutine.Task
	stopped = w.Play(coroutine.Every(world.Step, w.Asking("stops", func() bool { stopped.Stop(); return true })))
	paused = w.Play(coroutine.Every(world.Step, w.Asking("pauses", func() bool { paused.Pause(); return true })))
	w.Tick(3 * world.Step)
	w.Frames(1)
	w.Expect("1 stops", "1 pauses")
	world.WantEnded(t, stopped, coroutine.ErrStopped)
	paused.Resume()
	w.Tick(0)
	w.Expect("3 pauses")
}

// tweenValues returns what a tween over four frames sets.
func tweenValues[T int | int8 | uint8 | int64 | uint64 | float32 | float64](t *testing.T, from, to T, ease func(float64) float64) (values []T) {
	w := world.New(t)
	task := w.Play(coroutine.Tween(from, to, 4*world.Step, ease, func(value T) { values = append(values, value) }))
	world.WantSame(t, "values set at once", values, []T{from})
	world.WantSame(t, "frames", w.TicksUntilDone(task, world.Step, 10), 4)
	w.Frames(1)
	w.Expect()
	return values
}

func TestTweenGoesFromItsStartToExactlyItsEnd(t *testing.T) {
	square := func(x float64) float64 { return x * x }
	half := func(float64) float64 { return 0.5 }
	world.WantSame(t, "linear", tweenValues(t, 1.0, 0.0, nil), []float64{1, 0.75, 0.5, 0.25, 0})
	world.WantSame(t, "eased", tweenValues[float32](t, 0, 16, square), []float32{0, 1, 4, 9, 16})
	world.WantSame(t, "an ease that never arrives", tweenValues(t, 0, 8, half), []int{0, 4, 4, 4, 8})
	world.WantSame(t, "an end that floats miss", tweenValues(t, 0.7, 0.1, nil)[4], 0.1)
	world.WantSame(t, "an end beyond a float's precision", tweenValues[int64](t, 1, math.MaxInt64, nil)[4], math.MaxInt64)
}

func TestTweenRoundsIntegersWithinTheirType(t *testing.T) {
	world.WantSame(t, "up", tweenValues(t, 0, 3, nil), []int{0, 1, 2, 2, 3})
	world.WantSame(t, "negative", tweenValues(t, 0, -3, nil), []int{0, -1, -2, -2, -3})
	world.WantSame(t, "unsigned, down", tweenValues[uint8](t, 200, 0, nil), []uint8{200, 150, 100, 50, 0})
	overshoot := func(x float64) float64 { return (x-0.5)*8 + 0.5 }
	world.WantSame(t, "unsigned overshoot", tweenValues[uint8](t, 0, 200, overshoot), []uint8{0, 0, 100, 255, 200})
	world.WantSame(t, "signed overshoot", tweenValues[int8](t, -100, 100, overshoot), []int8{-100, -128, 0, 127, 100})
}

func TestTweenOfNoLengthSetsBothEnds(t *testing.T) {
	for _, d := range []time.Duration{0, -world.Step} {
		w := world.New(t)
		w.After(coroutine.Tween(3, 9, d, nil, func(value int) { w.Log("%d", value) }), "over")
		w.Tick(0)
		w.Expect("0 3", "1 9", "1 over")
	}
}

func TestCancelledTweenSetsNothingMore(t *testing.T) {
	w := world.New(t)
	task := w.Play(coroutine.Tween(0, 4, 4*world.Step, nil, func(value int) { w.Log("%d", value) }))
	w.Frames(1)
	task.Stop()
	w.Frames(5)
	w.Expect("0 0", "1 1")
}

func TestProgressReportsChangesAndOneOnce(t *testing.T) {
	for _, test := range []struct {
		name   string
		values []float64 // the progress in frames 0, 1, …; the work is done in the frame after the last
		want   []string
	}{
		{"small changes add up", []float64{0.2, 0.206, 0.212, 0.212}, []string{"0 0.2", "2 0.212", "4 1"}},
		{"a change of just 0.01", []float64{0, 0.01}, []string{"0 0", "2 1"}},
		{"going back", []float64{0.5, 0.25}, []string{"0 0.5", "1 0.25", "2 1"}},
		{"below zero", []float64{-3, -1, 0.5, -1}, []string{"0 0", "2 0.5", "3 0", "4 1"}},
		{"full before it is done", []float64{0.5, 1, 7, 1}, []string{"0 0.5", "4 1"}},
		{"nearly full", []float64{0.999}, []string{"0 0.999", "1 1"}},
		{"full from the start", []float64{2, 1}, []string{"0 1"}},
		{"NaN", []float64{math.NaN(), math.NaN(), 0.5}, []string{"0 0", "2 0.5", "3 1"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			w := world.New(t)
			done := w.FromFrame(int64(len(test.values)))
			task := w.Play(coroutine.Progress(done, inTurn(test.values...), func(value float64) { w.Log("%v", value) }))
			world.WantSame(t, "frames", w.TicksUntilDone(task, world.Step, 10), len(test.values))
			w.Frames(1)
			w.Expect(test.want...)
		})
	}
}

func TestProgressIsSharedAndSilentOnceCancelled(t *testing.T) {
	w := world.New(t)
	bar := coroutine.Progress(w.FromFrame(2), inTurn[float32](0.5), func(value float32) { w.Log("%v", value) })
	stopped := w.Play(bar)
	w.Play(bar)
	w.Frames(1)
	stopped.Stop()
	w.Frames(2)
	w.Expect("0 0.5", "0 0.5", "2 1")
}

func TestReadFrameGivesAGeneratorItsDelta(t *testing.T) {
	w := world.New(t)
	slow := w.NewGroup()
	slow.SetTimeScale(0.5)
	slow.Start(func(yield coroutine.Yield) {
		var frame coroutine.Frame
		for yield(nil) && yield(coroutine.ReadFrame(&frame)) {
			w.Log("%v of %v", frame.Delta, frame.RealDelta)
		}
	})
	w.Tick(world.Step)
	w.Tick(4 * world.Step)
	w.Expect("1 5ms of 10ms", "2 20ms of 40ms")
}

func TestTimeSliceIsFreeUntilUsedUp(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.Repeat(100, coroutine.TimeSlice(time.Hour)), "ample")
	w.Start(func(yield coroutine.Yield) {
		for range 2 {
			yield(coroutine.TimeSlice(0))
			w.Log("used up")
		}
		yield(nil)
		yield(coroutine.TimeSlice(time.Hour))
		w.Log("free again")
	})
	w.Frames(4)
	w.Expect("0 ample", "1 used up", "2 used up", "3 free again")
}

func TestTimeSliceEndsOnceTheTaskHasWorkedThatLong(t *testing.T) {
	const slice = time.Millisecond
	w := world.New(t)
	w.Start(func(yield coroutine.Yield) {
		for range 2 {
			yield(coroutine.TimeSlice(time.Hour))
			for began := wallclock.Now(); wallclock.Now().Sub(began) < slice; { // stands for work
			}
			yield(coroutine.TimeSlice(slice))
			w.Log("next slice")
		}
	})
	w.Frames(3)
	w.Expect("1 next slice", "2 next slice")
}
