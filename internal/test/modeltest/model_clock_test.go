package modeltest

import (
	"cmp"
	"math"
	"time"
)

// A modelClock is either a source of time, which each frame moves on, or the clock
// of a group, which runs at some scale of its parent.
type modelClock struct {
	// For a source.
	previous, current time.Duration
	step              time.Duration // the length of the frame

	// For a group: it read start when its parent read since.
	parent       *modelClock
	scale        float64
	start, since time.Duration
	seen         bool // code has run on it in this frame, so it must not be set back
}

func (c *modelClock) advance(span, step time.Duration) {
	c.previous, c.current, c.step = c.current, c.current+span, step
}

func (c *modelClock) source() *modelClock {
	if c.parent == nil {
		return c
	}
	return c.parent.source()
}

func (c *modelClock) rate() float64 {
	if c.parent == nil {
		return 1
	}
	return c.scale * c.parent.rate()
}

// at returns what c reads when its source reads unscaled.
func (c *modelClock) at(unscaled time.Duration) time.Duration {
	if c.parent == nil {
		return unscaled
	}
	span := c.parent.at(unscaled) - c.since
	if c.scale != 1 {
		span = max(span, 0) // the clock of a Scope has no scale before its start
	}
	return c.start + time.Duration(float64(span)*c.scale)
}

func (c *modelClock) now() time.Duration    { return c.at(c.source().current) }
func (c *modelClock) before() time.Duration { return c.at(c.source().previous) }
func (c *modelClock) delta() time.Duration  { return time.Duration(float64(c.source().step) * c.rate()) }

func (c *modelClock) markSeen() {
	for ; c != nil; c = c.parent {
		c.seen = true
	}
}

// rescale has c run at another scale from an instant on.
func (c *modelClock) rescale(scale float64, from instant) {
	c.start, c.since, c.scale = from.on(c), from.on(c.parent), scale
}

// checkRate notes if c runs so slowly or so fast that times need parts of a
// nanosecond, which the model does not keep. It takes many nested Scopes.
func (m *model) checkRate(c *modelClock) {
	rate := c.rate()
	m.rounded = m.rounded || rate != 0 && rate < 1.0/32 || rate > 32
}

// An instant is a moment at which code runs. It is the frame's time, the start of
// the frame, or the moment at which some clock had some reading.
type instant struct {
	atStart bool
	clock   *modelClock
	reading time.Duration
}

var (
	frameTime  = instant{}
	frameStart = instant{atStart: true}
)

// on returns what c reads at i.
func (i instant) on(c *modelClock) time.Duration {
	source := c.source()
	switch {
	case i.atStart:
		return c.before()
	case i.clock == c:
		return i.reading
	case i.clock == nil || i.clock.source() != source:
		return c.now()
	}
	return c.at(source.current - time.Duration(min(i.ago(), float64(source.current-source.previous))))
}

// ago returns how long before the frame's time i was, in unscaled time.
func (i instant) ago() float64 {
	behind, source := i.clock.now()-i.reading, i.clock.source()
	switch rate := i.clock.rate(); {
	case rate != 0:
		return float64(behind) / rate
	case behind == 0: // the clock has stood at that reading all through the frame
		return float64(source.current - source.previous)
	}
	return math.Inf(1)
}

// timer returns the clock that w's deadline is on.
func (w *wait) timer() *modelClock {
	if w.kind == waitRealtime {
		return &w.loop.real
	}
	return w.clock
}

func (w *wait) deadline() instant {
	return instant{clock: w.timer(), reading: w.timer().now() + w.left}
}

// overdue returns how long ago w's deadline passed, in unscaled time.
func (w *wait) overdue() float64 {
	if w.exact {
		return w.deadline().ago()
	}
	return float64(-w.left) / cmp.Or(w.timer().rate(), 1)
}

// charge sets whether this frame's time counts towards w's deadline. It takes that
// time off what is left, or gives it back.
func (w *wait) charge(counts bool) {
	w.left += w.charged
	switch {
	case !counts:
		w.charged = 0
	case w.kind == waitFrames:
		w.charged = 1
	default:
		w.charged = w.timer().now() - w.timer().before()
	}
	w.left -= w.charged
}
