package budget

import "testing"

func TestStartAtTheFamilyLimit(t *testing.T) {
	for _, c := range []struct {
		reason     string
		generation int // of the new task
		limit      int64
	}{
		{"the origin's own starts are allowed most", 1, 80_000_000},
		{"the extra allowance is divided by the generation", 2, 45_000_000},
		{"generation 7 is allowed twice maxWork", 7, 20_000_000},
		{"a late generation is allowed little more than maxWork", 1000, 10_070_000},
	} {
		t.Run(c.reason, func(t *testing.T) {
			for over, excess := range []Excess{None, Loop} {
				l := NewLedger(DefaultLimit)
				var level Budget
				starter := descendant(t, &l, &level, c.generation-1)
				level.familyWork = c.limit + int64(over)
				if starter != &level {
					level.familyWork-- // Start adds the starter's wait before it compares
				}
				want(t, "excess", l.Start(starter, new(Budget)), excess)
			}
		})
	}
}

func TestStartCountsAsAWaitOfTheStarter(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var spawner, refused Budget
	spend(t, &l, &spawner, 999_998)
	child := start(t, &l, &spawner)
	want(t, "the start that reaches maxWaits", l.Start(&spawner, &refused), TooManyWaits)
	want(t, "work of the family, with one start allowed", spawner.familyWork, 7)
	want(t, "the refused task is in the family", refused.family() == &spawner, true)
	want(t, "the child's own waits", l.Spend(child, 999_999), None)
}

func TestFamilyWorkIsThatOfAllButTheOrigin(t *testing.T) {
	l := NewLedger(DefaultLimit)
	l.NextFrame() // in frame 0, even a Budget that Start did not set up is current
	var level Budget
	bullet := descendant(t, &l, &level, 2)
	level.familyWork = 0
	spend(t, &l, &level, 1000)
	spend(t, &l, bullet, 100)
	l.Lives(bullet)
	l.Wake(&level, bullet)
	want(t, "work of the family", level.familyWork, 100+18+3)
}

func TestEarlyGenerationsSurviveALoopOfNewTasks(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var level, otherLevel Budget
	loader := descendant(t, &l, &level, 3)
	slime, _, excess := slimes(t, &l, loader, 10_000)
	want(t, "excess of the loop", excess, Loop)
	l.RanAway(slime, excess)
	want(t, "another start by the slime", l.Start(slime, new(Budget)), Loop)
	for range 100 {
		enemy := start(t, &l, loader)
		want(t, "a start by a new child of the loader", l.Start(enemy, new(Budget)), None)
	}
	want(t, "a late generation of another family", l.Start(descendant(t, &l, &otherLevel, 2000), new(Budget)), None)
}

func TestFanOut(t *testing.T) {
	for _, c := range []struct {
		reason       string
		width, depth int
		waits        int64 // of each leaf
		excess       Excess
	}{
		{"200,000 children with a few waits each are promised to pass", 200_000, 1, 5, None},
		{"a binary tree has many tasks but few generations", 2, 16, 1, None},
		{"early generations may do far more than maxWork", 190, 2, 1000, None},
		{"even a finite tree is stopped at its generation's limit", 220, 2, 1000, Loop},
	} {
		t.Run(c.reason, func(t *testing.T) {
			l := NewLedger(DefaultLimit)
			path := make([]Budget, c.depth+1) // from the origin to the task that is running
			var grow func(generation int) Excess
			grow = func(generation int) Excess {
				if generation == c.depth {
					return l.Spend(&path[generation], c.waits)
				}
				for range c.width {
					if excess := l.Start(&path[generation], &path[generation+1]); excess != None {
						return excess
					}
					if excess := grow(generation + 1); excess != None {
						return excess
					}
					l.Lives(&path[generation+1])
				}
				return None
			}
			want(t, "excess", grow(0), c.excess)
		})
	}
}
