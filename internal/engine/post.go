package engine

// Post has f called at the start of the next frame. It is safe from any goroutine.
func (s *Scheduler) Post(f func()) { s.mailbox.Put(f) }

// BlockNextFrame has the next frame call block before its posted functions. So what
// block posts is still run in that frame.
func (w *Wait) BlockNextFrame(block func()) { w.s.blockers.Push(block) }

func (s *Scheduler) runPosted() {
	for s.blockers.Len() > 0 {
		s.blockers.Pop()()
	}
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
				h.wait.runPosted(f)
			}
		})
	}
}

func (w *Wait) runPosted(f func()) {
	if w.frozen || w.timeline != &w.s.timeline || w.extra != nil && w.extra.posts > 0 {
		w.queuePosted(f)
		return
	}
	if observers := w.s.observers; observers != nil && observers.beginTracedTurn(w.task) {
		defer observers.endTurn(postRan)
	}
	w.keepFrameTime()
	w.enterInstant()
	w.run(f)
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
