package coroutine_test

import (
	"fmt"
	"iter"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// This file tests the package's central rules: how a task starts, the order and
// the time of a frame, and what a stop or a failure does. The tests of each topic
// are in internal/test/behaviourtest.

func TestMain(m *testing.M) { world.Main(m) }

func TestStartRunsUpToTheFirstWait(t *testing.T) {
	w := world.New(t)
	w.Start(func(yield coroutine.Yield) {
		w.Log("door opens")
		if yield(nil) {
			w.Log("door shuts")
		}
	})
	w.Log("Start returned")
	w.Frames(2)
	w.Expect("0 door opens", "0 Start returned", "1 door shuts")
}

func TestRoutineThatNeverWaitsIsDoneWhenStartReturns(t *testing.T) {
	w := world.New(t)
	world.WantEnded(t, w.Start(func(coroutine.Yield) {}), nil)
	world.WantEnded(t, w.Play(w.Say("played")), nil)
	world.WantSame(t, "Len", w.Len(), 0)
	w.Expect("0 played")
}

func TestStartTakesEveryFormOfRoutine(t *testing.T) {
	w := world.New(t)
	seq := iter.Seq[coroutine.Instruction](w.Then(nil, "iterator"))
	w.Start(seq)
	w.Start(w.Then(nil, "Routine"))
	w.Start(func(yield func(coroutine.Instruction) bool) { yield(coroutine.Routine(seq)) })
	w.Frames(1)
	w.Expect("1 iterator", "1 Routine", "1 iterator")
}

func TestStarterSeesWhatTheStartedRoutineDidFirst(t *testing.T) {
	w := world.New(t)
	w.Start(func(yield coroutine.Yield) {
		for range 2 { // between frames, then in one
			lit := false
			w.Start(func(yield coroutine.Yield) {
				lit = true
				yield(nil)
			})
			w.Log("lit = %v", lit)
			yield(nil)
		}
	})
	w.Frames(2)
	w.Expect("0 lit = true", "1 lit = true")
}

func TestStartOnlyQueuesUntilAttach(t *testing.T) {
	w := world.Unattached(t)
	w.Start(w.Then(coroutine.WaitFrames(0), "first"))
	w.NewGroup().Play(w.Say("second"))
	w.Start(w.Then(coroutine.WaitFrames(0), "third"))
	world.WantSame(t, "Len", w.Len(), 3)
	w.Expect()
	w.Attach()
	w.Expect("0 first", "0 second", "0 third")
	w.Attach()
	w.Play(w.Say("at once"))
	w.Expect("0 at once")
}

func TestFirstFrameRunsQueuedStepsAtTimeZero(t *testing.T) {
	for name, frame := range map[string]func(*coroutine.Scheduler, time.Duration){
		"Tick":       (*coroutine.Scheduler).Tick,
		"BeginFrame": (*coroutine.Scheduler).BeginFrame,
	} {
		t.Run(name, func(t *testing.T) {
			w := world.Unattached(t)
			first := coroutine.Frame{Number: -1}
			w.After(coroutine.Sequence(coroutine.ReadFrame(&first), coroutine.WaitFor(world.Step)), "one step later")
			frame(w.Scheduler, world.Step)
			world.WantSame(t, "frame of the first step", first, coroutine.Frame{})
			w.Expect("1 one step later")
		})
	}
}

func TestQueuedTaskThatIsStoppedNeverRuns(t *testing.T) {
	w := world.Unattached(t)
	stopped := w.Start(w.Tidy("stopped", nil))
	stopped.Stop()
	world.WantEnded(t, stopped, coroutine.ErrStopped)

	var victim *coroutine.Task
	w.Play(coroutine.Do(func() { victim.Stop() }))
	victim = w.Start(w.Tidy("victim", nil))
	w.After(nil, "survivor")
	w.Frames(1)
	world.WantEnded(t, victim, coroutine.ErrStopped)
	w.Expect("1 survivor")
}

func TestPartsOfAFrameRunInOrder(t *testing.T) {
	w := world.New(t)
	var bell coroutine.Signal[int]
	w.After(coroutine.EndOfFrame, "end of frame")
	w.After(coroutine.LateUpdate, "late update")
	w.After(coroutine.Update, "update")
	w.Play(coroutine.Repeat(-1, w.Then(coroutine.FixedUpdate, "fixed step")))
	w.After(&bell, "woken")
	bell.Emit(1)
	w.Post(func() { w.Log("posted") })
	w.Tick(40 * time.Millisecond)
	w.Expect("1 posted", "1 woken", "1 fixed step", "1 fixed step", "1 update", "1 late update", "1 end of frame")
}

func TestFixedStepsFollowGameTime(t *testing.T) {
	w := world.New(t)
	w.Play(coroutine.Repeat(-1, w.Then(coroutine.FixedUpdate, "step")))
	for _, dt := range []time.Duration{19, 1, 0, 70, 9, 1} {
		w.Tick(dt * time.Millisecond)
	}
	w.Expect("2 step", "4 step", "4 step", "4 step", "6 step")
}

func TestPhaseWaitsForItsNextStart(t *testing.T) {
	w := world.New(t, coroutine.WithFixedStep(world.Step))
	w.Start(func(yield coroutine.Yield) {
		for _, phase := range []coroutine.Phase{
			coroutine.FixedUpdate, coroutine.Update, coroutine.LateUpdate, coroutine.EndOfFrame,
			coroutine.EndOfFrame, coroutine.LateUpdate, coroutine.LateUpdate,
			coroutine.Update, coroutine.Update, coroutine.FixedUpdate,
		} {
			if !yield(phase) {
				return
			}
			w.Log("%v", w.Frame().Phase)
		}
	})
	w.Frames(8)
	w.Expect("1 FixedUpdate", "1 Update", "1 LateUpdate", "1 EndOfFrame", "2 EndOfFrame",
		"3 LateUpdate", "4 LateUpdate", "5 Update", "6 Update", "7 FixedUpdate")
}

func TestBeginFrameAndEndFrameLeaveRoomToDraw(t *testing.T) {
	w := world.New(t)
	w.Play(coroutine.Repeat(-1, w.Then(coroutine.EndOfFrame, "screenshot")))
	w.After(coroutine.LateUpdate, "camera")
	w.EndFrame()
	w.BeginFrame(world.Step)
	w.Log("draw")
	w.EndFrame()
	w.EndFrame()
	w.Expect("1 camera", "1 draw", "1 screenshot")

	w.BeginFrame(world.Step)
	w.Expect()
	w.BeginFrame(world.Step)
	w.Expect("2 screenshot")
	w.Tick(world.Step)
	w.Expect("3 screenshot", "4 screenshot")
}

func TestFrameHoldsGameAndRealTime(t *testing.T) {
	const ms = time.Millisecond
	w := world.New(t)
	w.SetTimeScale(0.5)
	var fixed, update coroutine.Frame
	w.Play(coroutine.Sequence(coroutine.WaitFrames(1),
		coroutine.FixedUpdate, coroutine.ReadFrame(&fixed), coroutine.Update, coroutine.ReadFrame(&update)))
	w.Tick(10 * ms)
	w.Tick(50 * ms)
	world.WantSame(t, "phase of a fixed step", fixed.Phase, coroutine.FixedUpdate)
	world.WantSame(t, "delta of a fixed step", fixed.Delta, 20*ms)
	world.WantSame(t, "frame in Update", update, coroutine.Frame{
		Number: 2, Phase: coroutine.Update, Delta: 25 * ms, Time: 30 * ms, RealDelta: 50 * ms, RealTime: 60 * ms,
	})
}

func TestUpdateRunsFramesThenConditionsThenTimers(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.WaitRealtime(world.Step/2), "later real")
	w.After(coroutine.WaitRealtime(world.Step/5), "sooner real")
	w.After(coroutine.WaitRealtime(world.Step/5), "tied real")
	w.After(coroutine.WaitFor(world.Step), "later game")
	w.After(coroutine.WaitFor(world.Step/2), "sooner game")
	w.NewGroup().Start(w.Then(coroutine.WaitFor(world.Step/2), "tied game"))
	w.After(coroutine.WaitUntilTime(world.Step/2), "tied point")
	w.After(coroutine.WaitWhile(world.AlwaysFalse), "first condition")
	w.After(coroutine.WaitUntil(world.AlwaysTrue), "second condition")
	w.After(coroutine.WaitFrames(1), "first frame wait")
	w.After(nil, "second frame wait")
	w.After(coroutine.Update, "third frame wait")
	w.After(coroutine.NextFrame, "fourth frame wait")
	w.Frames(1)
	w.Expect("1 first frame wait", "1 second frame wait", "1 third frame wait", "1 fourth frame wait",
		"1 first condition", "1 second condition",
		"1 sooner game", "1 tied game", "1 tied point", "1 later game",
		"1 sooner real", "1 tied real", "1 later real")
}

func TestFrameWaitsOfAnyLengthEndInTheOrderBegun(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.Sequence(coroutine.WaitFrames(2), nil), "begun in frame 2")
	w.After(coroutine.Sequence(nil, coroutine.WaitFrames(2)), "begun in frame 1")
	w.After(coroutine.WaitFrames(3), "begun in frame 0")
	w.Frames(3)
	w.Expect("3 begun in frame 0", "3 begun in frame 1", "3 begun in frame 2")
}

func TestTaskResumesBeforeTheNextConditionIsAsked(t *testing.T) {
	w := world.New(t)
	free := true
	for _, guest := range []string{"knight", "thief", "bard"} {
		w.Start(func(yield coroutine.Yield) {
			if !yield(coroutine.WaitUntil(func() bool { return free })) {
				return
			}
			free = false
			w.Log("%s sits", guest)
			yield(coroutine.WaitFrames(2))
			free = true
		})
	}
	w.Frames(6)
	w.Expect("1 knight sits", "3 thief sits", "5 bard sits")
}

func TestWokenTasksResumeOnceTheWakerYields(t *testing.T) {
	w := world.New(t)
	var bell, horn, echo coroutine.Signal[int]
	w.After(&echo, "echo heard")
	w.After(&bell, "bell heard")
	w.After(coroutine.Sequence(&horn, coroutine.Do(func() { echo.Emit(1) })), "horn heard")
	herald := w.Start(func(yield coroutine.Yield) {
		yield(nil)
		horn.Emit(1)
		bell.Emit(1)
		w.Log("herald yields")
		yield(nil)
	})
	w.After(herald, "herald gone")
	w.Play(coroutine.Repeat(2, w.Then(nil, "bystander")))
	w.Frames(2)
	w.Expect("1 herald yields", "1 horn heard", "1 bell heard", "1 echo heard", "1 bystander",
		"2 herald gone", "2 bystander")
}

func TestTaskWokenInAnyPhaseResumesInThatFrame(t *testing.T) {
	for phase := coroutine.FixedUpdate; phase <= coroutine.EndOfFrame; phase++ {
		w := world.New(t, coroutine.WithFixedStep(world.Step))
		waker := w.Play(phase)
		w.Play(coroutine.Sequence(waker, coroutine.Do(func() { w.Log("%v", w.Frame().Phase) })))
		w.Frames(1)
		w.Expect(fmt.Sprint("1 ", phase))
	}
}

func TestTaskWokenBetweenFramesResumesInTheNext(t *testing.T) {
	w := world.New(t)
	var bell coroutine.Signal[int]
	guard := w.Play(coroutine.Forever)
	w.After(&bell, "bell heard")
	w.After(guard, "guard gone")
	w.Frames(1)
	guard.Stop()
	bell.Emit(1)
	w.Expect()
	w.Frames(1)
	w.Expect("2 guard gone", "2 bell heard")
}

func TestWaitsFirstLookInTheNextFrame(t *testing.T) {
	waits := map[string]coroutine.Instruction{
		"nil":             nil,
		"NextFrame":       coroutine.NextFrame,
		"WaitFrames":      coroutine.WaitFrames(1),
		"WaitFor":         coroutine.WaitFor(0),
		"WaitSeconds":     coroutine.WaitSeconds(0),
		"WaitRealtime":    coroutine.WaitRealtime(0),
		"WaitUntilTime":   coroutine.WaitUntilTime(0),
		"WaitUntil":       coroutine.WaitUntil(world.AlwaysTrue),
		"WaitWhile":       coroutine.WaitWhile(world.AlwaysFalse),
		"KeepWaiting":     coroutine.KeepWaiting(func(coroutine.Frame) bool { return false }),
		"StableCondition": coroutine.StableCondition(world.AlwaysTrue, 0),
		"StableFor":       coroutine.StableFor(world.AlwaysTrue, 0),
		"Every":           coroutine.Every(time.Nanosecond, world.AlwaysFalse),
		"Tween":           coroutine.Tween(0, 1, 0, nil, func(int) {}),
		"Progress":        coroutine.Progress(world.AlwaysTrue, func() float64 { return 1 }, nil),
	}
	for name, in := range waits {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			w.Post(func() { // the earliest moment of a frame
				w.Start(func(yield coroutine.Yield) {
					for yield(in) {
						w.Log("round")
					}
				})
			})
			w.Frames(4)
			w.Expect("2 round", "3 round", "4 round")
		})
	}
}

func TestOneKeyPressPassesOneWait(t *testing.T) {
	w := world.New(t)
	pressed := coroutine.WaitUntil(func() bool { return w.Frame().Number%3 == 0 })
	w.Play(coroutine.Sequence(pressed, w.Say("first page"), pressed, w.Say("second page")))
	w.Frames(6)
	w.Expect("3 first page", "6 second page")
}

func TestConditionIsAskedOnceAFrameUntilItEnds(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.WaitUntil(w.Asking("asked", w.FromFrame(3))), "open")
	for range 5 {
		w.Tick(time.Second)
	}
	w.Expect("1 asked", "2 asked", "3 asked", "3 open")
}

func TestEverythingElseCostsNoFrame(t *testing.T) {
	w := world.New(t)
	free := coroutine.WaitFrames(0)
	var resolved coroutine.Future[int]
	resolved.Resolve(1, nil)
	ready := make(chan int, 2)
	ready <- 1
	ready <- 2
	for _, in := range []coroutine.Instruction{
		free, coroutine.WaitFrames(-1), w.Play(free), w.NewGroup(), &resolved, coroutine.Receive(ready),
		coroutine.Routine(func(coroutine.Yield) {}),
		coroutine.Script(func(co *coroutine.Co) { co.Wait(free) }),
		coroutine.WaitAll(free, free), coroutine.WaitAny(coroutine.Forever, free),
		coroutine.Sequence(free, free), coroutine.Repeat(3, free), coroutine.During(free, coroutine.Forever),
		coroutine.Timeout(free, time.Second), coroutine.Realtime(free), coroutine.PauseWhile(world.AlwaysFalse, free),
		coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction { return g }),
		coroutine.Do(func() {}), coroutine.Lazy(func() coroutine.Instruction { return free }),
		coroutine.Try(coroutine.Fail(world.ErrJammed)), coroutine.Fail(nil),
		coroutine.ReadFrame(new(coroutine.Frame)), coroutine.TimeSlice(time.Hour),
	} {
		if !w.Play(in).Done() {
			t.Errorf("playing %v cost a frame", in)
		}
		w.After(in, fmt.Sprint(in))
		w.Expect(fmt.Sprint("0 ", in))
	}
}

func TestCallerGoesOnInTheFrameItsNestedRoutineEnds(t *testing.T) {
	w := world.New(t)
	w.After(w.Then(coroutine.WaitAll(w.Then(coroutine.WaitFrames(7), "inner")), "middle"), "outer")
	w.Frames(9)
	w.Expect("7 inner", "7 middle", "7 outer")
}

func TestTimedWaitCountsFromItsYield(t *testing.T) {
	w := world.New(t)
	made := coroutine.WaitFor(2*world.Step + 1)
	w.Frames(5)
	w.After(made, "just over two steps")
	w.After(coroutine.WaitFor(2*world.Step), "two steps")
	w.Frames(5)
	w.Expect("7 two steps", "8 just over two steps")
}

func TestRoundedTicksMakeExactSeconds(t *testing.T) {
	waits := map[string]coroutine.Instruction{
		"WaitFor":       coroutine.WaitFor(time.Second),
		"WaitSeconds":   coroutine.WaitSeconds(1),
		"WaitRealtime":  coroutine.WaitRealtime(time.Second),
		"WaitUntilTime": coroutine.WaitUntilTime(time.Second),
		"Every":         coroutine.Every(time.Second, world.AlwaysFalse),
		"Tween":         coroutine.Tween(0, 1, time.Second, nil, func(int) {}),
		"StableFor":     coroutine.StableFor(world.AlwaysTrue, time.Second),
		"FixedUpdate":   coroutine.Repeat(50, coroutine.FixedUpdate),
	}
	for name, in := range waits {
		for _, rate := range []int{30, 60, 144, 240} {
			dt := time.Second / time.Duration(rate)
			t.Run(fmt.Sprint(name, " at ", rate), func(t *testing.T) {
				w := world.New(t)
				world.WantSame(t, "ticks", w.TicksUntilDone(w.Play(in), dt, 1000), rate)

				w = world.New(t)
				group := w.NewGroup()
				task := group.Play(in)
				w.TicksUntilDone(task, dt, 6)
				group.Pause()
				w.TicksUntilDone(task, dt, 10)
				group.Resume()
				world.WantSame(t, "ticks after 7 and a pause", w.TicksUntilDone(task, dt, 1000), rate-7)

				if name != "WaitRealtime" {
					w = world.New(t)
					w.SetTimeScale(0.5)
					world.WantSame(t, "ticks at half speed", w.TicksUntilDone(w.Play(in), dt, 1000), 2*rate)
				}
			})
		}
	}
}

func TestSameCallsGiveTheSameOrder(t *testing.T) {
	play := func() []string {
		w := world.New(t)
		var bell coroutine.Signal[int]
		w.Play(coroutine.Every(3*world.Step, func() bool { bell.Emit(0); return true }))
		for i := range 40 {
			group := w.NewGroup()
			group.SetTimeScale(float64(1+i%4) / 2)
			race := coroutine.WaitAny(&bell, coroutine.WaitFor(time.Duration(i%5)*world.Step))
			group.Start(w.Tidy(fmt.Sprint(i), coroutine.Repeat(-1, w.Then(race, fmt.Sprint(i)))))
		}
		w.Frames(20)
		w.Close()
		return w.Timeline
	}
	first := play()
	if len(first) < 200 {
		t.Fatalf("only %d events", len(first))
	}
	for range 5 {
		world.WantSame(t, "timeline", play(), first)
	}
}

func TestStopUnwindsInnermostFirstBeforeItReturns(t *testing.T) {
	w := world.New(t)
	level := func(name string, in coroutine.Instruction) coroutine.Routine {
		return func(yield coroutine.Yield) {
			defer w.Log("%s cleaned up", name)
			w.Log("%s got %v", name, yield(in))
		}
	}
	task := w.Start(level("quest", level("dungeon", coroutine.Sequence(level("room", coroutine.Forever)))))
	task.Stop()
	w.Log("Stop returned")
	w.Expect("0 room got false", "0 room cleaned up", "0 dungeon got false", "0 dungeon cleaned up",
		"0 quest got false", "0 quest cleaned up", "0 Stop returned")
	world.WantEnded(t, task, coroutine.ErrStopped)
}

func TestFailureUnwindsCallersAndCancelsSiblings(t *testing.T) {
	w := world.New(t)
	trap := coroutine.Routine(func(yield coroutine.Yield) {
		defer w.Log("trap cleaned up")
		yield(nil)
		panic("trap")
	})
	w.Start(func(yield coroutine.Yield) {
		w.Log("yield gave %v", yield(coroutine.WaitAll(w.Tidy("room", trap), w.Tidy("music", w.Then(nil, "stepped")))))
	}, coroutine.Name("quest"))
	w.After(nil, "the frame went on")
	w.Frames(2)
	w.Expect("1 trap cleaned up", "1 room cleaned up", "1 music cleaned up", "1 yield gave false",
		"1 quest failed: panic: trap", "1 the frame went on")
}
