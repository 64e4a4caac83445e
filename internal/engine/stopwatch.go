package engine

import "time"

// A stopwatch measures the wall-clock time that a task uses in one frame, for TimeSlice.
type stopwatch struct {
	frame int64
	used  time.Duration
	since time.Time // when used was last brought up to date
}

// restart has the stopwatch count from now on. It is called as the task gets a turn
// for w, so the time between turns is left out.
func (u *stopwatch) restart(w *Wait) {
	if frame := w.timeline.frame.Number; u.frame != frame {
		u.frame, u.used = frame, 0
	}
	u.since = w.s.config.WallClock()
}

// hasStopwatch reports whether w's task is being timed. It asks the scheduler first,
// because for a fast path to reach the task is a cache miss.
func (w *Wait) hasStopwatch() bool { return w.s.madeStopwatch && w.task.stopwatch != nil }

// HasTimeLeft reports whether the task may go on working in this frame, if it is to use
// no more than d of wall-clock time. It also says no to a task that would soon be a
// runaway. A task is timed from the first call on.
func (w *Wait) HasTimeLeft(d time.Duration) bool {
	return w.timeUsed() < d && !w.s.ledger.NearlySpent(&w.task.budget)
}

func (w *Wait) timeUsed() time.Duration {
	if w.task.stopwatch == nil {
		w.task.stopwatch, w.s.madeStopwatch = &stopwatch{frame: -1}, true
	}
	u := w.task.stopwatch
	counting, since := u.frame == w.timeline.frame.Number, u.since
	u.restart(w)
	if counting {
		u.used += u.since.Sub(since)
	}
	return u.used
}
