package engine

import (
	"runtime"
	"time"

	"github.com/coroutine/coroutine/internal/source"
)

// A taskHistory is what a scheduler that has observers notes about a task.
type taskHistory struct {
	origin    *source.Line
	wentOn    time.Duration // when it last did, in real time
	openTurns int
	ended     bool // in one of the open turns

	failedAt    []source.Line // the stacks of the routines that a failure has passed through
	failedDepth int16         // of the last of them
}

// unknownLine stands for a line that is not known. It never changes.
var unknownLine = new(source.Line)

// callersLine returns the user's line that has called Group.Start or Group.Hold.
func (o *observers) callersLine() *source.Line {
	// Reading a stack is slow, so this reads only as far as the user's line can be. It
	// skips Callers, callersLine and the engine's method. Up to three calls in package
	// coroutine come next, such as Group.Play, Group.Start and Scheduler.Start.
	var callers [4]uintptr
	for _, pc := range callers[:runtime.Callers(3, callers[:])] {
		if line := o.lines.At(pc); line != nil {
			return line
		}
	}
	return unknownLine
}

// noteWentOn notes that task has come to the end of a wait, or of a period. A nil o
// does nothing.
func (o *observers) noteWentOn(task *Task) {
	if o != nil {
		task.history.wentOn = o.s.timeline.frame.RealTime
	}
}

// noteFailure is called before the parked routine of w is unwound by a failure. A nil o
// does nothing.
func (o *observers) noteFailure(w *Wait) {
	if o == nil {
		return
	}
	err := w.err()
	for above := w.parent; above != nil; above = above.parent {
		if above.catches(err) {
			return
		}
	}
	history := w.task.history
	if w.depth >= history.failedDepth {
		history.failedAt = nil // a failure only climbs, so what is noted belongs to an earlier one
	}
	history.failedAt, history.failedDepth = append(history.failedAt, o.lines.Stack(w.pair.Callers())...), w.depth
}
