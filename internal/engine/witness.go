package engine

import "github.com/coroutine/coroutine/internal/source"

// A Witness is told of things that are no [Event]. They are for package inspect, and so
// need no place in the public API. Its methods are called as a part of the loop, and
// must not panic.
type Witness interface {
	// GameBegan is called as BeginFrame returns to the game, with the frame still open.
	GameBegan()

	// GameEnded is called as that frame goes on to its end.
	GameEnded()

	// WorkPanicked is told of a panic in work that task ran on another goroutine. The
	// task, which was started at origin, may have ended by now.
	WorkPanicked(task *Task, origin source.Line, err error, stack []byte)
}

// AddWitness adds a witness to a scheduler that has observers.
func (s *Scheduler) AddWitness(witness Witness) {
	s.observers.witnesses = append(s.observers.witnesses, witness)
}

// setInGame tells the witnesses if the game has been given an open frame, or has given it
// back. A nil o does nothing.
func (o *observers) setInGame(inGame bool) {
	if o == nil || o.inGame == inGame {
		return
	}
	o.inGame = inGame
	for _, witness := range o.witnesses {
		if inGame {
			witness.GameBegan()
		} else {
			witness.GameEnded()
		}
	}
}

// A PanicReporter tells the witnesses of a panic in a task's work, with its stack as
// debug.Stack gives it. Any goroutine may call it.
type PanicReporter func(err error, stack []byte)

// PanicReporter returns the reporter for t's work, or nil if there are no witnesses.
//
// Like [Handle.Post], it must not be inlined, or a tracer could hear of its closure.
//
//go:noinline
func (t *Task) PanicReporter() PanicReporter {
	s := t.group.s
	if s.observers == nil || s.observers.witnesses == nil {
		return nil
	}
	return func(err error, stack []byte) {
		s.Post(func() {
			for _, witness := range s.observers.witnesses {
				witness.WorkPanicked(t, *t.history.origin, err, stack)
			}
		})
	}
}
