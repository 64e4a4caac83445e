package budget

import "testing"

// The tests write limits and costs as plain numbers, so that they fail if a constant changes.

func want[T comparable](t *testing.T, what string, got, expected T) {
	t.Helper()
	if got != expected {
		t.Errorf("%s: got %v, want %v", what, got, expected)
	}
}

func newLedger() *Ledger {
	l := NewLedger(DefaultLimit)
	return &l
}

// spend counts waits that must be allowed.
func spend(t *testing.T, l *Ledger, b *Budget, waits int64) {
	if excess := l.Spend(b, waits); excess != None {
		t.Helper()
		t.Fatalf("Spend of %d waits: got excess %d, want None", waits, excess)
	}
}

// start counts a start that must be allowed, and returns the new task.
func start(t *testing.T, l *Ledger, starter *Budget) *Budget {
	child := new(Budget)
	if excess := l.Start(starter, child); excess != None {
		t.Helper()
		t.Fatalf("Start of generation %d: got excess %d, want None", child.generation, excess)
	}
	return child
}

// descendant starts a chain of tasks from origin, and returns the one of the given generation.
func descendant(t *testing.T, l *Ledger, origin *Budget, generation int) *Budget {
	task := origin
	for range generation {
		task = start(t, l, task)
	}
	return task
}

// A ring is a loop of wakes. In its turn, each task wakes the next one and then waits.
type ring struct {
	tasks     []Budget
	waits     int64     // begun by each task in each turn
	listeners []*Budget // woken by the last task; each then begins one wait
}

func newRing(size int, waits int64) *ring { return &ring{tasks: make([]Budget, size), waits: waits} }

// run has starter wake the first task, and gives turns until a task of the ring fails.
// It returns how many full rounds came before that, and the excess. If no task fails
// in maxRounds, the excess is None. A listener that fails ends the test.
func (r *ring) run(t *testing.T, l *Ledger, starter *Budget, maxRounds int) (rounds int, excess Excess) {
	l.Wake(starter, &r.tasks[0])
	last := len(r.tasks) - 1
	for ; rounds < maxRounds; rounds++ {
		for i := range r.tasks {
			l.Wake(&r.tasks[i], &r.tasks[(i+1)%len(r.tasks)])
			if excess := l.Spend(&r.tasks[i], r.waits); excess != None {
				return rounds, excess
			}
		}
		for _, listener := range r.listeners {
			l.Wake(&r.tasks[last], listener)
			spend(t, l, listener, 1)
		}
	}
	return rounds, None
}

// slimes runs a loop of ever new tasks until a start is refused. Each slime begins some
// waits, is woken by its starter, and starts the next slime. The result is the slime that
// failed, the one that it tried to start, and the excess.
func slimes(t *testing.T, l *Ledger, starter *Budget, waits int64) (slime, next *Budget, excess Excess) {
	slime = start(t, l, starter)
	for range 400_000 {
		spend(t, l, slime, waits)
		l.Lives(slime)
		l.Wake(starter, slime)
		next = new(Budget)
		if excess = l.Start(slime, next); excess != None {
			return slime, next, excess
		}
		starter, slime = slime, next
	}
	t.Fatal("the loop of new tasks was not stopped")
	return nil, nil, None
}
