package clock

import (
	"time"

	"github.com/coroutine/coroutine/internal/ticket"
)

// An Instant is a moment within the current frame, which any clock can read. The
// zero Instant is the frame's own time.
type Instant[T any] struct {
	clock      *Clock[T] // the one that time is on
	time       Time
	frameStart bool
}

// FrameStart returns the instant at which every clock read its Previous.
func FrameStart[T any]() Instant[T] { return Instant[T]{frameStart: true} }

// InstantAt returns the instant at which c read t.
func (c *Clock[T]) InstantAt(t Time) Instant[T] { return Instant[T]{clock: c, time: t} }

// IsFrameTime reports whether i is the zero Instant.
func (i *Instant[T]) IsFrameTime() bool { return i.clock == nil && !i.frameStart }

// On returns what c reads at i. A clock with another source than the instant's
// cannot tell, and reads the frame's time.
func (i *Instant[T]) On(c *Clock[T]) Time {
	switch {
	case i.clock == c:
		return i.time
	case i.frameStart:
		return c.Previous()
	case i.clock == nil || i.clock.source != c.source:
		return c.Now()
	}
	// A deadline that a pause has kept waiting is from an earlier frame, whose
	// scales are no longer known.
	if unscaled := i.clock.toSource(i.time); unscaled.whole >= c.source.previous.whole {
		return c.fromSource(unscaled)
	}
	return c.Previous()
}

// toSource returns what the source reads when c reads t, at this frame's scales.
func (c *Clock[T]) toSource(t Time) Time {
	for c.Now(); !c.unscaled; c = c.parent {
		span := t.Sub(c.origin)
		switch {
		case c.scale == 1:
			t = c.parentOrigin.Add(span)
		case span.whole < 0:
			t = c.parentOrigin.Sub(c.origin.Sub(t).Over(c.scale))
			t.whole = max(t.whole, 0)
		default:
			t = c.parentOrigin.Add(span.Over(c.scale))
		}
	}
	return t
}

// fromSource returns what c reads when the source reads t.
func (c *Clock[T]) fromSource(t Time) Time {
	if c.Now(); c.unscaled {
		return t
	}
	return c.at(c.parent.fromSource(t))
}

// SetScaleFrom sets the scale of c, which has no timers, as of an instant.
func (c *Clock[T]) SetScaleFrom(scale float64, i Instant[T]) {
	start := i.On(c.parent)
	c.origin, c.parentOrigin = c.at(start), start
	c.scale, c.nextScale = scale, scale
	c.lead()
	c.source.revision++
}

// An exact timer is due when the source has reached its deadline in whole unscaled
// nanoseconds. Its own clock may reach the deadline a little later than that, so
// the timer is collected this much early, and looked at more closely.
const exactMargin = time.Microsecond

// ScheduleExact is Schedule for a timer that is given to MakeDueExact when it is
// collected.
func (c *Clock[T]) ScheduleExact(timer *ticket.Holder[T], deadline Time) {
	if deadline.whole < Never {
		deadline.whole -= exactMargin
	}
	c.Schedule(timer, deadline.whole)
}

// MakeDueExact adds timer to the source's Due if its deadline has been reached,
// and reports whether it has. Its place there does not depend on how time is cut
// into frames.
func (c *Clock[T]) MakeDueExact(timer *ticket.Holder[T], deadline Time) bool {
	if deadline.whole-exactMargin > c.Now().whole {
		return false
	}
	unscaled := c.toSource(deadline).whole
	if unscaled > c.source.now.whole {
		return false
	}
	c.source.Due.Push(timer, unscaled)
	return true
}
