package prooftest

import (
	"slices"
	"testing"

	"github.com/coroutine/coroutine"
)

// A watchedPriority checks one wait for a Priority. That only the first branch to hold
// runs any code is checked by the trial, as for any guard.
type watchedPriority struct {
	*stage
	alive  int   // the branch that has not finished its clean-up, or -1
	hasty  bool  // the last branch never waited
	frame  int64 // in which that began
	calmAt int   // the count of flips as the frame began, or -1 if it began in a pause
}

func (p *watchedPriority) branch(st *stage, s *step) instruction {
	index, body := slices.Index(p.step.children, s), st.build(s)
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		p.enter(st, index, w.Frame())
		w.Defer(func() { p.alive = -1 })
		w.Sub(body, w.Finish)
		p.hasty = !w.Active()
	})
}

func (p *watchedPriority) enter(branch *stage, index int, now coroutine.Frame) {
	t, id := p.trial, p.step.id
	t.requireGuardsHold(branch)
	t.require(p.alive < 0 && branch.outer.unfinished == 0, "#%d begins a branch before the last is cleaned up", id)
	if p.hasty {
		t.require(now.Number > p.frame, "#%d chooses again in the frame of a branch that never waited", id)
	}
	p.alive, p.frame = index, now.Number
}

// requireFirstIsAlive is called in Update. A flag that was flipped in this frame may not
// have been seen yet. The choice after a branch that never waited may be held back.
func (p *watchedPriority) requireFirstIsAlive() {
	if first := p.firstToHold(p.step); p.calmAt == p.flips && !p.hasty {
		p.trial.require(p.alive == first, "#%d is in branch %d, not %d", p.step.id, p.alive, first)
	}
	p.calmAt = -1
}

var watchedPriorityVerb = &verb{"watched Priority", 4, func(st *stage, s *step) instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		p := &watchedPriority{stage: st.inside(s), alive: -1, calmAt: -1}
		eachFrame(w, func() { p.calmAt = p.flips }, p.requireFirstIsAlive)
		w.Sub(p.priority(s, p.branch), func(err error) {
			st.trial.require(err != nil && p.mayFail, "#%d has ended, with the error %v", s.id, err)
			w.Finish(err)
		})
	})
}}

func TestPriorityRunsOnlyTheFirstBranchThatHolds(t *testing.T) {
	verbs := slices.Concat(trialVerbs, slices.Repeat([]*verb{watchedPriorityVerb}, 8))
	flips := slices.Repeat([]trick{flipTrick}, 6)
	forEachSeed(t, func(seed uint64) string {
		return smallestFailure(randomProgram(newDice(seed), verbs, awkwardNumbers), func(program *step) string {
			played := newTrial(seed, commonTricks, flips)
			played.play(program, withNothingAround)
			return played.fault
		})
	})
}
