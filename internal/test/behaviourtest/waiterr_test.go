package behaviourtest

import (
	"errors"
	"fmt"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// fallBack is a script that logs what WaitErr returns for in.
func fallBack(w *world.World, in coroutine.Instruction) coroutine.Routine {
	return coroutine.Script(func(co *coroutine.Co) { w.Log("got %v", co.WaitErr(in)) })
}

func TestWaitErrReturnsAFailureOrNilAndCostsNoFrame(t *testing.T) {
	w := world.New(t)
	jam := coroutine.Fail(world.ErrJammed)
	for _, in := range []coroutine.Instruction{jam, coroutine.WaitAll(), nil, w.Tidy("lock", coroutine.Sequence(nil, jam))} {
		w.Start(fallBack(w, in))
	}
	w.Frames(1)
	w.Expect("0 got jammed", "0 got <nil>", "1 got <nil>", "1 lock cleaned up", "1 got jammed")
}

func TestWaitErrLetsAPanicAnywhereBeReported(t *testing.T) {
	var noTarget *struct{ health int }
	for name, build := range callbackPlaces() {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			task := w.Start(fallBack(w, build(func() { noTarget.health-- })))
			w.Frames(3)
			world.WantSame(t, "lines, of which the report is one", len(w.Timeline), 1)
			world.WantSame(t, "reports", len(w.Failures), 1)
			panicIn(t, task.Err())
		})
	}
}

func TestWhatIsCaughtOfAFailureOnItsWayUp(t *testing.T) {
	waitErr := func(w *world.World, in coroutine.Instruction) coroutine.Instruction { return fallBack(w, in) }
	try := func(_ *world.World, in coroutine.Instruction) coroutine.Instruction { return coroutine.Try(in) }
	bug := &coroutine.PanicError{Value: "trap"}
	runaway := fmt.Errorf("a minion: %w", coroutine.ErrRunaway)
	for name, test := range map[string]struct {
		catch   func(*world.World, coroutine.Instruction) coroutine.Instruction
		failure error
		spreads bool
	}{
		"WaitErr, an error":             {waitErr, world.ErrJammed, false},
		"WaitErr, a panic":              {waitErr, bug, true},
		"WaitErr, an error and a panic": {waitErr, errors.Join(world.ErrJammed, bug), true},
		"WaitErr, a runaway":            {waitErr, runaway, true},
		"Try, a panic":                  {try, bug, false},
		"Try, a runaway":                {try, runaway, true},
	} {
		for _, stopped := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", stopped ", stopped), func(t *testing.T) {
				w := world.New(t)
				var task *coroutine.Task
				task = w.Play(test.catch(w, coroutine.Script(func(co *coroutine.Co) {
					if stopped {
						defer func() { task.Stop() }()
					}
					co.Wait(coroutine.Sequence(nil, coroutine.Fail(test.failure)))
				})))
				w.Frames(1)
				world.WantSame(t, "it spreads", errors.Is(task.Err(), test.failure), test.spreads)
				world.WantSame(t, "it is reported", len(w.Failures) == 1, test.spreads)
				world.WantSame(t, "it counts as stopped", errors.Is(task.Err(), coroutine.ErrStopped), stopped && !test.spreads)
			})
		}
	}
}

func TestPanicInTheCleanUpOfACaughtFailureSpreadsFromWaitErr(t *testing.T) {
	w := world.New(t)
	var task *coroutine.Task
	task = w.Start(fallBack(w, coroutine.Script(func(co *coroutine.Co) {
		defer springTrap()
		defer func() { task.Stop() }()
		co.Wait(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed)))
	})))
	w.Frames(1)
	panicIn(t, task.Err())
}

func TestPanicThatPassesWaitErrSaysWhereItHappened(t *testing.T) {
	var stack []coroutine.Location
	marks := lineMarks{}
	w := world.New(t, coroutine.WithTracer(func(event coroutine.Event) {
		if event.Failure != nil {
			stack = event.Failure.Stack
		}
	}))
	w.Start(fallBack(w, coroutine.Do(func() { panic(marks.at("trap", spokenCue{})) })))
	world.WantSame(t, "the innermost line", stack[0], marks["trap"])
}

func TestDumpShowsWhatIsInsideWaitErr(t *testing.T) {
	w := world.New(t)
	w.Start(fallBack(w, coroutine.WaitFrames(2)))
	wantInDump(t, w, "waiting: WaitErr\n      WaitFrames(2): 2 left\n")
}
