package survey

import (
	"slices"

	"github.com/coroutine/coroutine/internal/engine"
)

// A Spot is a place where a task can stay although it keeps having turns. It is either
// the line of a routine, or the state of a machine.
//
// A routine is not a spot if it only waits for other spots, as one that yields a Machine's
// Run does. Nor is one that is a part of a state.
type Spot struct {
	Stack *Stack // nil for a state
	State StateName
}

// Equal compares spots, which may be from different surveys, once [Survey.Tree] has been called.
func (s Spot) Equal(other Spot) bool {
	if s.Stack == nil || other.Stack == nil {
		return s == other
	}
	return slices.Equal(s.Stack.Lines, other.Stack.Lines)
}

// A StateName is a machine's state, in words.
type StateName string

// An InState is an instruction that a machine waits for while it is in one state. Only
// this module can name the method's result, so no type of a user has it by chance.
type InState interface{ StateName() StateName }

// A spotFinder finds the spots of one task.
type spotFinder struct {
	found []Spot
	last  *engine.Wait // of the last spot
}

// visit is given each wait, with its stack if it has one. Parents come before their children.
func (f *spotFinder) visit(w *engine.Wait, stack *Stack) {
	machine, isState := w.Instruction().(InState)
	if !isState && stack == nil {
		return
	}
	if f.last != nil && w.IsBeneath(f.last) {
		if outer := len(f.found) - 1; f.found[outer].Stack != nil {
			f.found = f.found[:outer]
		} else if !isState {
			return
		}
	}
	spot := Spot{Stack: stack}
	if isState {
		spot.State = machine.StateName()
	}
	f.found, f.last = append(f.found, spot), w
}
