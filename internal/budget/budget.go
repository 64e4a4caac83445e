// Package budget finds the tasks that would never let a frame end. It knows
// nothing of routines: it is told of waits, starts and wakes.
//
// An endless loop runs inside one task, or through tasks that wake each other, or
// through ever new tasks. One rule covers all three: a task answers for the work
// that it causes, and fails only if it goes on with a loop that has cost too much.
// A task that merely listens to such a loop, or that started it, is not in it.
package budget

const (
	// MaxWaits is how many waits and tasks one task may begin in a row: in one
	// frame, and without being woken by another task.
	MaxWaits = 1_000_000

	// MaxDepth is how deep routines, waits and starts may nest.
	MaxDepth = 10_000

	// maxWork is what a loop through several tasks may cost in one frame.
	maxWork = 10 * MaxWaits
)

// What each thing costs, if a wait costs 1. They follow the time that each takes,
// so that every kind of runaway is stopped after about the same time.
const (
	wakeCost    = 3
	startCost   = 7
	liveCost    = 25          // more, for a new task that does not end at once
	runawayCost = maxWork / 4 // to the origin of a task that passed its own limit
)

// An Excess says which limit was passed.
type Excess int8

// The limits.
const (
	None         Excess = iota
	TooManyWaits        // MaxWaits
	TooDeep             // MaxDepth
	Loop                // maxWork, by starts or wakes
	TooFarBehind        // maxWork, by catching up with more than MaxWaits steps
)

// A Ledger is a scheduler's count of frames and work.
type Ledger struct {
	frame    int64
	work     int64 // of all tasks, in this frame
	loopWork int64 // the part of it that loops of many laps caused
}

// NextFrame gives every task a new budget.
func (l *Ledger) NextFrame() { *l = Ledger{frame: l.frame + 1} }

// Frames returns how often NextFrame has been called.
func (l *Ledger) Frames() int64 { return l.frame }

// A Budget is one task's count of its work in a frame. The zero Budget is ready.
type Budget struct {
	frame int64
	waits int32 // begun in a row

	// The tasks that are started in a frame form families. The origin of a family
	// is a task that was there before, or that no task started.
	generation int32   // how many starts lie between the origin and this task
	origin     *Budget // nil for the origin itself
	familyWork int64   // of an origin

	// To find a loop, each start and wake hands on a suspect: one earlier task in the
	// chain of causes. If the suspect comes back to that same task, the task has caused
	// its own turn. That is one lap of a loop.
	suspect    suspect
	causedWork int64 // done by the tasks that had this one as their suspect
	wakes      int32
	lapBegan   int32 // wakes, as it last went round
	laps       int8  // up to manyLaps
	looping    bool  // its next wait fails

	reported bool // of an origin: see FirstReport
}

// renew empties b if it is from an earlier frame.
func (l *Ledger) renew(b *Budget) {
	if b.frame != l.frame {
		*b = Budget{frame: l.frame}
	}
}

// charge counts work of b's task for all who answer for it.
func (l *Ledger) charge(b *Budget, work int64) {
	l.work += work
	if b.origin != nil {
		b.origin.familyWork += work
	}
	if cause := b.suspect.Budget; cause != nil {
		cause.causedWork += work
		if cause.laps == manyLaps {
			l.loopWork += work
		}
	}
}

// Spend counts some waits.
func (l *Ledger) Spend(b *Budget, waits int32) Excess {
	l.renew(b)
	if b.waits+waits < MaxWaits {
		b.waits += waits
		l.charge(b, int64(waits))
		return None
	}
	if b.looping {
		return Loop
	}
	return TooManyWaits
}
