package engine

import (
	"time"

	"github.com/coroutine/coroutine/internal/stack"
)

// A Group owns tasks and other groups, and has a clock for them.
type Group struct {
	s        *Scheduler
	timeline *timeline // whose frames its tasks run in
	parent   *Group
	id       uint64
	name     string
	born     time.Duration // in real time
	scale    float64
	clock    waitClock

	// A group is occupied while there is a task in or beneath it. Only then is
	// it among its parent's subgroups, and told when a group above pauses or closes.
	tasks     []*Task  // in no order
	subgroups []*Group // in no order
	index     int      // in parent.subgroups
	watchers  Watchers
	count     groupCount

	newestHold             *Hold
	holds                  int // how many are open
	paused, frozen, closed bool
	exact                  bool // its tasks keep exact time

	sweeping bool // stopAll is under way
	swept    int  // how many of the sweeps' newcomers it has looked at
	planned  plannedRange

	scope   *Group // the nearest group, from this one up, that OpenScope made
	opening bool   // in such a group: the scope's body is running
	owner   *Wait  // in such a group: the scope's wait, until that is released
}

func (t *timeline) newGroup(parent *Group, parentClock *waitClock) *Group {
	s := t.s
	g := &Group{s: s, timeline: t, parent: parent, id: s.census.nextGroup, born: s.timeline.frame.RealTime, scale: 1}
	s.census.nextGroup++
	g.clock.Init(parentClock)
	if parent != nil {
		g.scope, g.exact = parent.scope, parent.exact
	}
	return g
}

// NewGroup returns a group beneath g. Its time starts at g's.
func (g *Group) NewGroup() *Group { return g.timeline.newGroup(g, &g.clock) }

// Valid reports whether g is neither nil nor a zero Group. No other method checks.
func (g *Group) Valid() bool { return g != nil && g.s != nil }

// ID returns g's number.
func (g *Group) ID() uint64 { return g.id }

// Name returns what was given to [Group.SetName].
func (g *Group) Name() string { return g.name }

// SetName names g.
func (g *Group) SetName(name string) { g.name = name }

// Frame returns the current frame, with g's game time.
func (g *Group) Frame() Frame { return g.timeline.frameOn(&g.clock) }

// TimeScale returns g's own scale.
func (g *Group) TimeScale() float64 { return g.scale }

// SetTimeScale sets g's own scale, from the next frame. In the body of an exact scope,
// the scale of a group that has no task yet holds from the current instant.
func (g *Group) SetTimeScale(scale float64) {
	g.scale = scale
	if g.exact && g.scope != nil && g.scope.opening && !g.Occupied() {
		g.clock.SetScaleFrom(g.clockScale(), g.timeline.instant)
	} else {
		g.clock.SetScale(g.clockScale())
	}
}

// clockScale returns how fast g's clock must run.
func (g *Group) clockScale() float64 {
	if g.pausedHere() {
		return 0
	}
	return g.scale
}

// Occupied reports whether there is a task in or beneath g.
func (g *Group) Occupied() bool { return len(g.tasks) > 0 || len(g.subgroups) > 0 }

// Watchers returns the waits that are woken when g is no longer occupied.
func (g *Group) Watchers() *Watchers { return &g.watchers }

func (g *Group) add(task *Task) {
	g.occupy()
	task.id, task.index = g.s.census.addTask(), int32(len(g.tasks))
	g.tasks = append(g.tasks, task)
	g.s.sweeps.noteStart(task)
	g.markChanged()
}

// occupy readies g to be given a task or an occupied subgroup.
func (g *Group) occupy() {
	if !g.Occupied() {
		g.listHolds(true)
	}
	if g.Occupied() || g.parent == nil {
		for ; g != nil && g.planned.plan != nil; g = g.parent {
			g.planned.plan = nil // the plan does not have the new task
		}
		return
	}
	g.planned.plan = nil
	g.parent.occupy()
	g.index, g.frozen = len(g.parent.subgroups), g.shouldFreeze()
	g.parent.subgroups = append(g.parent.subgroups, g)
}

func (g *Group) remove(task *Task) {
	g.s.census.tasks--
	if last := stack.Pop(&g.tasks); last != task {
		g.tasks[task.index], last.index = last, task.index
	}
	g.tasks = stack.Shrink(g.tasks)
	for ; !g.Occupied(); g = g.parent {
		g.listHolds(false)
		g.watchers.WakeAll()
		if g.parent == nil {
			return
		}
		g.leaveParent()
	}
	g.markChanged()
}

func (g *Group) leaveParent() {
	parent := g.parent
	g.leaveCount()
	g.moveTo(len(parent.subgroups) - 1)
	stack.Pop(&parent.subgroups)
	parent.subgroups = stack.Shrink(parent.subgroups)
}

// moveTo swaps g with the subgroup of its parent that is at index.
func (g *Group) moveTo(index int) {
	siblings := g.parent.subgroups
	other := siblings[index]
	siblings[g.index], other.index = other, g.index
	siblings[index], g.index = g, index
}
