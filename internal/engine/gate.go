package engine

// A gate is a wait, such as that of PauseWhile, that decides at the start of each
// frame whether its children are frozen.

// BecomeGate has p asked at the start of each frame from the next one on. It may call
// [Wait.SetGate].
func (w *Wait) BecomeGate(p Poller) {
	w.poller = p
	w.takeTicket()
	w.joinPolls(gates)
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
	if !t.polls[gates].Empty() {
		t.pollAll(&t.polls[gates], t.gateEnded)
		t.shutSkippedGates()
	}
	for t.cutOffGates.Len() > 0 {
		if w := t.cutOffGates.Pop().Wait(); w != nil && !w.settleBrokenGuard(nil) {
			w.settleOutOfTurn()
		}
	}
}

// gateEnded puts off the clean-up of a broken guard until all gates have answered. That
// clean-up may resume a gate that has been skipped, which would then keep its old answer.
func (t *timeline) gateEnded(w *Wait) {
	switch {
	case w == nil:
	case w.isGuard() || w.brokenGuard() != nil:
		t.cutOffGates.Push(w.Handle())
	default:
		w.settleOutOfTurn()
	}
}

// shutSkippedGates shuts each gate that was not asked because it is paused. That is for this
// frame, so that a Resume later in it does not act on the gate's old answer. A guard is among
// the gates too, but needs no shutting: it is asked again before anything beneath it runs.
func (t *timeline) shutSkippedGates() {
	for gate := range t.polls[gates].All {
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
