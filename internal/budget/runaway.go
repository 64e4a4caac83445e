package budget

// lateGeneration is one that few games reach in a frame, except by a loop.
const lateGeneration = 10

// RanAway counts that b's task has failed because it passed the given limit. The task
// is left with a tenth of maxWaits, so that its clean-up can still start tasks, such as
// a death animation.
func (l *Ledger) RanAway(b *Budget, excess Excess) {
	tooManyGenerations := excess == TooDeep && b.generation > lateGeneration
	if excess == Loop || tooManyGenerations {
		l.chainsCut++
	}
	switch origin := b.origin; {
	case origin == nil, excess != TooManyWaits && excess != TooDeep:
	case tooManyGenerations:
		// This may be a fork. Each task above b may go on to start another as deep, so from now
		// on no late generation may be started.
		origin.familyWork = max(origin.familyWork, l.familyLimit(lateGeneration))
	case origin.familyWork <= l.familyLimit(b.generation):
		// A loop may be starting tasks that each run away, so each adds a large cost to its
		// family. Nothing is added once the family is over this generation's limit, so that
		// earlier generations can still start tasks.
		origin.familyWork += l.maxWork() / 4
	}
	b.waits = l.maxWaits - l.maxWaits/10
}

// ChainsCut returns how many tasks have failed in this frame because a chain of starts did not
// end. If that number grows while a task is being started, call [Budget.StartedChain].
func (l *Ledger) ChainsCut() int64 { return l.chainsCut }

// StartedChain counts that b's task has started a task, whose first step set off a chain of
// starts that was cut. It reports whether b's task is a part of a fork, and so should fail.
// It is if it has started two such chains, and then it may start no more tasks. But an origin is
// spared. So is a task of generation 1 that did not start a copy of itself, as it may be a loader.
func (b *Budget) StartedChain(copyOfItself bool) (inFork bool) {
	if spared := b.generation == 0 || b.generation == 1 && !copyOfItself; !spared && !b.inFork() {
		b.chains++
	}
	return b.inFork()
}

func (b *Budget) inFork() bool { return b.chains == 2 }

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
