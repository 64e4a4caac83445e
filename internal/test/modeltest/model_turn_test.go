package modeltest

import "slices"

// This file decides when a wait whose event has happened gets its task's turn.

// A line is a queue of waits whose event has happened, but whose task has not had
// its turn yet.
type line int

const (
	noLine line = iota
	woken       // gets its turn as soon as the running task waits
	kept        // waiting for a pause to end
	late        // delayed by the resume limit
)

func (m *model) join(w *wait, l line) {
	m.turns++
	w.line, w.turn, w.thawedLate = l, m.turns, false
	w.wokenIn, w.wokenAt = w.loop.frame, w.loop.instant
}

func (m *model) inLine(l line) []*wait {
	list := m.find(func(w *wait) bool { return w.line == l })
	slices.SortFunc(list, func(a, b *wait) int { return a.turn - b.turn })
	return list
}

func (m *model) wake(w *wait) {
	switch {
	case w.line != noLine:
	case w.frozen():
		m.join(w, kept)
	default:
		m.join(w, woken)
	}
}

// standIn is a part that does nothing but get a turn for its parent.
var standIn = &node{kind: forever}

func (w *wait) isStandIn() bool { return w.node == standIn }

func (m *model) requestTurn(w *wait) *wait {
	part := m.newPart(w, standIn, 0)
	m.waits = append(m.waits, part)
	m.wake(part)
	return part
}

func (l *loop) firstWoken() *wait {
	for _, w := range l.inLine(woken) {
		if w.loop == l {
			return w
		}
	}
	return nil
}

// runWoken gives each woken wait its turn, at the instant of its event. What
// happened between frames did so at the start of this one.
func (l *loop) runWoken() {
	for w := l.firstWoken(); w != nil; w = l.firstWoken() {
		if l.instant = w.wokenAt; w.wokenIn < l.frame {
			l.instant = frameStart
		}
		if !w.frozen() {
			l.catchUp(w.task)
		}
		switch {
		case w.line != woken || w.gone:
		case w.frozen() && !w.cancelled:
			w.line = kept
		default:
			l.giveTurn(w)
		}
	}
	l.instant = frameTime
}

func (l *loop) runLate() {
	for _, w := range l.inLine(late) {
		switch {
		case w.loop != l || w.line != late || w.gone:
		case w.frozen() && w.thawedLate:
			l.keepFrozenTurns(w.task) // it might be frozen every time the line is served
		case !w.frozen() && l.admits(w):
			l.giveTurn(w)
			l.runWoken()
		}
	}
}

// keepFrozenTurns has the late turns of a task that are frozen wait for their next
// thaw instead. They go together, so that they stay in order.
func (m *model) keepFrozenTurns(task *modelTask) {
	for _, w := range m.inLine(late) {
		if w.task == task && w.frozen() {
			w.line = kept
		}
	}
}

// catchUp gives a task the turns that the resume limit has delayed. They must come
// before the turn for any later event.
func (m *model) catchUp(task *modelTask) {
	for _, w := range m.inLine(late) {
		if w.task == task && w.line == late && !w.gone && !w.frozen() {
			m.giveTurn(w)
		}
	}
}

// giveUnlimitedTurn gives a turn that the resume limit does not delay.
func (m *model) giveUnlimitedTurn(w *wait) {
	wasOver := w.over
	if !w.frozen() {
		m.catchUp(w.task)
	}
	if w.over == wasOver && !w.gone {
		m.giveTurn(w)
	}
}

func (l *loop) givePhaseTurn(w *wait) {
	if l.limit == 0 {
		l.giveTurn(w)
	} else {
		l.giveUnlimitedTurn(w)
	}
}

func (l *loop) giveDueTurn(w *wait) {
	switch {
	case l.limit == 0 || w.cancelled || w.frozen() || w.resumesNothing():
		l.giveTurn(w)
	case l.admits(w):
		l.giveUnlimitedTurn(w)
	default:
		l.join(w, late)
	}
}

func (w *wait) resumesNothing() bool {
	return w.failure == 0 && w.parent != nil && w.parent.kind == waitAll && len(w.parent.parts) > 1
}

// admits reports whether the resume limit lets w's task have a turn.
func (l *loop) admits(w *wait) bool {
	if w.resumesNothing() || slices.Contains(l.resumed, w.task) {
		return true
	}
	if len(l.resumed) == l.limit {
		return false
	}
	l.resumed = append(l.resumed, w.task)
	return true
}

func (m *model) giveTurn(w *wait) {
	if w.frozen() && !w.cancelled {
		m.join(w, kept)
		return
	}
	w.line = noLine
	if w.enter(); w.called {
		m.answerCall(w)
	} else {
		w.end()
	}
	m.conclude(w)
}
