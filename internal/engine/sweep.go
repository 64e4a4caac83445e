package engine

import (
	"github.com/coroutine/coroutine/internal/fifo"
	"github.com/coroutine/coroutine/internal/sweep"
)

// A sweep stops the tasks in and beneath a group, in the order they were started. Each
// task's clean-up may start more tasks, and may begin another sweep. However sweeps
// nest, the whole must take about linear time.

// sweeps is what a scheduler's sweeps share.
type sweeps struct {
	open      int     // how many are under way
	newcomers []*Task // started during them
}

func (s *sweeps) noteStart(task *Task) {
	if s.open > 0 {
		s.newcomers = append(s.newcomers, task)
	}
}

// A plannedRange is the part of a sweep's plan that holds the tasks in and beneath
// one group. The clean-up of a task may stop a group within the sweep, as a Scope's
// does. That shares the plan, so the tasks are not listed again at every level.
type plannedRange struct {
	plan     *sweep.Plan[*Task] // nil once a task has been started there; emptied when the sweep ends
	from, to int
}

func (g *Group) addToPlan(plan *sweep.Plan[*Task]) {
	from := plan.Len()
	for _, task := range g.tasks {
		plan.Add(task, task.id)
	}
	for _, subgroup := range g.subgroups {
		subgroup.addToPlan(plan)
	}
	g.planned = plannedRange{plan, from, plan.Len()}
}

func (g *Group) stopAll() {
	switch {
	case !g.Occupied():
	case g.sweeping:
		g.stopNewcomers()
	default:
		g.sweep()
	}
}

func (g *Group) sweep() {
	if plan := g.planned.plan; plan == nil || plan.Len() == 0 {
		plan = new(sweep.Plan[*Task])
		defer func() { *plan = sweep.Plan[*Task]{} }()
		g.addToPlan(plan)
	}
	g.sweeping, g.swept = true, len(g.s.sweeps.newcomers)
	g.s.sweeps.open++
	defer g.endSweep()
	planned := g.planned
	stopEach(func() *Task { return planned.plan.Take(planned.from, planned.to) })
}

func (g *Group) endSweep() {
	g.sweeping = false
	if g.s.sweeps.open--; g.s.sweeps.open == 0 {
		g.s.sweeps.newcomers = nil
	}
}

// stopNewcomers is for a clean-up that stops the group that is being swept. So that
// the whole stays linear, it stops only the tasks started since the last such call.
func (g *Group) stopNewcomers() {
	var tasks fifo.Queue[*Task]
	for _, task := range g.s.sweeps.newcomers[g.swept:] {
		if task.group.within(g) {
			tasks.Push(task)
		}
	}
	g.swept = len(g.s.sweeps.newcomers)
	stopEach(tasks.Pop)
}

// stopEach stops tasks until next returns nil.
func stopEach(next func() *Task) {
	task := next()
	despiteGoexit(func() {
		for ; task != nil; task = next() {
			task.stop()
		}
	})
}

func (g *Group) within(outer *Group) bool {
	for g != nil && g != outer {
		g = g.parent
	}
	return g == outer
}
