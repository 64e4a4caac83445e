package engine

import "github.com/coroutine/coroutine/internal/engine/state"

// A resumeLimit holds back the turns of tasks whose waits are over. It does not
// hold back the looking at waits. So within a task, outcomes arrive in the order
// they happened, and the limit cannot change who wins a race.
type resumeLimit struct {
	most     int       // tasks in one Update; 0 for no limit
	resumed  int       // tasks so far in this frame
	heldBack waitQueue // waits whose turns are held back
}

// A Gatherer is a [Combinator] that waits for several children. The end of one that
// is not the last resumes nothing, so the resume limit does not count it.
type Gatherer interface {
	// NeedsSeveralMore reports whether the wait will still be waiting after one more child ends.
	NeedsSeveralMore(w *Wait) bool
}

func (w *Wait) resumesNothing() bool {
	if w.parent == nil || w.waitsInPlace() || w.failed() || w.FromSub() {
		return false
	}
	gatherer, ok := w.parent.combinator.(Gatherer)
	return ok && gatherer.NeedsSeveralMore(w.parent)
}

// counts reports whether a turn of w would add to the tasks that have resumed. Each
// task counts once a frame, and not at all for a turn that resumes nothing.
func (l *resumeLimit) counts(w *Wait) bool {
	return w.task.resumedIn != int32(w.timeline.frame.Number) && !w.resumesNothing()
}

func (l *resumeLimit) hasRoomFor(w *Wait) bool { return l.resumed < l.most || !l.counts(w) }

// takeRoom reports whether w's task may have a turn, and if so counts it.
func (l *resumeLimit) takeRoom(w *Wait) bool {
	if !l.hasRoomFor(w) {
		return false
	}
	if !w.onlyLooks() && l.counts(w) {
		l.resumed++
		w.task.resumedIn = int32(w.timeline.frame.Number)
	}
	return true
}

func (l *resumeLimit) holdBack(w *Wait) {
	w.state.Set(state.HeldBack)
	entry := w.takeTicket()
	l.heldBack.Add(entry)
	w.task.heldBack.Add(entry)
}

// dispatchDue is dispatch for a wait that its phase found to be over.
func (t *timeline) dispatchDue(w *Wait) {
	switch {
	case t.limit.most == 0 || w.frozen || w.Cancelled():
		t.dispatch(w)
	case t.frame.Phase != update:
		t.dispatchExempt(w)
	case w.resumesNothing():
		t.dispatch(w)
	case t.limit.takeRoom(w):
		t.dispatchExempt(w)
	default:
		t.limit.holdBack(w)
	}
}

// dispatchExempt is dispatch for a wait that the limit does not apply to. It must
// not overtake the turns of the same task that are held back, so those go first.
func (t *timeline) dispatchExempt(w *Wait) {
	task, exempt, handle := w.task, w.holder.Entry(), w.Handle()
	if !w.frozen && !task.heldBack.Empty() {
		task.giveHeldBackTurns()
	}
	// A wait that has ended in its own callback has no ticket, so its entry is never stale.
	if !exempt.Stale() && handle.unreleased() {
		t.dispatch(w)
	}
}

// giveHeldBackTurns gives t the turns that the limit holds back, except frozen ones.
func (t *Task) giveHeldBackTurns() {
	for w := range t.heldBack.All {
		if !w.frozen {
			w.timeline.dispatch(w)
		}
	}
}

// runHeldBack runs what the limit held back in earlier frames.
func (t *timeline) runHeldBack() {
	q := &t.limit.heldBack
	if q.Empty() {
		return
	}
	q.Open()
	defer q.Close()
	for w := q.Next(); w != nil; w = q.Next() {
		switch {
		case w.frozen:
			// An overdue wait has thawed, and has frozen again before its turn came. That
			// could happen in every frame: a game may pause a task before each Update and
			// resume it afterwards. So the turn leaves this queue, and comes with the next thaw.
			if w.state.Is(state.Overdue) {
				w.task.keepFrozenTurns()
			}
			if !w.state.Is(state.Kept) {
				q.Keep()
			}
		case t.limit.takeRoom(w):
			t.dispatch(w)
			t.runWoken()
		default:
			q.Keep()
		}
	}
}

// keepFrozenTurns keeps every frozen turn of t that is held back for its next thaw.
// They leave the limit's queue together, or one that stayed could overtake the rest.
func (t *Task) keepFrozenTurns() {
	for w := range t.heldBack.All {
		if w.frozen {
			w.state.Set(state.Kept)
		}
	}
}

// EndAsDue ends w as a timed wait or a tween ends when it is due. So its task does not
// go on at once if w is frozen, or if the resume limit applies and has been reached.
func (w *Wait) EndAsDue() {
	switch t := w.timeline; {
	case w.frozen:
		w.wake()
	case w.exact || t.limit.most == 0 || t.frame.Phase != update || t.limit.takeRoom(w):
		w.End()
	default:
		t.limit.holdBack(w)
	}
}

// Some waits cannot find out whether they are over without taking something, as from a
// channel. They must do that only when their task can go on at once.

// MayGoOnNow reports whether, if a poller ended w now, the resume limit would let the
// task have its turn at once.
func (w *Wait) MayGoOnNow() bool {
	limit := &w.timeline.limit
	return limit.most == 0 || w.task.heldBack.Empty() && limit.hasRoomFor(w)
}

// turnToLook stands in for the instruction of a child that is never begun. It gives
// its parent a turn, under the limit, in which to find out whether it is over.
type turnToLook struct{}

func (w *Wait) onlyLooks() bool {
	_, looks := w.in.(turnToLook)
	return looks
}

// QueueToLook has ChildDone called with index when the resume limit has room, unless
// a call with this index or a lower one is to come. That turn counts against the limit
// only if ChildDone calls [Wait.CountAgainstLimit].
func (w *Wait) QueueToLook(index int) {
	for child := w.first; child != nil; child = child.next {
		if child.onlyLooks() && int(child.index) <= index {
			return
		}
	}
	w.timeline.limit.holdBack(w.newChild(turnToLook{}, index))
}

// CountAgainstLimit counts the turn that is under way against the resume limit.
func (w *Wait) CountAgainstLimit() { w.timeline.limit.takeRoom(w) }
