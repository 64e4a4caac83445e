package survey

import (
	"cmp"
	"slices"

	"github.com/coroutine/coroutine/internal/engine"
	"github.com/coroutine/coroutine/internal/graph"
	"github.com/coroutine/coroutine/internal/stack"
)

// Tree returns the root of what v has read so far. It first sorts the tasks and groups,
// finds the lines of the stacks, and marks the circles. That does not use the scheduler, so
// any goroutine may call it. Neither Tree nor its result may be used during Advance.
func (v *Survey) Tree() *Group {
	v.arranging.Lock()
	defer v.arranging.Unlock()
	if !v.arranged {
		v.stacks.findLines()
		for g := range v.root.All {
			slices.SortFunc(g.Tasks, func(a, b *Task) int { return cmp.Compare(a.ID, b.ID) })
			slices.SortFunc(g.Groups, func(a, b *Group) int { return cmp.Compare(a.ID, b.ID) })
		}
		v.root.markCircles()
		v.arranged = true
	}
	return v.root
}

// All yields g and the groups beneath it, in no order.
func (g *Group) All(yield func(*Group) bool) {
	for toVisit := []*Group{g}; len(toVisit) > 0; {
		group := stack.Pop(&toVisit)
		if !yield(group) {
			return
		}
		toVisit = append(toVisit, group.Groups...)
	}
}

// A party is a task or a group, known by the waits that watch it.
type party = *engine.Watchers

// markCircles marks each task in or beneath g that waits for itself.
func (g *Group) markCircles() {
	waiting, needs := map[party]*Task{}, map[party][]party{} // needs has what each cannot end before
	var starts []party
	for group := range g.All {
		for _, task := range group.Tasks {
			if task.watches != nil {
				waiting[task.party], starts = task, append(starts, task.party)
				needs[group.party] = append(needs[group.party], task.party)
			}
		}
		for _, subgroup := range group.Groups {
			needs[group.party] = append(needs[group.party], subgroup.party)
		}
	}
	circles := graph.OnCycles(starts, func(p party) []party {
		if task := waiting[p]; task != nil {
			return task.watches
		}
		return needs[p]
	})
	for party, task := range waiting {
		task.InCircle = circles[party]
	}
}
