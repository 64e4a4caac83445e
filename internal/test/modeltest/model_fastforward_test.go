package modeltest

import "github.com/coroutine/coroutine"

// beginFastForward gives w a loop of its own, which goes on from w's time.
func (m *model) beginFastForward(w *wait) {
	outer, realTime := w.loop, w.loop.real.now()
	if w.exact {
		realTime = outer.instant.on(&outer.real)
	}
	w.inner = &loop{
		model: m, outer: outer, frame: outer.frame, phase: outer.phase, frameOpen: outer.frameOpen, steps: outer.steps,
		game: modelClock{previous: w.clock.before(), current: w.time(), step: w.clock.delta()},
		real: modelClock{previous: outer.real.previous, current: realTime, step: outer.real.step},
	}
	m.beginChild(w, 0)
}

// hurry runs as many frames of w's own loop as w's function asks for.
func (m *model) hurry(w *wait) {
	mayRun := func() bool { return !w.over && !w.frozen() }
	ask := func() int {
		if m.program.endsAfter(m.timeline) {
			return 0
		}
		return w.framesWanted(m.ask(w))
	}
	wanted := func(ran int) int {
		frames := ask()
		if stalled := frames == 0; ran == 0 && stalled != w.inner.stalled {
			w.inner.stalled = stalled
			m.callWaiters()
		}
		return frames
	}
	real := &w.loop.real
	w.running++
	for ran := 0; mayRun() && ran < wanted(ran) && mayRun(); ran++ {
		if m.catchUp(w.task); !mayRun() {
			break
		}
		if w.inner.finishFirstFrame(); w.over {
			break
		}
		w.inner.nextFrame()
		w.inner.game.advance(w.clock.now()-w.clock.before(), w.clock.delta())
		w.inner.real.advance(real.current-real.previous, real.step)
		w.inner.chargeAll()
		w.inner.runUpdates()
		w.inner.endFrame()
	}
	w.running--
}

// isStalled reports whether the FastForward of l, or one around it, last asked for no frames.
func (l *loop) isStalled() bool { return l != nil && (l.stalled || l.outer.isStalled()) }

// finishFirstFrame runs the rest of the frame in which the loop was made.
func (l *loop) finishFirstFrame() {
	if !l.frameOpen {
		return
	}
	l.runWoken()
	if l.phase < coroutine.Update {
		l.runFixedSteps()
		l.runUpdate()
	}
	if l.phase < coroutine.LateUpdate {
		l.runPhase(coroutine.LateUpdate)
	}
	if l.phase < coroutine.EndOfFrame {
		l.endFrame()
	}
	l.frameOpen = false
}
