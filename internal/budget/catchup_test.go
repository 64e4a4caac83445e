package budget

import "testing"

func TestCatchUpAtItsLimits(t *testing.T) {
	for _, c := range []struct {
		reason     string
		steps      int64
		waits      int64
		work, cost int64 // of the frame before the step, and of the step
		excess     Excess
	}{
		{"the steps, the waits and the work are all just too many", 1_000_000, 101, 9_999_998, 3, TooFarBehind},
		{"with one step less, the task may yet catch up", 999_999, 101, 20_000_000, 0, None},
		{"with one wait less, the loop may yet end by itself", 1_000_000, 100, 20_000_000, 3, None},
		{"with one unit less, the frame is only at maxWork", 1_000_000, 101, 9_999_997, 3, None},
		{"steps are not cut to 32 bits", 1 << 40, 101, 20_000_000, 3, TooFarBehind},
	} {
		t.Run(c.reason, func(t *testing.T) {
			l, torch := Ledger{maxWaits: 1_000_000, work: c.work}, Budget{waits: c.waits}
			want(t, "excess", l.CatchUp(&torch, c.steps), c.excess)
			want(t, "cost", l.work-c.work, c.cost)
		})
	}
}

func TestCanCatchUpAndNearlySpentAtTheirLimits(t *testing.T) {
	inFamily := func(work int64) Budget { return Budget{origin: &Budget{familyWork: work}} }
	withSuspect := func(work int64) Budget { return Budget{suspect: suspect{Budget: &Budget{causedWork: work}}} }
	for _, c := range []struct {
		reason                  string
		task                    Budget
		steps                   int64
		canCatchUp, nearlySpent bool
	}{
		{"the steps fit under nine tenths of maxWaits", Budget{}, 899_999, true, false},
		{"the steps reach nine tenths of maxWaits", Budget{}, 900_000, false, false},
		{"steps are not cut to 32 bits", Budget{}, 1 << 40, false, false},
		{"half of the waits are used, and the steps fit", Budget{waits: 500_000}, 399_999, true, false},
		{"over half of the waits are used, and the steps do not fit", Budget{waits: 500_001}, 399_999, false, true},
		{"the task has caused exactly maxWork", Budget{causedWork: 10_000_000}, 1, true, false},
		{"the task has caused more than maxWork", Budget{causedWork: 10_000_001}, 1, false, false},
		{"its family has done half of maxWork", inFamily(5_000_000), 1, true, false},
		{"its family has done more than half", inFamily(5_000_001), 1, false, true},
		{"an origin looks at its family too", Budget{familyWork: 5_000_001}, 1, false, true},
		{"its suspect has caused half of maxWork", withSuspect(5_000_000), 1, true, false},
		{"its suspect has caused more than half", withSuspect(5_000_001), 1, false, true},
	} {
		t.Run(c.reason, func(t *testing.T) {
			want(t, "CanCatchUp", newLedger().CanCatchUp(&c.task, c.steps), c.canCatchUp)
			want(t, "NearlySpent", newLedger().NearlySpent(&c.task), c.nearlySpent)
		})
	}
}
