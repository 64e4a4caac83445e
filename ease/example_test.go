package ease_test

import (
	"fmt"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
)

// A door opens fast, and slows down as it gets to 80 degrees.
func Example() {
	s := coroutine.New()
	defer s.Close()

	angle := 0
	s.Play(coroutine.TweenTo(&angle, 80, time.Second, ease.OutQuad))
	for range 4 {
		s.Tick(250 * time.Millisecond)
		fmt.Println(angle)
	}
	// Output:
	// 35
	// 60
	// 75
	// 80
}

// A menu grows a little too large before it settles.
func ExampleCubicBezier() {
	pop := ease.CubicBezier(0.3, 1.6, 0.6, 1)
	for _, t := range []float64{0, 0.25, 0.5, 0.75, 1} {
		fmt.Printf("%.2f\n", pop(t))
	}
	// Output:
	// 0.00
	// 0.88
	// 1.11
	// 1.06
	// 1.00
}

// A drawbridge comes back down through the same angles that it went up by.
func ExampleReverse() {
	s := coroutine.New()
	defer s.Close()

	angle := 0
	s.Play(coroutine.Sequence(
		coroutine.TweenTo(&angle, 90, 3*time.Second, ease.InQuad),
		coroutine.TweenTo(&angle, 0, 3*time.Second, ease.Reverse(ease.InQuad)),
	))
	for range 6 {
		s.Tick(time.Second)
		fmt.Println(angle)
	}
	// Output:
	// 10
	// 40
	// 90
	// 40
	// 10
	// 0
}
