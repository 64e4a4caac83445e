package inspect

import (
	"fmt"
	"slices"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/brief"
	"github.com/coroutine/coroutine/internal/source"
)

const (
	maxFailures     = 100
	maxError        = 2000 // bytes
	maxFailureStack = 32
)

// A failure is that of a task, of a task's Async work, or of a posted function. It never changes.
type failure struct {
	actor
	Work   string  `json:"work,omitempty"` // unless the task itself failed
	Frame  int64   `json:"frame"`
	Error  string  `json:"error"`
	Stack  []place `json:"stack"`
	Origin *place  `json:"origin,omitempty"`

	at   time.Duration // since the recorder's epoch
	site source.Line   // the line that failed, or else the one that started the task
}

// newFailure calls the game's Error method, so it must not be called under the lock.
func newFailure(event *coroutine.Event, err error, stack []source.Line, at time.Duration) *failure {
	origin := source.Line(event.Origin)
	f := &failure{
		actor: actorOf(event), Frame: event.Scheduler.Frame().Number, at: at, site: origin,
		Error: brief.Clip(fmt.Sprint(err), maxError), // fmt recovers if Error panics
		Stack: places(stack, maxFailureStack), Origin: placeOf(origin),
	}
	if event.Task == nil {
		f.Work = posted.work()
	}
	if len(stack) > 0 {
		f.site = stack[0]
	}
	return f
}

// failureIn returns nil if the event tells of no failure.
func failureIn(event *coroutine.Event, at time.Duration) *failure {
	if event.Failure == nil {
		return nil
	}
	stack := make([]source.Line, len(event.Failure.Stack))
	for i, line := range event.Failure.Stack {
		stack[i] = source.Line(line)
	}
	return newFailure(event, event.Failure.Err, stack, at)
}

func (f *failure) span() span {
	return span{kind: failed, actor: f.actor, frame: f.Frame, start: f.at, end: f.at}
}

// A failureLog keeps the last failures. When it is full, it drops the oldest from
// the line that has most, so that a flood of one fault does not hide another.
type failureLog struct {
	kept   []*failure // oldest first
	total  int64
	bySite map[source.Line]int // how many of kept
}

func (l *failureLog) add(f *failure) {
	if l.bySite == nil {
		l.bySite = map[source.Line]int{}
	}
	l.kept = append(l.kept, f)
	l.total++
	l.bySite[f.site]++
	if len(l.kept) > maxFailures {
		l.dropOne()
	}
}

func (l *failureLog) dropOne() {
	most := 0
	for _, count := range l.bySite {
		most = max(most, count)
	}
	index := slices.IndexFunc(l.kept, func(f *failure) bool { return l.bySite[f.site] == most })
	site := l.kept[index].site
	if l.bySite[site]--; most == 1 {
		delete(l.bySite, site)
	}
	l.kept = slices.Delete(l.kept, index, index+1)
}
