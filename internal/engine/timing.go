package engine

import (
	"time"

	"github.com/coroutine/coroutine/internal/source"
	"github.com/coroutine/coroutine/internal/stack"
)

// A timedTurn is a turn that is under way, in a scheduler that has observers.
type timedTurn struct {
	task   *Task // nil for a function given to Scheduler.Post
	origin *source.Line
	began  time.Time
	others time.Duration // spent in observers, and in the turns within it
	err    error         // the panic of such a function
}

// timeTurn runs f as a turn of task. A nil o only runs f.
func (o *observers) timeTurn(task *Task, kind EventKind, f func()) {
	if o != nil {
		o.beginTurn(task)
		defer o.endTurn(kind)
	}
	f()
}

// beginTracedTurn begins a turn of task if there is a tracer, and the task is not
// having one already. It reports whether it did.
func (o *observers) beginTracedTurn(task *Task) bool {
	if !o.traced || len(o.turns) > 0 && o.turns[len(o.turns)-1].task == task {
		return false
	}
	o.beginTurn(task)
	return true
}

// attemptPosted is attempt for a function given to Scheduler.Post, which a tracer hears
// of as a turn.
func (s *Scheduler) attemptPosted(f func()) error {
	o := s.observers
	if o == nil || !o.traced {
		return s.attempt(f)
	}
	origin := o.lines.At(source.Entry(f) + 1)
	if origin == nil {
		return s.attempt(f) // it is from Handle.Post, which times it as its task's
	}
	o.open(nil, origin)
	defer o.endTurn(postRan)
	err := s.attempt(f)
	o.turns[len(o.turns)-1].err = err
	return err
}

func (o *observers) beginTurn(task *Task) {
	task.history.openTurns++
	o.open(task, task.history.origin)
}

func (o *observers) open(task *Task, origin *source.Line) {
	began := o.s.config.WallClock()
	o.turns = append(o.turns, timedTurn{task: task, origin: origin, began: began})
	if o.traced {
		o.tell(&Event{Kind: turnBegan, Task: task, At: began, Origin: *origin})
	}
}

func (o *observers) endTurn(kind EventKind) {
	turn := stack.Pop(&o.turns)
	spent := o.s.config.WallClock().Sub(turn.began) - turn.others
	if kind == taskResumed {
		o.noteWentOn(turn.task)
	}
	o.tell(&Event{Kind: kind, Task: turn.task, At: turn.began, Spent: spent, Origin: *turn.origin, Err: turn.err})
	if task := turn.task; task != nil {
		if task.history.openTurns--; task.history.openTurns == 0 {
			o.lastTurnEnded(task)
		}
	}
}

// lastTurnEnded is called when task has no more turns open.
func (o *observers) lastTurnEnded(task *Task) {
	if history := task.history; history.ended {
		o.notify(taskEnded, task)
	} else if history.failedAt != nil && !task.root.Ended() {
		history.failedAt = nil // an instruction caught the failure
	}
}
