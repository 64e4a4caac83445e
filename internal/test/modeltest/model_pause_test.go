package modeltest

// This file has the model's pauses. It calls a PauseWhile a gate, which is shut
// while its condition is true.

// frozen reports whether w is paused: by its task, a group or a gate.
func (w *wait) frozen() bool {
	for outer := w.parent; outer != nil; outer = outer.parent {
		if outer.shut || outer.unasked {
			return true
		}
	}
	return w.task.paused || w.task.group.isPaused()
}

// pausesChanged wakes the waits that a pause had kept, if that pause is over, and
// shares out the queue's values again.
func (m *model) pausesChanged() {
	for _, w := range m.inLine(kept) {
		if !w.frozen() {
			m.join(w, woken)
			w.wokenAt = frameTime // which is when a pause ends
		}
	}
	m.passOverPaused()
	m.callWaiters()
	for _, w := range m.waits {
		frozen := w.frozen()
		if w.wasFrozen && !frozen {
			w.thawedLate = w.line == late
			if w.called || w.isStandIn() && w.parent.kind == nextValue {
				w.wokenAt = frameTime // as for a wait that was kept
			}
		}
		w.wasFrozen = frozen
	}
}

func (m *model) beginGate(gate *wait) {
	if gate.shut = m.ask(gate); gate.shut && !gate.over {
		m.requestTurn(gate)
	} else {
		m.beginChild(gate, 0)
	}
}

func (l *loop) askGates() {
	for _, gate := range l.waiting(pauseWhile) {
		if !gate.mayBeLookedAt() {
			continue
		}
		if shut := l.ask(gate); gate.failure == 0 {
			l.setGate(gate, shut)
		}
		l.concludeOutOfTurn(gate)
	}
	for _, gate := range l.waiting(pauseWhile) {
		gate.unasked = gate.frozen() && gate.born < l.frame
	}
}

// setGate records the answer of a gate. The answer holds for the whole frame, so
// the waits and the Scopes inside gain or lose this frame's time.
func (l *loop) setGate(gate *wait, shut bool) {
	if shut == gate.shut {
		return
	}
	wasFrozen, oldSpeed := map[*wait]bool{}, map[*modelGroup]float64{}
	for _, w := range l.waits {
		wasFrozen[w] = w.frozen()
	}
	for _, group := range l.groups {
		oldSpeed[group] = group.speed()
	}
	gate.shut = shut
	for _, group := range l.groups {
		runsBackwards := group.clock.seen && group.speed() < group.clock.scale
		if group.loop == l && group.speed() != oldSpeed[group] && !runsBackwards {
			group.clock.rescale(group.speed(), frameStart)
		}
	}
	for _, w := range l.ownWaits() {
		if w.frozen() != wasFrozen[w] && w.born < l.frame {
			w.charge(!shut)
		}
	}
	l.pausesChanged()
}
