package prooftest

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
)

// The engine steps most tweens and conditions from copies of them, which it calls shortcuts.
// Under an observer it takes none, so that is how a program is played without them.

// values are those that the tweens of a trial move. Several tweens may move the same one.
type values struct {
	doubles  [4]float64
	singles  [4]float32
	integers [4]int16
	large    [4]uint64
}

func valuesOf(st *stage) *values { return st.trial.proof.(*values) }

// longTween returns a verb for tweens that last many frames. Their curves are callbacks too,
// and some give numbers that need care.
func longTween[T float64 | float32 | int16 | uint64](far T, among func(*values) *[4]T) *verb {
	return &verb{fmt.Sprintf("long tween of %T", far), 0, func(st *stage, s *step) instruction {
		value, length := &among(valuesOf(st))[s.number%4], s.duration*time.Duration(1+s.number)
		to := []T{0, 100, 100, far}[s.id/3%4]
		curve := func(fraction float64) float64 {
			if st.runs(fmt.Sprint("eases ", fraction)); fraction > 0.6 && s.number < 3 {
				st.allowFailure()
				return []float64{math.NaN(), math.Inf(1), -1e300}[s.number]
			}
			return fraction * fraction * (3*fraction - 2)
		}
		if s.number > 8 {
			curve = nil
		}
		if s.id%3 > 0 {
			return coroutine.TweenTo(value, to, length, curve)
		}
		return coroutine.Tween(100, to, length, curve, func(next T) {
			// This is not st.runs, as no guard is asked between a curve and the set that follows it.
			st.trial.note(st, fmt.Sprint("sets ", next))
			st.trial.meddle(st, "sets", s.id, st.trial.odds)
			*value = next
		})
	}}
}

var shortcutVerbs = []*verb{
	longTween(math.Inf(1), func(v *values) *[4]float64 { return &v.doubles }),
	longTween(1e308, func(v *values) *[4]float64 { return &v.doubles }),
	longTween(3e38, func(v *values) *[4]float32 { return &v.singles }),
	longTween(-32768, func(v *values) *[4]int16 { return &v.integers }),
	longTween(1<<63+1, func(v *values) *[4]uint64 { return &v.large }),
	{"WaitWhile not", 0, func(st *stage, s *step) instruction {
		holds := st.condition(s)
		return coroutine.WaitWhile(func() bool { return !holds() })
	}},
	{"Every frame", 0, func(st *stage, s *step) instruction { return coroutine.Every(0, st.condition(s)) }},
}

var shortcutTricks = []trick{
	flipTrick,
	{"sets a scale", func(at *stage, target *step) { at.group(target).SetTimeScale(float64(target.id%4) / 3) }},
	{"sets the root's scale", func(at *stage, target *step) { at.trial.s.SetTimeScale(float64(1+target.id%4) / 3) }},
	{"writes a value", func(at *stage, target *step) { valuesOf(at).doubles[target.number%4] = -1 }},
	{"starts tweens", func(at *stage, target *step) {
		for range target.number { // enough to move the array of slots
			at.group(target).Play(coroutine.TweenTo(new(float64), 1, 30*ms, nil))
		}
	}},
}

func playWithValues(seed uint64, program *step, options ...coroutine.Option) *trial {
	t := newTrialWith(options, seed, commonTricks, shortcutTricks)
	moved := new(values)
	t.proof = moved
	t.check = func() { t.timeline = append(t.timeline, fmt.Sprint(*moved)) }
	t.s.Play(coroutine.Repeat(-1, coroutine.Sequence(coroutine.EndOfFrame, coroutine.Do(t.check))))
	t.play(program, withNothingAround)
	t.check()
	return t
}

func TestShortcutsChangeNothing(t *testing.T) {
	verbs := slices.Concat(trialVerbs, slices.Repeat(shortcutVerbs, 6))
	observer := coroutine.WithObserver(func(coroutine.Event) {})
	forEachSeed(t, func(seed uint64) string {
		return smallestFailure(randomProgram(newDice(seed), verbs, awkwardNumbers), func(program *step) string {
			with := playWithValues(seed, program)
			if with.fault != "" {
				return with.fault
			}
			return difference("without shortcuts", playWithValues(seed, program, observer).timeline, "with", with.timeline)
		})
	})
}
