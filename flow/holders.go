package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/engine"
	"github.com/coroutine/coroutine/internal/stack"
	"github.com/coroutine/coroutine/internal/survey"
)

// holders are the waits that have been given the permits of a semaphore, oldest first. One
// that ends is not taken out at once, since finding it would cost each use a search or an allocation.
type holders []coroutine.Waiter

// tidy takes out the waits that have ended, if the list is longer than limit.
func (h *holders) tidy(limit int) {
	if len(*h) > limit {
		*h = stack.Shrink(slices.DeleteFunc(*h, func(w coroutine.Waiter) bool { return !w.Active() }))
	}
}

// String names the tasks that have held their permits for longest, and counts the rest.
func (h holders) String() string {
	const mostNamed = 4
	var titles []string
	for _, holder := range h[:min(len(h), mostNamed)] {
		if w := engine.Handle(holder).Wait(); w != nil {
			titles = append(titles, survey.TaskTitle(w.Task().Name(), w.Task().ID()))
		}
	}
	if len(h) > mostNamed {
		titles = append(titles, fmt.Sprint("and ", len(h)-mostNamed, " more"))
	}
	return strings.Join(titles, ", ")
}
