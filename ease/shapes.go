package ease

import "math"

// A shape is a family's In curve. It goes from 0 to 1, but need not do so to the last
// bit, because the function named in handles both ends.
type shape func(t float64) float64

func in(s shape, t float64) float64 {
	switch {
	case t <= 0:
		return 0
	case t >= 1:
		return 1
	}
	return s(t)
}

func out(s shape, t float64) float64 { return 1 - in(s, 1-t) }

func inOut(s shape, t float64) float64 {
	if t < 0.5 {
		return in(s, 2*t) / 2
	}
	return 1 - in(s, 2-2*t)/2
}

func linear(t float64) float64 { return t }
func quad(t float64) float64   { return t * t }
func cubic(t float64) float64  { return t * t * t }
func quart(t float64) float64  { return quad(quad(t)) }
func quint(t float64) float64  { return quart(t) * t }
func sine(t float64) float64   { return 1 - math.Cos(t*math.Pi/2) }
func circ(t float64) float64   { return 1 - math.Sqrt(1-t*t) }

// expo is the classic 2^(10t-10), rescaled to begin at 0. The classic curve begins at 1/1024.
func expo(t float64) float64 { return (math.Exp2(10*t) - 1) / 1023 }

// The numbers below are Robert Penner's, which most tween libraries use. An InOut
// curve draws its shape at half the size, so two families have a stronger or
// slower shape for that.

func back(t float64) float64     { return pullBack(t, 1.70158) }
func backHalf(t float64) float64 { return pullBack(t, 1.70158*1.525) }

func pullBack(t, strength float64) float64 { return t * t * ((strength+1)*t - strength) }

func elastic(t float64) float64     { return swing(t, 0.3) }
func elasticHalf(t float64) float64 { return swing(t, 0.45) }

func swing(t, period float64) float64 { return expo(t) * math.Cos(2*math.Pi*(1-t)/period) }

// bounce is three hops and the first half of a fourth. Each is twice as long and
// four times as high as the one before, so time is counted in elevenths.
func bounce(t float64) float64 {
	x, length := 11*t, 1.0
	for x > length {
		x -= length
		length *= 2
	}
	return x * (length - x) / 16
}
