package callbackwait

import (
	"time"

	"game/commands"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
	"github.com/coroutine/coroutine/flow"
)

func waitsInCallbacks(co *coroutine.Co, clicks *coroutine.Queue[int], hits *coroutine.Signal[int]) {
	fade := co.Over(time.Second, nil)
	co.Wait(coroutine.Do(func() {
		clicks.Take(co)           // want `clicks\.Take waits in a function given to coroutine\.Do`
		co.WaitErr(nil)           // want `co\.WaitErr waits`
		for range hits.Each(co) { // want `hits\.Each waits`
		}
		for range fade { // want "fade waits"
		}
	}))
	go fade(func(float64) bool { return true }) // want "fade waits on another goroutine"
}

func conditions(co *coroutine.Co, clicks *coroutine.Queue[int]) {
	clicked := func() bool { return clicks.Take(co) > 0 }
	co.Wait(coroutine.OnlyWhile(clicked, nil)) // want `clicked waits in a function given to coroutine\.OnlyWhile`
	co.Wait(flow.Priority(
		flow.When(clicked, nil), // want `given to flow\.When`
		flow.When(func() bool { return clicks.Len() > 0 }, coroutine.Script(commands.FadeOut)),
		flow.When(nil, nil),
	))
}

func curves(co *coroutine.Co, x *float64) {
	slow := func(t float64) float64 { co.Wait(nil); return t }
	for range co.Over(time.Second, slow) { // want `slow waits in a function given to co\.Over`
	}
	fade := co.Over(time.Second, slow) // want `given to co\.Over`
	for range fade {
	}
	commands.Slide(co, x, slow) // want `given to commands\.Slide`
	slideBack(co, x, slow)      // want "given to slideBack"
	co.Wait(coroutine.TweenTo(x, 0, time.Second, ease.Reverse(func(t float64) float64 {
		co.Wait(nil) // want `given to coroutine\.TweenTo`
		return t
	})))

	*x = ease.Reverse(slow)(0.5) // the routine calls this curve itself
}

func slideBack(co *coroutine.Co, x *float64, curve func(float64) float64) {
	commands.Slide(co, x, ease.Reverse(curve))
}

func correctLoops(co *coroutine.Co, clicks *coroutine.Queue[int], hits *coroutine.Signal[int]) {
	for range hits.Each(co) {
		for range co.Over(time.Second, ease.Reverse(nil)) {
			clicks.Take(co)
		}
	}
	hits.Each(co)(func(int) bool { return co.WaitErr(nil) == nil })
	co.Wait(coroutine.Do(clicks.Clear))
}
