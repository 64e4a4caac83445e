package modeltest

import (
	"slices"
	"time"

	"github.com/coroutine/coroutine"
)

// A loop is a series of frames. The game has one, and so has each FastForward.
type loop struct {
	*model
	frame      int64
	phase      coroutine.Phase
	frameOpen  bool
	steps      int // how many rounds of FixedUpdate have begun in this frame
	game, real modelClock
	instant    instant // at which exact code is running
	outer      *loop   // whose FastForward this loop belongs to
	stalled    bool

	limit   int
	resumed []*modelTask // the tasks that count towards the resume limit in this frame
}

// waiting is like model.waiting, for the waits that run in l's frames.
func (l *loop) waiting(kinds ...kind) []*wait {
	return slices.DeleteFunc(l.model.waiting(kinds...), func(w *wait) bool { return w.loop != l })
}

func (l *loop) ownWaits() []*wait { return l.find(func(w *wait) bool { return w.loop == l }) }

func (m *model) beginFrame(dt time.Duration) {
	l := m.main
	if l.endFrame(); m.groups[0].closed {
		return
	}
	l.nextFrame()
	l.real.advance(dt, dt)
	if limit := m.program.maxDelta; limit > 0 {
		dt = min(dt, limit)
	}
	l.game.advance(dt, dt)
	l.chargeAll()
	m.runPosted()
	l.runUpdates()
}

// nextFrame opens a frame. The changes of scale made in the last one now apply.
func (l *loop) nextFrame() {
	l.frame++
	l.phase, l.frameOpen, l.steps, l.resumed, l.instant = 0, true, 0, nil, frameTime
	for _, group := range l.groups {
		if group.loop == l {
			group.clock.rescale(group.speed(), frameTime)
			group.clock.seen = false
			l.checkRate(&group.clock)
		}
	}
}

func (l *loop) chargeAll() {
	for _, w := range l.ownWaits() {
		w.charged = 0
		w.charge(!w.frozen())
	}
}

func (m *model) runPosted() {
	posted := m.posted
	m.posted = nil
	for _, f := range posted {
		if !m.groups[0].closed {
			f()
		}
	}
}

func (l *loop) runUpdates() {
	l.askGates()
	for _, w := range l.ownWaits() {
		w.due = w.left <= 0 && w.mayBeLookedAt() || w.due && w.kind == waitFrames
	}
	l.runWoken()
	l.runFixedSteps()
	l.runUpdate()
	l.runPhase(coroutine.LateUpdate)
}

func (l *loop) endFrame() {
	if l.frameOpen {
		l.runWoken()
		l.runPhase(coroutine.EndOfFrame)
		for _, w := range l.ownWaits() {
			w.unasked = false
		}
		l.pausesChanged()
		l.frameOpen = false
	}
}

// delta returns the Delta of the frame, as w sees it.
func (w *wait) delta() time.Duration {
	if w.loop.phase == coroutine.FixedUpdate {
		return fixedStep
	}
	return w.clock.delta()
}

// mayBeLookedAt reports whether a wait on frames, time or a condition could end now.
func (w *wait) mayBeLookedAt() bool { return w.isWaiting() && w.born < w.loop.frame && !w.frozen() }

func (l *loop) runFixedSteps() {
	for l.steps++; l.runFixedStep(l.steps - 1); l.steps++ {
	}
}

func (l *loop) runFixedStep(round int) (ran bool) {
	for _, w := range l.waiting(phase) {
		steps := int(w.clock.now()/fixedStep - w.clock.before()/fixedStep)
		if w.awaits(coroutine.FixedUpdate) && round < steps {
			l.phase, ran = coroutine.FixedUpdate, true
			l.givePhaseTurn(w)
			l.runWoken()
		}
	}
	return ran
}

func (w *wait) awaits(p coroutine.Phase) bool {
	return w.kind == phase && coroutine.Phase(w.n) == p && w.isWaiting() && !w.frozen()
}

func (l *loop) runPhase(p coroutine.Phase) {
	l.phase = p
	for _, w := range l.waiting(phase) {
		if w.awaits(p) {
			l.givePhaseTurn(w)
			l.runWoken()
		}
	}
}

func (l *loop) runUpdate() {
	l.phase = coroutine.Update
	frameWaits := l.waiting(nextFrame, waitFrames, phase)
	l.runLate()
	for _, w := range frameWaits {
		oneFrame := w.kind == nextFrame || w.kind == waitFrames && (w.n == 1 || w.due)
		if w.awaits(coroutine.Update) || oneFrame && w.mayBeLookedAt() {
			l.giveDueTurn(w)
			l.runWoken()
		}
	}
	for _, w := range l.waiting(waitUntil, stable, stableFor, tween, tweenTo, poll, fastForward) {
		if w.mayBeLookedAt() && !w.isTimer() {
			if l.conditionEnds(w) || w.over {
				l.giveDueTurn(w)
			}
			l.runWoken()
		}
	}
	l.runTimers(&l.game)
	l.runTimers(&l.real)
	l.setExactTweens()
}

func (m *model) conditionEnds(w *wait) bool {
	switch w.kind {
	case tween, tweenTo:
		m.setTween(w, w.d-max(w.left, 0))
		return w.left <= 0
	case poll:
		return m.call(w)
	case fastForward:
		m.hurry(w)
		return false
	}
	if !m.ask(w) {
		w.count, w.left = 0, w.d
		return false
	}
	w.count++
	return w.kind == waitUntil || w.kind == stable && w.count >= w.n || w.kind == stableFor && w.left <= 0
}

func (w *wait) isTimer() bool {
	return w.kind == waitFor || w.kind == waitRealtime || w.kind == waitUntilTime || w.kind == every ||
		w.exact && w.isTween()
}

func (l *loop) runTimers(source *modelClock) {
	for w := l.earliest(source); w != nil; w = l.earliest(source) {
		w.due = false
		switch {
		case w.frozen():
		case w.exact:
			l.runExactTimer(w)
		case !l.ticksOn(w):
			l.giveDueTurn(w)
		}
		l.runWoken()
	}
}

// ticksOn calls the function of an Every that is due, and reports whether it goes
// on to another period. For any other timer it reports false.
func (m *model) ticksOn(w *wait) bool {
	if w.kind != every || !m.ask(w) || w.over {
		return false
	}
	w.left += w.d
	w.due = w.left <= 0 && !w.frozen()
	return true
}

// earliest returns the due timer whose deadline passed first.
func (m *model) earliest(source *modelClock) (first *wait) {
	for _, w := range m.waits {
		if w.due && w.isWaiting() && w.isTimer() && w.timer().source() == source &&
			(first == nil || w.overdue() > first.overdue()) {
			first = w
		}
	}
	return first
}
