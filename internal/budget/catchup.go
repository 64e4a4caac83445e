package budget

// CatchUp counts that b's task takes one of the steps that it has missed, for example
// in a timer loop after a very long frame. steps is how many it has still to take.
//
// With maxWaits steps or more, the task cannot catch up within its own limit. CatchUp
// then returns TooFarBehind once the task has begun more than a few waits and the whole
// frame has done more than maxWork. So a thousand such tasks fail as quickly as a few.
// With fewer steps, CatchUp counts nothing and returns None.
func (l *Ledger) CatchUp(b *Budget, steps int64) Excess {
	fewSteps := min(100, l.maxWaits/1000) // a loop that ends by itself after this many steps is spared
	if steps < l.maxWaits {
		return None
	}
	l.renew(b)
	l.charge(b, wakeCost)
	if b.waits > fewSteps && l.work > l.maxWork() {
		return TooFarBehind
	}
	return None
}

// CanCatchUp reports whether b's task, which has missed the given number of steps,
// can safely take the next one. That is so if all the steps fit into nine tenths of
// maxWaits, together with the waits already begun, and the task is not near a limit on
// work. If not, the caller may leave the missed steps out, so that the task does not fail.
func (l *Ledger) CanCatchUp(b *Budget, steps int64) bool {
	l.renew(b)
	return steps < l.maxWaits*9/10-b.waits && b.causedWork <= l.maxWork() && !l.sharesMuchWork(b)
}

// NearlySpent reports whether b's task is more than halfway to a limit. A loop that
// is free to go on in the next frame, such as a loader that works in time slices,
// should then do so. NearlySpent does not notice a new frame by itself: call it after
// the Spend for the current wait.
func (l *Ledger) NearlySpent(b *Budget) bool { return b.waits > l.maxWaits/2 || l.sharesMuchWork(b) }

// sharesMuchWork reports whether more than half of maxWork has been charged to b's
// family or to b's suspect.
func (l *Ledger) sharesMuchWork(b *Budget) bool {
	half := l.maxWork() / 2
	return b.family().familyWork > half || b.suspect.Budget != nil && b.suspect.causedWork > half
}
