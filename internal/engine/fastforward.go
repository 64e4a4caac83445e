package engine

import "slices"

// AddChildWithOwnFrames begins a child on an inner timeline, which has only the frames
// that [Wait.RunOwnFrame] gives it. The child stays in its task's tree, so stops,
// pauses and failures reach it as they reach any other.
func (w *Wait) AddChildWithOwnFrames(in Instruction) {
	inner := w.newInnerTimeline()
	w.extras().inner = inner
	child := w.newChild(in, 0)
	child.timeline, child.clock = inner, &inner.gameTime.Clock
	child.beginAndDeliver()
}

// newInnerTimeline returns a timeline that goes on from the present, as w sees it.
func (w *Wait) newInnerTimeline() *timeline {
	outer, inner := w.timeline, new(timeline)
	inner.init(w.s)
	inner.outer, inner.realOnly = outer, outer.isRealTime(w.clock)
	inner.frame, inner.open, inner.rounds = outer.frame, outer.open, outer.rounds
	inner.frameTicket = uint64(w.s.tickets)
	inner.gameTime.StartAt(w.clock.Previous(), w.timeOn(w.clock), w.clock.Delta())
	inner.realTime.StartAt(outer.realTime.Previous(), w.timeOn(&outer.realTime.Clock), outer.frame.RealDelta)
	return inner
}

// RunOwnFrame runs a frame of w's inner timeline, as long as the frame that w is in.
// Only w's poller may call it, since w must not be released meanwhile. It returns how
// many frames it ran, which is more than one if waits inside have frames of their own.
func (w *Wait) RunOwnFrame() int64 {
	before := w.s.ledger.Frames()
	w.runInnerFrame()
	return w.s.ledger.Frames() - before
}

func (w *Wait) runInnerFrame() {
	inner := w.extra.inner
	w.s.current = nil
	defer func() { w.s.current = w }()
	// A turn that the resume limit holds back came first, and may cancel or pause w.
	if w.task.giveHeldBackTurns(); w.Ended() || w.frozen {
		return
	}
	if inner.finishFirstFrame(); w.Ended() {
		return
	}
	inner.gameTime.Follow(w.clock)
	inner.realTime.Follow(&w.timeline.realTime.Clock)
	inner.cutShort = w.timeline.cutShort
	inner.openFrame()
	inner.runBlockers(func(h Handle, then func()) { h.wait.runPosted(inner, then) })
	inner.runUpdates()
	inner.runEndOfFrame()
	inner.trim(w.s.spareRoom())
}

// SetStalled says whether w has stopped giving frames to its inner timeline, for now. Unlike
// a pause, that changes nothing beneath w. It only tells those who have turns to come there.
func (w *Wait) SetStalled(stalled bool) {
	if inner := w.extra.inner; inner.stalled != stalled {
		inner.stalled = stalled
		inner.tellOfStall()
	}
}

func (t *timeline) tellOfStall() {
	// A listener may wake more waits, and adding to a queue can move its entries.
	for _, turn := range slices.Collect(t.woken.All) {
		if w := turn.parent; turn.isOwnTurn() {
			if listener, ok := w.Listener().(PauseListener); ok {
				listener.StallChanged(w)
			}
		}
	}
	for w := range t.polls[conditions].All {
		if w.extra != nil && w.extra.inner != nil {
			w.extra.inner.tellOfStall()
		}
	}
}

// Stalled reports whether w gets no frames, because of a [Wait.SetStalled] above it.
func (w *Wait) Stalled() bool {
	t := w.timeline
	for t.outer != nil && !t.stalled {
		t = t.outer
	}
	return t.stalled
}

// AddUnhurried changes the count of unhurried waits, in every timeline that w is beneath.
func (w *Wait) AddUnhurried(count int) {
	for t := w.timeline; t != nil; t = t.outer {
		t.unhurried += count
	}
}

// HasUnhurried reports whether [Wait.AddUnhurried] counts any wait on w's inner
// timeline, or on one inside that.
func (w *Wait) HasUnhurried() bool { return w.extra.inner.unhurried > 0 }

// finishFirstFrame runs what was left of the frame in which an inner timeline was
// made, so that its waits do not end a frame later than they would outside it.
func (t *timeline) finishFirstFrame() {
	if !t.open {
		return
	}
	t.runWoken()
	if t.frame.Phase < update {
		t.runFixedSteps()
		t.runUpdate()
	} else if t.frame.Phase == update { // an exact wait may be so short that it is due already
		t.runTimers(&t.gameTime)
		t.runTimers(&t.realTime)
	}
	if t.frame.Phase < lateUpdate {
		t.runPhase(lateUpdate)
	}
	if t.frame.Phase < endOfFrame {
		t.runEndOfFrame()
	}
	t.open = false
}
