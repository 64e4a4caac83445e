package coroutine

import "github.com/coroutine/coroutine/internal/engine"

// The instructions in this file raise a failure, or keep one from spreading.

// Fail fails the wait with err, at once. With a nil err it just ends, so that
// yield(Fail(err)) can follow any call that may have failed.
func Fail(err error) Instruction { return &fail{err} }

type fail struct{ err error }

func (in *fail) Begin(w Waiter) { w.Finish(in.err) }
func (in *fail) String() string { return asCall(in, in.err) }
func (*fail) kind() string      { return "Fail" }

// Try waits for in, and keeps a failure of it from spreading. It does not catch
// [ErrRunaway], or a stop of the task.
//
// It catches panics too, and then nothing reports them unless you read [Attempt.Err].
// To fall back on something else when a step fails, use [Co.WaitErr], which lets
// a panic through.
func Try(in Instruction) *Attempt { return &Attempt{catcher: catcher{child: in}} }

// An Attempt is the [Instruction] that [Try] returns. It serves one wait at a time.
type Attempt struct {
	sole    soleUser
	catcher catcher
}

// Err returns the failure that the last wait caught, or nil.
func (a *Attempt) Err() error { return a.catcher.err }

// Begin implements [Instruction].
func (a *Attempt) Begin(waiter Waiter) {
	needValue(a, "*Attempt", "Try")
	if w := claimAlone(waiter, a); w != nil {
		a.sole.take(w, "*Attempt")
		a.catcher.start(w, engine.PanicFailure)
	}
}

func (*Attempt) kind() string           { return "Try" }
func (a *Attempt) arguments() arguments { return a.catcher.arguments() }

// String returns the instruction as a call.
func (a *Attempt) String() string { return describe(a) }

// WaitErr waits for in, as [Co.Wait] does, but returns its failure, or nil.
//
//	if err := co.WaitErr(guard.openDoor()); err != nil {
//		co.Wait(guard.breakDoor())
//	}
//
// A bug is not returned: a failure that holds a [*PanicError] or [ErrRunaway] spreads,
// as it does from Wait, even if the task is stopped while that is on its way up. Like
// Wait, WaitErr does not return once the script is stopped.
//
// It returns nil for a [Timeout] that runs out, and for a [Job] or a [Task] that ends
// with an error, as those do not fail the wait. A script inside in must wait through
// its own *Co, not through co.
func (co *Co) WaitErr(in Instruction) error {
	co.check("Co.WaitErr")
	attempt := &waitErr{catcher{child: in}}
	co.Wait(attempt)
	return attempt.err
}

type waitErr struct{ catcher }

func (in *waitErr) Begin(waiter Waiter) {
	if w := claim(waiter, in); w != nil {
		in.start(w, engine.PlainFailure)
	}
}

func (*waitErr) kind() string      { return "WaitErr" }
func (in *waitErr) String() string { return describe(in) }

// A catcher waits for its child, and keeps the child's failure.
type catcher struct {
	child Instruction
	err   error
}

// start begins the child beneath w. A failure that is more severe than upTo spreads.
func (c *catcher) start(w *engine.Wait, upTo engine.Severity) {
	c.err = nil
	w.AddCaughtChild(forEngine(c.child), upTo, &c.err)
}

func (c *catcher) arguments() arguments { return arguments{parts: []Instruction{c.child}} }
