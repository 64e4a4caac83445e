package budget

// RanAway counts that b's task has failed because it passed the given limit. The task
// is left with a tenth of MaxWaits, so that its clean-up can still start tasks, such as
// a death animation.
func (b *Budget) RanAway(excess Excess) {
	// A loop may be starting tasks that each run away, so each adds a large cost to its
	// family. Nothing is added once the family is over this generation's limit, so that
	// earlier generations can still start tasks.
	if origin := b.origin; origin != nil && (excess == TooManyWaits || excess == TooDeep) && origin.familyWork <= b.familyLimit() {
		origin.familyWork += runawayCost
	}
	b.waits = MaxWaits - MaxWaits/10
}

// Refused counts that b's task, which has already run away, was refused another start.
// It returns true at the 100th refusal, or sooner if the task has also begun waits or
// starts since it ran away. Such a task must be starting tasks in a loop that never
// yields, so the caller has to unwind it. The count then begins again, for the clean-up
// that runs during the unwinding.
func (b *Budget) Refused() (inLoop bool) {
	if b.waits += MaxWaits / 1000; b.waits < MaxWaits {
		return false
	}
	b.RanAway(TooManyWaits)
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
