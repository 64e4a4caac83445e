package ease_test

import (
	"math"
	"testing"

	"github.com/coroutine/coroutine/ease"
)

func TestWayBackWithReversePassesThePointsOfTheWayOut(t *testing.T) {
	const top = 45
	for _, family := range families {
		for _, out := range []curve{family.in, family.out, family.inOut} {
			for _, at := range []float64{0, 0.125, 0.5, 0.75, 1} {
				if got, want := top-top*ease.Reverse(out)(at), top*out(1-at); math.Abs(got-want) > 1e-12 {
					t.Errorf("%s: at %v of the way back it is at %v, want %v", family.name, at, got, want)
				}
			}
		}
	}
}

func TestReverseOfNilIsLinear(t *testing.T) {
	if got := ease.Reverse(nil)(0.3); got != 0.3 {
		t.Errorf("got %v, want 0.3", got)
	}
}
