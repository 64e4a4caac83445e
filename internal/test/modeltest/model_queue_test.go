package modeltest

// The model's queue calls one waiter for each value. A waiter that is called is
// woken, and takes a value only when its turn comes. One that is stalled, inside a
// FastForward at speed 0, is called too, but no value is set aside for it.

func (m *model) beginNextValue(w *wait) {
	m.arrivals++
	w.place = m.arrivals
	behindStalled := w.loop.isStalled() && len(m.allCalled()) > 0
	if m.taken < m.pushed && m.countCalled() == 0 && !w.frozen() && !behindStalled {
		m.takeValue(w)
	} else {
		m.callWaiters()
	}
}

func (m *model) allCalled() []*wait { return m.find(func(w *wait) bool { return w.called }) }

func (m *model) withValueSetAside() []*wait {
	return m.find(func(w *wait) bool { return w.called && !w.loop.isStalled() })
}

func (m *model) countCalled() int { return len(m.withValueSetAside()) }

// firstInQueue returns the waiter that would be called next, or nil.
func (m *model) firstInQueue() *wait {
	for _, w := range m.waiting(nextValue) {
		if !w.frozen() {
			return w
		}
	}
	return nil
}

func (m *model) callWaiters() {
	for m.taken+m.countCalled() < m.pushed && m.firstInQueue() != nil {
		w := m.firstInQueue()
		m.outOfOrder = len(m.allCalled()) > 0 && (m.outOfOrder || w.place < m.lastCalled)
		w.called, m.lastCalled = true, w.place
		m.wake(w)
	}
}

// takeBackCall leaves w's task its turn, in which nothing happens.
func (m *model) takeBackCall(w *wait) {
	empty := m.requestTurn(w)
	empty.line, empty.turn, empty.done = w.line, w.turn, func(outcome) {}
	empty.wokenIn, empty.wokenAt = w.wokenIn, w.wokenAt
	w.called, w.line = false, noLine
}

// passOverPaused lets the value of each waiter that is paused go to another.
func (m *model) passOverPaused() {
	for _, w := range m.waits {
		if w.called && !w.over && w.frozen() {
			m.takeBackCall(w)
		}
	}
}

// answerCall is the turn of a waiter that was called. If one that has waited longer was
// resumed meanwhile, all are called again. The waiter does not wait for one in another
// loop, if there are values for both.
func (m *model) answerCall(w *wait) {
	called := m.withValueSetAside()
	w.called = false
	switch left := m.pushed - m.taken; {
	case m.outOfOrder || m.firstInQueue() != w:
		for _, other := range m.allCalled() {
			m.takeBackCall(other)
		}
		m.callWaiters()
	case called[0] == w && left > 0 || left >= len(called):
		m.takeValue(w)
	default:
		m.callWaiters()
	}
}

func (m *model) takeValue(w *wait) {
	m.taken++
	m.log(w.task.index, w.id, "takes", int64(m.taken))
	w.end()
}
