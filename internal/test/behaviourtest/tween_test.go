package behaviourtest

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// loggedTween goes from 0 to the number of milliseconds in d, and logs each value.
func loggedTween(w *world.World, name string, d time.Duration) coroutine.Instruction {
	return coroutine.Tween(0, d.Milliseconds(), d, nil, func(value int64) { w.Log("%s %d", name, value) })
}

func TestExactTweenEndsAsATimedWaitAndIsSetAfterThem(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	w.Play(loggedTween(w, "gate", 25*ms))
	w.Play(coroutine.Sequence(coroutine.WaitFor(4*ms), timed(w, loggedTween(w, "door", 18*ms), "door shuts")))
	w.Play(coroutine.Repeat(3, timed(w, coroutine.WaitFor(8*ms), "bell")))
	w.Frames(3)
	w.Expect(
		"0 gate 0",
		"1 door 0", "1 bell at 8ms", "1 gate 10", "1 door 6",
		"2 bell at 16ms", "2 gate 20", "2 door 16",
		"3 door 18", "3 door shuts at 22ms", "3 bell at 24ms", "3 gate 25",
	)
}

func TestExactTweenIsSetForTheInstantAtWhichItIsCancelled(t *testing.T) {
	for name, cancelAfter := range map[string]func(*world.World, coroutine.Instruction, time.Duration){
		"timeout": func(w *world.World, in coroutine.Instruction, d time.Duration) { w.Play(coroutine.Timeout(in, d)) },
		"stop":    func(w *world.World, in coroutine.Instruction, d time.Duration) { w.Play(after(d, w.Play(in).Stop)) },
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithExactTime())
			cancelAfter(w, loggedTween(w, "gate", time.Second), 13*ms)
			w.Frames(3)
			w.Expect("0 gate 0", "1 gate 10", "2 gate 13")
		})
	}
}

func TestExactTweenStandsStillWhilePaused(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	task := w.Play(loggedTween(w, "gate", 25*ms))
	w.Frames(1)
	task.Pause()
	w.Frames(2)
	task.Resume()
	w.Frames(1)
	task.Pause()
	w.Frames(1)
	task.Stop()
	w.Expect("0 gate 0", "1 gate 10", "4 gate 20")
}

// inPlainAndExactTime runs test in a world of each kind.
func inPlainAndExactTime(t *testing.T, test func(*testing.T, *world.World)) {
	t.Run("plain", func(t *testing.T) { test(t, world.New(t)) })
	t.Run("exact", func(t *testing.T) { test(t, world.New(t, coroutine.WithExactTime())) })
}

func TestTweenOfLargeIntegersStaysBetweenItsEndsAndNeverMovesBack(t *testing.T) {
	inPlainAndExactTime(t, func(t *testing.T, w *world.World) {
		wantSteadyTween[int64](t, w, 1e18+50, 1e18+150)
		wantSteadyTween[int64](t, w, -1e18-50, -1e18-150)
		wantSteadyTween[int64](t, w, math.MinInt64, math.MaxInt64)
		wantSteadyTween[uint64](t, w, math.MaxUint64, math.MaxUint64-100)
	})
}

func wantSteadyTween[T int64 | uint64](t *testing.T, w *world.World, from, to T) {
	t.Helper()
	var values []T
	w.Play(coroutine.Tween(from, to, 20*world.Step, nil, func(value T) { values = append(values, value) }))
	w.Frames(20)
	if from > to {
		slices.Reverse(values)
	}
	if values = slices.Compact(values); len(values) != 21 || !slices.IsSorted(values) ||
		values[0] != min(from, to) || values[20] != max(from, to) {
		t.Errorf("from %d to %d, the values are %d", from, to, values)
	}
}

func TestTweenNeverSetsNaN(t *testing.T) {
	inf := math.Inf(1)
	ends := []float64{-inf, -math.MaxFloat64, 0, 5, math.MaxFloat64, inf}
	for _, fraction := range []float64{-inf, -0.1, 0, 0.25, 0.5, 1, 1.1, inf} {
		for _, from := range ends {
			for _, to := range ends {
				w, x, small := world.New(t), from, float32(from)
				ease := func(float64) float64 { return fraction }
				w.Play(coroutine.TweenTo(&x, to, time.Second, ease))
				w.Play(coroutine.TweenTo(&small, float32(to), time.Second, ease))
				w.Frames(1)
				wrong := math.IsNaN(x) || math.IsNaN(float64(small)) || (fraction == 0 || from == to) && x != from
				if wrong || fraction == 1 && math.IsInf(to-from, 0) && x != to {
					t.Errorf("%v of the way from %v to %v is %v, or %v as a float32", fraction, from, to, x, small)
				}
			}
		}
	}
	w, gold := world.New(t), 7
	w.Play(coroutine.TweenTo(&gold, 7, time.Second, func(float64) float64 { return inf }))
	w.Frames(1)
	world.WantSame(t, "an integer that has no way to go", gold, 7)
}

func TestTweenToReadsItsValueAsEachWaitBegins(t *testing.T) {
	inPlainAndExactTime(t, func(t *testing.T, w *world.World) {
		x := 1000
		home := coroutine.TweenTo(&x, 0, 2*world.Step, nil)
		x = 80
		w.Play(coroutine.Sequence(home, coroutine.Do(func() { x = -40 }), home))
		var got []int
		for range 4 {
			w.Frames(1)
			got = append(got, x)
		}
		world.WantSame(t, "x", got, []int{40, -40, -20, 0})
		world.WantSame(t, "Len", w.Len(), 0)
	})
}

func TestRestartedTweenToGoesOnFromWhereItIs(t *testing.T) {
	inPlainAndExactTime(t, func(t *testing.T, w *world.World) {
		var volume float32
		squared := func(x float64) float64 { return x * x }
		fade := w.Play(coroutine.TweenTo(&volume, 8, 2*world.Step, squared))
		w.Frames(1)
		fade.Stop()
		w.Play(coroutine.TweenTo(&volume, 0, 2*world.Step, nil))
		world.WantSame(t, "volume at the restart", volume, 2)
		w.Frames(1)
		world.WantSame(t, "volume a frame later", volume, 1)
	})
}

func TestCancelledExactTweenToKeepsWhatOtherCodeWrote(t *testing.T) {
	for name, test := range map[string]struct {
		before func(x *int)
		want   int
	}{
		"a write":  {func(x *int) { *x = -1 }, -1},
		"no write": {func(*int) {}, 13},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithExactTime())
			x := 0
			walk := w.Play(coroutine.TweenTo(&x, 1000, time.Second, nil))
			w.Play(after(13*ms, func() { test.before(&x); walk.Stop() }))
			w.Frames(3)
			world.WantSame(t, "x", x, test.want)
		})
	}
}
