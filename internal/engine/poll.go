package engine

import "github.com/coroutine/coroutine/internal/engine/state"

// A Poller is asked whether its wait should go on. It is not asked while the wait is
// frozen. A panic in it fails the wait.
type Poller interface {
	// KeepWaiting returns false to end the wait.
	KeepWaiting(w *Wait) bool
}

// Poll has p asked in the Update of each frame from the next one on. It also calls
// [Wait.ResetElapsed].
func (w *Wait) Poll(p Poller) {
	w.poller = p
	w.ResetElapsed()
	w.timeline.conditions.Add(w.takeTicket())
}

// runConditions asks the conditions in q. The task of one that has ended, and any
// that it woke, take their turns before the next is asked.
func (t *timeline) runConditions(q *waitQueue) {
	if q.Empty() {
		return
	}
	t.pollAll(q, func(w *Wait) {
		if w != nil && !w.settleBrokenGuard(nil) {
			t.dispatchDue(w)
		}
		t.runWoken()
	})
}

// pollAll asks each wait in q whether to go on waiting. It calls react with each one
// that is over or is cut off by a guard, and with nil after one that may only have woken
// another.
func (t *timeline) pollAll(q *waitQueue, react func(over *Wait)) {
	q.Open()
	defer q.Close()
	for w := t.pollUntilNews(q); w != nil; w = t.pollUntilNews(q) {
		if w.hasTurn() || w.Ended() {
			react(w)
		} else {
			q.Keep()
			react(nil)
		}
	}
}

// pollUntilNews asks waits until one is over or wakes another, and returns that
// one. It does the work of Wait.run once for them all, which is much faster.
func (t *timeline) pollUntilNews(q *waitQueue) (w *Wait) {
	s := t.s
	defer func() {
		if s.current != nil {
			w.interruptedBy(recover())
			w.busy--
			s.current = nil
		}
	}()
	for w = q.Next(); w != nil; w = q.Next() {
		if !w.frozen && (w.holder.Ticket <= t.frameTicket || w.state.Asleep()) {
			var keep bool
			s.current = w
			w.busy++
			if s.observers == nil && !w.guarded {
				keep = w.poller.KeepWaiting(w)
			} else {
				keep = w.pollInFull()
			}
			w.busy--
			if !keep {
				w.state.Set(state.Ready)
			}
			if !keep || w.Ended() || !t.woken.Empty() {
				break
			}
		}
		q.Keep()
	}
	s.current = nil
	return w
}

// pollInFull asks w's guards and then its poller, and has any observers told how long
// that took.
func (w *Wait) pollInFull() (keep bool) {
	w.s.observers.timeTurn(w.task, taskPolled, func() {
		keep = (!w.guarded || w.askGuards() && !w.Ended()) && w.poller.KeepWaiting(w)
	})
	return keep
}
