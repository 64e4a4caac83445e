package coroutine

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/coroutine/coroutine/internal/brief"
	"github.com/coroutine/coroutine/internal/budget"
	"github.com/coroutine/coroutine/internal/engine"
)

// The reasons, other than a failure of its own code, for which a task ends.
// Test for them with [errors.Is].
var (
	// ErrStopped means that the task was stopped, alone or with its group.
	ErrStopped = errors.New("coroutine: task stopped")

	// ErrClosed means that the task never ran, as its group was already closed.
	ErrClosed = errors.New("coroutine: task started on a closed group or scheduler")

	// ErrRunaway means that the task was in a loop that would have hung the frame
	// or overflowed the stack: by itself, or with tasks that start or wake each
	// other. Tasks that only listen to such a loop, or that started it, go on, as
	// long as they keep to the limits themselves. [Try] does not catch it.
	//
	// These are never a runaway, and more may pass. In one frame, a task may begin
	// 900,000 waits or tasks, and nest routines 9,000 deep. The tasks that it sets
	// off, directly or through others, may be 200,000 with a few waits each, or
	// fewer that begin 2,000,000 waits between them. Those last two floors are lower in
	// a frame in which many other tasks wake each other in loops. [WithRunawayLimit]
	// scales them all, except the depth.
	ErrRunaway = errors.New("coroutine: runaway")
)

// ErrPending is what [Job.Result] and [Future.Result] return while there is no
// result yet.
var ErrPending = errors.New("coroutine: no result yet; wait for it first, or check Done")

// engineErrors are those with which the engine ends a task.
var engineErrors = engine.Errors{
	Stopped:  ErrStopped,
	Exited:   fmt.Errorf("%w by runtime.Goexit", ErrStopped),
	Closed:   ErrClosed,
	Runaways: runaways(budget.DefaultLimit),
}

// runaways returns the error for each way in which a task can pass the given limit.
func runaways(limit int) []error {
	const catchUpAdvice = "limit the frame's game time with WithMaxDelta and a lower time scale"
	return []error{
		budget.TooManyWaits: fmt.Errorf("%w: a task began more than %d waits or tasks in one frame; have the loop wait for "+
			"a later frame or, if it is catching up, %s", ErrRunaway, limit, catchUpAdvice),
		budget.TooDeep: fmt.Errorf("%w: routines, waits or Start calls are nested %d deep; "+
			"turn the recursion into a loop", ErrRunaway, budget.MaxDepth),
		budget.Loop: fmt.Errorf("%w: tasks keep starting or waking each other in one frame; have one of them wait for "+
			"a later frame or, if they are catching up, %s", ErrRunaway, catchUpAdvice),
		budget.TooFarBehind: fmt.Errorf("%w: a loop has more than %d steps to catch up with in one frame; %s",
			ErrRunaway, limit, catchUpAdvice),
	}
}

// A PanicError is the failure of a task or job that panicked. It is used as a
// *PanicError.
type PanicError struct {
	Value any // what was passed to panic

	// Stack is the stack at the panic, as from [debug.Stack]. Recording that is slow, so a
	// scheduler does it for only the first 1,000 panics of a frame, or for about a hundredth of
	// its [WithRunawayLimit] if that is fewer. For later ones, Stack is a line that says "no trace".
	Stack []byte
}

// newPanicError is called from the deferred function that recovered value, while the stack
// still shows the line that panicked.
func newPanicError(value any, withStack bool) *PanicError {
	if !withStack {
		return &PanicError{Value: value, Stack: []byte("no trace: this frame has had too many panics; see its first ones\n")}
	}
	return &PanicError{Value: value, Stack: debug.Stack()}
}

// Error returns the panic's value as text, without the stack. It gives only the type of a value
// that contains itself, is nested 100 deep, or has over 100,000 fields, elements and bytes.
func (e *PanicError) Error() string { return "panic: " + brief.Print(e.Value, 100_000) }

// Unwrap returns Value if that is an error, and nil otherwise.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// panicIn returns the first panic that err is or holds, or nil.
func panicIn(err error) (panicked *PanicError) {
	errors.As(err, &panicked)
	return panicked
}

func severityOf(err error) engine.Severity {
	switch {
	case err == nil:
		return engine.NoFailure
	case errors.Is(err, ErrRunaway):
		return engine.RunawayFailure
	case panicIn(err) != nil:
		return engine.PanicFailure
	}
	return engine.PlainFailure
}

// misuse panics with a message of the form "mistake; remedy".
func misuse(format string, args ...any) {
	panic("coroutine: " + fmt.Sprintf(format, args...))
}

// needFunc is misuse for a missing function.
func needFunc(present bool, caller, remedy string) {
	if !present {
		misuse("%s called with a nil function; pass %s", caller, remedy)
	}
}

// needValue is misuse for yielding a nil pointer.
func needValue[T any](pointer *T, kind, constructor string) {
	if pointer == nil {
		misuse("nil %s yielded; make one with %s", kind, constructor)
	}
}
