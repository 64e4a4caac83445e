package budget

import (
	"math"
	"testing"
)

func TestSpendAtTheLimit(t *testing.T) {
	for _, c := range []struct {
		reason        string
		before, waits int64
		excess        Excess
		counted       int64
	}{
		{"the last wait under the limit passes", 999_998, 1, None, 999_999},
		{"the wait that reaches the limit is refused", 999_999, 1, TooManyWaits, 999_999},
		{"a batch counts as all its waits", 999_935, 64, None, 999_999},
		{"a batch that reaches the limit is refused as a whole", 999_936, 64, TooManyWaits, 999_936},
	} {
		t.Run(c.reason, func(t *testing.T) {
			l := NewLedger(DefaultLimit)
			var door Budget
			spend(t, &l, &door, c.before)
			want(t, "excess", l.Spend(&door, c.waits), c.excess)
			want(t, "waits of the task", door.waits, c.counted)
			want(t, "work of the frame", l.work, c.counted)
		})
	}
}

func TestBusyTasksDoNotLimitEachOther(t *testing.T) {
	l := NewLedger(DefaultLimit)
	for range 200 {
		want(t, "999,999 waits of one more task", l.Spend(new(Budget), 999_999), None)
	}
}

func TestNextFrameClearsTheLedger(t *testing.T) {
	l := NewLedger(DefaultLimit)
	want(t, "frames of the new Ledger", l.Frames(), 0)
	newRing(2, 1).run(t, &l, new(Budget), 40)
	l.NextFrame()
	l.NextFrame()
	want(t, "frames", l.Frames(), 2)
	want(t, "ledger", l, Ledger{maxWaits: 1_000_000, frame: 2})
}

func TestEachCallForgetsTheLastFrame(t *testing.T) {
	for name, call := range map[string]func(*Ledger, *Budget){
		"Spend":          func(l *Ledger, b *Budget) { l.Spend(b, 1) },
		"Start":          func(l *Ledger, b *Budget) { l.Start(b, new(Budget)) },
		"Wake, as waker": func(l *Ledger, b *Budget) { l.Wake(b, new(Budget)) },
		"Wake, as woken": func(l *Ledger, b *Budget) { l.Wake(new(Budget), b) },
		"CatchUp":        func(l *Ledger, b *Budget) { l.CatchUp(b, 1_000_000) },
		"CanCatchUp":     func(l *Ledger, b *Budget) { l.CanCatchUp(b, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			l := NewLedger(DefaultLimit)
			pair := newRing(2, 100_000)
			pair.run(t, &l, new(Budget), 100)
			guard := &pair.tasks[0]
			want(t, "a wait in the frame of the loop", l.Spend(guard, 1), Loop)
			l.NextFrame()
			call(&l, guard)
			want(t, "nearly spent in the next frame", l.NearlySpent(guard), false)
			want(t, "a wait in the next frame", l.Spend(guard, 1), None)
		})
	}
}

func TestEveryLimitIsAllowedInFull(t *testing.T) {
	for _, limit := range []int{LowestLimit, 10_000, DefaultLimit, math.MaxInt32} {
		l := NewLedger(limit)
		var door Budget
		want(t, "as many waits as the limit", l.Spend(&door, int64(limit)), None)
		want(t, "an eighth more", l.Spend(&door, int64(limit/8)), TooManyWaits)
	}
	l := NewLedger(math.MaxInt)
	want(t, "a start under the highest limit", l.Start(new(Budget), new(Budget)), None)
}

func TestOnlyTheFirstPanicsOfEachFrameHaveStacks(t *testing.T) {
	for limit, stacks := range map[int]int{DefaultLimit: 1000, 10_000: 111} {
		l := NewLedger(limit)
		for range 2 {
			for count := 1; count <= stacks+1; count++ {
				want(t, "among the first", l.Panicked(), count <= stacks)
			}
			l.NextFrame()
		}
	}
}
