package modeltest

import "slices"

// This file has the model's side of waiter_test.go: a custom wait, and the methods
// of its Waiter.

// A modelSub is one call of Waiter.Sub.
type modelSub struct {
	part *wait // nil until Sub has returned, or if the wait had ended
}

func (m *model) beginCustom(w *wait) {
	m.log(w.task.index, w.id, "begins", 0)
	m.readClock(w)
	w.deferred = append(w.deferred, func() outcome { return m.cleanUp(w) })
	m.waiters = append(m.waiters, w)
	m.beginSub(w, w.children[0], w.n == 0)
}

func (m *model) beginSub(w *wait, n *node, finishes bool) {
	s := &modelSub{}
	m.subs = append(m.subs, s)
	s.part = m.sub(w, n, func(failure outcome) {
		m.log(w.task.index, n.id, "is done", 0)
		m.readClock(w)
		if finishes || failure != 0 {
			m.finishWait(w, failure)
		}
	})
}

// sub is Waiter.Sub. It returns the new part of w.
func (m *model) sub(w *wait, n *node, done func(outcome)) (part *wait) {
	if w.over {
		return nil
	}
	w.visit(func() {
		part = m.newPart(w, n, 0)
		part.done = done
		w.running++ // it may not be the task's turn, so the part must not make w go on
		m.begin(part)
		w.running--
		m.concludeOutOfTurn(w)
	})
	return part
}

// finishWait is Waiter.Finish.
func (m *model) finishWait(w *wait, failure outcome) {
	if !w.over {
		w.fail(failure)
		w.droppable = failure&byPanic == 0
		w.end()
		m.concludeOutOfTurn(w)
	}
}

func (m *model) actOnWaiter(a action) {
	if len(m.waiters) == 0 {
		return
	}
	w := m.waiters[pickTask(a.target, 0, len(m.waiters))]
	switch a.verb {
	case finishWaiter:
		if a.n == 0 {
			m.finishWait(w, m.raise())
		} else {
			m.finishWait(w, 0)
		}
	case subWaiter:
		if m.mayStart() {
			m.beginSub(w, m.program.plays[a.n], a.target == 0)
		}
	case cancelSub:
		if part := m.subs[pickTask(a.target, 0, len(m.subs))].part; part != nil && !part.gone && !part.cancelled {
			part.cancel()
			m.concludeOutOfTurn(part)
		}
	case deferWaiter:
		if f := func() outcome { return m.perform(w.task.index, a.then) }; w.over {
			f()
		} else {
			w.deferred = append(w.deferred, f)
		}
	case postWaiter:
		m.posted = append(m.posted, func() { m.deliverPost(w, a.then) })
	case pollWaiter:
		m.sub(w, &node{id: w.id, kind: poll, actions: a.then}, func(failure outcome) { m.finishWait(w, failure) })
	}
}

// deliverPost runs a function from Waiter.Post. The function waits for a turn if
// w is paused or has frames of its own, or if an earlier one is still waiting.
func (m *model) deliverPost(w *wait, actions []action) {
	run := func(outcome) { m.callWith(w, actions) }
	switch {
	case w.over:
	case w.frozen() || w.loop != m.main || slices.ContainsFunc(w.parts, (*wait).isStandIn):
		m.requestTurn(w).done = run
	default:
		w.clock.markSeen()
		w.enter()
		run(0)
		m.concludeOutOfTurn(w)
	}
}
