package engine

import (
	"math"
	"time"

	"github.com/coroutine/coroutine/internal/dense"
)

// A poller may leave a shortcut: a copy of what it will do in later frames, which package
// dense then does without visiting the wait. That changes only the speed. The engine drops the
// shortcut whenever the wait freezes, ends or moves on in exact time, and asks the poller again.
//
// While a shortcut runs the user's code, its wait is neither current nor busy, as that would
// mean visiting it. The list in Scheduler.shortcuts knows it instead: see inCallback and running.

// A Ramper is a [Poller] that has called [Wait.SetRamp].
type Ramper interface {
	// FinishStep is given what the ramp's ease has returned, when the shortcut cannot act on that.
	FinishStep(w *Wait, fraction float64)
}

// MayHaveShortcut reports whether the poller of w, which is being asked, may leave a shortcut.
// It must do so before it calls the user's code. A shortcut asks no guard, tells no observer, and
// knows only the frame's time.
func (w *Wait) MayHaveShortcut() bool {
	return !w.guarded && w.s.observers == nil && (!w.exact || w.isAtFrameTime())
}

func (w *Wait) isAtFrameTime() bool {
	instant := w.instant()
	return instant.IsFrameTime()
}

// SetShortcut makes later frames call action, and not the poller.
func (w *Wait) SetShortcut(action dense.Action) {
	w.pollList().SetShortcut(int(w.place.index), &dense.Shortcut[*Wait]{Action: action})
}

// SetRamp makes later frames give action a number between from and to, and not call the poller,
// until length has passed. That counts from the call of [Wait.Poll], or from the start of the
// period that w sleeps for. The poller must be a [Ramper].
func (w *Wait) SetRamp(from, to float64, length time.Duration, ease func(float64) float64, action dense.Action) {
	ramp := dense.Ramp[*Wait]{Clock: w.clock.Leader(), Start: w.mark, Length: float64(length), From: from, Span: to - from, Ease: ease}
	if w.state.Asleep() {
		ramp.Start = w.mark.Plus(-length)
	}
	w.pollList().SetShortcut(int(w.place.index), &dense.Shortcut[*Wait]{Action: action, Ramp: ramp})
}

// LastStep is where the poller of an exact wait notes its last step. The steps that a ramp
// has taken in its place are there too, by the time that the engine calls the poller or a listener.
func (w *Wait) LastStep() *dense.Step { return &w.extras().lastStep }

// dropShortcut makes the next frame call the poller of w again, if it has a shortcut.
func (w *Wait) dropShortcut() {
	if !w.place.listed {
		return
	}
	if last := w.pollList().DropShortcut(int(w.place.index)); w.exact && last.Elapsed > 0 {
		noted := w.LastStep()
		if noted.Elapsed = last.Elapsed; !math.IsNaN(last.Fraction) {
			noted.Fraction = last.Fraction
		}
	}
}

// takeShortcuts polls the wait that list has reached, which has a shortcut, and any number of
// those after it. It returns the last, and whether that is to go on waiting.
func (t *timeline) takeShortcuts(list *pollList) (w *Wait, keep bool) {
	outcome, fraction := dense.NotTaken, 0.0
	if t.instant.IsFrameTime() {
		t.s.shortcuts = list
		outcome, fraction = list.TakeShortcuts()
		t.s.shortcuts = nil
	}
	w, keep = list.Current(), outcome != dense.Done
	if outcome == dense.NotTaken || outcome == dense.Unfinished {
		w.dropShortcut()
		w.beginPoll()
		if outcome == dense.NotTaken {
			keep = w.poller.KeepWaiting(w)
		} else {
			w.poller.(Ramper).FinishStep(w, fraction)
		}
		w.endPoll()
	}
	return w, keep
}

// disturbShortcuts makes the engine look at its queues after the shortcut that is running, if one is.
func (s *Scheduler) disturbShortcuts() {
	if s.shortcuts != nil {
		s.shortcuts.Disturb()
	}
}

// renewLeaders finds the ramps' clocks again, if a group that had no scale has been given one.
func (t *timeline) renewLeaders() {
	if changes := t.gameTime.LeaderChanges() + t.realTime.LeaderChanges(); changes != t.leaderChanges {
		t.leaderChanges = changes
		for kind := range t.polls {
			t.polls[kind].RenewClocks(func(w *Wait) *waitClock { return w.clock.Leader() })
		}
	}
}

// inCallback reports whether one of w's callbacks is on the stack.
func (w *Wait) inCallback() bool {
	return w.busy > 0 || w.s.shortcuts != nil && w.s.shortcuts.Current() == w
}

// running returns the wait whose routine or callback is running, or nil.
func (s *Scheduler) running() *Wait {
	if s.current == nil && s.shortcuts != nil && !s.inHandler {
		return s.shortcuts.Current()
	}
	return s.current
}
