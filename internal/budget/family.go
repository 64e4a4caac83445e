package budget

// family returns the Budget that holds the counts of b's family: that of the origin.
func (b *Budget) family() *Budget {
	if b.origin != nil {
		return b.origin
	}
	return b
}

// Start counts that starter's task starts a new task, and sets up child as the
// Budget of the new task. For the starter, a start counts as one wait, so Start can
// fail as Spend does. It also returns Loop if the family has done more work than
// the child's generation is allowed, or if the starter is a part of a fork.
//
// The child joins the family even if the start is refused, so that the caller can
// use RanAway and FirstReport on it.
func (l *Ledger) Start(starter, child *Budget) Excess {
	excess := l.Spend(starter, 1)
	*child = Budget{
		frame: l.frame, origin: starter.family(), generation: starter.generation + 1, suspect: l.nextSuspect(starter),
	}
	if excess != None {
		return excess
	}
	if starter.inFork() || child.origin.familyWork > l.familyLimit(child.generation) {
		return Loop
	}
	l.charge(child, startCost)
	return None
}

// familyLimit returns how much work a family may have done when a task of the given
// generation, which is not 0, is started. The limit is 8 times maxWork for
// generation 1, twice maxWork for generation 7, and close to maxWork for late ones.
//
// Only a loop reaches a late generation, so the loop is stopped first. A task of an
// early generation, such as the level loader that started the loop, can then still
// start tasks.
func (l *Ledger) familyLimit(generation int32) int64 {
	return l.maxWork() + 7*l.maxWork()/int64(generation)
}

// Lives counts that b's task, which was just started, did not end in its first
// step. Such a task costs more, because the scheduler has to keep it.
func (l *Ledger) Lives(b *Budget) { l.charge(b, liveCost) }
