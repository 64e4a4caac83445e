package engine

import (
	"github.com/coroutine/coroutine/internal/engine/state"
	"github.com/coroutine/coroutine/internal/stack"
	"github.com/coroutine/coroutine/internal/thread"
)

// End marks w as over, and cancels its children. None of the user's code runs: the
// engine cleans w up when the method that it called with w has returned.
func (w *Wait) End() {
	if !w.Ended() {
		w.state.Set(state.Ended)
		w.withdraw()
	}
}

// cancel ends w from outside. If w holds a failure that would have spread, cancel
// returns how severe that is. The failure still spreads, as w is released.
func (w *Wait) cancel() (failing Severity) {
	if w.failed() && w.extra.failure.droppable && w.hasTurn() && w.parent != nil && !w.task.root.Cancelled() {
		w.extra.failure = nil // an outcome that has not had its turn is lost with the wait, as a value is
	}
	wasOpen := !w.Ended()
	w.state.Set(state.Cancelled)
	if wasOpen {
		failing = w.catchCutOff(w.withdraw())
	}
	return max(failing, w.severity())
}

// withdraw takes a wait that has just ended out of all that it waits in, and cancels
// its children. It returns the most severe failure that was on its way up from them.
func (w *Wait) withdraw() (failing Severity) {
	w.state.Set(state.NoTurn)
	if w.state.Asleep() || w.holder.Heap() != nil {
		w.leaveHeap()
	}
	w.dropTicket()
	w.leavePolls()
	for child := w.first; child != nil; child = child.next {
		thread.SpareHostStack(int32(w.depth))
		failing = max(child.cancel(), failing)
	}
	return failing
}

// A Listener is told when its wait ends, however that is.
type Listener interface {
	// WaitEnded is a part of the clean-up. It comes after that of the children, and
	// before the deferred functions.
	WaitEnded(w *Wait)
}

// Listen has l told of the end of w. It may also be a [PauseListener].
func (w *Wait) Listen(l Listener) { w.extras().listener = l }

// cleanUp does all it can for a wait that has ended, and reports whether the
// wait is ready for release.
func (w *Wait) cleanUp() bool {
	if w.cleaning {
		return false
	}
	if w.first == nil && w.pair == nil && w.extra == nil {
		return !w.inCallback()
	}
	w.cleaning = true
	defer func() { w.cleaning = false }()
	w.cleanUpChildren()
	if scopeEmpty := w.closeScope(); !scopeEmpty || w.first != nil || w.state.Is(state.Running) {
		return false
	}
	if w.exact {
		defer w.timeline.restoreInstant(w.timeline.instant) // the code that cancelled w goes on at its own instant
		w.enterInstant()
	}
	if w.pair != nil {
		if w.unwind(); w.pair != nil {
			return false
		}
	}
	if w.extra != nil {
		w.runDeferred()
	}
	return !w.inCallback()
}

func (w *Wait) cleanUpChildren() {
	for child := w.first; child != nil; {
		thread.SpareHostStack(int32(w.depth))
		clean := child.cleanUp()
		next := child.next // read only now: the clean-up may have removed siblings
		if clean {
			w.absorb(child.release())
		}
		child = next
	}
}

func (w *Wait) runDeferred() {
	if listener := w.extra.listener; listener != nil {
		w.extra.listener = nil
		w.run(func() { listener.WaitEnded(w) })
	}
	for len(w.extra.deferred) > 0 {
		w.run(stack.Pop(&w.extra.deferred))
	}
}

// release returns w to the pool, and returns its failure.
func (w *Wait) release() error {
	err := w.err()
	if w.parent != nil {
		w.parent.removeChild(w)
	}
	if scope := w.Scope(); scope != nil {
		scope.owner = nil
	}
	w.s.spare.put(w)
	return err
}
