package budget

import "testing"

func TestOnlyAWakeByAnotherTaskClearsTheWaits(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var door, lever Budget
	spend(t, &l, &door, 999_999)
	l.Wake(&door, &door)
	want(t, "a wait after waking itself", l.Spend(&door, 1), TooManyWaits)
	l.Wake(&door, &lever)
	want(t, "a wait after waking another task", l.Spend(&door, 1), TooManyWaits)
	l.Wake(&lever, &door)
	want(t, "a wait after being woken", l.Spend(&door, 1), None)
}

func TestRings(t *testing.T) {
	for _, c := range []struct {
		reason    string
		size      int
		waits     int64
		maxRounds int
		rounds    int
		excess    Excess
	}{
		{"a pair at 2,000 units a lap is over the limit in lap 5,001", 2, 997, 10_000, 5001, Loop},
		{"a rally that ends under the limit passes", 2, 997, 5000, 5000, None},
		{"the suspect travels round a long ring too", 1000, 97, 1000, 101, Loop},
		{"laps of 10,000,000 units are stopped well before lap 32", 20, 499_997, 1000, 6, Loop},
		{"a few such laps pass, as when a task hands out jobs", 20, 499_997, 5, 5, None},
		{"a task that only wakes itself reaches maxWaits first", 1, 1000, 10_000, 999, TooManyWaits},
	} {
		t.Run(c.reason, func(t *testing.T) {
			rounds, excess := newRing(c.size, c.waits).run(t, newLedger(), new(Budget), c.maxRounds)
			want(t, "rounds", rounds, c.rounds)
			want(t, "excess", excess, c.excess)
		})
	}
}

func TestLapAtTheLimit(t *testing.T) {
	for _, c := range []struct {
		reason   string
		lap      int
		loopWork int64
		limit    int64
	}{
		{"the first lap is allowed 32 times maxWork", 1, 0, 320_000_000},
		{"lap 16 is allowed twice maxWork", 16, 0, 20_000_000},
		{"lap 31 is still allowed a little more", 31, 0, 10_322_580},
		{"lap 32 is allowed maxWork", 32, 0, 10_000_000},
		{"later laps are allowed the same, and their count does not overflow", 300, 0, 10_000_000},
		{"the limit holds until loops have done maxWork", 32, 9_999_999, 10_000_000},
		{"then it is halved", 32, 10_000_000, 5_000_000},
		{"it stays so for half of maxWork", 32, 14_999_999, 5_000_000},
		{"then it is halved again", 32, 15_000_000, 2_500_000},
		{"it is halved ten times at most, so that a short rally always passes", 32, 1 << 40, 9765},
	} {
		t.Run(c.reason, func(t *testing.T) {
			for over, excess := range []Excess{None, Loop} {
				l := NewLedger(DefaultLimit)
				var bell Budget
				for range c.lap - 1 {
					l.Wake(&bell, &bell)
				}
				l.loopWork = c.loopWork
				bell.causedWork = c.limit + int64(over) - 3 // the last wake adds 3
				l.Wake(&bell, &bell)
				want(t, "excess", l.Spend(&bell, 1), excess)
			}
		})
	}
}

func TestOnlyWorkAfterManyLapsLowersTheLimit(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var bell Budget
	for range 32 {
		spend(t, &l, &bell, 10)
		l.Wake(&bell, &bell)
	}
	want(t, "work of loops up to lap 32", l.loopWork, 0)
	spend(t, &l, &bell, 10)
	want(t, "work of loops after lap 32", l.loopWork, 10)
}

func TestAHundredRingsCostAFewTimesAsMuchAsOne(t *testing.T) {
	l := NewLedger(DefaultLimit)
	for range 100 {
		_, excess := newRing(2, 997).run(t, &l, new(Budget), 10_000)
		want(t, "excess", excess, Loop)
	}
	if l.work > 50_000_000 {
		t.Errorf("100 rings did %d units of work; want at most five times the limit of one", l.work)
	}
}

func TestWhichSuspectIsPassedOn(t *testing.T) {
	for _, c := range []struct {
		reason                 string
		leverWakes, guardWakes int
		passesOn               bool
	}{
		{"a suspect that was never woken is dropped at once", 0, 1, false},
		{"the suspect is kept at twice its wakes", 1, 2, true},
		{"the suspect is dropped at more than twice its wakes", 1, 3, false},
		{"a suspect that was often woken is kept longer", 10, 20, true},
		{"but it too is dropped in the end", 10, 21, false},
	} {
		t.Run(c.reason, func(t *testing.T) {
			l := NewLedger(DefaultLimit)
			var lever, guard, dog Budget
			for range c.leverWakes {
				l.Wake(new(Budget), &lever)
			}
			for range c.guardWakes {
				l.Wake(&lever, &guard)
			}
			expected := &guard
			if c.passesOn {
				expected = &lever
			}
			l.Wake(&guard, &dog)
			want(t, "a wake gives the right suspect", dog.suspect.Budget == expected, true)
			want(t, "a start gives the right suspect", start(t, &l, &guard).suspect.Budget == expected, true)
		})
	}
}

func TestTaskThatIsWokenByItsNewWorkersIsInALoop(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var foreman Budget
	for range 101 { // each lap costs 100,000 units, but the first costs 1 less
		worker := start(t, &l, &foreman)
		spend(t, &l, worker, 100_000-8-3)
		l.Wake(worker, &foreman)
	}
	want(t, "the next start", l.Start(&foreman, new(Budget)), Loop)
}

func TestTaskThatWakesItselfAnswersForItsListeners(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var bell, listener Budget
	for range 101 { // each lap costs 100,000 units
		l.Wake(&bell, &listener)
		spend(t, &l, &listener, 100_000-3-3)
		l.Wake(&bell, &bell)
	}
	want(t, "the bell's wait", l.Spend(&bell, 1), Loop)
	want(t, "the listener's wait", l.Spend(&listener, 1), None)
}

func TestLoopingTaskIsNotSavedByAnotherWake(t *testing.T) {
	l := NewLedger(DefaultLimit)
	pair := newRing(2, 100_000)
	pair.run(t, &l, new(Budget), 100)
	guard := &pair.tasks[0]
	l.Wake(new(Budget), guard)
	want(t, "the guard's wait", l.Spend(guard, 1), Loop)
}

func TestLoopThatGoesOnWithoutItsSuspectFailsInFourLaps(t *testing.T) {
	l := NewLedger(DefaultLimit)
	pair := newRing(2, 100_000)
	pair.run(t, &l, new(Budget), 100)
	dog, cat := &pair.tasks[1], new(Budget) // the dog's suspect is the guard, which has failed
	for _, excess := range []Excess{None, None, None, Loop} {
		l.Wake(dog, cat)
		l.Wake(cat, dog)
		want(t, "the dog's wait after one more lap", l.Spend(dog, 1), excess)
	}
}

func TestListenersSurviveARing(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var listener, relayed Budget
	pair := newRing(2, 10_000)
	pair.listeners = []*Budget{&listener}
	_, excess := pair.run(t, &l, new(Budget), 1000)
	want(t, "excess of the ring", excess, Loop)
	want(t, "laps of the listener", listener.laps, 0)
	for range 100 { // at first, the listener's suspect is the task that has failed
		l.Wake(&listener, &relayed)
		want(t, "a start by the listener", l.Start(&listener, new(Budget)), None)
		want(t, "a wait of a task that the listener wakes", l.Spend(&relayed, 1), None)
	}
}

func TestTaskThatSetsOffARingAndListensSurvivesIt(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var lever Budget
	for range 100 { // so the ring keeps the lever as its suspect for 200 rounds
		l.Wake(new(Budget), &lever)
	}
	pair := newRing(2, 100_000)
	pair.listeners = []*Budget{&lever}
	_, excess := pair.run(t, &l, &lever, 1000)
	want(t, "excess of the ring", excess, Loop)
	want(t, "the lever was charged more than a loop may cost", lever.causedWork > 10_000_000, true)
	want(t, "laps of the lever", lever.laps, 1)
	want(t, "the lever's wait", l.Spend(&lever, 1), None)
}

func TestWakesInOneDirectionAreNoLoop(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var beat, listener Budget
	for range 1000 { // 50 times maxWork in all
		l.Wake(&beat, &listener)
		spend(t, &l, &listener, 500_000)
	}
	want(t, "the beat's wait", l.Spend(&beat, 1), None)
}
