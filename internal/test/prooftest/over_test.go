package prooftest

import (
	"cmp"
	"slices"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
)

// An overTrial plays a program whose fades are all written in one way.
type overTrial struct {
	*trial
	fade    fade
	showing int // how many fades are showing a value
	lines   int // how much of the timeline is compared, or 0 for all
}

func newOverTrial(seed uint64, way fade) *overTrial {
	t := &overTrial{fade: way}
	t.trial = newTrial(seed, commonTricks, []trick{{"flips a flag", t.flipUnlessShowing}})
	t.proof = t
	return t
}

// flipUnlessShowing keeps a fade from making the condition of its own guard false. A loop
// yields after each value, and so finds that out sooner than a tween does.
func (t *overTrial) flipUnlessShowing(at *stage, target *step) {
	if t.showing == 0 {
		at.flip(target)
	}
}

// endComparison is for a fade that is given 1 twice. That happens in exact time, if a pause
// and a resume in one frame put its end off to the next. A tween then ends at its deadline.
// A loop has already had a turn at a later time, and a routine's time never runs backwards.
func (t *overTrial) endComparison(at *stage) {
	t.note(at, "is given 1 again")
	t.lines = cmp.Or(t.lines, len(t.timeline))
}

func (t *overTrial) compared() []string { return t.timeline[:cmp.Or(t.lines, len(t.timeline))] }

func curveOf(s *step) func(float64) float64 {
	return []func(float64) float64{nil, ease.OutQuad, ease.OutBack}[s.id%3]
}

// A fade gives its values to show, until that returns false.
type fade func(co *coroutine.Co, s *step, show func(float64) bool)

func fadeByOver(co *coroutine.Co, s *step, show func(float64) bool) {
	for value := range co.Over(s.duration, curveOf(s)) {
		if !show(value) {
			break
		}
	}
}

// fadeByTween drops the last set of a cancelled exact tween, which Over does not have.
func fadeByTween(co *coroutine.Co, s *step, show func(float64) bool) {
	co.Wait(coroutine.InstructionFunc(func(w coroutine.Waiter) {
		coroutine.Tween(0.0, 1.0, s.duration, curveOf(s), func(value float64) {
			if w.Active() && !show(value) {
				w.Finish(nil)
			}
		}).Begin(w)
	}))
}

// A break or a panic ends a loop in the turn that the loop already has. A tween that
// ends in its set function needs a new turn, which a pause or the resume limit can hold
// back. So a fade breaks only if neither can, and its own mischief is never a panic.
var fadeVerb = &verb{"fade", 0, func(st *stage, s *step) instruction {
	t := st.trial.proof.(*overTrial)
	return t.awayFromHeldBackTurns(st.script(func(co *coroutine.Co) {
		shown, last := 0, 0.0
		t.fade(co, s, func(value float64) bool {
			if last == 1 {
				t.endComparison(st)
			}
			last = value
			st.log(co.Frame(), s, value)
			if shown++; shown == s.number && t.limit == 0 {
				return false
			}
			t.showing++
			t.meddle(t.stage, "shows a value", s.id, t.odds/2)
			t.showing--
			return true
		})
		st.goesOn(co, "has ended")
	}))
}}

// awayFromHeldBackTurns gives in a task of its own if there is a resume limit. Each value
// of Over is a turn, so it comes after the task's other turns that the limit holds back.
// A tween's set is no turn, and does not.
func (t *overTrial) awayFromHeldBackTurns(in instruction) instruction {
	if t.limit == 0 {
		return in
	}
	return coroutine.Scope(func(g *coroutine.Group) instruction {
		g.Play(in)
		return g
	})
}

// A slowLoop is a loop over Over whose body waits. It is checked against a tween that
// begins just before it.
type slowLoop struct {
	*stage
	waiter   coroutine.Waiter // around the two
	latest   float64          // what the tween last set
	over     bool             // that was its last set
	unseen   bool             // the loop must yet be given that
	idle     bool             // it is in the loop, but not in the loop's body
	returned int              // the length of the timeline when the body returned, if the tween was over
}

func (l *slowLoop) set(fraction float64) {
	if l.waiter.Active() {
		l.requireNothingUnseen()
		l.latest, l.unseen = fraction, l.idle
	}
	if fraction == 1 && !isExact(l.waiter) { // an exact tween may be set to 1 before its end
		l.end()
	}
}

func (l *slowLoop) end() {
	if !l.over {
		l.over, l.unseen = true, true
	}
}

func (l *slowLoop) requireNothingUnseen() {
	if l.idle && isRunning(l.waiter) {
		l.trial.require(!l.unseen, "#%d was not given %v", l.step.id, l.latest)
	}
}

func (l *slowLoop) loop(co *coroutine.Co) {
	given := -1.0
	for value := range co.Over(l.step.duration, nil) {
		if l.idle = false; given < 0 {
			l.trial.require(value == 0, "the first value of #%d is %v", l.step.id, value)
		} else {
			l.checkLaterValue(value)
		}
		given = value
		l.goesOn(co, value)
		co.Wait(l.body(l.step))
		if l.idle = true; l.over {
			l.returned = len(l.timeline)
		}
	}
	l.trial.require(given == 1 && l.over && !l.unseen, "#%d ends early, with the value %v", l.step.id, given)
}

func (l *slowLoop) checkLaterValue(value float64) {
	t, id := l.trial, l.step.id
	t.require(l.waiter.Active(), "#%d is given %v after a stop", id, value)
	t.require(value == l.latest, "#%d is given %v, but the tween is at %v", id, value, l.latest)
	t.require(l.unseen, "#%d is given %v, which it should skip or has had", id, value)
	t.require(l.returned == 0 || l.returned == len(l.timeline), "#%d is not given its last value at once", id)
	l.unseen = false
}

// tick waits for a frame, and then gives mischief a chance.
func (st *stage) tick() instruction {
	return coroutine.Sequence(nil, coroutine.Do(func() { st.runs("ticks") }))
}

// The tween is in a task of its own, so that its end is no turn of the loop's task. The two
// share a group, as two clocks may round differently. The ticks beside the loop give the
// resume limit some turns to hold back.
var slowLoopVerb = &verb{"slow Over", 2, func(st *stage, s *step) instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		l := &slowLoop{stage: st, waiter: w}
		st.trial.afterEachFrame(st, w, l.requireNothingUnseen)
		w.Sub(coroutine.Scope(func(g *coroutine.Group) instruction {
			g.Play(coroutine.Sequence(coroutine.Tween(0.0, 1.0, s.duration, nil, l.set), coroutine.Do(l.end)))
			return g.Play(coroutine.During(coroutine.Script(l.loop), coroutine.Repeat(s.number, st.tick())))
		}), w.Finish)
	})
}}

func TestOverGivesWhatTweenGives(t *testing.T) {
	verbs := slices.Concat(trialVerbs, slices.Repeat([]*verb{fadeVerb, fadeVerb, slowLoopVerb}, 8))
	forEachSeed(t, func(seed uint64) string {
		return smallestFailure(randomProgram(newDice(seed), verbs, awkwardNumbers), func(program *step) string {
			byOver, byTween := newOverTrial(seed, fadeByOver), newOverTrial(seed, fadeByTween)
			if byOver.play(program, withNothingAround); byOver.fault != "" {
				return byOver.fault
			}
			byTween.play(program, withNothingAround)
			return difference("Tween", byTween.compared(), "Over", byOver.compared())
		})
	})
}
