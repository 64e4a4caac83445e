package engine

import (
	"time"

	"github.com/coroutine/coroutine/internal/clock"
	"github.com/coroutine/coroutine/internal/engine/state"
)

// Sleep has w end once d has passed on its own clock.
func (w *Wait) Sleep(d time.Duration) { w.sleep(state.OwnTime, d) }

// SleepRealtime has w end once d of real time has passed.
func (w *Wait) SleepRealtime(d time.Duration) { w.sleep(state.RealTime, d) }

// SleepFrames has w end in the Update of the frame that is count after this one.
func (w *Wait) SleepFrames(count int) { w.sleep(state.Frames, time.Duration(count)) }

// SleepUntil has w end once its own clock reads at.
func (w *Wait) SleepUntil(at time.Duration) {
	if w.exact && at <= w.timeOn(w.clock).Duration() {
		w.End()
		return
	}
	w.state.Set(state.OwnTime)
	w.setDeadline(w.frameNow().Add(clock.Of(at).Sub(w.clock.Now())))
}

// sleep makes w a timed wait, which falls due once d has passed on the given clock.
func (w *Wait) sleep(on state.Value, d time.Duration) {
	w.state.Set(on)
	switch {
	case !w.keepsInstants():
		w.setDeadline(w.frameNow().Plus(max(d, 0)))
	case d > 0:
		w.setDeadlineAfter(clock.Exact(d))
	default:
		w.End()
	}
}

// setDeadlineAfter gives a deadline to a wait whose state says which clock it awaits.
func (w *Wait) setDeadlineAfter(span clock.Time) {
	start := w.now()
	if behind := w.frameNow().Duration() - start.Duration(); behind > span.Duration() {
		if !w.catchesUp(w.markClock(), int64(behind/span.Duration())) {
			start = w.frameNow()
		}
		if w.Ended() {
			return
		}
	}
	w.setDeadline(start.Add(span))
}

// setDeadline is like setDeadlineAfter, but is given the deadline itself.
func (w *Wait) setDeadline(deadline clock.Time) {
	w.mark = deadline
	w.takeTicket()
	if !w.keepsInstants() || w.frozen || !w.makeDue() {
		w.setTimer()
	}
}

// setTimer puts a timed wait on its clock, unless it is frozen or there already.
func (w *Wait) setTimer() {
	switch {
	case !w.state.Asleep() || w.frozen || w.holder.Heap() != nil:
	case w.keepsInstants():
		w.markClock().ScheduleExact(&w.holder, w.mark)
	default:
		w.markClock().Schedule(&w.holder, w.mark.Duration())
	}
}

// makeDue queues a timed wait to end in this frame if its deadline has been
// reached, and reports whether it has.
func (w *Wait) makeDue() bool {
	if w.keepsInstants() {
		return w.markClock().MakeDueExact(&w.holder, w.mark)
	}
	due := w.Elapsed() >= 0
	if due {
		w.clock.MakeDue(&w.holder, w.mark.Duration())
	}
	return due
}

// leaveHeap takes w off its clock, or out of the watchers that it is among.
func (w *Wait) leaveHeap() {
	if w.state.Asleep() {
		w.markClock().Cancel(&w.holder)
		w.state.Set(state.Other)
	} else {
		w.holder.Leave()
	}
}

// collectDue finds the timed waits that end in this frame. Those that count
// frames take their place among the other frame waits.
func (t *timeline) collectDue() {
	reached := func(w *Wait) {
		if !w.exact {
			w.markClock().MakeDue(&w.holder, w.mark.Duration())
		} else if !w.makeDue() {
			t.aside = append(t.aside, w.holder.Entry()) // it was collected a little early
		}
	}
	t.gameTime.Collect(reached)
	t.realTime.Collect(reached)
	for w := range t.aside.All {
		w.setTimer()
	}
	t.aside.Clear()
	t.frameCount.Collect(func(w *Wait) {
		w.state.Set(state.Other)
		t.aside = append(t.aside, w.holder.Entry())
	})
	t.phases[update].Merge(&t.aside)
}
