package coroutine

import (
	"math"
	"reflect"

	"github.com/coroutine/coroutine/internal/dense"
	"golang.org/x/exp/constraints"
)

// This file has the arithmetic of a tween, for every type of number.

type number interface {
	constraints.Integer | constraints.Float
}

func isFloat[T number]() bool { return T(1)/2 != 0 }

// toBits packs a number into an int64, and fromBits unpacks it. Nothing is lost.
func toBits[T number](value T) int64 {
	if isFloat[T]() {
		return int64(math.Float64bits(float64(value)))
	}
	return int64(value)
}

func fromBits[T number](bits int64) T {
	if isFloat[T]() {
		return T(math.Float64frombits(uint64(bits)))
	}
	return T(bits)
}

// checkEased checks what an ease function has returned.
func checkEased(fraction float64) {
	if math.IsNaN(fraction) {
		misuse("an ease function returned NaN; have it return a number for all of [0, 1]")
	}
}

// between returns the T that is a fraction of the way from from to to.
func between[T number](from, to T, fraction float64) T {
	checkEased(fraction)
	start, end := float64(from), float64(to)
	value := dense.Along(start, end-start, fraction)
	switch {
	case isFloat[T]() && value-value == 0: // neither infinite nor NaN
		return T(value)
	case from == to: // an infinite fraction of no distance is NaN
		return from
	case isFloat[T]():
		return T(betweenHuge(start, end, fraction, value))
	case isLarge(from) || isLarge(to):
		return betweenLarge(from, to, fraction)
	}
	return nearest[T](value)
}

// exactInFloat is the size up to which a float64 holds integers and their differences.
const exactInFloat = 1 << 52

// isLarge reports whether value is an integer that is too large for arithmetic in floats.
func isLarge[T number](value T) bool { return !isFloat[T]() && math.Abs(float64(value)) > exactInFloat }

// isPlainSum reports whether between only has to round what dense.Along gives, unless that is NaN.
func isPlainSum[T number](from, to T) bool {
	span := float64(to) - float64(from)
	return span-span == 0 && !isLarge(from) && !isLarge(to)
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
	if x = math.Round(x); math.Abs(x) <= exactInFloat && float64(T(int64(x))) == x {
		return T(int64(x)) // it fits in a T, as it nearly always does
	}
	bits, lowest := reflect.TypeFor[T]().Bits(), 0.0
	if signed := T(0)-1 < 0; signed {
		bits--
		lowest = -math.Ldexp(1, bits)
	}
	highest := math.Floor(math.Nextafter(math.Ldexp(1, bits), 0))
	return T(min(max(x, lowest), highest))
}
