package engine

import (
	"errors"

	"github.com/coroutine/coroutine/internal/engine/state"
)

// A failure is the error that a wait ends with.
type failure struct {
	errs      []error
	droppable bool // it is only what Handle.Finish was given, and is a PlainFailure
}

func (w *Wait) failed() bool { return w.extra != nil && w.extra.failure != nil }

func (w *Wait) err() error {
	if !w.failed() {
		return nil
	}
	return w.extra.failure.joined()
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
	extra := w.extras()
	if extra.failure == nil {
		extra.failure = new(failure)
	}
	*extra.failure = failure{errs: append(extra.failure.errs, err)}
}

// fail ends w with err, or adds err to its outcome if it has ended.
func (w *Wait) fail(err error) {
	w.addFailure(err)
	w.End()
}

// absorb spreads a child's failure, if it had one, to w.
func (w *Wait) absorb(err error) {
	if err != nil && !(w.state.Is(state.Caught) && w.catches(err)) {
		w.fail(err)
	}
}

// A Severity ranks failures by how hard they are to catch.
type Severity int8

// The severities, lowest first. An error that holds several has the highest of them.
const (
	NoFailure Severity = iota
	PlainFailure
	PanicFailure
	RunawayFailure
)

func (w *Wait) severity() Severity {
	if !w.failed() {
		return NoFailure
	}
	return w.s.driver.Severity(w.extra.failure.joined())
}

// A Catcher is a [Combinator] that keeps some failures of its child from spreading.
type Catcher interface {
	Combinator

	// CatchesUpTo returns the highest severity that is caught.
	CatchesUpTo() Severity

	// Caught is given such a failure, in place of a call of ChildDone. The wait then ends.
	Caught(err error)
}

// AddCaughtChild begins the only child of w. If w is cancelled while a failure that c would
// catch is on its way up, that goes no further either.
func (w *Wait) AddCaughtChild(in Instruction, c Catcher) {
	w.state.Set(state.Armed)
	w.combinator = c
	w.newChild(in, 0).beginAndDeliver()
	w.settleOutOfTurn() // as in Handle.Sub, for a Begin that has handed its Waiter on
}

func (w *Wait) catcher() Catcher { return w.combinator.(Catcher) }

// catches reports whether w has a Catcher that would catch err.
func (w *Wait) catches(err error) bool {
	return !w.state.Is(state.Spreads) && w.s.driver.Severity(err) <= w.catcher().CatchesUpTo()
}

// childFailed tells w that a child has ended by itself, with err.
func (w *Wait) childFailed(err error) {
	if w.catches(err) {
		w.catcher().Caught(err)
		err = nil
	}
	w.fail(err)
}

// catchCutOff is for a failure that was on its way up to w when w was cancelled. It
// returns what is left of that above w.
func (w *Wait) catchCutOff(failing Severity) Severity {
	if failing != NoFailure && w.state.Is(state.Armed) && failing <= w.catcher().CatchesUpTo() {
		w.state.Set(state.Caught)
		return NoFailure
	}
	return failing
}
