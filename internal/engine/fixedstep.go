package engine

import "github.com/coroutine/coroutine/internal/clock"

// runFixedSteps runs rounds of FixedUpdate. Each clock has its own number of
// steps in a frame, and its waits take part in that many rounds.
func (t *timeline) runFixedSteps() {
	if t.phases[fixedUpdate].Empty() {
		return
	}
	defer t.phases[fixedUpdate].Merge(&t.aside)
	for t.rounds++; t.runFixedStep(t.rounds - 1); t.rounds++ {
	}
}

func (t *timeline) runFixedStep(round int64) (ran bool) {
	// After this many rounds, a wait that has no step to take is set aside, so that
	// a long frame does not look at it in every round.
	const manyRounds = 100
	q, step := &t.phases[fixedUpdate], clock.Exact(t.s.config.FixedStep)
	q.Open()
	defer q.Close()
	for w := q.Next(); w != nil; w = q.Next() {
		steps := w.clock.Now().Periods(step) - w.clock.Previous().Periods(step)
		switch {
		case !w.frozen && round < steps && (round == 0 || w.catchesUp(w.clock, steps-round)):
			t.frame.Phase, ran = fixedUpdate, true
			t.dispatchDue(w)
			t.runWoken()
		case round < manyRounds:
			q.Keep()
		default:
			t.aside = append(t.aside, w.holder.Entry())
		}
	}
	return ran
}
