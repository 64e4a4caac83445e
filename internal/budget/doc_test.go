package budget

import "testing"

// These tests pin the numbers in the package doc, in the order of its sections.

func TestDocWork(t *testing.T) {
	for _, c := range []struct {
		reason string
		event  func(l *Ledger, task *Budget)
		work   int64
	}{
		{"a wait is the unit", func(l *Ledger, task *Budget) { l.Spend(task, 1) }, 1},
		{"a wake takes as long as three waits", func(l *Ledger, task *Budget) { l.Wake(task, new(Budget)) }, 3},
		{"a start is also a wait of the starter", func(l *Ledger, task *Budget) { l.Start(task, new(Budget)) }, 1 + 7},
		{"a task that lives has to be kept", (*Ledger).Lives, 18},
	} {
		l := NewLedger(DefaultLimit)
		c.event(&l, new(Budget))
		want(t, c.reason, l.work, c.work)
	}
}

func TestDocGenerations(t *testing.T) {
	l := NewLedger(DefaultLimit)
	level := new(Budget)
	boss := start(t, &l, level)
	bullet := start(t, &l, boss)
	tasks := []*Budget{level, boss, bullet}
	for generation, task := range tasks {
		want(t, "generation", int(task.generation), generation)
		want(t, "the origin is the level", task.family() == level, true)
	}
	l.NextFrame()
	for _, task := range tasks {
		spend(t, &l, task, 1)
		want(t, "generation in the next frame", task.generation, 0)
		want(t, "the task is an origin in the next frame", task.family() == task, true)
	}
}

func TestDocLoopInsideOneTask(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var door Budget
	for range 999_999 {
		spend(t, &l, &door, 1)
	}
	want(t, "wait number 1,000,000", l.Spend(&door, 1), TooManyWaits)
	l.Wake(new(Budget), &door)
	want(t, "999,999 waits after a wake", l.Spend(&door, 999_999), None)
}

func TestDocLoopOfWakes(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var player Budget
	pair := newRing(2, 1)
	guard, dog := &pair.tasks[0], &pair.tasks[1]
	laps, excess := pair.run(t, &l, &player, 2_000_000)
	want(t, "laps", laps, 1_250_001)
	want(t, "excess", excess, Loop)
	want(t, "the guard's wait", l.Spend(guard, 1), Loop)
	want(t, "the dog's wait", l.Spend(dog, 1), None)
	want(t, "the player's wait", l.Spend(&player, 1), None)
}

func TestDocLoopOfNewTasks(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var level Budget
	slime, next, excess := slimes(t, &l, &level, 1)
	want(t, "excess", excess, Loop)
	want(t, "generation of the slime that fails", slime.generation, 333_341)
	want(t, "work of the family", level.familyWork, 10_000_230)
	want(t, "limit for the next slime", l.familyLimit(next.generation), 10_000_209)
	want(t, "limit for the level's next task", l.familyLimit(start(t, &l, &level).generation), 80_000_000)
}

func TestDocTooDeep(t *testing.T) {
	want(t, "MaxDepth", MaxDepth, 10_000)
	l := NewLedger(DefaultLimit)
	var level Budget
	for range 32 {
		cutscene := start(t, &l, &level)
		before := level.familyWork
		l.RanAway(cutscene, TooDeep)
		want(t, "work added to the family", level.familyWork-before, 2_500_000)
	}
	want(t, "start of the 33rd cutscene", l.Start(&level, new(Budget)), Loop)
}

func TestDocFork(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var first Budget
	eighth := descendant(t, &l, &first, 8)
	ninth := start(t, &l, eighth)
	last := descendant(t, &l, ninth, 10_000-9)
	l.RanAway(last, TooDeep)
	want(t, "start of generation 10", l.Start(ninth, new(Budget)), Loop)
	want(t, "start of generation 9", l.Start(eighth, new(Budget)), None)
	want(t, "chains that were cut", l.ChainsCut(), 1)
	want(t, "in a fork after one chain", eighth.StartedChain(false), false)
	l.RanAway(ninth, Loop)
	want(t, "chains that were cut", l.ChainsCut(), 2)
	want(t, "in a fork after two chains", eighth.StartedChain(false), true)
	want(t, "a start from the fork", l.Start(eighth, new(Budget)), Loop)
}

func TestDocTooFarBehind(t *testing.T) {
	const missed, allowed = 3_600_000, 2_500
	l := NewLedger(DefaultLimit)
	torches := make([]Budget, 1000)
	for step := range int64(allowed) {
		for i := range torches {
			spend(t, &l, &torches[i], 1)
			if excess := l.CatchUp(&torches[i], missed-step); excess != None {
				t.Fatalf("step %d of torch %d: got excess %d, want None", step+1, i, excess)
			}
		}
	}
	want(t, "work of the frame", l.work, 10_000_000)
	for i := range torches {
		spend(t, &l, &torches[i], 1)
		if excess := l.CatchUp(&torches[i], missed-allowed); excess != TooFarBehind {
			t.Fatalf("next step of torch %d: got excess %d, want TooFarBehind", i, excess)
		}
	}
}
