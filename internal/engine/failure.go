package engine

import (
	"errors"

	"github.com/coroutine/coroutine/internal/engine/state"
)

// A failure is the error that a wait ends with.
type failure struct {
	errs      []error
	droppable bool // it is only what Handle.Finish was given, and holds no panic
}

func (w *Wait) err() error {
	if w.failure == nil {
		return nil
	}
	return w.failure.joined()
}

func (f *failure) joined() error {
	if len(f.errs) == 1 {
		return f.errs[0]
	}
	return errors.Join(f.errs...)
}

// join is errors.Join, but leaves a lone error unwrapped.
func join(first, second error) error {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	return errors.Join(first, second)
}

// addFailure joins err, which may be nil, to w's outcome.
func (w *Wait) addFailure(err error) {
	if err == nil {
		return
	}
	if w.failure == nil {
		w.failure = new(failure)
	}
	*w.failure = failure{errs: append(w.failure.errs, err)}
}

// fail ends w with err, or adds err to its outcome if it has ended.
func (w *Wait) fail(err error) {
	w.addFailure(err)
	w.End()
}

// absorb spreads a child's failure, if it had one, to w.
func (w *Wait) absorb(err error) {
	if err != nil && !w.state.Is(state.Caught) {
		w.fail(err)
	}
}

// CatchFailures says that w's instruction keeps the failures of its children to
// itself. So one that is on its way up when w is cancelled goes no further either.
func (w *Wait) CatchFailures() { w.state.Set(state.Armed) }

// catchCutOff is for a failure that was on its way up to w when w was cancelled. It
// reports whether the failure stops there.
func (w *Wait) catchCutOff() bool {
	if w.state.Is(state.Armed) {
		w.state.Set(state.Caught)
	}
	return w.state.Is(state.Caught)
}
