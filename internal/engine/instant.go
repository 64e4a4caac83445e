package engine

import (
	"github.com/coroutine/coroutine/internal/clock"
	"github.com/coroutine/coroutine/internal/engine/state"
)

// In exact time, code runs at an instant, which may be earlier than the frame's
// time. The timeline holds the current one. It is the start of the frame for what
// was woken between frames, the deadline for an exact timed wait and for what that
// sets off, and the frame's time for all else.

// instant returns the current instant, unless w has already seen a later time.
// That happens when a wait begun at the frame's time is ended by an exact timer.
func (w *Wait) instant() instant {
	switch current := &w.timeline.instant; {
	case current.On(w.clock).Duration() >= w.seen:
		return *current
	case w.seen == w.clock.Now().Duration():
		return instant{}
	}
	return w.clock.InstantAt(clock.Of(w.seen))
}

// enterInstant is called before code of w runs. It moves the current instant on
// if that would otherwise be a step back for w.
func (w *Wait) enterInstant() {
	if w.exact {
		w.enterExactInstant()
	}
}

func (w *Wait) enterExactInstant() {
	w.dropShortcut() // w may now see a later time than the frame's, and its poller may be asked
	current := &w.timeline.instant
	if reading := current.On(w.clock).Duration(); reading >= w.seen {
		w.seen = reading
	} else {
		*current = w.instant()
	}
}

func (t *timeline) restoreInstant(earlier instant) { t.instant = earlier }

// keepsInstants reports whether w's times are instants rather than those of frames. A
// wait that counts frames has no instants, even in exact time.
func (w *Wait) keepsInstants() bool { return w.exact && !w.state.Is(state.Frames) }

// timeOn returns the time on c as w sees it: the instant or the frame's time.
func (w *Wait) timeOn(c *waitClock) clock.Time {
	if !w.keepsInstants() {
		return c.Now()
	}
	instant := w.instant()
	return instant.On(c)
}
