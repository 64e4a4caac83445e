package engine

import (
	"container/list"
	"slices"
	"time"

	"github.com/coroutine/coroutine/internal/source"
)

// An Observer is told of events, as a part of the loop.
type Observer struct {
	Tell   func(Event) // a panic in it reaches the caller of the scheduler, after the frame
	Traces bool        // it is also told of the kinds that only a tracer hears
}

// An Event is something that an observer is told of. It becomes a coroutine.Event,
// which says what the fields mean.
type Event struct {
	Kind      EventKind
	Scheduler *Scheduler
	Task      *Task
	At        time.Time
	Spent     time.Duration
	Origin    source.Line

	Err      error         // the failure, if there was one
	FailedAt []source.Line // the calls that were waiting when it came
}

// An EventKind says what an [Event] is about. It has the values of coroutine.EventKind.
type EventKind int

const (
	frameBegan EventKind = iota + 1
	frameEnded
	taskStarted
	taskResumed
	taskPolled
	taskEnded
	turnBegan // only a tracer hears this kind and the later ones
	taskCleanedUp
	postRan
)

// observers tells a scheduler's observers of events. It is nil if there are none. The
// methods that may be called then say so.
type observers struct {
	s      *Scheduler
	traced bool        // one of them is a tracer
	turns  []timedTurn // those under way, innermost last
	lines  source.Cache

	witnesses []Witness
	inGame    bool      // the game has the loop, between BeginFrame and EndFrame
	holds     list.List // of *Hold: the open ones of occupied groups
}

func newObservers(s *Scheduler) *observers {
	if s.config.Observers == nil {
		return nil
	}
	traced := slices.ContainsFunc(s.config.Observers, func(o Observer) bool { return o.Traces })
	return &observers{s: s, traced: traced, lines: source.Cache{}}
}

// notify tells of an event that is not a turn. A nil o does nothing.
func (o *observers) notify(kind EventKind, task *Task) {
	if o == nil {
		return
	}
	event := Event{Kind: kind, Task: task, At: o.s.config.WallClock()}
	if task != nil {
		event.Origin = *task.history.origin
		if task.err != task.stopped && kind == taskEnded {
			event.Err, event.FailedAt = task.err, task.history.failedAt
		}
	}
	o.tell(&event)
}

// notifyEnded tells of a task's end. If that came in a turn of the task, it waits
// until it has told of the turn. A nil o does nothing.
func (o *observers) notifyEnded(task *Task) {
	if o != nil && task.history.openTurns > 0 {
		task.history.ended = true
	} else {
		o.notify(taskEnded, task)
	}
}

// tell calls the observers. The time from event.At until they return is not
// counted as a part of the turn that is under way.
func (o *observers) tell(event *Event) {
	event.Scheduler = o.s
	for _, observer := range o.s.config.Observers {
		if observer.Traces || event.Kind < turnBegan {
			o.call(observer.Tell, event)
		}
	}
	if n := len(o.turns); n > 0 {
		o.turns[n-1].others += o.s.config.WallClock().Sub(event.At)
	}
}

func (o *observers) call(observe func(Event), event *Event) {
	defer func() { o.s.loop.savePanic(recover()) }()
	observe(*event)
}
