package coroutine

import (
	"context"
	"fmt"
	"runtime/pprof"
	"time"

	"github.com/coroutine/coroutine/internal/engine"
	"github.com/coroutine/coroutine/internal/source"
)

// An Event is something that an observer is told of: see [WithObserver].
type Event struct {
	Kind      EventKind
	Scheduler *Scheduler
	Task      *Task     // nil for a frame, and for a function given to [Scheduler.Post]
	At        time.Time // on the wall clock: when it happened, or when a turn began

	// Spent is the wall-clock time of a turn that is over, less the turns
	// within it, as of tasks that it started, and less the time in observers.
	Spent time.Duration

	// Origin is the line that started Task. For a function given to
	// [Scheduler.Post], it is where that function is written.
	Origin Location

	// Failure is set in a TaskEnded if the task failed, and in a PostRan with no
	// Task if the function panicked. A stop is no failure.
	Failure *Failure
}

// A Failure says why and where something failed, in an [Event].
type Failure struct {
	Err error

	// Stack gives the calls that led to a panic, or else to the wait that failed,
	// innermost first. It is empty if that wait was in no routine.
	Stack []Location
}

// An EventKind says what an [Event] is about. More may be added.
type EventKind int

// The kinds of event. An observer hears of a turn when that turn is over.
const (
	FrameBegan  EventKind = iota + 1 // time has advanced, and nothing has run yet
	FrameEnded                       // after EndOfFrame
	TaskStarted                      // before its first turn
	TaskResumed                      // a turn in which the task went on, its first included
	TaskPolled                       // a turn in which one of its conditions, tweens or Every functions ran
	TaskEnded                        // after its last turn

	// Only a function given to WithTracer is told of these.

	TurnBegan     // a turn is about to run; turns nest, and each is told of again when it is over
	TaskCleanedUp // a turn in which the task, or one of its waits, was ended from outside
	PostRan       // a turn in which a posted function ran
)

var eventKindNames = [...]string{
	FrameBegan: "FrameBegan", FrameEnded: "FrameEnded", TaskStarted: "TaskStarted", TaskResumed: "TaskResumed",
	TaskPolled: "TaskPolled", TaskEnded: "TaskEnded", TurnBegan: "TurnBegan", TaskCleanedUp: "TaskCleanedUp",
	PostRan: "PostRan",
}

// String returns the kind's name.
func (k EventKind) String() string {
	if k < FrameBegan || int(k) >= len(eventKindNames) {
		return fmt.Sprintf("EventKind(%d)", int(k))
	}
	return eventKindNames[k]
}

// WithObserver has observe called for each [Event] of a frame or a task. It may be
// given more than once. Without an observer the scheduler times nothing.
//
// The function is called as a part of the loop. It may read from the scheduler
// and take a [Scheduler.Snapshot], but should change nothing. A panic in it is
// passed on as one in the error handler is.
func WithObserver(observe func(Event)) Option {
	needFunc(observe != nil, "WithObserver", "the function to tell of events")
	return withObserver(observe, false)
}

// WithTracer is [WithObserver] for a tool that accounts for all the code that the
// scheduler runs. It has clean-up and posted functions timed as turns too, and
// trace is also told as each turn begins, so it can name one that never ends.
func WithTracer(trace func(Event)) Option {
	needFunc(trace != nil, "WithTracer", "the function to tell of events")
	return withObserver(trace, true)
}

func withObserver(tell func(Event), traces bool) Option {
	observer := engine.Observer{Traces: traces, Tell: func(e engine.Event) {
		tell(Event{
			Kind: EventKind(e.Kind), Scheduler: (*Scheduler)(e.Scheduler), Task: (*Task)(e.Task),
			At: e.At, Spent: e.Spent, Origin: Location(e.Origin), Failure: newFailure(e.Err, e.FailedAt),
		})
	}}
	return Option{func(o *options) { o.Observers = append(o.Observers, observer) }}
}

// newFailure returns nil for a nil err. It is given where err came out of a wait, for
// when it is not a panic.
func newFailure(err error, waitedAt []source.Line) *Failure {
	if err == nil {
		return nil
	}
	if panicked := panicIn(err); panicked != nil {
		return &Failure{Err: err, Stack: locations(source.ParseStack(string(panicked.Stack)))}
	}
	return &Failure{Err: err, Stack: locations(waitedAt)}
}

// WithProfileLabels gives each routine, and its [Async] work, the pprof label
// "task", set to the task's name, so that a CPU profile can be split by it. That
// costs a little at each start, and nothing at a resume. Conditions and callbacks
// run on the loop's goroutine, and keep its labels.
//
// Go cannot read a goroutine's labels, only a context's. So the caller's labels
// are kept if they are in the context given to [Scheduler.Run] or to
// [WithProfileContext].
func WithProfileLabels() Option { return WithProfileContext(context.Background()) }

// WithProfileContext is [WithProfileLabels], and keeps the pprof labels of ctx
// beside "task". It uses nothing else of ctx.
func WithProfileContext(ctx context.Context) Option {
	if ctx == nil {
		misuse("WithProfileContext called with a nil context; pass the one that has your labels")
	}
	return Option{func(o *options) { o.labels = addLabels(o.labels, ctx) }}
}

// addLabels returns a context that has the labels of both, and never ends.
func addLabels(labels, more context.Context) context.Context {
	if labels == nil {
		labels = context.Background()
	}
	pprof.ForLabels(more, func(key, value string) bool {
		labels = pprof.WithLabels(labels, pprof.Labels(key, value))
		return true
	})
	return labels
}

// keepLabels adds the labels of ctx to those of the routines that start from now on.
func (o *options) keepLabels(ctx context.Context) {
	if o.labels != nil {
		o.labels = addLabels(o.labels, ctx)
	}
}

// labelsOf returns a context with the labels of task, if tasks have any.
func (o *options) labelsOf(task *engine.Task) context.Context {
	if o.labels == nil {
		return context.Background()
	}
	return pprof.WithLabels(o.labels, pprof.Labels("task", task.Name()))
}

// label is called on a coroutine that is about to run a routine of task.
func (o *options) label(task *engine.Task) {
	if o.labels != nil {
		pprof.SetGoroutineLabels(o.labelsOf(task))
	}
}
