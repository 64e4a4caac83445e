package budget

const (
	// DefaultLimit is the limit of a scheduler that was given none. See [NewLedger].
	DefaultLimit = 900_000

	// LowestLimit is the lowest limit that leaves room for the fractions of it that this
	// package uses.
	LowestLimit = 1_000

	// MaxDepth is how deep routines, waits and starts may nest, whatever the limit. The
	// scheduler measures the depth and compares it with this.
	MaxDepth = 10_000
)

// The cost of each event in units of work, where a wait costs 1. The costs follow
// the time that the events take, so that every kind of endless loop is stopped
// after about the same time.
const (
	wakeCost  = 3
	startCost = 7
	liveCost  = 18 // added to startCost if the new task does not end at once
)

// An Excess says which limit was passed.
type Excess int8

// The limits.
const (
	None         Excess = iota // no limit was passed
	TooManyWaits               // one task reached maxWaits
	TooDeep                    // one task reached MaxDepth
	Loop                       // tasks that start or wake each other did too much work
	TooFarBehind               // a task has missed maxWaits steps or more, and the frame is over maxWork
)

// A Ledger is a scheduler's count of frames and work. Make one with [NewLedger].
type Ledger struct {
	// maxWaits limits the waits and starts that one task begins in a row, that is,
	// in one frame and without being woken by another task. The wait or start that
	// would bring the count to maxWaits is refused.
	maxWaits int64

	frame     int64 // the number of the current frame
	work      int64 // the work of all tasks in this frame
	loopWork  int64 // the part of work whose suspect had already done manyLaps laps
	panics    int64 // in this frame
	chainsCut int64 // see ChainsCut
}

// NewLedger returns a ledger in which a task may begin limit waits or tasks in a frame.
// That is nine tenths of maxWaits. The rest is for the waits that the user does not think
// of, such as the task's own first one.
func NewLedger(limit int) Ledger {
	const neverReached = 1e15 // and low enough that no product of it overflows
	return Ledger{maxWaits: min(int64(limit), neverReached) * 10 / 9}
}

// maxWork is how much work a loop through several tasks may do in one frame.
// familyLimit and loopLimit derive their limits from it.
func (l *Ledger) maxWork() int64 { return 10 * l.maxWaits }

// NextFrame begins a new frame, in which every count starts from zero. It does
// not visit the Budgets: renew empties each one when it is next used.
func (l *Ledger) NextFrame() { *l = Ledger{maxWaits: l.maxWaits, frame: l.frame + 1} }

// Frames returns how often NextFrame has been called.
func (l *Ledger) Frames() int64 { return l.frame }

// A Budget is one task's count of its work in a frame. The zero Budget is ready.
type Budget struct {
	frame int64 // the frame that the other fields belong to
	waits int64 // the waits and starts that the task has begun in a row

	// The task's place in its family. See family.go.
	origin     *Budget // nil for an origin
	familyWork int64   // in an origin only: the work of the other tasks of its family
	generation int32   // 0 for an origin
	chains     int8    // see StartedChain; stops at 2
	reported   bool    // in an origin only: FirstReport has been called for its family

	// What is needed to find a loop of wakes. See lap.go.
	laps           int8    // the laps that the task has completed; stops at manyLaps
	looping        bool    // the task's loop has cost too much, so its next wait or start fails
	suspect        suspect // received with the last start or wake; may be empty
	causedWork     int64   // the work that tasks did while this task was their suspect
	wakes          int32   // how often the task has been woken
	wakesAtLastLap int32   // the value of wakes when the task completed its last lap
}

// renew empties b if it is from an earlier frame.
func (l *Ledger) renew(b *Budget) {
	if b.frame != l.frame {
		*b = Budget{frame: l.frame}
	}
}

// charge adds work that b's task has done to the total of the frame, to the task's
// family (unless the task is the origin), and to the task's suspect.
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

// Spend counts that b's task begins the given number of waits. If that would bring
// the task to maxWaits, Spend counts nothing and returns TooManyWaits. If Wake has
// found the task to be in a loop, the result is Loop instead.
func (l *Ledger) Spend(b *Budget, waits int64) Excess {
	l.renew(b)
	if b.waits+waits < l.maxWaits {
		b.waits += waits
		l.charge(b, waits)
		return None
	}
	if b.looping {
		return Loop
	}
	return TooManyWaits
}

// Panicked counts a panic, and reports whether it is among the first of its frame. Only
// those should have their stacks recorded. That takes as long as hundreds of waits, so a
// loop that panics in each round would hold up its frame for most of a minute.
func (l *Ledger) Panicked() (amongFirst bool) {
	l.panics++
	return l.panics <= min(1000, l.maxWaits/100)
}
