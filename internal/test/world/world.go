// Package world holds what the tests of package coroutine share: a scheduler that
// writes down what happens in each frame, and a few checks. Only tests import it.
package world

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/google/go-cmp/cmp"
)

// Step is the length of a frame in tests that do not care about rounding.
const Step = 10 * time.Millisecond

// A World is a scheduler with a timeline, which is a list of lines such as
// "3 door shuts". Each line begins with the number of its frame.
type World struct {
	*coroutine.Scheduler
	T        testing.TB
	Timeline []string // the lines since the last Expect
	Failures []error  // the errors given to the error handler
}

// New returns a World whose scheduler is attached, and is closed when the test
// ends. A task's failure goes on the timeline, so that Expect reports a failure
// that the test did not expect.
func New(t testing.TB, opts ...coroutine.Option) *World {
	w := &World{T: t}
	handler := coroutine.WithErrorHandler(func(task *coroutine.Task, err error) {
		w.Failures = append(w.Failures, err)
		w.Log("%s failed: %v", task.Name(), err)
	})
	w.Scheduler = coroutine.New(append([]coroutine.Option{handler}, opts...)...)
	w.Attach()
	t.Cleanup(w.Close)
	return w
}

// Unattached returns a World whose scheduler has the default options and is not
// attached yet, so it only queues the tasks that are started.
func Unattached(t testing.TB) *World {
	w := &World{T: t, Scheduler: coroutine.New()}
	t.Cleanup(w.Close)
	return w
}

// Log adds a line to the timeline, after the frame's number.
func (w *World) Log(format string, args ...any) {
	w.Timeline = append(w.Timeline, fmt.Sprintf("%d %s", w.Frame().Number, fmt.Sprintf(format, args...)))
}

// Say is an instruction that logs text.
func (w *World) Say(text string) coroutine.Instruction {
	return coroutine.Do(func() { w.Log("%s", text) })
}

// Then is a routine that logs text once in has ended.
func (w *World) Then(in coroutine.Instruction, text string) coroutine.Routine {
	return func(yield coroutine.Yield) {
		if yield(in) {
			w.Log("%s", text)
		}
	}
}

// After starts a routine, named text, that logs text once in has ended.
func (w *World) After(in coroutine.Instruction, text string) *coroutine.Task {
	return w.Start(w.Then(in, text), coroutine.Name(text))
}

// Tidy is a routine that waits for in, and logs its clean-up.
func (w *World) Tidy(name string, in coroutine.Instruction) coroutine.Routine {
	return func(yield coroutine.Yield) {
		defer w.Log("%s cleaned up", name)
		yield(in)
	}
}

// FromFrame is a condition that is true from frame n on.
func (w *World) FromFrame(n int64) func() bool {
	return func() bool { return w.Frame().Number >= n }
}

// Asking is a condition that logs text each time it is asked.
func (w *World) Asking(text string, cond func() bool) func() bool {
	return func() bool {
		w.Log("%s", text)
		return cond()
	}
}

// Frames runs n frames of one Step each.
func (w *World) Frames(n int) {
	for range n {
		w.Tick(Step)
	}
}

// TicksUntilDone returns how many ticks of dt it takes to end task. It gives up
// and returns -1 if that is more than limit.
func (w *World) TicksUntilDone(task *coroutine.Task, dt time.Duration, limit int) int {
	for ticks := 0; ticks <= limit; ticks++ {
		if task.Done() {
			return ticks
		}
		w.Tick(dt)
	}
	return -1
}

// Expect checks that the timeline is want, and then empties it.
func (w *World) Expect(want ...string) {
	w.T.Helper()
	if diff := cmp.Diff(want, w.Timeline); diff != "" {
		w.T.Errorf("timeline (-want +got):\n%s", diff)
	}
	w.Timeline = nil
}

// ErrJammed is an error for a task to fail with.
var ErrJammed = errors.New("jammed")

// AlwaysTrue is a condition that is true in every frame.
func AlwaysTrue() bool { return true }

// AlwaysFalse is a condition that is never true.
func AlwaysFalse() bool { return false }

// WantSame checks that got equals want. If not, its report begins with what.
func WantSame[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// WantEnded checks that task is done, for the reason want, which may be nil.
func WantEnded(t testing.TB, task *coroutine.Task, want error) {
	t.Helper()
	if !task.Done() || !errors.Is(task.Err(), want) {
		t.Errorf("%v: Done = %v, Err = %v; want true, %v", task, task.Done(), task.Err(), want)
	}
}
