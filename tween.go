package coroutine

import (
	"math"
	"reflect"
	"time"

	"github.com/coroutine/coroutine/internal/clock"
	"github.com/coroutine/coroutine/internal/engine"
	"golang.org/x/exp/constraints"
)

// Tween moves a value from from to to over d of game time. It calls set with
// from at once, then once a frame, and last with exactly to. It costs a frame
// even if d is 0.
//
// The function ease maps the fraction of d that has passed to the fraction of
// the way gone; nil is linear. Integers are rounded, and kept within their type
// if ease overshoots. It never sets NaN, even if from or to is infinite.
//
// In [Exact] time its end is a timed wait, so it costs no frame if d is 0. Until
// then it is set once a frame, after the timed waits. If it is cancelled, it is
// set for that instant. So to give the value another, stop the tween first and write
// afterwards.
//
// In a [Script], ranging over [Co.Over] needs no set function.
func Tween[T constraints.Integer | constraints.Float](from, to T, d time.Duration, ease func(float64) float64, set func(T)) Instruction {
	needFunc(set != nil, "Tween", "a set function that stores each value")
	if math.IsNaN(float64(from)) || math.IsNaN(float64(to)) {
		misuse("Tween called with NaN; pass numbers for from and to")
	}
	return &tween[T]{from: from, to: to, d: d, ease: ease, set: set}
}

type number interface {
	constraints.Integer | constraints.Float
}

type tween[T number] struct {
	from, to T
	d        time.Duration
	ease     func(float64) float64
	set      func(T)

	// A TweenTo has these in place of set. It makes a tween for each wait.
	value *T
	wrote T // what was last stored there
}

func (in *tween[T]) write(value T) {
	if in.value != nil {
		*in.value, in.wrote = value, value
	} else {
		in.set(value)
	}
}

// overwritten reports whether other code has changed the value of a TweenTo.
func (in *tween[T]) overwritten() bool { return in.value != nil && *in.value != in.wrote }

func (in *tween[T]) Begin(waiter Waiter) {
	w := claim(waiter, in)
	switch {
	case w == nil:
	case !w.Exact():
		w.Poll(in)
		in.write(in.from)
	case in.d > 0:
		if w.SleepPeriod(clock.Exact(in.d), (*exactTween[T])(in)); !w.Ended() {
			w.PollAfterTimers()
			w.Listen((*exactTween[T])(in))
			in.write(in.from)
		}
	default:
		if in.write(in.from); !w.Ended() && w.PassesGuards() {
			in.write(in.to)
			w.End()
		}
	}
}

func (in *tween[T]) KeepWaiting(w *engine.Wait) bool { return in.setAt(w.Elapsed()) }

// An exactTween is a tween that sleeps until its end. Its progress is the time
// that it was last set for.
type exactTween[T number] tween[T]

func (in *exactTween[T]) KeepWaiting(w *engine.Wait) bool {
	if w.Due() {
		in.setFor(w, in.d)
		return false
	}
	if elapsed := in.elapsed(w); elapsed > 0 { // or it has only just been set to from
		in.setFor(w, elapsed)
	}
	return true
}

func (in *exactTween[T]) WaitEnded(w *engine.Wait) {
	elapsed := in.elapsed(w)
	behind := w.Cancelled() && !w.Frozen() && elapsed > time.Duration(w.Progress())
	if behind && !(*tween[T])(in).overwritten() && w.GuardsHold() {
		in.setFor(w, elapsed)
	}
}

func (in *exactTween[T]) elapsed(w *engine.Wait) time.Duration { return in.d + min(w.Elapsed(), 0) }

func (in *exactTween[T]) setFor(w *engine.Wait, elapsed time.Duration) {
	w.SetProgress(int64(elapsed))
	(*tween[T])(in).setAt(elapsed)
}

// setAt sets the value for the time that has passed, and reports whether the tween
// goes on after that.
func (in *tween[T]) setAt(elapsed time.Duration) bool {
	if elapsed >= in.d {
		in.write(in.to)
		return false
	}
	fraction := float64(elapsed) / float64(in.d)
	if in.ease != nil {
		fraction = in.ease(fraction)
	}
	// The product is converted to forbid a fused multiply-add, which only some
	// platforms have.
	value := float64(in.from) + float64((float64(in.to)-float64(in.from))*fraction)
	if isFloat := T(1)/2 != 0; isFloat && value-value == 0 { // neither infinite nor NaN
		in.write(T(value))
	} else {
		in.write(between(in.from, in.to, fraction, value))
	}
	return true
}

// checkEased checks what an ease function has returned.
func checkEased(fraction float64) {
	if math.IsNaN(fraction) {
		misuse("an ease function returned NaN; have it return a number for all of [0, 1]")
	}
}

// between returns the T that is a fraction of the way from from to to, when value,
// which is that sum in floats, is not good enough.
func between[T number](from, to T, fraction, value float64) T {
	checkEased(fraction)
	start, end := float64(from), float64(to)
	switch isFloat := T(1)/2 != 0; {
	case from == to: // an infinite fraction of no distance is NaN
		return from
	case isFloat:
		return T(betweenHuge(start, end, fraction, value))
	}
	const exactInFloat = 1 << 52
	if math.Abs(start) > exactInFloat || math.Abs(end) > exactInFloat {
		return betweenLarge(from, to, fraction)
	}
	return nearest[T](value)
}

// betweenHuge is between for floats whose distance, or whose fraction, may be infinite.
func betweenHuge(start, end, fraction, value float64) float64 {
	if math.IsInf(end-start, 0) && fraction >= 0 && fraction <= 1 {
		value = float64(start*(1-fraction)) + float64(end*fraction)
	}
	switch {
	case !math.IsNaN(value):
		return value
	case fraction < 0.5: // in place of NaN, use the nearer end
		return start
	}
	return end
}

// betweenLarge is between for 64-bit integers that a float64 would round. It
// rounds only the distance that has been covered.
func betweenLarge[T number](from, to T, fraction float64) T {
	var lowest uint64 // the bits of T's lowest value; subtracting it keeps the order
	if signed := T(0)-1 < 0; signed {
		lowest = 1 << 63
	}
	start, end := uint64(from)-lowest, uint64(to)-lowest
	distance := max(start, end) - min(start, end)
	covered := nearest[uint64](float64(distance) * math.Abs(fraction))
	if math.Abs(fraction) <= 1 {
		covered = min(covered, distance)
	}
	if upwards := (end > start) == (fraction > 0); upwards {
		return T(start + min(covered, math.MaxUint64-start) + lowest)
	}
	return T(start - min(covered, start) + lowest)
}

// nearest returns the integer of type T that is closest to x.
func nearest[T number](x float64) T {
	bits, lowest := reflect.TypeFor[T]().Bits(), 0.0
	if signed := T(0)-1 < 0; signed {
		bits--
		lowest = -math.Ldexp(1, bits)
	}
	highest := math.Floor(math.Nextafter(math.Ldexp(1, bits), 0))
	return T(min(max(math.Round(x), lowest), highest))
}

func (in *tween[T]) status(w *engine.Wait) string {
	if w.Exact() {
		return roughly(-w.Elapsed()) + " left"
	}
	return roughly(in.d-w.Elapsed()) + " left"
}

func (in *tween[T]) String() string { return asCall(in, in.from, in.to, in.d) }
func (*tween[T]) kind() string      { return "Tween" }

// TweenTo is a [Tween] that moves *value from where it is, as each wait begins,
// to to. If it is cancelled in [Exact] time, it leaves out its last set when other code
// has changed *value, so that code may write before it stops the tween.
//
// The value must stay where it is while the tween runs. An element of a slice does not,
// if the slice grows or is compacted, as the stores of an entity component system are.
// The tween would then move another entity. Use a Tween whose set looks the entity up.
func TweenTo[T constraints.Integer | constraints.Float](value *T, to T, d time.Duration, ease func(float64) float64) Instruction {
	if value == nil {
		misuse("TweenTo called with a nil pointer; pass the address of the value to move")
	}
	if math.IsNaN(float64(to)) {
		misuse("TweenTo called with NaN; pass a number for to")
	}
	return &tweenTo[T]{tween[T]{to: to, d: d, ease: ease, value: value}}
}

type tweenTo[T number] struct {
	tween tween[T] // all but its from
}

func (in *tweenTo[T]) Begin(w Waiter) {
	tween := in.tween
	if tween.from = *tween.value; math.IsNaN(float64(tween.from)) {
		misuse("TweenTo began with a value that is NaN; set it to a number first")
	}
	tween.Begin(w)
}

func (in *tweenTo[T]) status(w *engine.Wait) string { return in.tween.status(w) }
func (in *tweenTo[T]) String() string               { return asCall(in, in.tween.to, in.tween.d) }
func (*tweenTo[T]) kind() string                    { return "TweenTo" }

// Progress waits until done is true, asking as [WaitUntil] does, and reports how
// far the work has got. It reports the first value at once, then each change of
// more than 0.01, and last 1, when done. It holds back a value of 1 until then,
// unless the very first value is 1: that is reported at once, and only once.
// Values are clamped to [0, 1], and NaN, as from 0/0, counts as 0. The function
// report may be nil.
func Progress[F constraints.Float](done func() bool, progress func() F, report func(F)) Instruction {
	needFunc(done != nil, "Progress", "a done function that reports whether the work is over")
	needFunc(progress != nil, "Progress", "a progress function that returns a value from 0 to 1")
	if report == nil {
		report = func(F) {}
	}
	return &progressWait[F]{done, progress, report}
}

type progressWait[F constraints.Float] struct {
	done     func() bool
	progress func() F
	report   func(F)
}

func (in *progressWait[F]) Begin(w Waiter) {
	const smallestChange = 0.01
	var last F
	mayGoOn := func() bool { return w.Active() && w.core().Wait().PassesGuards() }
	report := func(value F) {
		if last = value; mayGoOn() {
			in.report(value)
		}
	}
	w.Poll(func(Frame) bool {
		if in.done() {
			if last != 1 {
				report(1)
			}
			return false
		}
		if !mayGoOn() {
			return false
		}
		if value := clampUnit(in.progress()); value < 1 && math.Abs(float64(value-last)) > smallestChange {
			report(value)
		}
		return true
	})
	report(clampUnit(in.progress()))
}

func (in *progressWait[F]) String() string { return asCall(in, nameOf(in.done)) }
func (*progressWait[F]) kind() string      { return "Progress" }

// clampUnit returns value within [0, 1], and 0 for NaN.
func clampUnit[F constraints.Float](value F) F {
	if value > 0 {
		return min(value, 1)
	}
	return 0
}
