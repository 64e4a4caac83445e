package modeltest

import "time"

// This file has what each kind of node does in the model, as it begins and as its
// parts end.

// call runs the actions of w's callback. It reports false if the callback
// panicked.
func (m *model) call(w *wait) bool { return m.callWith(w, w.actions) }

func (m *model) callWith(w *wait, actions []action) bool {
	m.log(w.task.index, w.id, "is called", 0)
	return w.run(func() outcome { return m.perform(w.task.index, actions) })
}

func (m *model) ask(w *wait) bool { return m.call(w) && w.answer(m.main.frame, m.alarm) }

func (m *model) newPart(parent *wait, n *node, slot int) *wait {
	w := &wait{
		node: n, task: parent.task, parent: parent, slot: slot,
		loop: parent.loop, clock: parent.clock, exact: parent.exact || parent.kind == exact,
		latest: new(time.Duration),
	}
	switch {
	case parent.kind == realtime:
		w.clock = &w.loop.real
	case parent.kind == fastForward:
		w.loop, w.clock = parent.inner, &parent.inner.game
	case parent.isRoutine() && w.isRoutine():
		w.latest = parent.latest // a routine that is yielded is like a plain call
	}
	parent.parts = append(parent.parts, w)
	return w
}

func (m *model) beginChild(parent *wait, slot int) {
	if !parent.over {
		m.begin(m.newPart(parent, parent.children[slot], slot))
	}
}

func (m *model) begin(w *wait) {
	w.born, w.left, w.wasFrozen = w.loop.frame, w.d, w.frozen()
	m.waits = append(m.waits, w)
	w.clock.markSeen()
	w.enter()
	w.running++
	if len(w.children) == 0 && !w.isRoutine() {
		m.beginLeaf(w)
	} else {
		m.beginBranch(w)
	}
	w.running--
	m.conclude(w)
}

func (m *model) beginLeaf(w *wait) {
	over := false
	switch w.kind {
	case waitFrames:
		w.left, over = time.Duration(w.n), w.n == 0
	case waitUntilTime:
		w.left = w.d - w.clock.now()
	case tween:
		m.setTween(w, 0)
	case tweenTo:
		w.from, w.wrote = m.door, m.door
	case awaitTask:
		w.watched = m.tasks[pickTask(w.n, w.task.index, len(m.tasks))]
		over = w.watched.done || !w.watched.known
	case awaitGroup:
		over = m.live(m.groups[w.n]) == 0
	case nextValue:
		m.beginNextValue(w)
	case do:
		over = m.call(w)
	case fail:
		m.finishWait(w, m.raise())
	case readFrame:
		m.log(w.task.index, w.id, "reads the time", int64(w.time()))
		m.log(w.task.index, w.id, "reads the delta", int64(w.delta()))
		over = true
	case waitAny:
		w.result, over = -1, true
	case waitAll, sequence:
		over = true
	}
	if over {
		w.end()
	} else if w.exact && w.isTimer() {
		m.beginExactTimer(w)
	}
}

func (m *model) beginBranch(w *wait) {
	finish := func(failure outcome) { m.finishWait(w, failure) }
	switch w.kind {
	case waitAll, waitAny, timeout, realtime, exact:
		for slot := range w.children {
			m.beginChild(w, slot)
		}
	case during:
		m.sub(w, w.children[0], finish)
		m.sub(w, w.children[1], func(failure outcome) {
			if failure != 0 {
				finish(failure)
			}
		})
	case try:
		m.sub(w, w.children[0], func(failure outcome) {
			w.result = failure.visible()
			finish(0)
		})
	case lazy:
		m.call(w)
		m.sub(w, w.children[0], finish)
	case pauseWhile:
		m.beginGate(w)
	case fastForward:
		m.beginFastForward(w)
	case scope:
		m.beginScope(w)
	case custom:
		m.beginCustom(w)
	case routine, script:
		m.log(w.task.index, w.id, "begins", 0)
		m.readClock(w)
		w.deferring = true
		m.runRoutine(w)
	case sequence, repeat:
		m.beginNext(w)
	}
}

func (m *model) beginNext(w *wait) {
	slot, total := w.count, len(w.children)
	if w.kind == repeat {
		slot, total = 0, w.n
	}
	if w.count == total {
		w.end()
		return
	}
	w.count++
	m.beginChild(w, slot)
}

func (m *model) partEnded(w, part *wait) {
	switch w.kind {
	case routine, script:
		m.log(w.task.index, part.id, "is over", part.visibleResult())
		m.readClock(w)
		m.runRoutine(w)
	case sequence, repeat:
		m.beginNext(w)
	case waitAll:
		if w.count++; w.count == len(w.children) {
			w.end()
		}
	case waitAny, timeout:
		w.result = int64(part.slot)
		w.end()
	default:
		if part.isStandIn() { // a gate has opened for the first time
			m.beginChild(w, 0)
		} else {
			w.end()
		}
	}
}

func (w *wait) visibleResult() int64 {
	if w.kind == signal { // only Next keeps the value
		return 0
	}
	return w.result
}

func (w *wait) isRoutine() bool { return w.kind == routine || w.kind == script }

// runRoutine runs w up to its next yield, or to its end.
func (m *model) runRoutine(w *wait) {
	var failure outcome
	w.running++
	for failure == 0 && w.count < len(w.children) && w.children[w.count].kind == statement {
		failure = m.perform(w.task.index, w.children[w.count].actions)
		w.count++
	}
	if failure == 0 && w.count < len(w.children) {
		w.running--
		m.beginNext(w)
		return
	}
	if second := m.cleanUp(w); second != 0 {
		failure = second // as in Go, a later panic takes the place of the first
	}
	w.running--
	if failure != 0 || w.parent == nil {
		// It ended by itself before any yield returned false, so a stop does not count.
		w.task.outcome = 0
	}
	w.fail(failure)
	w.end()
}

// cleanUp is the deferred call of a routine or custom wait.
func (m *model) cleanUp(w *wait) outcome {
	w.deferring = false
	if w.kind != routine { // a generator cannot read the time once it is stopped
		m.readClock(w)
	}
	m.log(w.task.index, w.id, "cleans up", 0)
	return m.perform(w.task.index, w.actions)
}

func (m *model) readClock(w *wait) {
	if m.program.timed {
		m.log(w.task.index, w.id, "is in frame", w.loop.frame)
		m.log(w.task.index, w.id, "is at", int64(w.time()))
		m.lookAtDoor(w.task.index)
	}
}
