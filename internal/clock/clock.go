package clock

import (
	"math"
	"time"

	"github.com/coroutine/coroutine/internal/ticket"
)

// A Source is the root of a tree of clocks. It is advanced once a frame.
type Source[T any] struct {
	Clock[T]

	// Due holds the timers, of the whole tree, whose deadlines have been reached.
	// They leave it in the order their deadlines passed, whatever the scales.
	Due ticket.Heap[T]

	frame         int64 // how often it has advanced
	leaderChanges int64 // see LeaderChanges
}

// Init readies s, at time 0. It must not be copied afterwards.
func (s *Source[T]) Init() {
	s.Clock = Clock[T]{source: s, scale: 1, nextScale: 1, rate: 1, unscaled: true}
	s.leader = &s.Clock
}

// StartAt sets the times of a source that has not advanced yet, and its Delta.
func (s *Source[T]) StartAt(previous, now Time, delta time.Duration) {
	s.previous, s.now, s.delta = previous, now, delta
}

// Advance begins the next frame, [Exact](dt) later than the last.
func (s *Source[T]) Advance(dt time.Duration) { s.advance(Exact(dt), dt) }

// Follow begins the next frame, which is as long as the current frame of c.
func (s *Source[T]) Follow(c *Clock[T]) { s.advance(c.Now().Sub(c.previous), c.delta) }

func (s *Source[T]) advance(step Time, delta time.Duration) {
	s.frame++
	s.revision++
	s.previous, s.now, s.delta = s.now, reachable(s.now.Add(step)), delta
}

// A Clock runs at some scale of its parent.
//
// A clock works out its time only when asked, and keeps its timers in its own
// time. Its parent holds one alarm for all of them. So an idle clock costs
// nothing per frame, and a change of scale moves one alarm.
type Clock[T any] struct {
	source *Source[T]
	parent *Clock[T]

	// The reading, which holds while the source is at this revision.
	revision      int64
	previous, now Time
	rate          float64       // of the source's time: the product of the scales
	delta         time.Duration // the source's step, as given, at that rate
	unscaled      bool          // it reads what the source does, all through this frame

	// Since the parent read parentOrigin, this clock has run from origin at scale.
	scale                float64
	origin, parentOrigin Time

	// A change of scale waits for a frame later than changedIn, so that within a
	// frame the reading can be worked out again.
	nextScale float64
	changedIn int64
	keptIn    int64 // the last frame in which KeepFrame was called

	// What Leader last returned. It is valid while source.leaderChanges equals leaderAfter.
	leader      *Clock[T]
	leaderAfter int64

	timers   ticket.Heap[T]
	children ticket.Heap[*Clock[T]]
	alarm    ticket.Holder[*Clock[T]] // in parent.children
}

// outdated is the alarm of a clock whose timers or scale have changed. The next
// Collect visits the clock, and sets its true alarm.
const outdated = time.Duration(math.MinInt64)

// Init readies c, which must not be copied afterwards. It starts at its
// parent's time and scale 1.
func (c *Clock[T]) Init(parent *Clock[T]) {
	*c = Clock[T]{source: parent.source, parent: parent, scale: 1, nextScale: 1, rate: 1}
	c.alarm.Value = c
	c.update()
}

// Source returns the root of c's tree.
func (c *Clock[T]) Source() *Source[T] { return c.source }

// reachable keeps a clock short of Never.
func reachable(t Time) Time {
	if t.whole == Never {
		return Of(Never - 1)
	}
	return t
}

// Now returns the time in the current frame.
func (c *Clock[T]) Now() Time {
	if c.revision != c.source.revision {
		c.update()
	}
	return c.now
}

// Previous returns the time in the frame before.
func (c *Clock[T]) Previous() Time {
	c.Now()
	return c.previous
}

// Delta returns the length of the current frame. Unlike the difference of Now
// and Previous, it is the same in every frame of a steady loop.
func (c *Clock[T]) Delta() time.Duration {
	c.Now()
	return c.delta
}

func (c *Clock[T]) update() {
	parent := c.parent
	if c.nextScale != c.scale && c.changedIn < c.source.frame {
		c.changeScale()
	}
	c.now = c.at(parent.Now())
	c.previous = c.at(parent.previous)
	c.revision, c.delta = parent.revision, c.source.delta
	c.unscaled = parent.unscaled && c.followsParent()
	c.rate = min(parent.rate*c.scale, math.MaxFloat64)
	if c.rate != 1 {
		c.delta = Round(float64(c.delta) * c.rate)
	}
}

func (c *Clock[T]) followsParent() bool { return c.scale == 1 && c.origin == c.parentOrigin }

// at returns what c reads when its parent reads parentTime.
func (c *Clock[T]) at(parentTime Time) Time {
	if c.followsParent() {
		return parentTime
	}
	span := parentTime.Sub(c.parentOrigin)
	if span.whole < 0 { // the scale was set from an instant later in this frame
		return c.origin
	}
	return reachable(c.origin.Add(span.Times(c.scale)))
}

// changeScale applies nextScale from the start of the current frame.
func (c *Clock[T]) changeScale() {
	start := c.parent.Previous()
	c.origin, c.parentOrigin, c.scale = c.at(start), start, c.nextScale
}

// SetScale sets how fast c runs against its parent, from the next frame.
func (c *Clock[T]) SetScale(scale float64) {
	if scale != c.nextScale {
		c.Now() // makes a change that is still waiting from an earlier frame
		c.lead()
		c.nextScale, c.changedIn = scale, c.source.frame
		c.outdateAlarm()
	}
}

// KeepFrame keeps SetScaleEarly from setting c back in the current frame.
func (c *Clock[T]) KeepFrame() {
	for ; c != nil && c.keptIn != c.source.frame; c = c.parent {
		c.keptIn = c.source.frame
	}
}

// SetScaleEarly is like SetScale, but applies to the current frame too.
func (c *Clock[T]) SetScaleEarly(scale float64) {
	if c.Now(); c.keptIn == c.source.frame && scale < c.scale {
		c.SetScale(scale)
	} else if scale != c.nextScale {
		c.lead()
		c.nextScale = scale
		c.changeScale()
		c.source.revision++
		c.outdateAlarm()
	}
}

// Schedule sets timer, which must not be in a heap, for a deadline in c's time.
func (c *Clock[T]) Schedule(timer *ticket.Holder[T], deadline time.Duration) {
	c.timers.Push(timer, deadline)
	if timer == c.timers.First() {
		c.outdateAlarm()
	}
}

// Holds reports whether timer is scheduled on c and not yet collected.
func (c *Clock[T]) Holds(timer *ticket.Holder[T]) bool { return timer.Heap() == &c.timers }

// Cancel takes timer, which was scheduled on c, out of whichever heap it is in.
func (c *Clock[T]) Cancel(timer *ticket.Holder[T]) {
	if timer == c.timers.First() {
		c.outdateAlarm() // or the parent would keep an unused clock until its alarm
	}
	timer.Leave()
}

func (c *Clock[T]) outdateAlarm() {
	for ; c.parent != nil; c = c.parent {
		if c.alarm.Heap() != nil && c.alarm.Key() == outdated {
			return
		}
		c.alarm.Leave()
		c.parent.children.Push(&c.alarm, outdated)
	}
}

// Collect takes out every timer, on c or beneath it, whose deadline has been
// reached, and calls reached with it. That function must not schedule a timer. A
// source must be collected in every frame, as that also applies changes of scale.
func (c *Clock[T]) Collect(reached func(T)) {
	now := c.Now().whole
	for earliest(&c.timers) <= now {
		reached(c.timers.Pop().Value)
	}
	for earliest(&c.children) <= now {
		child := c.children.Pop().Value
		child.Collect(reached)
		if alarm := child.nextAlarm(); alarm != Never {
			c.children.Push(&child.alarm, max(alarm, now+1))
		}
	}
}

// earliest returns the first key in heap, or Never if it is empty.
func earliest[T any](heap *ticket.Heap[T]) time.Duration {
	if first := heap.First(); first != nil {
		return first.Key()
	}
	return Never
}

// MakeDue adds timer, whose deadline c has reached, to the source's Due.
func (c *Clock[T]) MakeDue(timer *ticket.Holder[T], deadline time.Duration) {
	late := c.Now().whole - deadline
	if c.rate != 1 && c.rate != 0 {
		late = Round(float64(late) / c.rate)
	}
	c.source.Due.Push(timer, c.source.now.whole-late)
}

// nextAlarm returns a time on the parent no later than c's first deadline. An
// alarm that is too early costs only one more visit, so this leaves a wide margin.
func (c *Clock[T]) nextAlarm() time.Duration {
	if c.nextScale != c.scale {
		return 0 // the change must be made as soon as the parent moves
	}
	deadline := min(earliest(&c.timers), earliest(&c.children))
	if deadline == Never || c.scale == 0 {
		return Never
	}
	const early = 1 - 1e-12
	span := Round(max(float64(deadline-c.origin.whole)-2, 0) / c.scale * early)
	return c.parentOrigin.Plus(span - 1).whole
}
