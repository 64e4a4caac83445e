package budget

func (b *Budget) family() *Budget {
	if b.origin != nil {
		return b.origin
	}
	return b
}

// Start counts the start of child's task by starter's.
func (l *Ledger) Start(starter, child *Budget) Excess {
	excess := l.Spend(starter, 1)
	*child = Budget{
		frame: l.frame, origin: starter.family(), generation: starter.generation + 1, suspect: l.nextSuspect(starter),
	}
	if excess != None {
		return excess
	}
	if child.origin.familyWork > child.familyLimit() {
		return Loop
	}
	l.charge(child, startCost)
	return None
}

// familyLimit is the work after which b's family may start no task of b's
// generation. Only a loop goes deep, so early generations are allowed more: they
// go on after a loop among their relatives has been stopped.
func (b *Budget) familyLimit() int64 { return maxWork + 7*maxWork/int64(b.generation) }

// Lives counts that a new task did not end in its first step.
func (l *Ledger) Lives(b *Budget) { l.charge(b, liveCost) }
