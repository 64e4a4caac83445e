package engine

import (
	"github.com/coroutine/coroutine/internal/engine/state"
	"github.com/coroutine/coroutine/internal/ticket"
)

// Watchers are the waits that are waiting for one event, such as a task's end. The
// zero value has none.
type Watchers ticket.Heap[*Wait]

// Watch has w wait for the next WakeAll of watchers.
func (w *Wait) Watch(watchers *Watchers) {
	w.takeTicket()
	(*ticket.Heap[*Wait])(watchers).Push(&w.holder, 0)
}

// WakeAll wakes the watchers in the order they came. None of the user's code runs.
func (ws *Watchers) WakeAll() {
	for heap := (*ticket.Heap[*Wait])(ws); heap.First() != nil; {
		heap.Pop().Value.wake()
	}
}

// ownTurn stands in for the instruction of a child that is never begun, only woken, to
// give its parent a turn once it is not paused.
type ownTurn struct{}

func (w *Wait) isOwnTurn() bool {
	_, is := w.in.(ownTurn)
	return is
}

// RequestTurn has ChildDone called with index, in the first turn that the task gets
// while the wait's children are not frozen.
func (w *Wait) RequestTurn(index int) { w.newChild(ownTurn{}, index).wake() }

// hasTurn reports whether w's event has happened, and its task is yet to act on it.
func (w *Wait) hasTurn() bool { return !w.state.Is(state.NoTurn) }

// wake queues w to go on once the task that is now running has yielded.
func (w *Wait) wake() {
	switch {
	case w.hasTurn():
	case w.frozen:
		w.state.Set(state.Kept)
		w.takeTicket() // so that kept turns are given in the order of their events
	default:
		w.state.Set(state.Ready)
		if w.timeline.instant.IsFrameTime() {
			w.state.Set(state.ReadyAtFrameTime)
		}
		if waker := w.s.actor(); waker != nil {
			w.s.ledger.Wake(&waker.budget, &w.task.budget)
		}
		w.timeline.woken.Add(w.takeTicket())
		w.s.disturbShortcuts()
	}
}

// runWoken gives the woken tasks their turns, at the current instant.
func (t *timeline) runWoken() {
	if !t.woken.Empty() {
		t.runWokenAt(t.instant)
	}
}

func (t *timeline) runWokenAt(cause instant) {
	defer t.restoreInstant(t.instant)
	for !t.woken.Empty() {
		t.scanWoken(cause)
	}
}

func (t *timeline) scanWoken(cause instant) {
	t.woken.Open()
	defer t.woken.Close()
	for w := t.woken.Next(); w != nil; w = t.woken.Next() {
		if t.instant = cause; w.state.Is(state.ReadyAtFrameTime) && w.begunThisFrame() {
			t.instant = instant{}
		}
		t.dispatchExempt(w)
	}
}
