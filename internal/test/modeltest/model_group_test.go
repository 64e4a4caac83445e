package modeltest

import (
	"slices"
	"time"
)

// This file has the model's groups and tasks.

type modelGroup struct {
	parent         *modelGroup
	loop           *loop
	clock          modelClock
	scale          float64
	holds          int
	paused, closed bool
	exact          bool
	swept          int // during stopAll: it will visit the tasks before this index

	owner   *wait // the Scope that made it, if one did
	opening bool  // that Scope's body is running
}

func (m *model) addGroup(parent *modelGroup, l *loop, parentClock *modelClock) *modelGroup {
	group := &modelGroup{parent: parent, loop: l, scale: 1, clock: modelClock{parent: parentClock, scale: 1}}
	m.groups = append(m.groups, group)
	return group
}

func (m *model) addSubgroup(parent *modelGroup) {
	m.addGroup(parent, parent.loop, &parent.clock).exact = parent.exact
}

func (g *modelGroup) within(outer *modelGroup) bool {
	return g != nil && (g == outer || g.parent.within(outer))
}

func (g *modelGroup) isPausedItself() bool {
	return g.paused || g.holds > 0 || g.owner != nil && g.owner.frozen()
}

func (g *modelGroup) isPaused() bool {
	// The owner of a Scope's group is in the parent, and so has answered for it.
	return g != nil && (g.isPausedItself() || g.owner == nil && g.parent.isPaused())
}

func (g *modelGroup) isClosed() bool { return g != nil && (g.closed || g.parent.isClosed()) }

// speed returns how fast g's clock should run against its parent.
func (g *modelGroup) speed() float64 {
	if g.isPausedItself() {
		return 0
	}
	return g.scale
}

// scope returns the nearest group that a Scope made, from g upwards.
func (g *modelGroup) scope() *modelGroup {
	if g == nil || g.owner != nil {
		return g
	}
	return g.parent.scope()
}

func (m *model) live(group *modelGroup) (count int) {
	for _, task := range m.tasks {
		if !task.done && task.group.within(group) {
			count++
		}
	}
	return count
}

func (m *model) actOnGroup(group *modelGroup, a action) {
	switch a.verb {
	case start:
		m.start(group, m.program.plays[a.n])
	case stopGroup, closeGroup:
		group.closed = group.closed || a.verb == closeGroup
		m.stopAll(group)
	case pauseGroup, resumeGroup:
		group.paused = a.verb == pauseGroup
		m.pausesChanged()
	case hold:
		group.holds++
		m.holds = append(m.holds, &modelHold{group: group})
		m.pausesChanged()
	case setScale:
		group.scale = float64(a.n) / 2
		if home := group.scope(); group.exact && home != nil && home.opening && m.live(group) == 0 {
			group.clock.rescale(group.speed(), group.loop.instant)
			m.checkRate(&group.clock)
		}
	case newGroup:
		m.addSubgroup(group)
	}
}

type modelHold struct {
	group    *modelGroup
	released bool
}

func (m *model) release(h *modelHold) {
	if !h.released {
		h.released = true
		h.group.holds--
		m.pausesChanged()
	}
}

// stopAll stops the tasks beneath group. If a clean-up calls it again for the same
// group, the inner call stops only the tasks started since the outer call began.
func (m *model) stopAll(group *modelGroup) {
	first := group.swept
	group.swept = len(m.tasks)
	for _, task := range m.tasks[first:] {
		if task.group.within(group) {
			m.stop(task)
		}
	}
	if first == 0 {
		group.swept = 0
	}
}

// beginScope does what the body from game.buildScope does.
func (m *model) beginScope(w *wait) {
	group := m.addGroup(w.task.group, w.loop, w.clock)
	group.owner, group.exact, group.opening, w.group = w, w.exact, true, group
	if m.call(w) {
		m.start(group, w.children[0])
	}
	group.opening = false
	if w.n != 0 {
		m.beginChild(w, 0)
	} else if !w.over {
		m.begin(m.newPart(w, &node{kind: awaitGroup, n: slices.Index(m.groups, group)}, 0))
	}
}

// closeScope closes the group of a Scope that is over, and reports whether the
// group is empty. A task stays in it for as long as its code is running.
func (m *model) closeScope(w *wait) bool {
	if !w.closing {
		w.closing, w.group.closed = true, true
		m.stopAll(w.group)
	}
	return m.live(w.group) == 0
}

type modelTask struct {
	index        int
	group        *modelGroup
	root         *wait
	known        bool // Start has returned, so the program has its handle
	paused, done bool
	noted        bool
	outcome      outcome
}

func (m *model) actOnTask(task *modelTask, v verb) {
	if v == stopTask {
		m.stop(task)
		return
	}
	task.paused = v == pauseTask
	m.pausesChanged()
}

func (m *model) mayStart() bool { return len(m.tasks)+len(m.subs) < m.program.maxStarts }

func (m *model) start(group *modelGroup, n *node) {
	if !m.mayStart() {
		return
	}
	task := &modelTask{index: len(m.tasks), group: group}
	m.tasks = append(m.tasks, task)
	if group.isClosed() {
		task.done, task.outcome = true, wasClosed
	} else {
		task.root = &wait{node: n, task: task, loop: group.loop, clock: &group.clock, exact: group.exact}
		task.root.latest = new(time.Duration)
		m.begin(task.root)
	}
	task.known = true
}

func (m *model) stop(task *modelTask) {
	if task.done {
		return
	}
	root := task.root
	// The first cause of an end is the one that counts.
	leaving := root.cancelled || root.over && root.line == noLine
	if failing := root.cancel(); !leaving && !failing {
		task.outcome = wasStopped
	}
	m.conclude(root)
}

func (m *model) finish(task *modelTask, failure outcome) {
	task.done = true
	task.outcome |= failure
	for _, w := range m.waiting(awaitTask) {
		if w.watched == task {
			m.wake(w)
		}
	}
	for group := task.group; group != nil && m.live(group) == 0; group = group.parent {
		for _, w := range m.waiting(awaitGroup) {
			if m.groups[w.n] == group {
				m.wake(w)
			}
		}
	}
	if home := task.group.scope(); home != nil {
		home.owner.fail(failure)
		m.concludeOutOfTurn(home.owner)
	} else if failure != 0 {
		m.report(task.index, task.outcome)
	}
}
