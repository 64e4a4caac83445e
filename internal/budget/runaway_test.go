package budget

import "testing"

func TestRanAwayChargesTheFamily(t *testing.T) {
	for _, c := range []struct {
		reason        string
		excess        Excess
		before, added int64 // work of the family
	}{
		{"a loop may be starting tasks that each wait too often", TooManyWaits, 0, 2_500_000},
		{"a loop may be starting tasks that each nest too deep", TooDeep, 0, 2_500_000},
		{"a loop through several tasks has been charged already", Loop, 0, 0},
		{"being too far behind is no fault of the family", TooFarBehind, 0, 0},
		{"a family at the limit of generation 7 is still charged", TooDeep, 20_000_000, 2_500_000},
		{"a family over it is not, to spare earlier generations", TooDeep, 20_000_001, 0},
	} {
		t.Run(c.reason, func(t *testing.T) {
			l := newLedger()
			var level Budget
			task := descendant(t, l, &level, 7)
			level.familyWork = c.before
			l.RanAway(task, c.excess)
			want(t, "work added to the family", level.familyWork-c.before, c.added)
		})
	}
}

func TestRanAwayLeavesATenthOfTheWaitsForCleanUp(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var door Budget
	spend(t, &l, &door, 999_999)
	l.RanAway(&door, TooManyWaits)
	want(t, "work that an origin adds to its family", door.familyWork, 0)
	want(t, "99,999 waits", l.Spend(&door, 99_999), None)
	want(t, "one more", l.Spend(&door, 1), TooManyWaits)
}

func TestEveryHundredthRefusalMeansALoop(t *testing.T) {
	var level Budget
	l := newLedger()
	spawner := start(t, l, &level)
	l.RanAway(spawner, Loop)
	before := level.familyWork
	for refusal := 1; refusal <= 200; refusal++ {
		if inLoop := l.Refused(spawner); inLoop != (refusal%100 == 0) {
			t.Fatalf("refusal %d: Refused returned %t", refusal, inLoop)
		}
	}
	want(t, "work added to the family", level.familyWork-before, 2*2_500_000)
}

func TestEndedClearsTheWaitsButNotTheFamily(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var level Budget
	boss := start(t, &l, &level)
	spend(t, &l, boss, 999_999)
	boss.Ended()
	want(t, "999,998 waits after the end", l.Spend(boss, 999_998), None)
	want(t, "the error handler's task is in the family", start(t, &l, boss).family() == &level, true)
}

func TestFirstReportIsOnceForAFamilyInAFrame(t *testing.T) {
	l := NewLedger(DefaultLimit)
	var level, otherLevel Budget
	boss, door := start(t, &l, &level), start(t, &l, &level)
	want(t, "the first report", boss.FirstReport(), true)
	want(t, "the same task again", boss.FirstReport(), false)
	want(t, "another task of the family", door.FirstReport(), false)
	want(t, "the origin", level.FirstReport(), false)
	want(t, "another family", otherLevel.FirstReport(), true)
	l.NextFrame()
	want(t, "the family in the next frame", start(t, &l, &level).FirstReport(), true)
}
