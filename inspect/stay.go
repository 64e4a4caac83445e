package inspect

import (
	"slices"
	"time"

	"github.com/coroutine/coroutine/internal/survey"
)

// A stay is the time for which a task has been at one spot: a line, or a machine's state.
// Noting that in each turn would be slow, so it is found by comparing one tree with the
// next. A task that leaves a spot and comes back between two readings seems to have stayed.

// measureStays sets the stays of t's tasks. The previous tree is nil for the first.
func (t *tree) measureStays(previous *tree) {
	for _, it := range t.byID {
		it.stays = slices.Repeat([]time.Duration{it.task.Waited}, len(it.task.Spots))
	}
	if previous == nil {
		return
	}
	previous.mu.Lock()
	defer previous.mu.Unlock()
	previous.makeItems()
	for _, it := range t.byID {
		if before := previous.task(it.task.ID); before != nil {
			it.continueStays(before, t.realTime-previous.realTime)
		}
	}
}

// continueStays is given the same task as it was read some time ago.
func (it *item) continueStays(before *item, ago time.Duration) {
	for i, spot := range it.task.Spots {
		if same := slices.IndexFunc(before.task.Spots, spot.Equal); same >= 0 {
			it.stays[i] = before.stays[same] + ago
		} else {
			it.stays[i] = min(it.stays[i], ago) // the state of a paused machine changes with no turn
		}
	}
}

// stayed returns the task's longest stay. A task that has no spot stays only while it waits.
func (it *item) stayed() time.Duration {
	if len(it.stays) == 0 {
		return it.task.Waited
	}
	return slices.Max(it.stays)
}

// A stayRow is a stay as the page shows it.
type stayRow struct {
	Spot string        `json:"spot"`
	Time time.Duration `json:"time"`
}

func (it *item) stayRows() (rows []stayRow) {
	for i, spot := range it.task.Spots[:min(len(it.task.Spots), maxStacks)] {
		rows = append(rows, stayRow{spotText(spot), it.stays[i]})
	}
	return rows
}

func spotText(spot survey.Spot) string {
	switch {
	case spot.Stack == nil:
		return "in state " + string(spot.State)
	case len(spot.Stack.Lines) == 0:
		return "in one routine"
	}
	return "at " + shortPlace(spot.Stack.Lines[0])
}
