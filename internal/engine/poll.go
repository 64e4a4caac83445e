package engine

import (
	"github.com/coroutine/coroutine/internal/dense"
	"github.com/coroutine/coroutine/internal/engine/state"
)

// A Poller is asked whether its wait should go on. It is not asked while the wait is
// frozen. A panic in it fails the wait.
type Poller interface {
	// KeepWaiting returns false to end the wait.
	KeepWaiting(w *Wait) bool
}

// A pollKind names one of a timeline's lists of waits that are asked once a frame.
type pollKind int8

const (
	conditions  pollKind = iota
	afterTimers          // timed waits that are also asked once a frame, such as exact tweens
	gates
	pollKinds
)

type pollList = dense.List[*Wait]

// A pollPlace is a wait's slot in one of those lists.
type pollPlace struct {
	listed bool
	kind   pollKind
	index  int32
}

// Poll has p asked in the Update of each frame from the next one on. It also calls
// [Wait.ResetElapsed].
func (w *Wait) Poll(p Poller) {
	w.poller = p
	w.ResetElapsed()
	w.takeTicket()
	w.joinPolls(conditions)
}

func (w *Wait) joinPolls(kind pollKind) {
	w.place = pollPlace{listed: true, kind: kind, index: int32(w.timeline.polls[kind].Add(w))}
}

// leavePolls takes w out of the list that it is in, if any.
// It is short, so that it is inlined where other waits pass it.
func (w *Wait) leavePolls() {
	if w.place.listed {
		w.removeSlot()
	}
}

func (w *Wait) removeSlot() {
	w.dropShortcut()
	w.pollList().Remove(int(w.place.index))
	w.place.listed = false
}

func (w *Wait) pollList() *pollList { return &w.timeline.polls[w.place.kind] }

// MovedTo notes the new index of w's slot. Only the list that w is in may call it.
func (w *Wait) MovedTo(index int) { w.place.index = int32(index) }

// runConditions asks the waits of one kind. The task of one that has ended, and any
// that it woke, take their turns before the next is asked.
func (t *timeline) runConditions(kind pollKind) {
	if t.polls[kind].Empty() {
		return
	}
	t.renewLeaders()
	t.pollAll(&t.polls[kind], func(w *Wait) {
		if w != nil && !w.settleBrokenGuard(nil) {
			t.dispatchDue(w)
		}
		t.runWoken()
	})
}

// pollAll asks each wait in list whether to go on waiting. It calls react with each one
// that is over or is cut off by a guard, and with nil after one that may only have woken
// another.
func (t *timeline) pollAll(list *pollList, react func(over *Wait)) {
	list.Open()
	defer list.Close()
	for w := t.pollUntilNews(list); w != nil; w = t.pollUntilNews(list) {
		if w.hasTurn() || w.Ended() {
			w.leavePolls()
			react(w)
		} else {
			react(nil)
		}
	}
}

// pollUntilNews asks waits until one is over or wakes another, and returns that
// one. It does the work of Wait.run once for them all, which is much faster.
func (t *timeline) pollUntilNews(list *pollList) (w *Wait) {
	s := t.s
	defer s.recoverPoll(&w)
	for {
		var hasShortcut, keep bool
		switch w, hasShortcut = list.Next(); {
		case w == nil:
			return nil
		case hasShortcut:
			w, keep = t.takeShortcuts(list)
		case w.frozen || w.begunThisFrame() && !w.state.Asleep():
			continue
		default:
			w.beginPoll()
			if s.observers == nil && !w.guarded {
				keep = w.poller.KeepWaiting(w)
			} else {
				keep = w.pollInFull()
			}
			w.endPoll()
		}
		if !keep {
			w.state.Set(state.Ready)
		}
		if !keep || w.Ended() || !t.woken.Empty() {
			return w
		}
	}
}

// recoverPoll is deferred. If the user's code of a wait has not returned, it fails that wait
// and stores it in *polled.
func (s *Scheduler) recoverPoll(polled **Wait) {
	if list := s.shortcuts; list != nil { // make it look like any other poll
		s.shortcuts = nil
		list.Current().beginPoll()
	}
	if w := s.current; w != nil {
		*polled = w
		w.interruptedBy(recover())
		w.endPoll()
	}
}

func (w *Wait) beginPoll() {
	w.s.current = w
	w.busy++
}

func (w *Wait) endPoll() {
	w.s.current = nil
	w.busy--
}

// pollInFull asks w's guards and then its poller, and has any observers told how long
// that took.
func (w *Wait) pollInFull() (keep bool) {
	w.s.observers.timeTurn(w.task, taskPolled, func() {
		keep = (!w.guarded || w.askGuards() && !w.Ended()) && w.poller.KeepWaiting(w)
	})
	return keep
}
