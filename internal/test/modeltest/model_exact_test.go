package modeltest

import (
	"math"
	"time"
)

// This file has what the model does differently in exact time.

// time returns the time as w's code sees it.
func (w *wait) time() time.Duration {
	if !w.exact {
		return w.clock.now()
	}
	return max(w.loop.instant.on(w.clock), *w.latest)
}

// enter is called before w goes on. Time must not run backwards for w, so if it
// has seen a later time than the current instant, that becomes the instant.
func (w *wait) enter() {
	if !w.exact {
		return
	}
	switch *w.latest = w.time(); *w.latest {
	case w.loop.instant.on(w.clock):
	case w.clock.now():
		w.loop.instant = frameTime
	default:
		w.loop.instant = instant{clock: w.clock, reading: *w.latest}
	}
}

// visit runs f as code of w, for a caller that then goes on at its own instant.
func (w *wait) visit(f func()) {
	callers := w.loop.instant
	w.enter()
	f()
	w.loop.instant = callers
}

// lateness returns how far the current instant is behind the frame's time, on the
// clock of w's deadline.
func (w *wait) lateness() time.Duration { return w.timer().now() - w.loop.instant.on(w.timer()) }

// beginExactTimer counts w's time from the current instant.
func (m *model) beginExactTimer(w *wait) {
	switch {
	case w.left+w.lateness() <= 0 && w.kind == waitUntilTime, w.d == 0:
		m.setTween(w, 0)
		w.end()
	case w.kind != waitUntilTime && !w.frozen():
		w.left -= w.lateness()
	}
	w.due = w.left <= 0 && !w.frozen()
}

// runExactTimer runs w, and all that it sets off, at its deadline.
func (l *loop) runExactTimer(w *wait) {
	l.instant = w.deadline()
	w.enter()
	if !l.ticksOn(w) {
		l.setTween(w, w.d)
		l.giveUnlimitedTurn(w)
	}
	l.instant = frameTime
}

func (w *wait) isTween() bool { return w.kind == tween || w.kind == tweenTo }

// setTween sets w for the moment at which elapsed of its time has passed. It does
// nothing if w is not a tween.
func (m *model) setTween(w *wait, elapsed time.Duration) {
	w.shown = elapsed
	switch {
	case w.kind == tween:
		m.log(w.task.index, w.id, "is set to", int64(elapsed))
	case w.kind == tweenTo && elapsed == w.d:
		m.door = int64(w.n)
	case w.kind == tweenTo:
		way := float64(float64(int64(w.n)-w.from) * (float64(elapsed) / float64(w.d)))
		m.door = int64(math.Round(float64(w.from) + way))
	}
	w.wrote = m.door
}

// setExactTweens sets the exact tweens that have not ended, for the frame's time.
func (l *loop) setExactTweens() {
	for _, w := range l.waiting(tween, tweenTo) {
		if w.exact && !w.frozen() && w.left < w.d {
			l.setTween(w, w.d-max(w.left, 0))
		}
	}
}

// setCancelledTween sets an exact tween for the instant at which it is cancelled. A
// TweenTo is not set if something else has moved the door.
func (m *model) setCancelledTween(w *wait) {
	if w.kind == tweenTo && m.door != w.wrote {
		return
	}
	if elapsed := w.d - max(w.left+w.lateness(), 0); elapsed > w.shown && !w.frozen() {
		m.setTween(w, elapsed)
	}
}
