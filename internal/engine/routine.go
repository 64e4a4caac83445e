package engine

import "github.com/coroutine/coroutine/internal/engine/state"

// This file is the scheduler's side of a routine: it takes each instruction from the
// routine's pair, begins it, and steps the pair again when it ends.

// BeginRoutine is the Begin of a routine. It runs the routine up to its first wait.
func (h Handle) BeginRoutine(routine Instruction) {
	if h.Active() && h.wait.s.loop.active && !h.wait.s.loop.locksKnown() {
		h.wait.s.withLocks(mustNotRefuse, func() { h.BeginRoutine(routine) })
	} else if w := h.Claim(); w != nil {
		w.pull(routine)
		w.startRoutine()
	} else if h.Active() {
		h.Sub(routine, h.Finish)
	}
}

// pull reports whether in is a routine, and if so gives w a pair for it.
func (w *Wait) pull(in Instruction) bool {
	w.pair = w.s.driver.Pull(in, w)
	return w.pair != nil
}

// BeginPair runs a stackless pair for w, up to its first wait.
func (w *Wait) BeginPair(pair *Pair) {
	w.pair = pair
	w.resume()
}

// StepInterrupted is given what recover returned when a step of w's stackless pair did not return.
func (w *Wait) StepInterrupted(value any) {
	if value != nil {
		w.RoutinePanicked(value)
		return
	}
	// It called runtime.Goexit, which will also unwind the code that would note the end of the step.
	w.state.Set(state.Idle)
	w.s.current = nil
	w.interruptedBy(nil)
}

// startRoutine runs w's new pair up to its first wait.
func (w *Wait) startRoutine() {
	s := w.s
	w.task.routines++
	s.census.routines++
	s.nesting++
	defer func() { s.nesting-- }()
	w.resume()
}

// resume steps w's routine until it ends, or waits for something that does not
// end at once.
func (w *Wait) resume() {
	s, outer := w.s, w.s.current
	for again := true; again; {
		s.current = w
		w.state.Set(state.Running)
		in, _ := w.pair.Next()
		s.current = outer
		w.state.Set(state.Idle)
		again = w.follow(in)
	}
}

// IsCurrent reports whether the code that is running is w's own routine or callback.
func (w *Wait) IsCurrent() bool { return w.s.current == w }

// follow acts on what w's routine yielded, and reports whether to step it again.
func (w *Wait) follow(in Instruction) bool {
	if _, ok := in.(Returned); ok {
		w.routineEnded()
		return false
	}
	return !w.waitInPlace(in) && w.tryChild(in, 0)
}

// waitInPlace begins the two commonest waits on the routine's own wait, which saves
// making a child. It reports whether in was one of them.
func (w *Wait) waitInPlace(in Instruction) bool {
	if in == nil {
		w.AwaitNextFrame()
		return true
	}
	d, ok := w.s.driver.Delay(in)
	if !ok || w.exact && d <= 0 { // an exact wait with no time left ends at once
		return false
	}
	// Only exact waits can follow each other within one frame, so only they count.
	if !w.exact || w.Spend(1, 0) {
		w.progress = int64(d)
		w.Sleep(d)
	}
	return true
}

// unwind ends the routine of a wait that is over, or postpones that.
func (w *Wait) unwind() {
	switch loop := &w.s.loop; {
	case w.pair.Stackless:
		w.resume()
	case !loop.locksKnown():
		w.s.withLocks(mustNotRefuse, w.unwind)
	case loop.away():
		w.postpone()
	default:
		if w.failed() {
			w.s.observers.noteFailure(w)
		}
		w.resume() // its yield returns false, so it cannot wait again
	}
}

func (w *Wait) routineEnded() {
	if w.parent == nil {
		w.forgetUnseenStop()
	}
	exited := w.pair.Stop()
	if !w.pair.Stackless { // which was never counted
		w.task.routines--
		w.s.census.routines--
	}
	w.pair = nil
	if exited {
		w.task.exited()
	}
	w.End()
}

// RoutinePanicked is given what recover returned on the stack of w's routine. It ends
// w, with a failure unless the panic was [ErrUnwinding].
func (w *Wait) RoutinePanicked(value any) {
	err := w.s.recovered(value)
	if err != nil {
		w.forgetUnseenStop()
	}
	w.fail(err)
}

// forgetUnseenStop drops a stop that came while w's routine was running, now
// that the routine has ended without yielding again. Such a stop, typically from
// a deferred Close, is not why it ended.
func (w *Wait) forgetUnseenStop() {
	if !w.pair.ToldToReturn() {
		w.task.stopped = nil
	}
}
