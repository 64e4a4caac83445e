package behaviourtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

const ms = time.Millisecond

// sayTime is an instruction that logs text with the time, as its wait sees it.
func sayTime(w *world.World, text string) coroutine.Instruction {
	return coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
		w.Log("%s at %v", text, waiter.Frame().Time)
		waiter.Finish(nil)
	})
}

// timed waits for in, and then logs text with the time.
func timed(w *world.World, in coroutine.Instruction, text string) coroutine.Instruction {
	return coroutine.Sequence(in, sayTime(w, text))
}

// after waits for d, and then calls f.
func after(d time.Duration, f func()) coroutine.Instruction {
	return coroutine.Sequence(coroutine.WaitFor(d), coroutine.Do(f))
}

// atEachFrameRate runs test in a world of exact time. Each call of tick runs a frame.
func atEachFrameRate(t *testing.T, test func(t *testing.T, w *world.World, tick func())) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, dt := range map[string]func() time.Duration{
		"30":       inTurn(time.Second / 30),
		"60":       inTurn(time.Second / 60),
		"144":      inTurn(time.Second / 144),
		"jittered": func() time.Duration { return time.Duration(14_000+random.IntN(5_000)) * time.Microsecond },
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithExactTime())
			test(t, w, func() { w.Tick(dt()) })
			world.WantSame(t, "failures", len(w.Failures), 0)
		})
	}
}

func TestExactSeriesOfWaitsTakesTheirSum(t *testing.T) {
	fade := coroutine.Tween(0, 1.0, 120*ms, nil, func(float64) {})
	for name, test := range map[string]struct {
		in   coroutine.Instruction
		want time.Duration
	}{
		"40 tweens":         {coroutine.Sequence(slices.Repeat([]coroutine.Instruction{fade}, 40)...), 4800 * ms},
		"100 shots":         {coroutine.Repeat(100, coroutine.WaitFor(50*ms)), 5 * time.Second},
		"600 sixtieths":     {coroutine.Repeat(600, coroutine.WaitFor(time.Second/60)), 10 * time.Second},
		"300 in real time":  {coroutine.Realtime(coroutine.Repeat(300, coroutine.WaitSeconds(0.007))), 2100 * ms},
		"300 WaitRealtimes": {coroutine.Repeat(300, coroutine.WaitRealtime(7*ms)), 2100 * ms},
		"200 letters": {coroutine.Script(func(co *coroutine.Co) {
			for range 200 {
				co.Wait(coroutine.WaitFor(5 * ms))
			}
		}), time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			atEachFrameRate(t, func(t *testing.T, w *world.World, tick func()) {
				for task := w.Play(test.in); !task.Done(); tick() {
					if w.Frame().Time >= test.want {
						t.Fatalf("it has not ended by %v", w.Frame().Time)
					}
				}
				if w.Frame().Time < test.want {
					t.Errorf("it ended by %v, want %v", w.Frame().Time, test.want)
				}
			})
		})
	}
}

func TestExactLoopingTweensStayInStep(t *testing.T) {
	atEachFrameRate(t, func(t *testing.T, w *world.World, tick func()) {
		var laps [2]int
		for index, d := range []time.Duration{250 * ms, time.Second} {
			lap := coroutine.Tween(0, 1.0, d, nil, func(float64) {})
			w.Play(coroutine.Repeat(-1, coroutine.Sequence(lap, coroutine.Do(func() { laps[index]++ }))))
		}
		for w.Frame().Time < time.Minute {
			tick()
		}
		world.WantSame(t, "laps", laps, [2]int{240, 60})
	})
}

func TestExactLoopsKeepTheirDistanceThroughALongFrame(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	for index, name := range []string{"red", "green", "blue"} {
		blink := timed(w, coroutine.WaitFor(time.Second), name)
		w.Play(coroutine.Sequence(coroutine.WaitFor(time.Duration(index)*200*ms), coroutine.Repeat(-1, blink)))
	}
	w.Frames(50)
	w.Tick(5 * time.Second)
	world.WantSame(t, "blinks in the long frame", len(w.Timeline), 15)
	w.Timeline = nil
	w.Frames(100)
	w.Expect("101 red at 6s", "121 green at 6.2s", "141 blue at 6.4s")
}

func TestExactLoopFiresAsOftenAtAnyScale(t *testing.T) {
	for _, scale := range []float64{0.3, 1, 4, 7, 8, 16} {
		t.Run(fmt.Sprint("scale ", scale), func(t *testing.T) {
			atEachFrameRate(t, func(t *testing.T, w *world.World, tick func()) {
				w.SetTimeScale(scale)
				shots := 0
				gun := coroutine.Repeat(-1, coroutine.Sequence(coroutine.Do(func() { shots++ }), coroutine.WaitFor(50*ms)))
				for task := w.Play(coroutine.Timeout(gun, 3*time.Second)); !task.Done(); {
					tick()
				}
				world.WantSame(t, "shots", shots, 60)
			})
		})
	}
}

// An ambush is a cutscene of 14 seconds that gives gold, while guards come in.
type ambush struct{ gold, guards int }

func (a *ambush) scene() coroutine.Instruction {
	return coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.Play(coroutine.Repeat(-1, after(1900*ms, func() { a.guards++ })))
		return coroutine.Repeat(100, after(140*ms, func() { a.gold++ }))
	})
}

func TestExactCutsceneAtAHugeScaleLeavesNothingOut(t *testing.T) {
	w := world.New(t)
	w.SetTimeScale(1000)
	var a ambush
	task := w.Play(coroutine.Exact(a.scene()))
	world.WantSame(t, "frames", w.TicksUntilDone(task, time.Second/60, 200), 1)
	world.WantSame(t, "gold and guards", [2]int{a.gold, a.guards}, [2]int{100, 7})
}

func TestExactReachesItsScopesAndNoOtherTask(t *testing.T) {
	w := world.New(t)
	twoSteps := func(text string) coroutine.Instruction {
		return timed(w, coroutine.Repeat(2, coroutine.WaitFor(3*ms)), text)
	}
	w.Play(coroutine.Sequence(
		coroutine.Exact(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
			w.Play(twoSteps("a task outside"))
			g.NewGroup().Play(twoSteps("a task in the Scope"))
			return g
		})),
		twoSteps("what follows Exact"),
	))
	w.Frames(3)
	w.Expect("1 a task in the Scope at 6ms", "2 a task outside at 20ms", "3 what follows Exact at 30ms")
}

func TestWhatAnExactWaitSetsOffHappensAtItsInstant(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	var bell coroutine.Signal[int]
	var mail coroutine.Queue[int]
	step := func(text string) coroutine.Instruction { return timed(w, coroutine.WaitFor(ms), text) }
	guard := w.Start(coroutine.Script(func(co *coroutine.Co) {
		defer func() { w.Log("clean-up at %v", co.Frame().Time) }()
		co.Wait(coroutine.Forever)
	}))
	w.Play(coroutine.Sequence(&bell, step("listener")))
	w.Play(coroutine.Sequence(mail.Next(), step("reader")))
	w.Play(coroutine.Sequence(guard, step("mourner")))
	w.Play(after(3*ms, func() {
		w.Play(step("new task"))
		bell.Emit(0)
		mail.Push(0)
		guard.Stop()
	}))
	w.Frames(1)
	w.Expect("1 clean-up at 3ms", "1 new task at 4ms", "1 listener at 4ms", "1 reader at 4ms", "1 mourner at 4ms")
}

func TestWhatIsSetOffBetweenFramesHappensAtTheLastFramesTime(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	var bell coroutine.Signal[int]
	w.Play(coroutine.Sequence(timed(w, &bell, "woken"), timed(w, coroutine.WaitFor(2*ms), "listener")))
	w.Frames(1)
	bell.Emit(0)
	w.Play(timed(w, coroutine.WaitFor(3*ms), "new task"))
	w.Frames(1)
	w.Expect("2 woken at 10ms", "2 listener at 12ms", "2 new task at 13ms")
}

func TestExactWaitsEndByUnscaledDeadlineThenInTheOrderBegun(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime(), coroutine.WithResumeLimit(1))
	for _, wait := range []struct {
		name  string
		scale float64
		d     time.Duration
	}{
		{"last", 0.3, 3*ms + 1}, {"second", 7, 70 * ms}, {"third", 0.3, 3 * ms}, {"fourth", 1, 10 * ms}, {"first", 7, 69 * ms},
	} {
		group := w.NewGroup()
		group.SetTimeScale(wait.scale)
		group.Play(timed(w, coroutine.WaitFor(wait.d), wait.name))
	}
	w.Frames(2)
	w.Expect("1 first at 69ms", "1 second at 70ms", "1 third at 3ms", "1 fourth at 10ms", "2 last at 3.000001ms")
}

func TestExactCodeCanTellHowLateItIs(t *testing.T) {
	w := world.New(t)
	slow := w.NewGroup()
	slow.SetTimeScale(0.5)
	slow.Play(coroutine.Exact(coroutine.Script(func(co *coroutine.Co) {
		var frame coroutine.Frame
		co.Wait(coroutine.WaitFor(2 * ms))
		co.Wait(coroutine.ReadFrame(&frame))
		co.Wait(sayTime(w, "Waiter"))
		w.Log("ReadFrame %v, Co %v, Group %v", frame.Time, co.Frame().Time, slow.Frame().Time)
	})))
	w.Frames(1)
	w.Expect("1 Waiter at 2ms", "1 ReadFrame 2ms, Co 2ms, Group 5ms")
}

// The listener begins to wait at the frame's time, before the frame's timers run.
func TestExactTimeNeverRunsBackwardsForARoutine(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	var bell coroutine.Signal[int]
	w.Start(coroutine.Script(func(co *coroutine.Co) {
		co.Wait(timed(w, nil, "listens"))
		co.Wait(timed(w, &bell, "hears"))
		co.Wait(timed(w, coroutine.WaitFor(ms), "answers"))
	}))
	w.Play(timed(w, after(3*ms, func() { bell.Emit(0) }), "rings"))
	w.Frames(2)
	w.Expect("1 listens at 10ms", "1 rings at 3ms", "1 hears at 10ms", "2 answers at 11ms")
}

func TestBranchThatPollsDoesNotMakeItsExactSiblingDrift(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	w.Play(coroutine.During(timed(w, coroutine.Repeat(10, coroutine.WaitFor(7*ms)), "volley"), coroutine.Repeat(-1, nil)))
	w.Frames(7)
	w.Expect("7 volley at 70ms")
}

func TestExactWaitWithNoTimeLeftEndsAtOnce(t *testing.T) {
	for name, in := range zeroWaits() {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithExactTime())
			world.WantEnded(t, w.Play(in), nil)
			world.WantEnded(t, w.Start(func(yield coroutine.Yield) { yield(in) }), nil)
		})
	}
}

func zeroWaits() map[string]coroutine.Instruction {
	return map[string]coroutine.Instruction{
		"WaitFor":          coroutine.WaitFor(0),
		"negative WaitFor": coroutine.WaitFor(-time.Second),
		"WaitRealtime":     coroutine.WaitRealtime(0),
		"WaitUntilTime":    coroutine.WaitUntilTime(0),
		"Tween":            coroutine.Tween(0, 1, 0, nil, func(int) {}),
		"TweenTo":          coroutine.TweenTo(new(int), 1, 0, nil),
	}
}

func TestEndlessLoopOfExactWaitsInOneFrameIsARunaway(t *testing.T) {
	loops := map[string]coroutine.Instruction{}
	for name, in := range zeroWaits() {
		loops[name] = coroutine.Repeat(-1, in)
	}
	for _, d := range []time.Duration{0, 1} {
		loops[fmt.Sprint("a routine's WaitFor of ", d)] = coroutine.Routine(func(yield coroutine.Yield) {
			for yield(coroutine.WaitFor(d)) {
			}
		})
	}
	for name, loop := range loops {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithExactTime())
			task := w.Play(coroutine.Sequence(coroutine.WaitFor(ms), coroutine.Try(loop)))
			bystander := w.Play(coroutine.Repeat(5, coroutine.WaitFor(2*ms)))
			w.Frames(1)
			world.WantEnded(t, task, coroutine.ErrRunaway)
			world.WantEnded(t, bystander, nil)
		})
	}
}

func TestOtherWaitsEndAtTheFramesTimeInExactTime(t *testing.T) {
	channel, future := make(chan int, 1), new(coroutine.Future[int])
	for name, test := range map[string]struct {
		in      coroutine.Instruction
		trigger func()
	}{
		"next frame":   {in: nil},
		"fixed step":   {in: coroutine.FixedUpdate},
		"Update":       {in: coroutine.Update},
		"LateUpdate":   {in: coroutine.Sequence(coroutine.WaitFor(world.Step), coroutine.LateUpdate)},
		"EndOfFrame":   {in: coroutine.Sequence(coroutine.WaitFor(world.Step), coroutine.EndOfFrame)},
		"condition":    {in: coroutine.WaitUntil(world.AlwaysTrue)},
		"WaitRealtime": {in: coroutine.WaitRealtime(ms)},
		"channel":      {coroutine.Receive(channel), func() { channel <- 1 }},
		"future":       {future, func() { future.Resolve(1, nil) }},
		"Waiter.Post": {in: coroutine.InstructionFunc(func(w coroutine.Waiter) {
			w.Post(func() { w.Finish(nil) })
		})},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithExactTime())
			w.Play(coroutine.Sequence(coroutine.WaitFor(3*ms), timed(w, test.in, "ends"), timed(w, coroutine.WaitFor(ms), "next")))
			w.Frames(1)
			if test.trigger != nil {
				test.trigger()
			}
			w.Frames(2)
			w.Expect("2 ends at 20ms", "3 next at 21ms")
		})
	}
}

func TestPostedFunctionSetsThingsOffAtTheFramesTime(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	var bell coroutine.Signal[int]
	w.Play(timed(w, &bell, "listener"))
	w.Post(func() {
		w.Play(sayTime(w, "new task"))
		bell.Emit(0)
	})
	w.Frames(1)
	w.Expect("1 new task at 10ms", "1 listener at 10ms")
}

func TestExactCodePausesAndScalesFromTheFramesTime(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	level := w.NewGroup()
	level.Play(timed(w, coroutine.WaitFor(16*ms), "scaled"))
	paused := w.Play(timed(w, coroutine.WaitFor(16*ms), "paused"))
	w.Play(coroutine.Sequence(after(ms, func() { level.SetTimeScale(0.5); paused.Pause() }), after(17*ms, paused.Resume)))
	w.Frames(3)
	w.Expect("3 scaled at 16ms", "3 paused at 26ms")
}

func TestScaleOfAnExactScopesEmptyGroupHoldsFromTheStart(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	fast := coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.SetTimeScale(4)
		g.Play(timed(w, coroutine.WaitFor(8*ms), "inside"))
		return g
	})
	w.Play(coroutine.Sequence(coroutine.WaitFor(3*ms), timed(w, fast, "outside")))
	w.Frames(1)
	w.Expect("1 inside at 11ms", "1 outside at 5ms")
}

func TestFromOneClockToTheOtherAWaitCountsFromTheFramesTime(t *testing.T) {
	game, realTime := coroutine.WaitFor(3*ms), coroutine.WaitRealtime(3*ms)
	for name, test := range map[string]struct {
		in     coroutine.Instruction
		frames int
	}{
		"game to game":     {coroutine.Sequence(game, game), 1},
		"real to real":     {coroutine.Sequence(realTime, realTime), 1},
		"Realtime to real": {coroutine.Sequence(coroutine.Realtime(game), realTime), 1},
		"game to real":     {coroutine.Sequence(game, realTime), 2},
		"real to game":     {coroutine.Sequence(realTime, game), 2},
		"game to Realtime": {coroutine.Sequence(game, coroutine.Realtime(game)), 2},
	} {
		w := world.New(t, coroutine.WithExactTime())
		world.WantSame(t, name, w.TicksUntilDone(w.Play(test.in), world.Step, 5), test.frames)
	}
}
