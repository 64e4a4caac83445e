package budget

// lateGeneration is one that few games reach in a frame, except by a loop.
const lateGeneration = 10

// RanAway counts that b's task has failed because it passed the given limit. The task
// is left with a tenth of maxWaits, so that its clean-up can still start tasks, such as
// a death animation.
func (l *Ledger) RanAway(b *Budget, excess Excess) {
	switch origin := b.origin; {
	case origin == nil, excess != TooManyWaits && excess != TooDeep:
	case excess == TooDeep && b.generation > lateGeneration:
		// This is a fork. Each task above b may go on to start another as deep, so from now on
		// no late generation may be started.
		origin.familyWork, origin.forked = max(origin.familyWork, l.familyLimit(lateGeneration)), true
	case origin.familyWork <= l.familyLimit(b.generation):
		// A loop may be starting tasks that each run away, so each adds a large cost to its
		// family. Nothing is added once the family is over this generation's limit, so that
		// earlier generations can still start tasks.
		origin.familyWork += l.maxWork() / 4
	}
	b.waits = l.maxWaits - l.maxWaits/10
}

// InFork reports whether b's task is in a family that has had a fork, and is not its origin.
func (b *Budget) InFork() bool { return b.origin != nil && b.origin.forked }

// Refused counts that b's task, which has already run away, was refused another start.
// It returns true at about the 100th refusal, or sooner if the task has also begun waits or
// starts since it ran away. Such a task must be starting tasks in a loop that never
// yields, so the caller has to unwind it. The count then begins again, for the clean-up
// that runs during the unwinding.
func (l *Ledger) Refused(b *Budget) (inLoop bool) {
	if b.waits += l.maxWaits / 1000; b.waits < l.maxWaits {
		return false
	}
	l.RanAway(b, TooManyWaits)
	return true
}

// Ended clears the count of waits of b's task, which has ended with a failure. The tasks
// that the error handler starts count as started by the failed task, and they must not be
// refused because that task used up its waits.
func (b *Budget) Ended() { b.waits = 0 }

// FirstReport returns true the first time that it is called for any task of b's family
// in a frame, and false after that. The caller uses it to report only one of the starts
// that are refused to the error handler, because each report runs the handler again.
func (b *Budget) FirstReport() (first bool) {
	origin := b.family()
	first, origin.reported = !origin.reported, true
	return first
}
