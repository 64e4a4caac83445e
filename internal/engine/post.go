package engine

// Post has f called at the start of the next frame. It is safe from any goroutine.
func (s *Scheduler) Post(f func()) { s.mailbox.Put(f) }

// A blocker holds up the start of a frame for a wait.
type blocker struct {
	wait  Handle
	block func() (then func())
}

// BlockNextFrame has the next frame of w's timeline begin with a call of block, if w
// is still active. What block returns is run in that frame, as if by [Handle.Post].
func (w *Wait) BlockNextFrame(block func() (then func())) {
	w.timeline.blockers.Push(blocker{w.Handle(), block})
}

// runBlockers calls the blockers that came before this frame, and gives post what each returns.
func (t *timeline) runBlockers(post func(Handle, func())) {
	for range t.blockers.Len() {
		if next := t.blockers.Pop(); next.wait.Active() {
			post(next.wait, next.block())
		}
	}
}

func (s *Scheduler) runPosted() {
	s.timeline.runBlockers(Handle.Post)
	s.mailbox.Collect()
	for f := s.mailbox.Next(); f != nil; f = s.mailbox.Next() {
		if err := s.attemptPosted(f); err != nil {
			s.report(nil, err)
		}
	}
}

// Post has f called at the start of the next frame in which the wait is not frozen,
// unless it has ended by then. It is safe from any goroutine.
//
// It must not be inlined into the user's code. Its closure would then have the user's
// name, and attemptPosted would time it as a function given to [Scheduler.Post].
//
//go:noinline
func (h Handle) Post(f func()) {
	if h.wait != nil {
		h.wait.s.Post(func() {
			if h.Active() {
				h.wait.runPosted(&h.wait.s.timeline, f)
			}
		})
	}
}

// runPosted is called as a frame of the timeline starting begins.
func (w *Wait) runPosted(starting *timeline, f func()) {
	if w.frozen || w.timeline != starting || w.extra != nil && w.extra.posts > 0 {
		w.queuePosted(f)
		return
	}
	if observers := w.s.observers; observers != nil && observers.beginTracedTurn(w.task) {
		defer observers.endTurn(postRan)
	}
	w.keepFrameTime()
	w.enterInstant()
	if w.isCutOff(nil) {
		return
	}
	if !w.Ended() {
		w.run(f)
	}
	w.settleOutOfTurn()
}

// queuePosted has f wait as a child that is already woken. Such turns are given in
// order, after a pause, and in a frame of the wait's own timeline.
func (w *Wait) queuePosted(f func()) {
	w.extras().posts++
	turn := w.newChild(ownTurn{}, 0)
	turn.frozen = w.frozen
	turn.extras().done = func(error) {
		w.extra.posts--
		f()
	}
	turn.wake()
}
