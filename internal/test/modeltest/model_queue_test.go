package modeltest

// The model's queue calls one waiter for each value. A waiter that is called is
// woken, and takes a value only when its turn comes. One that is stalled, inside a
// FastForward at speed 0, is called too, but no value is set aside for it.

func (m *model) beginNextValue(w *wait) {
	if m.taken < m.pushed && m.countCalled() == 0 && !w.frozen() {
		m.takeValue(w)
	} else {
		m.callWaiters()
	}
}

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
		w.called = true
		m.wake(w)
	}
}

// passOverPaused takes back the call of each waiter that is paused, so that its
// value goes to another. Its task still gets that turn, in which nothing happens.
func (m *model) passOverPaused() {
	for _, w := range m.waits {
		if w.called && !w.over && w.frozen() {
			empty := m.requestTurn(w)
			empty.line, empty.turn, empty.done = w.line, w.turn, func(outcome) {}
			w.called, w.line = false, noLine
		}
	}
}

// answerCall is the turn of a waiter that was called. If one that has waited
// longer was resumed meanwhile, that one goes first. But the waiter does not wait for
// one in another loop, if there are values for both.
func (m *model) answerCall(w *wait) {
	called := m.withValueSetAside()
	w.called = false
	switch oldest, left := called[0], m.pushed-m.taken; {
	case oldest != w && oldest.loop == w.loop:
	case m.firstInQueue() == w && (oldest == w && left > 0 || left >= len(called)):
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
