package engine

import (
	"github.com/coroutine/coroutine/internal/engine/state"
	"github.com/coroutine/coroutine/internal/thread"
)

// beginAndDeliver begins w, and tells its parent if it ends at once.
func (w *Wait) beginAndDeliver() {
	if w.begin() {
		w.deliver()
	}
}

// begin calls the instruction's Begin, and reports whether w is ready for release.
func (w *Wait) begin() bool {
	if w.s.loop.mustPostpone() {
		w.state.Set(state.Postponed)
		w.postpone()
		return false
	}
	w.state.Set(state.Claimable)
	w.keepFrameTime()
	w.enterInstant()
	// A frame wait cannot panic, and a coroutine catches its own panics. For them the
	// guard of run would only add to the cost.
	switch {
	case !w.Spend(1, 0) || !w.PassesGuards():
	case w.in == nil:
		w.AwaitNextFrame()
	case w.s.loop.locks == locksRight && w.pull(w.in):
		w.startRoutine()
	default:
		w.run(itsBegin)
	}
	w.endClaims()
	return w.Ended() && w.cleanUp()
}

// itsBegin is a nil function, which has run call the instruction's Begin. With a closure
// for that, a step of a played Sequence would take a tenth longer.
var itsBegin func()

// run calls the user's code on behalf of w. A panic in it fails w.
func (w *Wait) run(f func()) {
	s := w.s
	thread.SpareHostStack(s.nesting)
	outer, finished := s.current, false
	s.current = w
	s.nesting++
	w.busy++
	defer func() {
		if !finished {
			w.interruptedBy(recover())
		}
		w.busy--
		s.nesting--
		s.current = outer
	}()
	if f != nil {
		f()
	} else {
		s.driver.Begin(w.in, w.Handle())
	}
	finished = true
}

// interruptedBy takes what recover gave when a callback of w did not return.
func (w *Wait) interruptedBy(value any) {
	if value != nil {
		w.fail(w.s.recovered(value))
		return
	}
	// The callback called runtime.Goexit, so the calls that would settle w are
	// about to be unwound. The outermost call settles it on its way out.
	w.task.exited()
	w.postpone()
}
