package behaviourtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
	"github.com/coroutine/coroutine/internal/wallclock"
)

// newObservedWorld returns a world whose events go on its timeline.
func newObservedWorld(t *testing.T) (w *world.World) {
	w = world.New(t, coroutine.WithObserver(func(event coroutine.Event) {
		if event.Scheduler != w.Scheduler {
			t.Errorf("%v names another scheduler", event.Kind)
		}
		w.Log("%s", strings.TrimSpace(event.Kind.String()+" "+event.Task.Name()))
	}))
	return w
}

func TestObserverSeesATasksLife(t *testing.T) {
	w := newObservedWorld(t)
	w.Start(func(yield coroutine.Yield) {
		for _, in := range []coroutine.Instruction{nil, coroutine.WaitFor(2 * world.Step), coroutine.EndOfFrame} {
			if !yield(in) {
				return
			}
		}
		w.Log("door shuts")
	}, coroutine.Name("door"))
	w.Frames(3)
	w.Expect(
		"0 TaskStarted door", "0 TaskResumed door",
		"1 FrameBegan", "1 TaskResumed door", "1 FrameEnded",
		"2 FrameBegan", "2 FrameEnded",
		"3 FrameBegan", "3 TaskResumed door", "3 door shuts", "3 TaskResumed door", "3 TaskEnded door", "3 FrameEnded",
	)
}

func TestObserverSeesPolls(t *testing.T) {
	for name, build := range map[string]func(*world.World) coroutine.Instruction{
		"condition": func(w *world.World) coroutine.Instruction {
			return coroutine.WaitUntil(func() bool { return w.Frame().Number == 2 })
		},
		"tween": func(*world.World) coroutine.Instruction {
			return coroutine.Tween(0, 1, 2*world.Step, nil, func(int) {})
		},
		"every": func(w *world.World) coroutine.Instruction {
			return coroutine.Every(world.Step, func() bool { return w.Frame().Number < 2 })
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newObservedWorld(t)
			w.Play(build(w), coroutine.Name("lift"))
			w.Frames(2)
			w.Expect(
				"0 TaskStarted lift", "0 TaskResumed lift",
				"1 FrameBegan", "1 TaskPolled lift", "1 FrameEnded",
				"2 FrameBegan", "2 TaskPolled lift", "2 TaskResumed lift", "2 TaskEnded lift", "2 FrameEnded",
			)
		})
	}
}

func TestObserverSeesFramesAroundAllTheirWork(t *testing.T) {
	w := newObservedWorld(t)
	w.Post(func() { w.Log("posted") })
	w.BeginFrame(world.Step)
	w.Log("drawn")
	w.BeginFrame(world.Step)
	w.EndFrame()
	w.EndFrame()
	w.Close()
	w.Tick(world.Step)
	w.Expect("1 FrameBegan", "1 posted", "1 drawn", "1 FrameEnded", "2 FrameBegan", "2 FrameEnded")
}

func TestObserverIsToldOfAnInnerTurnFirst(t *testing.T) {
	w := newObservedWorld(t)
	w.Start(func(coroutine.Yield) {
		w.Start(func(coroutine.Yield) {}, coroutine.Name("minion"))
	}, coroutine.Name("boss"))
	w.Expect(
		"0 TaskStarted boss", "0 TaskStarted minion", "0 TaskResumed minion", "0 TaskEnded minion",
		"0 TaskResumed boss", "0 TaskEnded boss",
	)
}

func TestObserverSeesEachTaskStartFirstAndEndLast(t *testing.T) {
	kinds := map[*coroutine.Task][]coroutine.EventKind{}
	observer := coroutine.WithObserver(func(event coroutine.Event) {
		if event.Task != nil {
			kinds[event.Task] = append(kinds[event.Task], event.Kind)
		}
	})
	playSiege(t, func(*coroutine.Scheduler) {}, observer)

	w := world.New(t, observer)
	w.Start(func(coroutine.Yield) { panic("trap") }, coroutine.Name("panics"))
	w.Play(coroutine.Fail(errors.New("jammed")), coroutine.Name("fails"))
	w.Start(gateRoutine, coroutine.Name("stopped")).Stop()
	lair := w.NewGroup()
	lair.Play(coroutine.WaitUntil(func() bool { lair.StopAll(); return false }), coroutine.Name("stops itself"))
	w.Frames(1)

	unattached := coroutine.New(observer)
	unattached.Start(gateRoutine, coroutine.Name("never runs"))
	unattached.Close()

	world.WantSame(t, "tasks", len(kinds), 10)
	life := regexp.MustCompile(`^\[TaskStarted( TaskResumed| TaskPolled)* TaskEnded\]$`)
	for task, seen := range kinds {
		if !life.MatchString(fmt.Sprint(seen)) {
			t.Errorf("%v had the events %v", task, seen)
		}
	}
}

// awaitClockTick waits until the wall clock moves, and returns how far it moved.
func awaitClockTick() (passed time.Duration) {
	for began := wallclock.Now(); passed == 0; {
		passed = wallclock.Now().Sub(began)
	}
	return passed
}

func TestSpentLeavesOutInnerTurnsAndObservers(t *testing.T) {
	turns := map[string]coroutine.Event{}
	var inObserver, inBoss, inMinion, inStart time.Duration
	w := world.New(t, coroutine.WithObserver(func(event coroutine.Event) {
		if event.Kind == coroutine.TaskResumed {
			turns[event.Task.Name()] = event
		}
		if event.Task.Name() == "minion" {
			for range 1000 {
				inObserver += awaitClockTick()
			}
		}
	}))
	before := wallclock.Now()
	w.Start(func(coroutine.Yield) {
		inBoss = awaitClockTick()
		w.Start(func(coroutine.Yield) { inMinion = awaitClockTick() }, coroutine.Name("minion"))
	}, coroutine.Name("boss"))
	inStart = wallclock.Now().Sub(before)

	// These hold however fast or busy the machine is.
	boss, minion := turns["boss"], turns["minion"]
	if boss.Spent < inBoss || minion.Spent < inMinion {
		t.Errorf("spent %v and %v, want at least %v and %v", boss.Spent, minion.Spent, inBoss, inMinion)
	}
	if sum := boss.Spent + minion.Spent + inObserver; sum > inStart {
		t.Errorf("the parts add up to %v, but the whole took %v", sum, inStart)
	}
	if boss.At.Before(before) || !minion.At.After(boss.At) {
		t.Errorf("turns began at %v and %v, want them in order after %v", boss.At, minion.At, before)
	}
}

func TestObserversAreCalledInOrder(t *testing.T) {
	var calls []string
	observer := func(name string) coroutine.Option {
		return coroutine.WithObserver(func(event coroutine.Event) { calls = append(calls, fmt.Sprint(name, " ", event.Kind)) })
	}
	world.New(t, observer("map"), observer("log")).Frames(1)
	world.WantSame(t, "calls", calls, []string{"map FrameBegan", "log FrameBegan", "map FrameEnded", "log FrameEnded"})
}

func TestObserverPanicReachesTickAfterTheFrame(t *testing.T) {
	w := world.New(t, coroutine.WithObserver(func(event coroutine.Event) {
		if event.Kind == coroutine.TaskResumed && event.Scheduler.Frame().Number == 1 {
			panic("log is full")
		}
	}))
	w.After(nil, "door")
	w.After(coroutine.LateUpdate, "camera")
	w.After(coroutine.WaitFrames(2), "boss")
	w.Log("recovered %v", panicFrom(func() { w.Frames(1) }))
	w.Frames(1)
	w.Expect("1 door", "1 camera", "1 recovered log is full", "2 boss")
}

func TestUnknownEventKindsHaveAString(t *testing.T) {
	world.WantSame(t, "strings", fmt.Sprint(coroutine.EventKind(0), coroutine.EventKind(99)), "EventKind(0) EventKind(99)")
}

// profiledTasks returns the task label of each goroutine that is within function.
func profiledTasks(t *testing.T, function string) (names []string) {
	var profile strings.Builder
	if err := pprof.Lookup("goroutine").WriteTo(&profile, 1); err != nil {
		t.Fatal(err)
	}
	label := regexp.MustCompile(`# labels: .*"task":"([^"]*)"`)
	for _, record := range strings.Split(profile.String(), "\n\n") {
		if match := label.FindStringSubmatch(record); match != nil && strings.Contains(record, function) {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	return names
}

func TestProfileLabels(t *testing.T) {
	w := world.New(t, coroutine.WithProfileLabels())
	w.Start(gateRoutine, coroutine.Name("gone")).Stop() // its coroutine may be reused
	w.Start(gateRoutine, coroutine.Name("door"))
	w.Play(coroutine.WaitAll(coroutine.Routine(gateRoutine)), coroutine.Name("cutscene"))
	w.Start(func(coroutine.Yield) { w.Start(gateRoutine, coroutine.Name("minion")) }, coroutine.Name("boss"))
	w.Frames(1)
	world.WantSame(t, "labels", profiledTasks(t, "gateRoutine"), []string{"cutscene", "door", "minion"})
	world.WantSame(t, "the loop's labels", profiledTasks(t, "profiledTasks"), nil) // the loop keeps its own labels
}

func TestNoProfileLabelsByDefault(t *testing.T) {
	world.New(t).Start(gateRoutine, coroutine.Name("door"))
	world.WantSame(t, "labels", profiledTasks(t, "gateRoutine"), nil)
}

func TestProfileLabelsKeepThoseOfAContext(t *testing.T) {
	level, cancel := context.WithCancel(pprof.WithLabels(context.Background(), pprof.Labels("level", "crypt")))
	cancel()
	s := coroutine.New(coroutine.WithProfileContext(level))
	defer s.Close()
	job := coroutine.Async(func(ctx context.Context) (labels []string, err error) {
		pprof.ForLabels(ctx, func(key, value string) bool { labels = append(labels, key+"="+value); return true })
		return slices.Sorted(slices.Values(labels)), ctx.Err()
	})
	var profile strings.Builder
	s.Start(func(yield coroutine.Yield) {
		yield(coroutine.Sequence(job, coroutine.Fail(pprof.Lookup("goroutine").WriteTo(&profile, 1))))
	}, coroutine.Name("loader"))
	if err := s.Run(pprof.WithLabels(context.Background(), pprof.Labels("mode", "coop")), time.Millisecond); err != nil {
		t.Fatal(err)
	}
	labels, err := job.Result()
	world.WantSame(t, "the work's labels and error", fmt.Sprint(labels, err), "[level=crypt mode=coop task=loader] <nil>")
	if want := `{"level":"crypt", "mode":"coop", "task":"loader"}`; !strings.Contains(profile.String(), want) {
		t.Errorf("no goroutine has the labels %s:\n%s", want, &profile)
	}
}

func TestAsyncWorkHasItsOwnTasksLabel(t *testing.T) {
	w := world.New(t, coroutine.WithProfileLabels())
	working := make(chan struct{})
	w.Start(func(coroutine.Yield) {
		w.Play(coroutine.Async(func(ctx context.Context) (int, error) { return gateWork(ctx, working) }), coroutine.Name("loader"))
	}, coroutine.Name("menu"))
	<-working
	world.WantSame(t, "labels", profiledTasks(t, "gateWork"), []string{"loader"})
}

func gateWork(ctx context.Context, working chan struct{}) (int, error) {
	close(working)
	<-ctx.Done()
	return 0, nil
}

func TestTracerSeesEveryTurnBeginAndEnd(t *testing.T) {
	var w *world.World
	var observed []coroutine.EventKind
	w = world.New(t, coroutine.WithTracer(func(event coroutine.Event) {
		w.Log("%v %s", event.Kind, cmp.Or(event.Task.Name(), unqualified(event.Origin.Function), "-"))
	}), coroutine.WithObserver(func(event coroutine.Event) { observed = append(observed, event.Kind) }))
	door := w.Play(coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
		waiter.Post(func() { w.Log("knock") })
		waiter.Defer(func() { w.Log("slam") })
	}), coroutine.Name("door"))
	w.Post(gateCreaks)
	w.Frames(1)
	door.Stop()
	w.Expect(
		"0 TaskStarted door", "0 TurnBegan door", "0 TaskResumed door",
		"1 FrameBegan -", "1 TurnBegan door", "1 knock", "1 PostRan door",
		"1 TurnBegan gateCreaks", "1 PostRan gateCreaks", "1 FrameEnded -",
		"1 TurnBegan door", "1 slam", "1 TaskCleanedUp door", "1 TaskEnded door",
	)
	world.WantSame(t, "what an observer heard", fmt.Sprint(observed), "[TaskStarted TaskResumed FrameBegan FrameEnded TaskEnded]")
}

func TestTracerSeesTurnsNest(t *testing.T) {
	var open []*coroutine.Task
	playSiege(t, func(*coroutine.Scheduler) {}, coroutine.WithTracer(func(event coroutine.Event) {
		switch event.Kind {
		case coroutine.TurnBegan:
			open = append(open, event.Task)
		case coroutine.TaskResumed, coroutine.TaskPolled, coroutine.TaskCleanedUp, coroutine.PostRan:
			world.WantSame(t, "the turn that ends", event.Task.ID(), open[len(open)-1].ID())
			open = open[:len(open)-1]
		case coroutine.TaskEnded:
			world.WantSame(t, "a task ends in its own turn", slices.Contains(open, event.Task), false)
		}
	}))
	world.WantSame(t, "turns left open", len(open), 0)
}

func TestAFailureSaysWhereItHappened(t *testing.T) {
	stacks, marks := map[string][]coroutine.Location{}, lineMarks{}
	w := world.New(t, coroutine.WithTracer(func(event coroutine.Event) {
		if event.Failure != nil {
			stacks[event.Task.Name()+": "+event.Failure.Err.Error()] = event.Failure.Stack
		}
	}))
	jammed := coroutine.Fail(errors.New("jammed"))
	crank := coroutine.Routine(func(yield coroutine.Yield) { yield(marks.at("crank", jammed)) })
	w.Start(func(yield coroutine.Yield) { yield(marks.at("gate", coroutine.WaitAll(crank))) }, coroutine.Name("gate"))
	w.Start(coroutine.Script(func(co *coroutine.Co) {
		co.Wait(coroutine.Try(coroutine.WaitAll(crank)))
		co.Wait(marks.at("lift", jammed))
	}), coroutine.Name("lift"))
	w.Start(func(yield coroutine.Yield) {
		ignore := func(waiter coroutine.Waiter) { waiter.Sub(crank, func(error) { waiter.Finish(nil) }) }
		_ = yield(coroutine.InstructionFunc(ignore)) && yield(nil) && yield(marks.at("well", jammed))
	}, coroutine.Name("well"))
	w.Start(func(coroutine.Yield) { panic(marks.at("trap", spokenCue{})) }, coroutine.Name("trap"))
	w.Play(coroutine.Fail(coroutine.ErrStopped), coroutine.Name("rope"))
	w.Start(gateRoutine).Stop()
	w.Post(func() { panic(marks.at("posted", spokenCue{})) })
	w.Frames(1)

	for _, panicked := range []string{"trap: panic: the bell", ": panic: the bell"} {
		stacks[panicked] = stacks[panicked][:1] // the test's own calls follow
	}
	world.WantSame(t, "stacks", stacks, map[string][]coroutine.Location{
		"gate: jammed": {marks["crank"], marks["gate"]}, "lift: jammed": {marks["lift"]}, "well: jammed": {marks["well"]},
		"trap: panic: the bell": {marks["trap"]}, ": panic: the bell": {marks["posted"]},
		"rope: coroutine: task stopped": nil,
	})
}

func TestMisuseOfTheDebuggingTools(t *testing.T) {
	var noContext context.Context
	for want, misuse := range map[string]func(){
		"WithTracer called with a nil function":        func() { coroutine.WithTracer(nil) },
		"WithProfileContext called with a nil context": func() { coroutine.WithProfileContext(noContext) },
		"zero Survey used":                             func() { new(coroutine.Survey).Advance(0) },
	} {
		if got := fmt.Sprint(panicFrom(misuse)); !strings.Contains(got, want) {
			t.Errorf("got the panic %q, want %q", got, want)
		}
	}
}
