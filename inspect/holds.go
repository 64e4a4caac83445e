package inspect

import (
	"cmp"
	"slices"
	"time"

	"github.com/coroutine/coroutine/internal/brief"
	"github.com/coroutine/coroutine/internal/engine"
)

const maxHolds = 100

// openHolds has the calls of Group.Hold that keep tasks paused. The loop reads them at the
// end of each frame, and not with the tree, so they are up to date even if that is old.
type openHolds struct {
	oldest [maxHolds]engine.HoldReading
	total  int
}

func (h *openHolds) read(s *engine.Scheduler) { h.total = s.ReadHoldsInto(h.oldest[:]) }

func (h *openHolds) kept() []engine.HoldReading { return h.oldest[:min(h.total, maxHolds)] }

// A holdRow is an open hold as the page shows it.
type holdRow struct {
	Group string        `json:"group"`
	Task  uint64        `json:"task,omitempty"` // the ID of the task that took it, if one did
	Name  string        `json:"name,omitempty"`
	Ended bool          `json:"ended,omitempty"`
	Age   time.Duration `json:"age"`
	Place *place        `json:"place,omitempty"`
}

// holdRows puts the oldest first.
func holdRows(holds []engine.HoldReading) []holdRow {
	rows := make([]holdRow, len(holds))
	for i, hold := range holds {
		rows[i] = holdRow{
			Group: groupTitle(hold.GroupID, hold.GroupName), Task: hold.TaskID, Name: brief.Clip(hold.TaskName, maxName),
			Ended: hold.TaskEnded, Age: hold.Age, Place: placeOf(hold.Line),
		}
	}
	slices.SortStableFunc(rows, func(a, b holdRow) int { return cmp.Compare(b.Age, a.Age) })
	return rows
}
