package ease_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/coroutine/coroutine/ease"
)

type curve = func(float64) float64

// The values are from the usual form of Penner's equations. Those of Expo and Elastic are
// with (2^(10t) - 1) / 1023 in place of 2^(10t-10).
var families = []struct {
	name                        string
	in, out, inOut              curve
	inEarly, inLate, inOutEarly float64 // early is at 0.2, and late is at 0.8
}{
	{"Quad", ease.InQuad, ease.OutQuad, ease.InOutQuad, 0.040000, 0.640000, 0.080000},
	{"Cubic", ease.InCubic, ease.OutCubic, ease.InOutCubic, 0.008000, 0.512000, 0.032000},
	{"Quart", ease.InQuart, ease.OutQuart, ease.InOutQuart, 0.001600, 0.409600, 0.012800},
	{"Quint", ease.InQuint, ease.OutQuint, ease.InOutQuint, 0.000320, 0.327680, 0.005120},
	{"Sine", ease.InSine, ease.OutSine, ease.InOutSine, 0.048943, 0.690983, 0.095492},
	{"Expo", ease.InExpo, ease.OutExpo, ease.InOutExpo, 0.002933, 0.249267, 0.007331},
	{"Circ", ease.InCirc, ease.OutCirc, ease.InOutCirc, 0.020204, 0.400000, 0.041742},
	{"Back", ease.InBack, ease.OutBack, ease.InOutBack, -0.046451, 0.294198, -0.092556},
	{"Elastic", ease.InElastic, ease.OutElastic, ease.InOutElastic, -0.001466, -0.124633, -0.003666},
	{"Bounce", ease.InBounce, ease.OutBounce, ease.InOutBounce, 0.060000, 0.697500, 0.113750},
}

func allCurves() map[string]curve {
	curves := map[string]curve{
		"Linear":      ease.Linear,
		"CubicBezier": ease.CubicBezier(0.25, 0.1, 0.25, 1),
	}
	for _, f := range families {
		curves["In"+f.name], curves["Out"+f.name], curves["InOut"+f.name] = f.in, f.out, f.inOut
	}
	return curves
}

func TestEndsAreExact(t *testing.T) {
	for name, f := range allCurves() {
		for _, at := range []float64{math.Inf(-1), -0.5, 0, 1, 1.5, math.Inf(1)} {
			if got, want := f(at), min(max(at, 0), 1); math.Float64bits(got) != math.Float64bits(want) {
				t.Errorf("%s(%v) = %v, want exactly %v", name, at, got, want)
			}
		}
		if got := f(math.NaN()); !math.IsNaN(got) {
			t.Errorf("%s(NaN) = %v, want NaN", name, got)
		}
	}
}

func TestCurvesHaveTheUsualValues(t *testing.T) {
	check := func(name string, f curve, at, want float64) {
		if got := f(at); !(math.Abs(got-want) < 1e-6) {
			t.Errorf("%s(%v) = %v, want %v", name, at, got, want)
		}
	}
	check("Linear", ease.Linear, 0.2, 0.2)
	for _, f := range families {
		check("In"+f.name, f.in, 0.2, f.inEarly)
		check("In"+f.name, f.in, 0.8, f.inLate)
		check("Out"+f.name, f.out, 0.2, 1-f.inLate)
		check("Out"+f.name, f.out, 0.8, 1-f.inEarly)
		check("InOut"+f.name, f.inOut, 0.2, f.inOutEarly)
		check("InOut"+f.name, f.inOut, 0.5, 0.5)
		check("InOut"+f.name, f.inOut, 0.8, 1-f.inOutEarly)
	}
}

func TestCurvesDoNotJumpAndOnlySomeTurnBack(t *testing.T) {
	const steps = 10_000
	for name, f := range allCurves() {
		overshoots := strings.HasSuffix(name, "Back") || strings.HasSuffix(name, "Elastic")
		turnsBack := overshoots || strings.HasSuffix(name, "Bounce")
		for step := 1.0; step <= steps; step++ {
			before, now := f((step-1)/steps), f(step/steps)
			if !(math.Abs(now-before) < 0.015) || now < before && !turnsBack || (now < 0 || now > 1) && !overshoots {
				t.Fatalf("%s goes from %v to %v at %v", name, before, now, step/steps)
			}
		}
	}
}

func TestNoCurveJumpsAtAnEnd(t *testing.T) {
	const instant = 1e-12 // Circ is upright at one end, and moves by the root of this
	for name, f := range allCurves() {
		if first, last := f(instant), 1-f(1-instant); !(math.Abs(first) < 1e-5 && math.Abs(last) < 1e-5) {
			t.Errorf("%s jumps by %v at its start, and by %v at its end", name, first, last)
		}
	}
	if pixels := 4000 * (1 - ease.OutExpo(1-1.0/300)); pixels > 0.1 {
		t.Errorf("OutExpo over 4,000 pixels and 300 frames moves %v in the last", pixels)
	}
}

func TestRescaledCurvesAreCloseToTheClassicOnes(t *testing.T) {
	expo := func(t float64) float64 { return math.Exp2(10*t - 10) }
	elastic := func(period float64) curve {
		return func(t float64) float64 { return -expo(t) * math.Sin((t-1-period/4)*2*math.Pi/period) }
	}
	firstHalf := func(f curve) curve { return func(t float64) float64 { return 2 * f(t/2) } }
	for name, pair := range map[string][2]curve{
		"InExpo": {ease.InExpo, expo}, "InOutExpo": {firstHalf(ease.InOutExpo), expo},
		"InElastic": {ease.InElastic, elastic(0.3)}, "InOutElastic": {firstHalf(ease.InOutElastic), elastic(0.45)},
	} {
		for at := 0.001; at < 1; at += 0.001 {
			if got, classic := pair[0](at), pair[1](at); !(math.Abs(got-classic) < 1.0/1024) {
				t.Fatalf("%s is %v at %v, and the classic curve %v", name, got, at, classic)
			}
		}
	}
}

func TestCurvesDoNotAllocate(t *testing.T) {
	for name, f := range allCurves() {
		if n := testing.AllocsPerRun(10, func() { f(0.3) }); n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

// An x of 0 or 1 makes the curve upright somewhere, which is hard to solve.
func TestCubicBezierPassesThroughItsPoints(t *testing.T) {
	bezier := func(a, b, s float64) float64 { return ((1+3*a-3*b)*s+3*b-6*a)*s*s + 3*a*s }
	xs := []float64{0, 0.01, 0.42, 0.99, 1}
	for _, x1 := range xs {
		for _, x2 := range xs {
			for _, y := range [][2]float64{{0, 1}, {1, 0}, {-2, 3}} {
				f := ease.CubicBezier(x1, y[0], x2, y[1])
				for s := 1.0 / 1024; s < 1; s += 7.0 / 1024 {
					x, want := bezier(x1, x2, s), bezier(y[0], y[1], s)
					if got := f(x); !(math.Abs(got-want) < 1e-8) {
						t.Fatalf("CubicBezier(%v, %v, %v, %v)(%v) = %v, want %v", x1, y[0], x2, y[1], x, got, want)
					}
				}
			}
		}
	}
}

func TestCubicBezierRefusesBadPoints(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, p := range [][4]float64{{-0.1, 0, 1, 1}, {0, 0, 1.1, 1}, {nan, 0, 1, 1}, {0, nan, 1, 1}, {0, 0, 1, -inf}} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, "pass an x1 and x2 from 0 to 1") {
					t.Errorf("CubicBezier%v panicked with %s, want the remedy", p, got)
				}
			}()
			ease.CubicBezier(p[0], p[1], p[2], p[3])
		}()
	}
}
