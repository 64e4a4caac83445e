package inspect

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	costPeriod   = 900 // frames
	maxCostNames = 2048

	// The page shows the greatest totals, and the longest turns, which may be rare.
	totalsShown  = 8
	longestShown = 4
)

type costKey struct {
	Name string `json:"name"`
	Work string `json:"work,omitempty"`
}

// A cost is the time that all the tasks of one name took, for one kind of work.
type cost struct {
	costKey
	Turns   int64         `json:"turns"`
	Total   time.Duration `json:"total"`
	Longest time.Duration `json:"longest"`
}

func (c cost) plus(other cost) cost {
	return cost{other.costKey, c.Turns + other.Turns, c.Total + other.Total, max(c.Longest, other.Longest)}
}

// A costTable adds up turns by name, over this period and the one before.
type costTable struct {
	current, previous      map[costKey]cost
	frames, previousFrames int
}

func (t *costTable) add(key costKey, spent time.Duration) {
	if t.current == nil {
		t.current = map[costKey]cost{}
	}
	t.current[key] = t.current[key].plus(cost{key, 1, spent, spent})
	if len(t.current) > maxCostNames {
		t.forgetCheap()
	}
}

// forgetCheap keeps the names that cost over twice the mean, which must be fewer
// than half. So a costly task stands out even if 100,000 others each have a name.
func (t *costTable) forgetCheap() {
	var sum time.Duration
	for _, c := range t.current {
		sum += c.Total
	}
	threshold := 2 * sum / time.Duration(len(t.current))
	maps.DeleteFunc(t.current, func(_ costKey, c cost) bool { return c.Total <= threshold })
}

func (t *costTable) endFrame() {
	if t.frames++; t.frames == costPeriod {
		clear(t.previous)
		*t = costTable{current: t.previous, previous: t.current, previousFrames: t.frames}
	}
}

// A costRanker finds the costs to show. A table may have thousands, so it keeps its
// memory from one request to the next.
type costRanker struct {
	mu    sync.Mutex // only requests take it
	costs []cost
}

// highest returns the costs to show, and how many frames they cover. It is given the lock
// that guards the table, and holds that only to make a copy.
func (r *costRanker) highest(table *costTable, lock sync.Locker) (_ []cost, frames int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	costs := slices.Grow(r.costs[:0], 2*maxCostNames)
	lock.Lock()
	costs = slices.AppendSeq(slices.AppendSeq(costs, maps.Values(table.previous)), maps.Values(table.current))
	frames = table.frames + table.previousFrames
	lock.Unlock()
	r.costs = costs

	costs = addUpByKey(costs)
	slices.SortStableFunc(costs, func(a, b cost) int { return cmp.Compare(b.Total, a.Total) })
	others := costs[min(len(costs), totalsShown):]
	slices.SortStableFunc(others, func(a, b cost) int { return cmp.Compare(b.Longest, a.Longest) })
	return slices.Clone(costs[:min(len(costs), totalsShown+longestShown)]), frames
}

// addUpByKey returns one cost for each key, in the order of the keys. It uses the memory of costs.
func addUpByKey(costs []cost) []cost {
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Work, b.Work)) })
	sums := costs[:0]
	for _, c := range costs {
		if last := len(sums) - 1; last >= 0 && sums[last].costKey == c.costKey {
			sums[last] = sums[last].plus(c)
		} else {
			sums = append(sums, c)
		}
	}
	return sums
}
