package dense

import (
	"math"
	"time"

	"github.com/coroutine/coroutine/internal/clock"
)

// A Shortcut is the job that a scan does for a slot, in place of visiting its owner. It
// either asks a condition, or has a ramp and acts on the ramp's number.
type Shortcut[T Owner] struct {
	Action Action
	Ramp[T]
}

// An Action is what a shortcut does in each frame. With no ramp it is an [Until] or a [While].
type Action interface {
	// Act is given the number that the ramp has reached, which is never NaN, or 0 if there is
	// no ramp. It reports whether to go on. With a ramp it must return true.
	Act(number float64) bool
}

// A scan knows these actions, and so need not call them through the interface.
type (
	// Until goes on until the function returns true.
	Until func() bool

	// While goes on until the function returns false.
	While func() bool

	// Store stores the number.
	Store[F float32 | float64] struct{ In *F }

	// Call gives the number to the function.
	Call func(float64)
)

// Act implements [Action].
func (f Until) Act(float64) bool { return !f() }

// Act implements [Action].
func (f While) Act(float64) bool { return f() }

// Act implements [Action].
func (s Store[F]) Act(number float64) bool {
	*s.In = F(number)
	return true
}

// Act implements [Action].
func (f Call) Act(number float64) bool {
	f(number)
	return true
}

// A Ramp is a number that goes from From to From+Span as a clock runs. A scan leaves the
// last step to the owner. A shortcut has no ramp if Clock is nil.
type Ramp[T Owner] struct {
	Clock      *clock.Clock[T]
	Start      clock.Time
	Length     float64 // in nanoseconds
	From, Span float64
	Ease       func(float64) float64 // from the fraction of Length to that of Span
}

// Along returns the number that is a fraction of the way along a ramp. The product is converted
// to forbid a fused multiply-add, which only some platforms have.
func Along(from, span, fraction float64) float64 { return from + float64(span*fraction) }

// A Step is a point on a ramp.
type Step struct {
	Elapsed  time.Duration
	Fraction float64 // of the span
}

// SetShortcut gives a shortcut to the slot at index, which must have none.
func (l *List[T]) SetShortcut(index int, shortcut *Shortcut[T]) {
	s := &l.slots[index]
	s.Shortcut, s.last.Fraction = *shortcut, math.NaN()
}

// DropShortcut removes any shortcut from the slot at index. It returns the Elapsed of the last step
// that this began along its ramp, or 0, and the Fraction of the last that it acted on, or NaN.
// Those are two steps if Ease has not returned.
func (l *List[T]) DropShortcut(index int) (last Step) {
	s := &l.slots[index]
	if s.Action == nil {
		return Step{Fraction: math.NaN()}
	}
	l.Disturb()
	last, *s = s.last, slot[T]{owner: s.owner}
	return last
}

// RenewClocks gives each ramp the clock that find returns for its owner.
func (l *List[T]) RenewClocks(find func(T) *clock.Clock[T]) {
	for index := range l.slots {
		if s := &l.slots[index]; s.Clock != nil {
			s.Clock = find(s.owner)
		}
	}
}

// Disturb makes [List.TakeShortcuts] return after the function that it is calling. Any change
// to the list does so too.
func (l *List[T]) Disturb() { l.disturbed = true }

// An Outcome says what became of the last shortcut that a scan came to.
type Outcome int8

// The outcomes.
const (
	Taken      Outcome = iota // its action is to go on
	Done                      // its action has said not to go on
	NotTaken                  // its ramp has reached the end, so none of its functions was called
	Unfinished                // its Ease has disturbed the scan, or has led to NaN, so there was no action
)

// TakeShortcuts takes the shortcut that [List.Next] has just reported, and those that follow
// it. It returns before an owner that has none, when it is disturbed, and at any outcome other than
// Taken. The owner of the last is then [List.Current]. After Unfinished, fraction is what Ease returned.
func (l *List[T]) TakeShortcuts() (outcome Outcome, fraction float64) {
	l.disturbed = false
	for more := true; more; more = outcome == Taken && !l.disturbed && l.reachShortcut() {
		if l.next--; l.slots[l.next].Clock == nil {
			outcome = l.askConditions()
		} else {
			outcome, fraction = l.stepRamps()
		}
	}
	return outcome, fraction
}

// reachShortcut moves the scan on to the next owner, but only if that has a shortcut.
func (l *List[T]) reachShortcut() bool {
	next := l.next
	_, hasShortcut := l.Next()
	if !hasShortcut {
		l.next = next
	}
	return hasShortcut
}

// The two loops below are most of the cost of a frame of tweens or conditions, so measure any
// change to them. They assert each type twice, which compiles to less than a type switch does.

// askConditions takes shortcuts for as long as they are conditions.
func (l *List[T]) askConditions() Outcome {
	slots := l.slots[:l.limit]
	for index := l.next; uint(index) < uint(len(slots)) && !l.disturbed; index = l.next {
		action := slots[index].Action
		if _, ok := action.(Until); ok {
			if l.next = index + 1; !action.(Until).Act(0) {
				return Done
			}
		} else if _, ok := action.(While); ok {
			if l.next = index + 1; !action.(While).Act(0) {
				return Done
			}
		} else {
			break
		}
	}
	return Taken
}

// A run is some ramps in a row that share a clock. It is kept in the list, since a loop must
// save and load its own variables round each call.
type run[T Owner] struct {
	clock *clock.Clock[T]
	now   clock.Time
}

// stepRamps takes shortcuts for as long as they are ramps on one clock.
func (l *List[T]) stepRamps() (Outcome, float64) {
	slots := l.slots[:l.limit]
	l.run = run[T]{slots[l.next].Clock, slots[l.next].Clock.Now()}
	for index := l.next; uint(index) < uint(len(slots)) && slots[index].Clock == l.run.clock; index = l.next {
		s := &slots[index]
		l.next = index + 1
		elapsed := l.run.now.Since(s.Start)
		if float64(elapsed) >= s.Length {
			return NotTaken, 0
		}
		s.last.Elapsed = elapsed
		fraction := s.Ease(float64(elapsed) / s.Length)
		number := Along(s.From, s.Span, fraction)
		if l.disturbed || number != number { // math.IsNaN is not always inlined in generic code
			return Unfinished, fraction
		}
		s.last.Fraction = fraction
		if _, ok := s.Action.(Store[float64]); ok {
			s.Action.(Store[float64]).Act(number)
			continue
		}
		if _, ok := s.Action.(Call); ok {
			s.Action.(Call).Act(number)
		} else if _, ok := s.Action.(Store[float32]); ok {
			s.Action.(Store[float32]).Act(number)
		} else {
			s.Action.Act(number)
		}
		if l.disturbed {
			break
		}
	}
	return Taken, 0
}
