package engine

import (
	"github.com/coroutine/coroutine/internal/clock"
	"github.com/coroutine/coroutine/internal/engine/state"
)

// A pause is pushed down the tree when it changes, so that a frame reads one
// flag on each wait. A frozen wait keeps its place in the frame's queues, and is
// skipped. Its timer is taken off the clock. If an event ends it, its turn is kept.

// SetPaused pauses or resumes a task that is not done.
func (t *Task) SetPaused(paused bool) {
	if !t.Done() {
		t.paused = paused
		var change pauseChange
		change.task(t, fromNow)
		change.finish()
	}
}

// Paused reports whether t itself is paused, and not done.
func (t *Task) Paused() bool { return !t.Done() && t.paused }

// SetPaused pauses g, or undoes that. It does not change its holds.
func (g *Group) SetPaused(paused bool) {
	g.paused = paused
	g.applyPause()
}

// Paused returns what was last given to [Group.SetPaused].
func (g *Group) Paused() bool { return g.paused }

func (g *Group) applyPause() {
	var change pauseChange
	change.group(g, fromNow)
	change.finish()
}

// pausedHere reports whether g is paused for a reason other than its parent.
func (g *Group) pausedHere() bool {
	return g.paused || g.holds > 0 || g.owner != nil && g.owner.frozen
}

func (g *Group) shouldFreeze() bool { return g.pausedHere() || g.parent != nil && g.parent.frozen }

// A PauseListener is a [Listener] that is also told when its wait freezes or thaws, or
// stalls. No method may run the user's code.
type PauseListener interface {
	// PauseChanged is called as one change of pause reaches the wait.
	PauseChanged(w *Wait)

	// PausesSettled is called once that change has reached all the waits that it will.
	PausesSettled()

	// StallChanged is called when [Wait.Stalled] may have changed, while a turn from
	// [Wait.RequestTurn] is to come.
	StallChanged(w *Wait)
}

// A pauseStart says from when a change of pause counts.
type pauseStart int8

const (
	fromNow        pauseStart = iota
	fromFrameStart            // a gate decides for the whole of a frame
)

// A pauseChange is one change of pause, on its way down the tree.
type pauseChange struct {
	thawed    waitList // waits whose turns had been kept
	listening []*Wait  // waits that have a PauseListener
}

// finish wakes the waits that the change has let go, in the order of their events.
func (c *pauseChange) finish() {
	c.thawed.Sort()
	for w := range c.thawed.All {
		w.state.Set(state.NoTurn)
		w.wake()
		w.state.Set(state.ReadyAtFrameTime) // which is when pauses change
	}
	for _, w := range c.listening {
		w.extra.listener.(PauseListener).PausesSettled()
	}
	for _, w := range c.listening {
		// A turn that the listener has just asked for comes from the thaw too. Any other
		// child, such as one from Handle.Sub, is still waiting.
		for child := w.first; child != nil && !w.frozen; child = child.next {
			if child.isOwnTurn() && child.state.Is(state.Ready) {
				child.state.Set(state.ReadyAtFrameTime)
			}
		}
	}
}

// group works out again what is frozen in and beneath g.
func (c *pauseChange) group(g *Group, start pauseStart) {
	switch scale := g.clockScale(); {
	case start == fromNow:
		g.clock.SetScale(scale)
	case scale == 0:
		defer g.clock.SetScaleEarly(0) // the waits must freeze first, while the clock still has this frame's time
	default:
		g.clock.SetScaleEarly(scale)
	}
	if frozen := g.shouldFreeze(); frozen != g.frozen {
		g.frozen = frozen
		for _, task := range g.tasks {
			c.task(task, start)
		}
		for _, subgroup := range g.subgroups {
			c.group(subgroup, start)
		}
	}
}

func (c *pauseChange) task(t *Task, start pauseStart) {
	if t.root != nil {
		c.wait(t.root, t.paused || t.group.frozen, start)
	}
}

func (c *pauseChange) wait(w *Wait, frozen bool, start pauseStart) {
	if frozen == w.frozen {
		return
	}
	w.frozen = frozen
	if moment := w.pauseMoment(start); frozen {
		w.freeze(moment)
	} else {
		w.thaw(moment)
		if w.state.Is(state.Kept) {
			c.thawed = append(c.thawed, w.holder.Entry())
		}
	}
	c.children(w, start)
	if w.extra == nil {
		return
	}
	if w.extra.scope != nil {
		c.group(w.extra.scope, start)
	}
	if listener, ok := w.extra.listener.(PauseListener); ok && !w.Ended() {
		listener.PauseChanged(w)
		c.listening = append(c.listening, w)
	}
}

func (c *pauseChange) children(w *Wait, start pauseStart) {
	for child := w.first; child != nil; child = child.next {
		if child.timeline == w.timeline {
			c.wait(child, w.freezesChildren(), start)
		} else {
			c.wait(child, w.freezesChildren(), fromNow) // its own frame has not begun
		}
	}
}

// freezesChildren reports whether w's children must be frozen.
func (w *Wait) freezesChildren() bool { return w.frozen || w.gateShut }

func (w *Wait) freeze(moment clock.Time) {
	w.dropShortcut()
	w.mark = w.mark.Sub(moment)
	if on := w.markClock(); on.Holds(&w.holder) {
		on.Cancel(&w.holder)
	}
}

func (w *Wait) thaw(moment clock.Time) {
	w.mark = w.mark.Add(moment)
	w.setTimer()
	if w.state.Is(state.HeldBack) {
		w.state.Set(state.Overdue)
	}
}

// pauseMoment returns the time from which w, which has just frozen or thawed,
// counts as being so. A change from the frame's start takes back or adds this
// frame's time, unless an earlier change has had that effect already.
func (w *Wait) pauseMoment(start pauseStart) clock.Time {
	if frame := int32(w.timeline.frame.Number); w.changedIn != frame {
		// This is the frame's first change. If w is freezing, it ran as the frame began.
		w.changedIn, w.hadFrameTime = frame, w.frozen
	}
	if start == fromFrameStart && !w.begunThisFrame() && w.hadFrameTime == w.frozen {
		w.hadFrameTime = !w.frozen
		return w.markClock().Previous()
	}
	return w.markClock().Now()
}
