package engine

import (
	"github.com/coroutine/coroutine/internal/clock"
	"github.com/coroutine/coroutine/internal/engine/state"
)

// dispatch gives w's task its turn, or keeps the turn if w is frozen.
//
// Not every turn comes through here. Most turns of a routine take one of the three
// fast paths at the end of this file, unless direct forbids it. A task's first turn is
// in Task.start, or in runPostponed.
func (t *timeline) dispatch(w *Wait) {
	if w.frozen && !w.Cancelled() {
		w.state.Set(state.Kept)
		// Kept turns are given in the order of their tickets. A wait from the woken queue took
		// its ticket when it was woken. Any other has only now been found to be over.
		if !t.woken.Scanning() {
			w.takeTicket()
		}
		return
	}
	if stopwatch := w.task.stopwatch; stopwatch != nil {
		stopwatch.restart(w)
	}
	if observers := t.s.observers; observers != nil {
		observers.beginTurn(w.task)
		defer observers.endTurn(taskResumed)
	}
	w.enterInstant()
	if w.guarded && !w.Cancelled() && w.isCutOff(w.task) {
		return
	}
	w.state.Set(state.NoTurn)
	w.dropTicket()
	if w.waitsInPlace() && !w.Ended() {
		w.state.Set(state.Other)
		w.childDone(0)
	} else {
		w.End()
	}
	w.settle()
}

// direct reports whether the turn of w may bypass dispatch. It may if w is a routine
// that waits in place, has no guard to ask, and nothing counts or times turns. A feature
// that must see every turn in dispatch makes this false while it is in use.
//
// The three paths that ask it are written out in their loops. After a switch of stacks
// the processor mispredicts every return, so each call that is open across one costs
// about a tenth of the switch itself.
func (t *timeline) direct(w *Wait) bool {
	return w.pair != nil && !w.guarded && t.limit.most == 0 && t.s.observers == nil && !w.hasStopwatch()
}

// runQueue gives turns to the waits of a phase, whose queue is open.
func (t *timeline) runQueue(q *waitQueue) {
	s := t.s
	for w := q.Next(); w != nil; w = q.Next() {
		switch {
		case w.frozen || w.holder.Ticket > t.frameTicket && !w.state.Is(state.Phase):
			q.Keep()
		case !t.direct(w):
			t.dispatchDue(w)
		default: // The first fast path: a copy of Wait.resume, for a routine that mostly yields nil again.
			w.enterInstant()
			s.current = w
			w.state.Set(state.Running)
			in, _ := w.pair.Next()
			s.current = nil
			w.state.Set(state.Idle)
			if in == nil {
				q.AddInScan(w.holder.Renew(&s.tickets))
			} else {
				if w.follow(in) {
					w.state.Set(state.Resumable)
				}
				w.settle()
			}
		}
		t.runWoken()
	}
}

// runTimers gives turns to the timed waits that are due on one source of time.
func (t *timeline) runTimers(source *clock.Source[*Wait]) {
	for timer := source.Due.Pop(); timer != nil; timer = source.Due.Pop() {
		switch w := timer.Value; {
		case w.frozen || !w.exact && w.begunThisFrame():
			w.setTimer()
		case w.exact:
			t.runExactTimer(w)
		case t.direct(w): // The second fast path.
			w.state.Set(state.Other)
			w.resume()
			w.settle()
		case !w.sleepsOn():
			t.dispatchDue(w)
		}
		t.runWoken()
	}
}

// runExactTimer runs w, and the tasks that it wakes, at its deadline.
func (t *timeline) runExactTimer(w *Wait) {
	defer t.restoreInstant(instant{})
	deadline := w.markClock().InstantAt(w.mark)
	t.instant = deadline
	w.enterInstant()
	// The timeline of a FastForward has no resume limit, so direct may be true here while
	// the scheduler's limit holds back other turns of the task. Those must go first.
	if t.direct(w) && w.task.heldBack.Empty() { // The third fast path.
		w.state.Set(state.Other)
		w.resume()
		w.settle()
	} else if !w.sleepsOn() {
		t.dispatchExempt(w)
	}
	t.instant = deadline
	t.runWoken()
}
