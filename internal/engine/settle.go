package engine

import "github.com/coroutine/coroutine/internal/engine/state"

// settle carries the end of w, if it has ended, up the tree. Routines resume
// from here, so it is only for when it is the task's turn.
func (w *Wait) settle() {
	for ; w != nil; w = w.passUp() {
		if w.state.Is(state.Resumable) {
			w.resume()
		}
		if !w.Ended() || !w.cleanUp() {
			return
		}
	}
}

// settleOutOfTurn is settle for any other moment. It cleans up at once, but
// queues an outcome that would let the task go on.
func (w *Wait) settleOutOfTurn() {
	if observers := w.s.observers; observers != nil && w.Ended() && observers.beginTracedTurn(w.task) {
		defer observers.endTurn(taskCleanedUp)
	}
	for w != nil && w.Ended() && w.cleanUp() {
		if !w.Cancelled() {
			w.wake()
			return
		}
		w = w.passUp()
	}
}

// passUp disposes of a wait that is ready for release, and returns its parent.
func (w *Wait) passUp() *Wait {
	parent, task := w.parent, w.task
	if parent == nil {
		task.finish(w.release())
	} else {
		w.deliver()
	}
	return parent
}

// deliver releases w, which has a parent, and gives the parent the outcome.
func (w *Wait) deliver() {
	if w.guarded && !w.Cancelled() {
		w.obeyGuards() // the code of w, or its clean-up, may have made a condition false
	}
	parent, index, cancelled := w.parent, w.index, w.Cancelled()
	var done func(error)
	if w.extra != nil && !cancelled {
		done = w.extra.done
	}
	if !cancelled {
		parent.enterInstant()
	}
	switch err := w.release(); {
	case done != nil:
		parent.run(func() { done(err) })
	case cancelled:
		parent.absorb(err)
	case err != nil:
		parent.childFailed(err)
	default:
		parent.childDone(int(index))
	}
}
