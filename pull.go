package coroutine

import (
	"iter"
	"runtime"
	"time"

	"github.com/coroutine/coroutine/internal/engine"
	"github.com/coroutine/coroutine/internal/source"
	"github.com/coroutine/coroutine/internal/stack"
	"github.com/coroutine/coroutine/internal/thread"
)

// This file turns a routine into the next/stop pair that the engine steps.

// Begin implements [Instruction]. It runs r up to its first wait.
func (r Routine) Begin(waiter Waiter) {
	if r == nil {
		nilRoutine()
	}
	waiter.core().BeginRoutine(r)
}

// String returns the name of the routine's function.
func (r Routine) String() string { return source.Name{Entry: r.entry()}.String() }

func nilRoutine() {
	misuse("nil Routine yielded; yield a function, or a plain nil to wait a frame")
}

// A driver is the engine.Driver of one scheduler, and holds its idle coroutines. They
// cannot be shared: a coroutine is tied to the thread locks and synctest bubble that
// it was made in.
type driver struct {
	options *options
	idle    []*coroutine
	lastKey int64     // counts down, because the keys of nested routines are positive
	callers []uintptr // the last answer to Callers, whose memory the next one uses
}

func (*driver) Begin(in engine.Instruction, wait engine.Handle) { in.(Instruction).Begin(Waiter(wait)) }
func (*driver) Panicked(value any, withStack bool) error        { return newPanicError(value, withStack) }
func (*driver) Severity(err error) engine.Severity              { return severityOf(err) }

func (*driver) Delay(in engine.Instruction) (time.Duration, bool) {
	d, ok := in.(waitFor)
	return time.Duration(d), ok
}

func (d *driver) Pull(in engine.Instruction, w *engine.Wait) *engine.Pair {
	routine, _ := in.(Routine)
	if routine == nil {
		return nil
	}
	c := stack.Pop(&d.idle)
	if c == nil {
		c = &coroutine{driver: d}
		c.Next, c.stop = iter.Pull(c.serve)
		c.Coroutine = c
	}
	c.wait, c.routine, c.tooDeep, c.calls = w, routine, w.LevelsLeft(), 0
	return &c.Pair
}

func (d *driver) Idle() int { return len(d.idle) }

func (d *driver) Trim(keep int) {
	for len(d.idle) > keep {
		stack.Pop(&d.idle).destroy()
	}
	d.idle = stack.Shrink(d.idle)
}

// A coroutine is a stack on which routines run, one after another. A routine
// that another yields is called on the same stack, one level deeper.
//
// Every other instruction is handed to the engine to begin, which keeps a parked
// coroutine within its first 2 KB of stack.
type coroutine struct {
	engine.Pair                               // its Next is the engine's side of the switch
	park        func(engine.Instruction) bool // the coroutine's side
	wait        *engine.Wait                  // the one this routine serves; nil while idle
	key         int64                         // identifies the only yield function that may be called now
	tooDeep     int16                         // the level that would be a runaway
	calls       uint8                         // counts the calls of nested routines, and wraps round
	probing     bool                          // resumed only to tell where it is parked
	dead        bool                          // runtime.Goexit is taking the stack down
	unwinds     int8                          // panics raised for yields that were made after a false
	toldLevel   int16                         // 1 + the last level to which yield returned false
	nested      []Yield                       // the yield of each level from 1 on, kept so that calls allocate nothing
	routine     Routine                       // waiting for its first step
	driver      *driver
	stop        func()
}

// serve is the body of the coroutine.
func (c *coroutine) serve(park func(engine.Instruction) bool) {
	c.park = park
	defer c.containGoexit()
	for {
		c.call(c.takeRoutine())
		if !park(engine.Returned{}) {
			c.park = nil
			return
		}
	}
}

// containGoexit stops a runtime.Goexit from crossing Next, where it would cut
// the frame short. It reports an ordinary end, and when told to stop, panics:
// iter.Pull passes on the panic in place of the Goexit, and destroy drops it.
func (c *coroutine) containGoexit() {
	if c.park == nil {
		return
	}
	c.dead = true
	c.park(engine.Returned{})
	panic(engine.ErrUnwinding)
}

// Stop keeps the coroutine for a later routine, if it can still run one.
func (c *coroutine) Stop() (exited bool) {
	exited = c.dead && c.unwinds < maxUnwinds // otherwise the Goexit was that of stoppedYield
	c.wait, c.key, c.toldLevel, c.unwinds = nil, 0, 0, 0
	if c.dead {
		c.destroy()
	} else {
		c.driver.idle = append(c.driver.idle, c)
	}
	return exited
}

func (c *coroutine) destroy() {
	defer func() { _ = recover() }()
	c.stop()
}

// takeRoutine returns the routine to run, with a yield function that is new,
// so that one kept from an earlier routine is caught.
func (c *coroutine) takeRoutine() (Routine, Yield) {
	routine := c.routine
	c.driver.lastKey--
	c.routine, c.key = nil, c.driver.lastKey
	c.driver.options.label(c.wait.Task())
	return routine, c.newYield(c.key)
}

// call runs a task's or a combinator's routine. A panic is caught on this side,
// because it would lose its stack in crossing Next.
func (c *coroutine) call(routine Routine, yield Yield) {
	defer func() {
		if value := recover(); value != nil {
			c.wait.RoutinePanicked(value)
		}
	}()
	routine(yield)
}

// newYield returns the yield function for one level. It must not be inlined:
// the compiler would then stop inlining within the closure.
//
//go:noinline
func (c *coroutine) newYield(key int64) Yield {
	return func(in Instruction) (ok bool) {
		if c.key != key || !c.wait.IsCurrent() {
			wrongYield()
		}
		if c.wait.Ended() || !c.wait.PassesGuards() {
			return c.stoppedYield()
		}
		var handed engine.Instruction
		switch in := in.(type) {
		case nil, nextFrame:
		case Routine:
			if yield := c.descend(in); yield != nil {
				defer c.ascend(key, &ok)
				in(yield)
				return true
			}
			return c.stoppedYield()
		case inline:
			return c.runInline(in)
		default:
			handed = in
		}
		c.park(handed)
		return !c.wait.Ended() && !c.probing || c.interrupted()
	}
}

func wrongYield() {
	misuse("yield called outside the routine it was given to; " +
		"use each routine's own yield or *Co, and never from a condition or callback")
}

// descend readies c to call a routine that the running one yielded. It returns
// that routine's yield function, or nil if the call would be a runaway.
func (c *coroutine) descend(routine Routine) Yield {
	if routine == nil {
		nilRoutine()
	}
	// Reaching the task's budget is a cache miss, so calls are counted in batches.
	const batch = 64
	if c.calls++; (c.calls%batch == 0 || c.Level+1 >= c.tooDeep) && !c.wait.Spend(batch, c.Level+1) {
		return nil
	}
	if int(c.Level) == len(c.nested) {
		c.nested = append(c.nested, c.newYield(int64(c.Level)+1))
	}
	c.Level++
	c.key = int64(c.Level)
	return c.nested[c.Level-1]
}

// ascend is deferred by a yield that called a routine. It is given the key and the
// result of that yield, which returns false if the routine panicked or was stopped.
func (c *coroutine) ascend(key int64, ok *bool) {
	c.Level--
	c.key = key
	if !*ok {
		if value := recover(); value != nil {
			c.wait.RoutinePanicked(value)
		}
	}
	if c.wait.Ended() || !c.wait.PassesGuards() {
		*ok = c.stoppedYield()
	}
}

// An inline instruction always ends at once and needs no wait of its own,
// so it is carried out on the routine's own stack, with no switch.
type inline interface {
	Instruction
	run(*engine.Wait)
}

func (c *coroutine) runInline(in inline) bool {
	if c.wait.Spend(1, c.Level) {
		in.run(c.wait)
	}
	return !c.wait.Ended() || c.stoppedYield()
}

// beginInline is the Begin of an inline instruction, for when it is not yielded
// by a routine.
func beginInline(waiter Waiter, in inline) {
	if w := claim(waiter, in); w != nil {
		in.run(w)
		w.End()
	}
}

// interrupted is the result of a yield that was resumed before its wait ended.
func (c *coroutine) interrupted() bool {
	for c.probing {
		c.driver.callers = thread.Callers(c.driver.callers)
		c.park(nil)
	}
	return !c.wait.Ended() || c.stoppedYield()
}

// Callers resumes the coroutine with probing set. Its yield then answers with its stack.
func (c *coroutine) Callers() []uintptr {
	c.probing = true
	c.Next()
	c.probing = false
	return c.driver.callers
}

// maxUnwinds is how many unwinding panics a routine may recover, or set off
// from deferred calls, before it is unwound by a means it cannot recover.
const maxUnwinds = 100

// stoppedYield is the result of a stopped routine's yield: false the first time.
// After that it does not return.
func (c *coroutine) stoppedYield() bool {
	if c.toldLevel != c.Level+1 {
		c.toldLevel = c.Level + 1
		return false
	}
	if c.unwinds == maxUnwinds {
		runtime.Goexit()
	}
	c.unwinds++
	panic(engine.ErrUnwinding)
}

func (c *coroutine) ToldToReturn() bool { return c.toldLevel != 0 }
