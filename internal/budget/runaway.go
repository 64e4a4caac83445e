package budget

// RanAway counts that a task has failed with excess. It may still start some
// tasks, in its clean-up and through the error handler.
func (b *Budget) RanAway(excess Excess) {
	// A loop may be starting tasks that each run away, so each adds a large cost to its
	// family. Nothing is added once the family is over this generation's limit, so that
	// earlier generations can still start tasks.
	if origin := b.origin; origin != nil && (excess == TooManyWaits || excess == TooDeep) && origin.familyWork <= b.familyLimit() {
		origin.familyWork += runawayCost
	}
	b.waits = MaxWaits - MaxWaits/10
}

// Refused counts that a task which has run away was refused another start. It
// reports whether the task has tried so much that it must be in a loop.
func (b *Budget) Refused() (inLoop bool) {
	if b.waits += MaxWaits / 1000; b.waits < MaxWaits {
		return false
	}
	b.RanAway(TooManyWaits)
	return true
}

// Ended lets the error handler start tasks in the name of one that has ended.
func (b *Budget) Ended() { b.waits = 0 }

// FirstReport returns true once in a frame for all the tasks of a family.
func (b *Budget) FirstReport() (first bool) {
	origin := b.family()
	first, origin.reported = !origin.reported, true
	return first
}
