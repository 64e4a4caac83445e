package engine

import (
	"time"

	"github.com/coroutine/coroutine/internal/clock"
	"github.com/coroutine/coroutine/internal/engine/state"
)

// A wait measures time from its mark. For a wait that sleeps the mark is its deadline.
// For one that polls it is the moment of the last ResetElapsed.

// Elapsed returns the time since [Wait.ResetElapsed], with pauses left out. For a wait
// that sleeps it is the time since the deadline, and so is negative until that is due.
func (w *Wait) Elapsed() time.Duration {
	if !w.frozen && !w.exact && !w.state.Asleep() { // a tween, which asks in every frame
		return w.clock.Now().Since(w.mark)
	}
	return w.now().Sub(w.mark).Duration()
}

// ResetElapsed has [Wait.Elapsed] count from this frame's time.
func (w *Wait) ResetElapsed() { w.mark = w.frameNow() }

// markClock returns the clock that w.mark is on.
func (w *Wait) markClock() *waitClock {
	switch {
	case w.state.Is(state.RealTime):
		return &w.timeline.realTime.Clock
	case w.state.Is(state.Frames):
		return &w.timeline.frameCount.Clock
	}
	return w.clock
}

// now returns the time against which w.mark is to be read. While w is frozen
// that is zero, and the mark is relative to the moment it will thaw.
func (w *Wait) now() clock.Time {
	if w.frozen {
		return clock.Time{}
	}
	return w.timeOn(w.markClock())
}

// frameNow is like now, but gives the frame's time in exact time too.
func (w *Wait) frameNow() clock.Time {
	if w.frozen {
		return clock.Time{}
	}
	return w.markClock().Now()
}
