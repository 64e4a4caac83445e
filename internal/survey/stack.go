package survey

import (
	"encoding/binary"
	"slices"

	"github.com/coroutine/coroutine/internal/source"
)

// A Stack is where a routine is parked. Routines that are at the same place share one.
type Stack struct {
	Lines   []source.Line // the user's, innermost first; set by [Survey.Tree]
	callers []uintptr
}

// A stackSet has each different stack of a survey once. Even a large game has few.
type stackSet struct {
	byKey map[string]*Stack
	key   []byte // kept, so that looking a stack up allocates nothing
}

// find does not keep callers.
func (s *stackSet) find(callers []uintptr) *Stack {
	s.key = s.key[:0]
	for _, pc := range callers {
		s.key = binary.AppendUvarint(s.key, uint64(pc))
	}
	stack := s.byKey[string(s.key)]
	if stack == nil {
		if s.byKey == nil {
			s.byKey = map[string]*Stack{}
		}
		stack = &Stack{callers: slices.Clone(callers)}
		s.byKey[string(s.key)] = stack
	}
	return stack
}

func (s *stackSet) findLines() {
	lines := source.Cache{}
	for _, stack := range s.byKey {
		stack.Lines = lines.Stack(stack.callers)
	}
}
