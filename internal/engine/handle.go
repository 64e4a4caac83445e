package engine

import "github.com/coroutine/coroutine/internal/engine/state"

// A Handle stands for one wait, and is safe to keep. Waits are pooled, but a Handle
// of a released wait never reaches a later one. Its methods may be called from any of
// the user's code, even after the wait has ended. The zero Handle stands for a wait that
// has been released.
type Handle struct {
	wait *Wait
	id   uint64
}

// Handle returns a handle for w.
func (w *Wait) Handle() Handle { return Handle{w, w.id} }

func (h Handle) unreleased() bool { return h.wait != nil && h.wait.id == h.id }

// Wait returns the wait, or nil if it has been released.
func (h Handle) Wait() *Wait {
	if h.unreleased() {
		return h.wait
	}
	return nil
}

// Active reports whether the wait is still under way.
func (h Handle) Active() bool { return h.unreleased() && !h.wait.Ended() }

// CallerHasEnded reports whether the innermost code that is running, in the scheduler of
// h, belongs to a wait that has ended. Such code is clean-up, or has cancelled itself.
func (h Handle) CallerHasEnded() bool {
	if h.wait == nil {
		return false
	}
	caller := h.wait.s.running()
	return caller != nil && caller.Ended()
}

// Claim gives the wait to a built-in instruction, to keep its state in. Only one can
// have it, and only from the wait's own Begin, before that has added a child. Claim
// returns nil to any other, which must then begin itself as a child.
//
// The user's Begin may hand its Waiter to a built-in instruction, and use it again
// afterwards. So a wait that has been claimed can still get children from [Handle.Sub].
func (h Handle) Claim() *Wait {
	w := h.wait
	if !h.Active() || !w.state.Is(state.Claimable) || w.s.current != w || w.s.loop.away() {
		return nil
	}
	w.state.Set(state.Idle)
	return w
}

// endClaims keeps any further instruction from claiming w.
func (w *Wait) endClaims() {
	if w.state.Is(state.Claimable) {
		w.state.Set(state.Idle)
	}
}

// Finish ends the wait, if it is active, with a failure if err is not nil. Unless code of the wait is
// running, it cleans the wait up and wakes the task.
func (h Handle) Finish(err error) {
	if h.Active() {
		h.wait.s.do(func() { h.wait.finish(err) })
	}
}

func (w *Wait) finish(err error) {
	w.fail(err)
	if err != nil {
		w.extra.failure.droppable = len(w.extra.failure.errs) == 1 && w.severity() == PlainFailure
	}
	w.settleOutOfTurn()
}

// Sub begins in as a child of an active wait, and returns a handle for it. The child's
// outcome goes to done alone. With a nil done, a failure fails the wait.
func (h Handle) Sub(in Instruction, done func(error)) (child Handle) {
	if !h.Active() {
		return Handle{}
	}
	if done == nil {
		done = h.failOn
	}
	w := h.wait
	w.s.do(func() {
		defer w.timeline.restoreInstant(w.timeline.instant)
		w.enterInstant()
		extra := w.extras()
		sub := w.newChild(in, extra.subs)
		extra.subs++
		sub.extras().done = done
		child = sub.Handle()
		sub.beginAndDeliver()
		w.settleOutOfTurn()
	})
	return child
}

func (h Handle) failOn(err error) {
	if err != nil {
		h.Finish(err)
	}
}

// Cancel ends the wait from outside, and cleans it up. It also works on a wait that
// has ended by itself, if its parent has not been told yet.
func (h Handle) Cancel() {
	if h.unreleased() && !h.wait.Cancelled() {
		h.wait.s.do(func() {
			h.wait.cancel()
			h.wait.settleOutOfTurn()
		})
	}
}

// Defer has f called as a part of the wait's clean-up, or at once if it has ended.
func (h Handle) Defer(f func()) {
	if !h.Active() {
		f()
		return
	}
	extra := h.wait.extras()
	extra.deferred = append(extra.deferred, f)
}

// Frame returns the current frame as the wait sees it. Once the wait is released, that
// is as the root group sees it.
func (h Handle) Frame() Frame {
	switch {
	case h.unreleased():
		return h.wait.Frame()
	case h.wait != nil:
		return h.wait.s.root.Frame()
	}
	return Frame{}
}
