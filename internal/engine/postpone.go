package engine

import (
	"github.com/coroutine/coroutine/internal/engine/state"
	"github.com/coroutine/coroutine/internal/thread"
)

// mustPostpone reports whether a wait may not begin yet. One that needs no coroutine may
// begin under other locks than the loop's, as in a callback from C. But it may not begin on
// another thread than a locked loop's, nor from a callback while another wait is postponed.
func (l *loop) mustPostpone() bool {
	return l.away() || (l.anyThread || !l.postponed.Empty()) && l.turnsOutAway()
}

func (l *loop) turnsOutAway() bool {
	if l.anyThread && l.home.OffThread() {
		l.locks = locksWrong
		return true
	}
	l.anyThread = false
	return !l.postponed.Empty() && !l.locksKnown() && l.home.Locked() && l.home.Locate(l.stamp) != thread.Same
}

// postpone leaves the rest of w's beginning or clean-up to the loop's next call.
func (w *Wait) postpone() { w.s.loop.postponed.Add(w.takeTicket()) }

// runPostponed does what calls away from the loop could not.
func (l *loop) runPostponed() {
	if l.postponed.Empty() {
		return
	}
	l.postponed.Open()
	defer l.postponed.Close()
	for w := l.postponed.Next(); w != nil; w = l.postponed.Next() {
		w.s.observers.timeTurn(w.task, taskResumed, func() {
			if w.state.Is(state.Postponed) && !w.Ended() {
				w.begin()
			}
			w.settle()
		})
	}
}
