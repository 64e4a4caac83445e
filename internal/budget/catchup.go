package budget

// CatchUp counts one step of a task that has missed the given number. A task that is
// too far behind ever to catch up fails early if the frame has already done much
// work. So a thousand such tasks fail as quickly as a few.
func (l *Ledger) CatchUp(b *Budget, steps int64) Excess {
	const fewSteps = 100 // it may mean to take only these
	if steps < MaxWaits {
		return None
	}
	l.renew(b)
	l.charge(b, wakeCost)
	if b.waits > fewSteps && l.work > maxWork {
		return TooFarBehind
	}
	return None
}

// CanCatchUp reports whether a task is sure to stay within its limits if it takes
// one more step, when it has missed the given number.
func (l *Ledger) CanCatchUp(b *Budget, steps int64) bool {
	l.renew(b)
	return steps < MaxWaits*9/10-int64(b.waits) && b.causedWork <= maxWork && !b.sharesMuchWork()
}

// NearlySpent reports whether a loop that may wait for the next frame should.
func (b *Budget) NearlySpent() bool { return b.waits > MaxWaits/2 || b.sharesMuchWork() }

func (b *Budget) sharesMuchWork() bool {
	return b.family().familyWork > maxWork/2 || b.suspect.Budget != nil && b.suspect.causedWork > maxWork/2
}
