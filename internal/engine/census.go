package engine

// A census counts what a scheduler has, and numbers its tasks and groups.
type census struct {
	tasks, routines     int // that are live
	lastTask, nextGroup uint64
}

// addTask counts a new task, and returns its ID.
func (c *census) addTask() uint64 {
	c.tasks++
	c.lastTask++
	return c.lastTask
}

// A groupCount counts the tasks beneath one group. It is brought up to date only when
// Len is called, so that a start in a deeply nested group does not visit every group above it.
// The subgroups whose counts have changed since then are kept at the front of the list.
type groupCount struct {
	changed int // how many those subgroups are
	beneath int // the sum of what the subgroups told
	told    int // the Len that this group last told its parent
}

// Len returns the number of live tasks in or beneath g.
func (g *Group) Len() int {
	if g.parent == nil {
		return g.s.Len()
	}
	for _, subgroup := range g.subgroups[:g.count.changed] {
		subgroup.tellParent(subgroup.Len())
	}
	g.count.changed = 0
	return len(g.tasks) + g.count.beneath
}

func (g *Group) tellParent(tasks int) {
	g.parent.count.beneath += tasks - g.count.told
	g.count.told = tasks
}

// markChanged tells the groups above g, which is occupied, that its Len has changed.
func (g *Group) markChanged() {
	for ; g.parent != nil && g.index >= g.parent.count.changed; g = g.parent {
		g.moveTo(g.parent.count.changed)
		g.parent.count.changed++
	}
}

// leaveCount takes g, which is no longer occupied, out of its parent's count.
func (g *Group) leaveCount() {
	g.tellParent(0)
	if count := &g.parent.count; g.index < count.changed {
		count.changed--
		g.moveTo(count.changed)
	}
}
