package engine

import "slices"

// StopAll stops every task now in or beneath g, in the order they were started.
func (g *Group) StopAll() { g.stopBy((*Group).stopAll) }

// Close is like [Group.StopAll], but no task can be started in or beneath g from then on.
func (g *Group) Close() {
	if g.parent == nil {
		g.s.loop.home.Forget() // a program that is ending may have dropped its lock
	}
	g.stopBy((*Group).close)
}

// stopBy calls stop, having checked the locks once for all the routines in g.
func (g *Group) stopBy(stop func(*Group)) {
	s := g.s
	s.do(func() {
		// Inside a sweep, g is taken to have routines. To search its groups at every level
		// of a deep tree would take quadratic time.
		if !s.loop.locksKnown() && (s.sweeps.open > 0 || g.hasRoutines()) {
			s.withLocks(mayRefuse, func() { stop(g) })
		} else {
			stop(g)
		}
	})
}

func (g *Group) hasRoutines() bool {
	return slices.ContainsFunc(g.tasks, func(task *Task) bool { return task.routines > 0 }) ||
		slices.ContainsFunc(g.subgroups, (*Group).hasRoutines)
}

func (g *Group) close() {
	g.markClosed()
	if g.parent == nil {
		g.s.mailbox.Close()
		defer g.s.dropSpare()
	}
	g.stopAll()
}

func (g *Group) markClosed() {
	if !g.closed {
		g.closed = true
		for _, subgroup := range g.subgroups {
			subgroup.markClosed()
		}
	}
}

// isClosed reports whether g or a group above it is closed. A group that is not
// occupied was not told of that, so it asks its parent.
func (g *Group) isClosed() bool {
	for !g.closed && !g.Occupied() && g.parent != nil {
		g = g.parent
	}
	return g.closed
}
