package inspect

import (
	"fmt"
	"slices"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/brief"
)

const (
	maxFailures     = 100
	maxError        = 2000 // bytes
	maxFailureStack = 32
)

// A failure is that of a task or of a posted function. It never changes.
type failure struct {
	actor
	Frame  int64   `json:"frame"`
	Error  string  `json:"error"`
	Stack  []place `json:"stack"`
	Origin *place  `json:"origin,omitempty"`

	at   time.Duration      // since the recorder's epoch
	site coroutine.Location // the line that failed, or else the one that started the task
}

// newFailure calls the game's Error method, so it must not be called under the lock.
func newFailure(event *coroutine.Event, at time.Duration) *failure {
	f := &failure{
		actor: actorOf(event), Frame: event.Scheduler.Frame().Number, at: at, site: event.Origin,
		Error: brief.Clip(fmt.Sprint(event.Failure.Err), maxError), // fmt recovers if Error panics
		Stack: places(event.Failure.Stack, maxFailureStack), Origin: placeOf(event.Origin),
	}
	if len(event.Failure.Stack) > 0 {
		f.site = event.Failure.Stack[0]
	}
	return f
}

func (f *failure) span() span {
	return span{kind: failed, actor: f.actor, frame: f.Frame, start: f.at, end: f.at}
}

// A failureLog keeps the last failures. When it is full, it drops the oldest from
// the line that has most, so that a flood of one fault does not hide another.
type failureLog struct {
	kept   []*failure // oldest first
	total  int64
	bySite map[coroutine.Location]int // how many of kept
}

func (l *failureLog) add(f *failure) {
	if l.bySite == nil {
		l.bySite = map[coroutine.Location]int{}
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
