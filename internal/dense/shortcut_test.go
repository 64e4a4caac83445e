package dense

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/coroutine/coroutine/internal/clock"
	"github.com/google/go-cmp/cmp"
)

// A scene is a list, a clock for its ramps, and a log.
type scene struct {
	list
	time clock.Source[*member]
	log  []string
}

func newScene() *scene {
	s := new(scene)
	s.time.Init()
	return s
}

func (s *scene) note(words ...any) { s.log = append(s.log, fmt.Sprint(words...)) }

func (s *scene) condition(name string, action Action) *member {
	m := add(&s.list, name)
	s.SetShortcut(m.index, &Shortcut[*member]{Action: action})
	return m
}

func linear(fraction float64) float64 { return fraction }

// ramp adds one that goes from 10 to 50 in four seconds.
func (s *scene) ramp(name string, ease func(float64) float64, action Action) *member {
	m := add(&s.list, name)
	s.SetShortcut(m.index, &Shortcut[*member]{action, Ramp[*member]{
		Clock: &s.time.Clock, Length: float64(4 * time.Second), From: 10, Span: 40, Ease: ease,
	}})
	return m
}

func (s *scene) noting(name string) Call {
	return func(number float64) { s.note(name, " is at ", number) }
}

// frame scans the list a second later, and checks what that has logged.
func (s *scene) frame(t *testing.T, want ...string) {
	t.Helper()
	s.time.Advance(time.Second)
	s.log = nil
	s.Open()
	for owner, hasShortcut := s.Next(); owner != nil; owner, hasShortcut = s.Next() {
		if !hasShortcut {
			s.note(owner.name, " is visited")
			continue
		}
		outcome, fraction := s.TakeShortcuts()
		s.note(s.Current().name, ": ", []any{"taken", "done", "not taken", fmt.Sprint("unfinished at ", fraction)}[outcome])
	}
	s.Close()
	if diff := cmp.Diff(want, s.log); diff != "" {
		t.Errorf("at %v (-want +got):\n%s", s.time.Now().Duration(), diff)
	}
}

// A dial is an action that the scan does not know.
type dial struct{ number float64 }

func (d *dial) Act(number float64) bool {
	d.number = number
	return true
}

func TestOneCallTakesEveryKindOfShortcutUpToAnOwnerWithNone(t *testing.T) {
	s := newScene()
	double, single, other := 0.0, float32(0), new(dial)
	s.ramp("double", linear, Store[float64]{&double})
	s.condition("until", Until(func() bool { s.note("until is asked"); return false }))
	s.condition("while", While(func() bool { s.note("while is asked"); return true }))
	gone := s.ramp("gone", linear, s.noting("gone"))
	s.ramp("single", math.Sqrt, Store[float32]{&single})
	s.ramp("call", linear, s.noting("call"))
	s.ramp("other", linear, other)
	add(&s.list, "plain")
	s.ramp("last", linear, s.noting("last"))
	s.Remove(gone.index)
	s.frame(t, "until is asked", "while is asked", "call is at 20", "other: taken", "plain is visited", "last is at 20", "last: taken")
	if double != 20 || single != 30 || other.number != 20 {
		t.Errorf("the numbers are %v, %v and %v; want 20, 30 and 20", double, single, other.number)
	}
}

func TestScanStopsAtAConditionThatIsOver(t *testing.T) {
	s := newScene()
	s.condition("until", Until(func() bool { return true }))
	s.condition("while", While(func() bool { return false }))
	s.frame(t, "until: done", "while: done")
}

func TestEndOfARampIsLeftToItsOwner(t *testing.T) {
	s := newScene()
	door := s.ramp("door", math.Sqrt, Store[float64]{new(float64)})
	for range 3 {
		s.frame(t, "door: taken")
	}
	s.frame(t, "door: not taken")
	if got, want := s.DropShortcut(door.index), (Step{3 * time.Second, math.Sqrt(0.75)}); got != want {
		t.Errorf("the last step is %v, want %v", got, want)
	}
	s.frame(t, "door is visited")
	if got := s.DropShortcut(door.index); got.Elapsed != 0 || !math.IsNaN(got.Fraction) {
		t.Errorf("a slot with no shortcut has the last step %v", got)
	}
}

func TestNaNIsNeverActedOn(t *testing.T) {
	s := newScene()
	door := s.ramp("door", func(float64) float64 { return math.NaN() }, s.noting("door"))
	s.frame(t, "door: unfinished at NaN")
	if got := s.DropShortcut(door.index); got.Elapsed != time.Second || !math.IsNaN(got.Fraction) {
		t.Errorf("the last step is %v, want one that has begun at 1s and has no fraction", got)
	}
}

func TestAnyChangeFromAShortcutsFunctionStopsTheScanThere(t *testing.T) {
	for name, change := range map[string]func(s *scene){
		"Disturb":           func(s *scene) { s.Disturb() },
		"Add":               func(s *scene) { add(&s.list, "newcomer") },
		"its own removal":   func(s *scene) { s.Remove(0) },
		"a drop of its own": func(s *scene) { s.DropShortcut(0) },
	} {
		t.Run(name, func(t *testing.T) {
			for want, addDoor := range map[string]func(s *scene){
				"door: unfinished at 0.25": func(s *scene) {
					s.ramp("door", func(fraction float64) float64 { change(s); return fraction }, s.noting("door"))
				},
				"door: taken":  func(s *scene) { s.ramp("door", linear, Call(func(float64) { change(s) })) },
				"guard: taken": func(s *scene) { s.condition("guard", Until(func() bool { change(s); return false })) },
			} {
				s := newScene()
				addDoor(s)
				s.ramp("gate", linear, s.noting("gate"))
				s.frame(t, want, "gate is at 20", "gate: taken")
			}
		})
	}
}

func TestEachRampReadsItsOwnClock(t *testing.T) {
	s := newScene()
	var slow clock.Clock[*member]
	slow.Init(&s.time.Clock)
	slow.SetScale(0.5)
	for _, name := range []string{"hare", "snail", "fox"} {
		s.ramp(name, linear, s.noting(name))
	}
	s.RenewClocks(func(m *member) *clock.Clock[*member] {
		if m.name == "snail" {
			return &slow
		}
		return &s.time.Clock
	})
	s.frame(t, "hare is at 20", "snail is at 15", "fox is at 20", "fox: taken")
}
