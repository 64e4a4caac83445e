package modeltest

import (
	"slices"
	"time"
)

// A wait is the model's record of one use of a node.
type wait struct {
	*node
	task   *modelTask
	parent *wait
	parts  []*wait // its children that are under way
	slot   int     // which of its parent's children it is
	loop   *loop
	born   int64 // the frame it began in

	clock   *modelClock
	exact   bool
	latest  *time.Duration // in exact time: the latest time that it has seen
	left    time.Duration  // from the frame's time to its deadline, or for WaitFrames the number of frames
	charged time.Duration  // how much this frame has subtracted from left
	due     bool           // its deadline has passed, and it should get a turn in this frame

	line    line
	turn    int // its place in the line
	wokenIn int64
	wokenAt instant

	wasFrozen  bool // when it began, or pauses last changed
	thawedLate bool // it has thawed while in the late line

	count   int  // children begun, rounds made, or true frames in a row
	shut    bool // a PauseWhile whose condition is true
	unasked bool // a PauseWhile that was paused when this frame began, and so has no answer yet
	called  bool // the queue has woken it for a value
	place   int  // in the queue's line
	watched *modelTask
	inner   *loop         // of a FastForward
	group   *modelGroup   // of a Scope
	closing bool          // the Scope has closed its group
	from    int64         // where a TweenTo began
	wrote   int64         // where it last put the door
	shown   time.Duration // the time that a tween was last set for

	done      func(outcome)    // from Waiter.Sub
	deferred  []func() outcome // from Waiter.Defer
	running   int              // calls of the program's code that have not returned
	deferring bool             // a routine whose deferred call is yet to run
	over      bool
	cancelled bool
	tidying   bool
	absorbing bool // a Try that was cancelled while a child was failing; it drops that failure
	droppable bool // its failure is only an error that Waiter.Finish was given
	gone      bool // removed from the model
	failure   outcome
	result    int64
}

func (w *wait) isWaiting() bool { return !w.over && w.line == noLine }

// end marks w as over, and cancels its parts. It reports whether one of them has a
// failure that is on its way up.
func (w *wait) end() (failing bool) {
	if w.over {
		return false
	}
	w.over, w.line = true, noLine
	for _, part := range w.parts {
		failing = part.cancel() || failing
	}
	return failing
}

// cancel ends w from outside. It reports whether w has failed, or is about to
// because a wait inside it has.
func (w *wait) cancel() (failing bool) {
	if w.droppable && w.line != noLine && w.parent != nil && !w.task.root.cancelled {
		w.failure = 0 // it lost a race before its turn came
	}
	w.cancelled = true
	if failing = w.end(); failing && w.kind == try {
		w.absorbing, failing = true, false
	}
	return failing || w.failure != 0
}

func (w *wait) fail(failure outcome) {
	if failure != 0 && !w.absorbing {
		w.failure |= failure
		w.droppable = false
		w.end()
	}
}

// run runs some of the program's code, which returns its failure, on behalf of w.
func (w *wait) run(code func() outcome) bool {
	w.running++
	failure := code()
	w.running--
	w.fail(failure)
	return failure == 0
}

// tidy cleans up a wait that is over, beginning with the innermost waits. It
// reports false if it could not finish, because code of the wait is still running.
func (m *model) tidy(w *wait) bool {
	if w.tidying {
		return false
	}
	w.tidying = true
	defer func() { w.tidying = false }()
	for _, part := range slices.Clone(w.parts) {
		if !part.gone && m.tidy(part) {
			m.remove(part)
			w.fail(part.failure)
		}
	}
	if w.kind == scope && !m.closeScope(w) || len(w.parts) > 0 {
		return false
	}
	w.visit(func() { m.runCleanUps(w) })
	return w.running == 0
}

func (m *model) runCleanUps(w *wait) {
	switch {
	case w.deferring && w.running == 0:
		w.run(func() outcome { return m.cleanUp(w) })
	case w.isTween() && w.exact && w.cancelled:
		m.setCancelledTween(w)
	case w.kind == nextValue:
		w.called = false
		m.callWaiters()
	}
	for _, f := range slices.Backward(w.deferred) {
		w.run(f)
	}
	w.deferred = nil
}

func (m *model) remove(w *wait) {
	w.gone = true
	isW := func(other *wait) bool { return other == w }
	m.waits = slices.DeleteFunc(m.waits, isW)
	if w.parent != nil {
		w.parent.parts = slices.DeleteFunc(w.parent.parts, isW)
	}
}

// conclude cleans up and removes w, if it is over, and lets its parent go on.
func (m *model) conclude(w *wait) {
	for ; w != nil && w.over && !w.gone && m.tidy(w); w = w.parent {
		m.passUp(w)
	}
}

// concludeOutOfTurn is conclude for when it may not be the task's turn. It cleans
// up at once, but a wait that would let the task go on is only woken.
func (m *model) concludeOutOfTurn(w *wait) {
	for ; w != nil && w.over && !w.gone && m.tidy(w); w = w.parent {
		if !w.cancelled {
			m.wake(w)
			return
		}
		m.passUp(w)
	}
}

// passUp removes w, and gives its outcome to its parent or its task.
func (m *model) passUp(w *wait) {
	m.remove(w)
	parent := w.parent
	if parent == nil {
		m.finish(w.task, w.failure)
		return
	}
	if w.cancelled {
		parent.fail(w.failure)
		return
	}
	switch parent.enter(); {
	case w.done != nil:
		parent.run(func() outcome { w.done(w.failure); return 0 })
	case w.failure != 0:
		parent.fail(w.failure)
	default:
		m.partEnded(parent, w)
	}
}
