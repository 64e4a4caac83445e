package behaviourtest

import (
	"bytes"
	"errors"
	"log"
	"strings"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestPanicAnywhereFailsThatTaskAlone(t *testing.T) {
	for name, build := range callbackPlaces() {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			task := w.After(build(springTrap), "thief")
			bystander := w.Play(coroutine.Repeat(3, coroutine.WaitUntil(world.AlwaysTrue)))
			world.WantSame(t, "the bystander's frames", w.TicksUntilDone(bystander, world.Step, 10), 3)
			if len(w.Timeline) != 1 || !strings.HasSuffix(w.Timeline[0], "thief failed: panic: trap") {
				t.Fatalf("timeline = %q; want one failure", w.Timeline)
			}
			world.WantEnded(t, task, w.Failures[0])
			panicked := panicIn(t, task.Err())
			if panicked.Value != "trap" || panicked.Unwrap() != nil {
				t.Errorf("Value = %v, Unwrap = %v; want trap, nil", panicked.Value, panicked.Unwrap())
			}
			if !strings.Contains(string(panicked.Stack), "springTrap") {
				t.Errorf("the stack lacks the function that panicked:\n%s", panicked.Stack)
			}
		})
	}
}

func TestTryCatchesAPanicAnywhere(t *testing.T) {
	for name, build := range callbackPlaces() {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			attempt := coroutine.Try(build(func() { panic(world.ErrJammed) }))
			task := w.Play(attempt)
			w.Frames(3)
			w.Expect()
			world.WantEnded(t, task, nil)
			if !errors.Is(attempt.Err(), world.ErrJammed) {
				t.Errorf("Err = %v; want %v", attempt.Err(), world.ErrJammed)
			}
		})
	}
}

func TestFailureSpreadsThroughEveryCombinator(t *testing.T) {
	type instruction = coroutine.Instruction
	for name, wrap := range map[string]func(instruction) instruction{
		"WaitAll":             func(in instruction) instruction { return coroutine.WaitAll(coroutine.Forever, in) },
		"WaitAny":             func(in instruction) instruction { return coroutine.WaitAny(in, coroutine.Forever) },
		"Sequence":            func(in instruction) instruction { return coroutine.Sequence(in, coroutine.Forever) },
		"Repeat":              func(in instruction) instruction { return coroutine.Repeat(-1, in) },
		"During's main":       func(in instruction) instruction { return coroutine.During(in, coroutine.Forever) },
		"During's background": func(in instruction) instruction { return coroutine.During(coroutine.Forever, in) },
		"Timeout":             func(in instruction) instruction { return coroutine.Timeout(in, 9*world.Step) },
		"Realtime":            coroutine.Realtime,
		"PauseWhile":          func(in instruction) instruction { return coroutine.PauseWhile(world.AlwaysFalse, in) },
		"Lazy":                func(in instruction) instruction { return coroutine.Lazy(func() instruction { return in }) },
		"Steps":               func(in instruction) instruction { return stepsOf(in, coroutine.Forever) },
		"Scope": func(in instruction) instruction {
			return coroutine.Scope(func(*coroutine.Group) instruction { return in })
		},
		"Script": func(in instruction) instruction { return coroutine.Script(func(co *coroutine.Co) { co.Wait(in) }) },
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			w.After(wrap(coroutine.Fail(world.ErrJammed)), "at once")
			later := w.After(wrap(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed))), "later")
			w.Frames(2)
			w.Expect("0 at once failed: jammed", "1 later failed: jammed")
			world.WantEnded(t, later, world.ErrJammed)
		})
	}
}

func TestPanicDuringCleanUpIsJoinedAndReported(t *testing.T) {
	errRusty := errors.New("rusty")
	rusty := func(in coroutine.Instruction) coroutine.Routine {
		return func(yield coroutine.Yield) {
			defer panic(errRusty)
			yield(in)
		}
	}
	for name, test := range map[string]struct {
		in    coroutine.Instruction
		first error
	}{
		"after a stop":      {rusty(coroutine.Forever), coroutine.ErrStopped},
		"inside a Try":      {coroutine.Try(rusty(coroutine.Forever)), coroutine.ErrStopped},
		"after a failure":   {rusty(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed))), world.ErrJammed},
		"in a race's loser": {coroutine.WaitAny(rusty(coroutine.Forever), nil), errRusty},
		"in a sibling":      {coroutine.WaitAll(rusty(coroutine.Forever), coroutine.Fail(world.ErrJammed)), world.ErrJammed},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			task := w.Start(w.Tidy("outer", test.in))
			w.Frames(1)
			task.Stop()
			world.WantEnded(t, task, test.first)
			world.WantEnded(t, task, errRusty)
			if len(w.Timeline) != 2 || !strings.HasSuffix(w.Timeline[0], "outer cleaned up") || !errors.Is(w.Failures[0], errRusty) {
				t.Errorf("timeline = %q; want the outer clean-up and one report", w.Timeline)
			}
		})
	}
}

// handledWorld is a world with an error handler of the test's own.
func handledWorld(t *testing.T, handle func(*world.World, *coroutine.Task, error)) (w *world.World) {
	w = world.New(t, coroutine.WithErrorHandler(func(task *coroutine.Task, err error) { handle(w, task, err) }))
	return w
}

func TestPostedPanicReachesTheHandlerWithANilTask(t *testing.T) {
	w := handledWorld(t, func(w *world.World, task *coroutine.Task, err error) { w.Log("%v, nil task: %v", err, task == nil) })
	w.Post(springTrap)
	w.Post(func() { w.Log("next post") })
	w.After(nil, "update")
	w.Frames(1)
	w.Expect("1 panic: trap, nil task: true", "1 next post", "1 update")
}

func TestHandlerSeesAnEndedTaskAndMayStartAndStopOthers(t *testing.T) {
	var music *coroutine.Task
	w := handledWorld(t, func(w *world.World, task *coroutine.Task, err error) {
		world.WantEnded(t, task, err)
		music.Stop()
		w.After(nil, "restarted")
	})
	w.Play(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed)))
	music = w.Start(w.Tidy("music", w.Then(nil, "stepped")))
	w.Frames(2)
	w.Expect("1 music cleaned up", "2 restarted")
}

func TestHandlersPanicPassesOnOnceTheFrameIsOver(t *testing.T) {
	w := handledWorld(t, func(_ *world.World, _ *coroutine.Task, err error) { panic(err) })
	w.Play(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed)))
	w.Play(coroutine.Repeat(-1, w.Then(coroutine.EndOfFrame, "frame over")))
	if value := panicFrom(func() { w.Tick(world.Step) }); value != world.ErrJammed {
		t.Errorf("Tick panicked with %v; want %v", value, world.ErrJammed)
	}
	if value := panicFrom(func() { w.Play(coroutine.Fail(world.ErrJammed)) }); value != world.ErrJammed {
		t.Errorf("Play panicked with %v; want %v", value, world.ErrJammed)
	}
	w.Frames(1)
	w.Expect("1 frame over", "2 frame over")
}

func TestTryDoesNotCatchEndlessNesting(t *testing.T) {
	w := world.New(t)
	var maze coroutine.Routine
	maze = func(yield coroutine.Yield) { yield(maze) }
	task := w.After(coroutine.Try(maze), "escaped")
	world.WantEnded(t, task, coroutine.ErrRunaway)
	world.WantSame(t, "reports", len(w.Timeline), 1)
}

func TestDefaultHandlerLogsTheStack(t *testing.T) {
	var logged bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged) // where the default slog.Logger writes
	w := world.Unattached(t)
	w.Play(coroutine.Do(springTrap), coroutine.Name("dungeon"))
	w.Post(func() { panic("lost letter") })
	w.Frames(1)
	for _, want := range []string{"ERROR", "task=dungeon", "panic: trap", "springTrap", "posted function", "lost letter"} {
		if !strings.Contains(logged.String(), want) {
			t.Errorf("the log lacks %q:\n%s", want, &logged)
		}
	}
}

func TestPanicWithAValueThatContainsItselfHasAShortText(t *testing.T) {
	seen := map[string]any{}
	seen["self"] = seen
	w := world.New(t)
	w.Play(coroutine.Do(func() { panic(seen) }))
	w.Expect("0 Do failed: panic: map[string]interface {}{…}")
}

func TestStackSaysWhenAFrameHasHadTooManyPanicsToTrace(t *testing.T) {
	w := world.New(t)
	attempt := coroutine.Try(coroutine.Do(func() { panic(world.ErrJammed) }))
	wantStack := func(panics int, prefix string) {
		t.Helper()
		w.Play(coroutine.Repeat(panics, attempt))
		if got := panicIn(t, attempt.Err()); got.Value != world.ErrJammed || !strings.HasPrefix(string(got.Stack), prefix) {
			t.Errorf("the panic of %v has the stack %.40q, want %q", got.Value, got.Stack, prefix)
		}
	}
	wantStack(1000, "goroutine ")
	wantStack(1, "no trace")
	w.Frames(1)
	wantStack(1, "goroutine ")
}

func TestTryKeepsAFailureFromSpreading(t *testing.T) {
	w := world.New(t)
	outcome := inTurn(world.ErrJammed, nil)
	attempt := coroutine.Try(w.Tidy("lock", coroutine.Sequence(nil,
		coroutine.Lazy(func() coroutine.Instruction { return coroutine.Fail(outcome()) }))))
	task := w.After(coroutine.WaitAll(attempt, w.Then(coroutine.WaitFrames(2), "sibling")), "went on")
	w.Frames(2)
	w.Expect("1 lock cleaned up", "2 sibling", "2 went on")
	world.WantEnded(t, task, nil)
	if attempt.Err() != world.ErrJammed {
		t.Errorf("Err = %v; want %v", attempt.Err(), world.ErrJammed)
	}

	w.Play(attempt)
	world.WantSame(t, "Err once begun again", attempt.Err(), nil)
	w.Frames(1)
	world.WantSame(t, "Err after a success", attempt.Err(), nil)
}

func TestInnermostTryCatchesAPanic(t *testing.T) {
	w := world.New(t)
	inner := coroutine.Try(coroutine.Routine(func(coroutine.Yield) { panic(world.ErrJammed) }))
	outer := coroutine.Try(inner)
	w.After(outer, "went on")
	w.Expect("0 went on")
	var panicked *coroutine.PanicError
	if !errors.As(inner.Err(), &panicked) || !errors.Is(inner.Err(), world.ErrJammed) || outer.Err() != nil {
		t.Errorf("inner Err = %v, outer Err = %v; want the panic, and nil", inner.Err(), outer.Err())
	}
}

func TestTryDoesNotCatchAStop(t *testing.T) {
	w := world.New(t)
	attempt := coroutine.Try(w.Tidy("lock", coroutine.Forever))
	task := w.After(attempt, "went on")
	task.Stop()
	w.Expect("0 lock cleaned up")
	world.WantEnded(t, task, coroutine.ErrStopped)
	world.WantSame(t, "Err", attempt.Err(), nil)
}

func TestStopDuringAFailureThatTryCatchesIsOnlyAStop(t *testing.T) {
	w := world.New(t)
	var task *coroutine.Task
	task = w.After(coroutine.Try(coroutine.Routine(func(yield coroutine.Yield) {
		defer func() { task.Stop() }()
		yield(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed)))
	})), "went on")
	w.Frames(2)
	w.Expect()
	world.WantEnded(t, task, coroutine.ErrStopped)
}
