package engine

import (
	"github.com/coroutine/coroutine/internal/clock"
	"github.com/coroutine/coroutine/internal/engine/state"
)

// SleepPeriod has w sleep for one period of its own clock, and then asks p. That may
// call [Wait.RepeatPeriod], so that w sleeps again with no drift.
func (w *Wait) SleepPeriod(period clock.Time, p Poller) {
	w.poller = p
	w.state.Set(state.OwnTime)
	w.setDeadlineAfter(period)
}

// PollAfterTimers has the poller of [Wait.SleepPeriod] asked in each frame until the
// period ends too. That is after the timed waits, and begins with this frame.
func (w *Wait) PollAfterTimers() { w.joinPolls(afterTimers) }

// Due reports whether the poller is being asked because the period has ended.
func (w *Wait) Due() bool { return w.holder.Heap() == nil }

// RepeatPeriod calls f for the period that has ended. If f returns true, w sleeps for
// one more period, and RepeatPeriod returns true.
func (w *Wait) RepeatPeriod(period clock.Time, f func() bool) bool {
	if missed := w.frameNow().Sub(w.mark).Periods(period); !w.catchesUp(w.clock, missed) {
		w.mark = w.mark.Add(period.Times(float64(missed)))
	}
	if w.Ended() || !w.Spend(1, 0) || !f() || w.Ended() {
		return false
	}
	w.moveDeadline(period)
	return true
}

// moveDeadline moves the deadline of a wait that is due on by one period. If
// that has passed too, the wait is due again, in its place among the others.
func (w *Wait) moveDeadline(period clock.Time) {
	w.mark = w.mark.Add(period)
	w.clock.Cancel(&w.holder) // a callback that paused and resumed the task has set the timer
	if w.frozen || !w.makeDue() {
		w.setTimer()
	}
}

// sleepsOn is for a timed wait that is due. It reports whether the wait has a
// poller that makes it go on, or has been cut off by a guard. If not, the wait is a
// timed one no more, and the caller must give it its turn.
func (w *Wait) sleepsOn() (keep bool) {
	if w.poller != nil && w.isCutOff(nil) {
		return true
	}
	if w.poller != nil && !w.Ended() {
		w.s.observers.noteWentOn(w.task)
		w.s.observers.timeTurn(w.task, taskPolled, func() {
			w.run(func() { keep = w.poller.KeepWaiting(w) })
		})
	}
	if keep && !w.Ended() {
		return true
	}
	w.leaveHeap()
	w.leavePolls()
	return false
}
