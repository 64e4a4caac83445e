package coroutine_test

import (
	"fmt"
	"time"

	"github.com/coroutine/coroutine"
)

// A slime's whole state is in this struct, so a copy of it is a saved game.
type slime struct {
	Name    string
	Hops    int
	Resting bool
}

// next does one step, and returns what to wait for before the one after it.
func (s *slime) next() (coroutine.Instruction, bool) {
	if s.Hops == 3 {
		return nil, false
	}
	if s.Resting = !s.Resting; s.Resting {
		return coroutine.WaitFor(time.Second), true
	}
	s.Hops++
	fmt.Println(s.Name, "makes hop", s.Hops)
	return coroutine.WaitFor(time.Second / 2), true
}

func ExampleSteps() {
	s := coroutine.New()
	defer s.Close()
	s.Attach()

	green := &slime{Name: "green"}
	s.Play(coroutine.Steps(green.next))
	for green.Hops < 2 {
		s.Tick(time.Second / 60)
	}

	blue := *green // it splits in two, and the copy goes on from the same point
	blue.Name = "blue"
	s.Play(coroutine.Steps(blue.next))
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// green makes hop 1
	// green makes hop 2
	// blue makes hop 3
	// green makes hop 3
}
