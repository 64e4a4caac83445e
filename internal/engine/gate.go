package engine

// A gate is a wait, such as that of PauseWhile, that decides at the start of each
// frame whether its children are frozen.

// BecomeGate has p asked at the start of each frame from the next one on. It may call
// [Wait.SetGate].
func (w *Wait) BecomeGate(p Poller) {
	w.poller = p
	w.timeline.gates.Add(w.takeTicket())
}

// SetGate freezes or thaws all of w's children, for the whole of this frame.
func (w *Wait) SetGate(shut bool) {
	if shut != w.gateShut {
		w.gateShut = shut
		var change pauseChange
		change.children(w, fromFrameStart)
		change.finish()
	}
}

// GateShut reports whether w is a gate that keeps its children frozen.
func (w *Wait) GateShut() bool { return w.gateShut }

// keepFrameTime is called before code of w runs that may come before this frame's
// gates. That code sees the frame's time, so no gate may take it back from w's clock.
func (w *Wait) keepFrameTime() {
	if w.timeline.frame.Phase == 0 {
		w.clock.KeepFrame()
	}
}

// askGates asks the gates, before anything beneath them is looked at. No task
// takes a turn until all have answered.
func (t *timeline) askGates() {
	if t.gates.Empty() {
		return
	}
	t.pollAll(&t.gates, func(w *Wait) {
		if w != nil {
			w.settleOutOfTurn()
		}
	})
	// A gate that is paused was not asked. It is shut for this frame, so that a
	// Resume later in the frame does not act on its old answer. A guard is among the gates
	// too, but needs no shutting: it is asked again before anything beneath it runs.
	for gate := range t.gates.All {
		if gate.frozen && !gate.gateShut && !gate.begunThisFrame() && !gate.isGuard() {
			gate.gateShut = true
			t.skippedGates = append(t.skippedGates, gate.holder.Entry())
		}
	}
}

// reopenSkippedGates gives the gates that askGates shut their old answers back.
func (t *timeline) reopenSkippedGates() {
	if len(t.skippedGates) == 0 {
		return
	}
	var change pauseChange
	for gate := range t.skippedGates.All {
		gate.gateShut = false
		change.children(gate, fromNow)
	}
	t.skippedGates.Clear()
	change.finish()
}
