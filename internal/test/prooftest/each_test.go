package prooftest

import (
	"slices"
	"testing"

	"github.com/coroutine/coroutine"
)

// A listener is one loop over Each. It is checked against the stage's record of the emits.
type listener struct {
	*stage
	waiter coroutine.Waiter // around its script
	next   int              // the index in that record of the value that it must hear next
	idle   bool             // it is in the loop, but not in the loop's body
}

func (l *listener) emitsSoFar() []int { return l.emitted[l.step.number%len(l.signals)] }

func (l *listener) listen(co *coroutine.Co) {
	l.next, l.idle = len(l.emitsSoFar()), true
	left := 3 * l.step.number
	for value := range l.signal(l.step).Each(co) {
		l.hear(value)
		l.goesOn(co, value)
		if l.step.id%3 > 0 {
			co.Wait(l.body(l.step))
		}
		if left--; left < 0 {
			return
		}
		l.idle = true
	}
	l.trial.require(false, "the loop of #%d has ended by itself", l.step.id)
}

func (l *listener) hear(value int) {
	t, id, backlog := l.trial, l.step.id, l.emitsSoFar()[l.next:]
	t.require(len(backlog) > 0 && backlog[0] == value, "#%d hears %d, but its backlog is %v", id, value, backlog)
	t.require(isRunning(l.waiter), "#%d hears %d in a pause, or after a stop", id, value)
	l.next, l.idle = min(l.next+1, len(l.emitsSoFar())), false
}

// requireNoBacklog is for a moment at which every woken task has had its turn.
func (l *listener) requireNoBacklog() {
	if l.idle {
		backlog := l.emitsSoFar()[l.next:]
		l.trial.require(len(backlog) == 0, "#%d has not heard %v", l.step.id, backlog)
	}
}

var watchedEach = &verb{"watched Each", 2, func(st *stage, _ *step) instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		l := &listener{stage: st, waiter: w}
		st.trial.afterEachFrame(st, w, l.requireNoBacklog)
		eachFrame(w, func() {}, l.requireNoBacklog)
		w.Sub(st.script(l.listen), w.Finish)
	})
}}

var burst = trick{"emits three times", func(at *stage, target *step) {
	for range 3 {
		at.emit(target)
	}
}}

func TestEachLoopHearsEveryEmit(t *testing.T) {
	verbs := slices.Concat(trialVerbs, slices.Repeat([]*verb{watchedEach}, 12))
	forEachSeed(t, func(seed uint64) string {
		return smallestFailure(randomProgram(newDice(seed), verbs, awkwardNumbers), func(program *step) string {
			played := newTrial(seed, commonTricks, []trick{flipTrick, burst, burst, burst})
			played.play(program, withNothingAround)
			return played.fault
		})
	})
}
