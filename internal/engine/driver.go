package engine

import (
	"errors"
	"time"
)

// An Instruction says what a wait is for. The engine only keeps it, and hands it back
// to the [Driver]. It gives a meaning to one value alone: nil is the next frame.
type Instruction = any

// A Driver does for one scheduler all that needs a knowledge of instructions or of
// coroutines. Package coroutine implements it, in pull.go.
type Driver interface {
	// Begin calls the Begin method of in, which is not nil, for a new wait.
	Begin(in Instruction, wait Handle)

	// Pull returns a pair whose first step runs in for w, or nil if in is no routine.
	Pull(in Instruction, w *Wait) *Pair

	// Delay reports whether all that in does is to wait for some game time, and for how
	// much. A routine can do that in place.
	Delay(in Instruction) (d time.Duration, ok bool)

	// Idle returns how many coroutines are kept for later routines, and Trim ends all
	// but keep of them. The engine calls Pull and Trim only under the loop's thread locks.
	Idle() int
	Trim(keep int)

	// Panicked turns a value from recover into a failure. It is called while the stack still
	// shows the panic, and records that if withStack is true. Severity ranks a failure.
	Panicked(value any, withStack bool) error
	Severity(err error) Severity
}

// A Pair is a routine that is under way: a way to step it, and a way to stop its
// coroutine. To end a routine early, the engine ends its wait and steps it once more.
// The routine must then return without waiting again.
type Pair struct {
	// Next runs the routine up to its next wait, and returns what that is for, or
	// [Returned]. The bool is not used. It lets Next be a coroutine's own function, as
	// a wrapper would be one more call across the switch of stacks.
	Next func() (Instruction, bool)

	// Level is how many nested routines are on the stack. The driver keeps it up to date.
	Level int16

	// Stackless says that Next is a plain function, and no coroutine's. It needs no thread locks.
	Stackless bool

	Coroutine
}

// A Coroutine is the stack that a [Pair] runs on, or stands in for that.
type Coroutine interface {
	// Stop gives the stack up, once Next has returned [Returned]. It reports whether
	// the routine ended by calling runtime.Goexit.
	Stop() (exited bool)

	// ToldToReturn reports whether a yield of the routine has returned false.
	ToldToReturn() bool

	// Callers returns where the routine is parked. No code of the routine runs. The
	// result is good until Callers is next called in this scheduler.
	Callers() []uintptr
}

// Returned is what [Pair.Next] gives when the routine has ended.
type Returned struct{}

// ErrUnwinding is the panic that unwinds a routine which cannot be asked to return.
// It is no failure.
var ErrUnwinding = errors.New("coroutine: unwinding a stopped routine; let this panic pass")

// recovered turns a value from recover into a failure, or into nil if it is [ErrUnwinding].
func (s *Scheduler) recovered(value any) error {
	if value == ErrUnwinding {
		return nil
	}
	return s.driver.Panicked(value, s.ledger.Panicked())
}

// attempt calls f, and returns its panic as an error.
func (s *Scheduler) attempt(f func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = s.recovered(value)
		}
	}()
	f()
	return nil
}
