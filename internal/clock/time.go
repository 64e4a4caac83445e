// Package clock keeps scaled time and the deadlines set on it. It knows
// nothing of routines.
//
// Products of floats are wrapped in float64 conversions throughout. That stops
// the compiler fusing them with an addition, which only some platforms do.
package clock

import (
	"math"
	"time"
)

// Never is a deadline that no clock reaches.
const Never = time.Duration(math.MaxInt64)

// slack is how far short of a whole nanosecond a Time may fall and still count
// as it. It absorbs the error in scales such as 0.3, which no float holds.
const slack = 0.003

// A Time is an instant or a span, finer than a nanosecond so that sixtieths of
// a second add up to seconds. Its arithmetic saturates at [Never].
type Time struct {
	whole time.Duration
	part  float64 // of a nanosecond, in [-slack, 1-slack)
}

// Of returns d as a Time.
func Of(d time.Duration) Time { return Time{whole: d} }

// commonRates are the frame rates whose multiples, such as 3*(time.Second/60),
// Exact recognises.
var commonRates = [...]time.Duration{30, 60, 90, 120, 144, 240}

// maxRate is the highest frame rate Exact recognises. Above it, most durations
// would look like some rate's frame.
const maxRate = 2000

// Exact returns the span that d was meant to be: a true sixtieth of a second
// for time.Second/60, which is rounded down. Other durations are unchanged.
func Exact(d time.Duration) Time {
	if d < time.Second/maxRate || d%time.Microsecond == 0 {
		return Of(d)
	}
	if rate := time.Second / d; rate > 0 && time.Second/rate == d {
		return frames(1, rate)
	}
	for _, rate := range commonRates {
		if frame := time.Second / rate; d%frame == 0 {
			return frames(d/frame, rate)
		}
	}
	return Of(d)
}

// frames returns count/rate seconds.
func frames(count, rate time.Duration) Time {
	lost := count * (time.Second % rate)
	return Of(count * (time.Second / rate)).Add(Time{lost / rate, float64(lost%rate) / float64(rate)})
}

// Duration returns t rounded down to a nanosecond.
func (t Time) Duration() time.Duration { return t.whole }

// Plus returns t + d.
func (t Time) Plus(d time.Duration) Time {
	sum := t.whole + d
	if d > 0 && sum < t.whole {
		return Of(Never)
	}
	return Time{sum, t.part}
}

// Add returns t + u.
func (t Time) Add(u Time) Time {
	t.part += u.part
	return t.Plus(u.whole).carried()
}

// Sub returns t - u.
func (t Time) Sub(u Time) Time { return t.Add(Time{-u.whole, -u.part}) }

// Since is a faster t.Sub(u).Duration(), for times that are less than Never apart.
func (t Time) Since(u Time) time.Duration {
	whole, part := t.whole-u.whole, t.part-u.part+slack
	if part < 0 {
		return whole - 1
	}
	if part >= 1 {
		return whole + 1
	}
	return whole
}

// carried moves the whole nanoseconds out of t.part.
func (t Time) carried() Time {
	carry := math.Floor(t.part + slack)
	t.part -= carry
	return t.Plus(time.Duration(carry))
}

// Times returns t × factor. Neither may be negative.
func (t Time) Times(factor float64) Time {
	if factor == 1 {
		return t
	}
	// A float64 holds 53 bits, so the product is formed in two halves. Without
	// that a clock would grow coarser as it aged.
	const lowBits = 1<<11 - 1
	high, low := float64(t.whole&^lowBits), float64(t.whole&lowBits)+t.part
	product := float64(high * factor)
	rest := math.FMA(high, factor, -product) + float64(low*factor)
	if product >= float64(Never) || rest >= float64(Never) {
		return Of(Never)
	}
	whole, part := math.Modf(product)
	return Time{time.Duration(whole), part + rest}.carried()
}

// Over returns t ÷ divisor. Neither may be negative. Any t but zero, divided by
// zero, is [Never].
func (t Time) Over(divisor float64) Time {
	if t == (Time{}) {
		return t
	}
	// The inverse is rounded, so a second step divides what the first left over.
	inverse := min(1/divisor, math.MaxFloat64)
	first := t.Times(inverse)
	if first.whole == Never || inverse == math.MaxFloat64 {
		return Of(Never)
	}
	rest := t.Sub(first.Times(divisor))
	first.part += float64((float64(rest.whole) + rest.part) * inverse)
	return first.carried()
}

// Periods returns how many whole periods fit in t.
func (t Time) Periods(period Time) int64 {
	if period.part == 0 {
		return int64(t.whole / period.whole)
	}
	nearest := math.Round(float64(t.whole) / (float64(period.whole) + period.part))
	if period.Times(nearest).whole > t.whole {
		nearest--
	}
	return int64(nearest)
}

// Round returns the Duration nearest to a count of nanoseconds that is not
// negative, or [Never] if it is too large.
func Round(nanoseconds float64) time.Duration {
	if nanoseconds >= float64(Never) {
		return Never
	}
	return time.Duration(math.Round(nanoseconds))
}
