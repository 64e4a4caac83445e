package modeltest

import (
	"fmt"
	"strings"

	"github.com/coroutine/coroutine"
)

// An event is one thing that a program's code saw happen.
type event struct {
	frame int64
	phase coroutine.Phase
	task  int // in order of starting; -1 for none
	node  int
	what  string
	value int64
}

func (e event) String() string {
	return fmt.Sprintf("%d.%d task %d #%d %s %d", e.frame, int(e.phase), e.task, e.node, e.what, e.value)
}

// An outcome is an error as a set of bits, so that two can be compared.
type outcome int64

const (
	wasStopped outcome = 1 << iota
	wasClosed
)

// A fault is a failure that a program raised. Each has its own number.
type fault int

func (f fault) Error() string { return fmt.Sprint("fault ", int(f)) }
func (f fault) bit() outcome  { return 4 << (f % 60) }

// difference describes where two timelines first differ, or is empty if they are
// equal.
func difference(want, got []event) string {
	same := 0
	for same < len(want) && same < len(got) && want[same] == got[same] {
		same++
	}
	if same == len(want) && same == len(got) {
		return ""
	}
	const context = 30
	return fmt.Sprintf("the timelines part after\n%sthe model goes on\n%sbut the scheduler goes on\n%s",
		lines(want[max(same-context, 0):same]),
		lines(want[same:min(same+5, len(want))]),
		lines(got[same:min(same+5, len(got))]))
}

func lines(timeline []event) string {
	var out strings.Builder
	for _, e := range timeline {
		fmt.Fprintln(&out, e)
	}
	return out.String()
}
