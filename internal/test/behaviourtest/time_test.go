package behaviourtest

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestLoopTakesOneRoundAFrameWhereverItStarts(t *testing.T) {
	var want []int64
	for frame := range int64(100) {
		want = append(want, frame+2)
	}
	moments := oneFrameWaits()
	moments["posted"] = coroutine.InstructionFunc(func(w coroutine.Waiter) { w.Post(func() { w.Finish(nil) }) })
	for name, moment := range moments {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithFixedStep(world.Step))
			var rounds []int64
			loop := func(yield coroutine.Yield) {
				for i := 0; i < 100 && yield(nil); i++ {
					rounds = append(rounds, w.Frame().Number)
				}
			}
			w.Play(coroutine.Sequence(moment, coroutine.Do(func() { w.Start(loop) })))
			w.Frames(105)
			world.WantSame(t, "frames of the rounds", rounds, want)
		})
	}
}

func TestSecondIsExactFromAnyFrameAndAcrossATaskPause(t *testing.T) {
	const dt = time.Second / 60
	w := world.New(t)
	for round := range 12 {
		task := w.Play(coroutine.WaitFor(time.Second))
		w.Tick(dt)
		task.Pause()
		w.TicksUntilDone(task, dt, round)
		task.Resume()
		world.WantSame(t, "ticks left", w.TicksUntilDone(task, dt, 100), 59)
	}
}

func TestAnHourOfTicksDoesNotDrift(t *testing.T) {
	const dt = time.Second / 60
	w := world.New(t, coroutine.WithFixedStep(dt))
	w.After(coroutine.WaitFor(time.Hour), "hour")
	w.After(coroutine.WaitUntilTime(time.Hour), "one o'clock")
	var seconds, ticks, steps int64
	w.Play(coroutine.Every(time.Second, func() bool {
		seconds++
		return w.Frame().Number == 60*seconds
	}))
	w.Play(coroutine.Every(dt, func() bool {
		ticks++
		return w.Frame().Number == ticks
	}))
	w.Play(coroutine.Repeat(-1, coroutine.Sequence(coroutine.FixedUpdate, coroutine.Do(func() { steps++ }))))
	for range 216_000 {
		w.Tick(dt)
	}
	w.Expect("216000 hour", "216000 one o'clock")
	world.WantSame(t, "seconds, ticks and fixed steps", []int64{seconds, ticks, steps}, []int64{3600, 216_000, 216_000})
}

func TestNegativeDurationIsZero(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.WaitFor(0), "zero")
	w.After(coroutine.WaitFor(math.MinInt64), "WaitFor")
	w.After(coroutine.WaitSeconds(math.Inf(-1)), "WaitSeconds")
	w.After(coroutine.Timeout(coroutine.Forever, -time.Second), "Timeout")
	w.After(coroutine.WaitRealtime(-time.Second), "WaitRealtime")
	w.Tick(0)
	w.Expect("1 zero", "1 WaitFor", "1 WaitSeconds", "1 Timeout", "1 WaitRealtime")
}

func TestDurationThatOverflowsIsForEver(t *testing.T) {
	w := world.New(t)
	w.Frames(1)
	w.After(coroutine.WaitFor(math.MaxInt64), "WaitFor")
	w.After(coroutine.WaitRealtime(math.MaxInt64), "WaitRealtime")
	w.After(coroutine.WaitSeconds(1e30), "WaitSeconds")
	w.After(coroutine.WaitSeconds(math.Inf(1)), "infinity")
	w.After(coroutine.WaitFrames(math.MaxInt), "WaitFrames")
	w.After(coroutine.Every(math.MaxInt64, world.AlwaysFalse), "Every")
	w.Root().Pause()
	w.Frames(1)
	w.Root().Resume()
	for range 4 {
		w.Tick(math.MaxInt64 / 2)
	}
	w.Expect()
}

func TestMaxDeltaLimitsGameTimeBeforeScaling(t *testing.T) {
	w := world.New(t, coroutine.WithMaxDelta(2*world.Step))
	w.SetTimeScale(3)
	w.After(coroutine.WaitFor(time.Second), "game")
	w.After(coroutine.WaitRealtime(time.Second), "real")
	w.Tick(time.Minute)
	world.WantSame(t, "Delta", w.Frame().Delta, 6*world.Step)
	world.WantSame(t, "RealDelta", w.Frame().RealDelta, time.Minute)
	w.BeginFrame(time.Minute)
	w.Tick(world.Step)
	world.WantSame(t, "Time", w.Frame().Time, 15*world.Step)
	w.Expect("1 real")
}

func TestTickHasNoMaxDeltaByDefault(t *testing.T) {
	w := world.New(t)
	w.Tick(time.Hour)
	world.WantSame(t, "Delta", w.Frame().Delta, time.Hour)
}

func TestFixedStepCanBeSet(t *testing.T) {
	w := world.New(t, coroutine.WithFixedStep(3*world.Step))
	w.Play(coroutine.Repeat(-1, coroutine.Sequence(coroutine.FixedUpdate,
		coroutine.Do(func() { w.Log("%v", w.Frame().Delta) }))))
	w.Frames(7)
	w.Expect("3 30ms", "6 30ms")
}

func TestTimeScalesMultiplyDownTheTree(t *testing.T) {
	w := world.New(t)
	level := w.NewGroup()
	boss := level.NewGroup()
	world.WantSame(t, "default TimeScale", boss.TimeScale(), 1)
	w.SetTimeScale(0.5)
	level.SetTimeScale(4)
	boss.SetTimeScale(3)
	wait := coroutine.WaitFor(6 * world.Step)
	w.After(wait, "root")
	level.Start(w.Then(wait, "level"))
	boss.NewGroup().Start(w.Then(wait, "boss"))
	w.Frames(12)
	w.Expect("1 boss", "3 level", "12 root")
	world.WantSame(t, "TimeScale", boss.TimeScale(), 3)
	world.WantSame(t, "Delta", boss.Frame().Delta, 6*world.Step)
}

func TestScaleChangeAppliesFromTheNextFrameToWhatIsLeft(t *testing.T) {
	w := world.New(t)
	w.Play(coroutine.Sequence(coroutine.WaitFrames(2), coroutine.Do(func() {
		w.SetTimeScale(4)
		w.Log("%v", w.Frame().Delta)
	})))
	w.After(coroutine.WaitFor(3*world.Step), "one step left")
	w.After(coroutine.WaitFor(10*world.Step), "eight steps left")
	w.Frames(5)
	w.Expect("2 10ms", "3 one step left", "4 eight steps left")
}

func TestTimersOfScaledGroupsEndInTheOrderTheyFall(t *testing.T) {
	w := world.New(t)
	fast := w.NewGroup()
	fast.SetTimeScale(10)
	w.After(coroutine.WaitFor(2*world.Step), "at 20 ms")
	fast.Start(w.Then(coroutine.WaitFor(30*world.Step), "at 30 ms"))
	fast.Start(w.Then(coroutine.WaitFor(10*world.Step), "at 10 ms"))
	w.Tick(time.Second)
	w.Expect("1 at 10 ms", "1 at 20 ms", "1 at 30 ms")
}

func TestScaleZeroStopsOnlyGameTime(t *testing.T) {
	w := world.New(t)
	w.SetTimeScale(0)
	w.After(coroutine.FixedUpdate, "fixed step")
	w.After(coroutine.WaitFor(time.Nanosecond), "game time")
	w.After(coroutine.WaitFrames(2), "frames")
	w.After(coroutine.WaitUntil(w.FromFrame(3)), "condition")
	w.After(coroutine.WaitRealtime(4*world.Step), "real time")
	w.Frames(10)
	w.Expect("2 frames", "3 condition", "4 real time")
}

func TestEachGroupHasFixedStepsOfItsOwnTime(t *testing.T) {
	w := world.New(t, coroutine.WithFixedStep(world.Step))
	for _, scale := range []float64{2, 0.5, 0} {
		group := w.NewGroup()
		group.SetTimeScale(scale)
		group.Play(coroutine.Repeat(-1, w.Then(coroutine.FixedUpdate, fmt.Sprint("at ", scale))))
	}
	w.Frames(2)
	w.Expect("1 at 2", "1 at 2", "2 at 0.5", "2 at 2", "2 at 2")
}

func TestWaitSurvivesASpellAtScaleZero(t *testing.T) {
	const dt = time.Second / 60
	w := world.New(t)
	w.After(coroutine.WaitFor(2*time.Second), "woke")
	for _, scale := range []float64{1, 0, 0, 0, 1, 1} {
		w.SetTimeScale(scale)
		for range 60 {
			w.Tick(dt)
		}
	}
	w.Expect("300 woke")
}

func TestRealtimeIgnoresEveryScale(t *testing.T) {
	for name, in := range threeFrameWaits() {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			w.SetTimeScale(0)
			menu := w.NewGroup()
			menu.SetTimeScale(5)
			menu.Play(coroutine.Sequence(coroutine.Realtime(w.Then(in, "real")), w.Then(coroutine.WaitFor(1), "game")))
			w.Frames(6)
			w.Expect("3 real")
		})
	}
}

func TestFrameInsideRealtimeIsUnscaled(t *testing.T) {
	w := world.New(t)
	w.SetTimeScale(0)
	var frame coroutine.Frame
	w.Play(coroutine.Realtime(coroutine.Sequence(coroutine.WaitFrames(2), coroutine.ReadFrame(&frame))))
	w.Frames(2)
	world.WantSame(t, "Delta and Time", []time.Duration{frame.Delta, frame.Time}, []time.Duration{world.Step, 2 * world.Step})
}
