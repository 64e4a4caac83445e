package engine

import "github.com/coroutine/coroutine/internal/budget"

// Package budget decides what a runaway is. This file tells it of the work that tasks
// do, and fails the tasks that it names. Wakes are counted in Wait.wake.

// Spend counts some waits that begin the given number of levels beneath w. If that is
// a runaway, it fails the task and returns false.
func (w *Wait) Spend(waits int64, levels int16) bool {
	excess := w.s.ledger.Spend(&w.task.budget, waits)
	if levels >= w.LevelsLeft() || w.s.nesting > budget.MaxDepth {
		excess = budget.TooDeep
	}
	if excess != budget.None {
		w.task.runAway(excess)
	}
	return excess == budget.None
}

// LevelsLeft returns the number of levels beneath w at which nesting is a runaway.
func (w *Wait) LevelsLeft() int16 { return budget.MaxDepth - w.depth }

func (t *Task) runAway(excess budget.Excess) {
	if !t.ranAway {
		s := t.group.s
		t.ranAway = true
		s.ledger.RanAway(&t.budget, excess)
		t.abort(nil, s.config.Errors.Runaways[excess])
	}
}

// spendStart charges the start of t to whoever starts it. If that is a runaway
// it ends t, fails the starter, and returns false.
func (t *Task) spendStart() bool {
	s := t.group.s
	starter := s.actor()
	if starter == nil {
		return true
	}
	excess := s.ledger.Start(&starter.budget, &t.budget)
	if excess == budget.None && s.nesting >= budget.MaxDepth {
		excess = budget.TooDeep
	}
	if excess == budget.None {
		return true
	}
	t.err = s.config.Errors.Runaways[excess]
	switch {
	case starter.Done(): // the error handler is starting t
		if s.ledger.RanAway(&t.budget, excess); t.budget.FirstReport() {
			s.report(t, t.err)
		}
	case !starter.ranAway:
		starter.runAway(excess)
	case s.ledger.Refused(&starter.budget):
		panic(ErrUnwinding) // it is a loop that never yields, so nothing else ends it
	}
	return false
}

// chainWasCut is called after the first step of t, if that set off a chain of starts that did
// not end. It fails the task that started t, if that is a part of a fork.
func (t *Task) chainWasCut() {
	starter := t.group.s.actor()
	if starter != nil && !starter.Done() && starter.budget.StartedChain(starter.name == t.name) {
		starter.runAway(budget.Loop)
	}
}

// catchesUp is called before w takes a step that it has missed on c; steps is how
// many it has missed. It returns false if w must leave them out, which is how
// Config.MaxDelta protects loops in real time. It may also fail the task as a runaway.
func (w *Wait) catchesUp(c *waitClock, steps int64) bool {
	ledger, t := &w.s.ledger, w.timeline
	if t.cutShort && t.isRealTime(c) && !ledger.CanCatchUp(&w.task.budget, steps) {
		return false
	}
	if excess := ledger.CatchUp(&w.task.budget, steps); excess != budget.None {
		w.task.runAway(excess)
	}
	return true
}
