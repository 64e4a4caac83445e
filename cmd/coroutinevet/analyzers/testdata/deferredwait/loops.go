package deferredwait

import (
	"iter"
	"slices"
	"time"

	"game/commands"

	"github.com/coroutine/coroutine"
)

func show(float64) bool { return true }

func waitsWithResults(co *coroutine.Co, g ghost, clicks *coroutine.Queue[int]) {
	defer co.WaitErr(g.haunt())                    // want `co\.WaitErr waits in a deferred call`
	defer g.WaitErr(nil)                           // want `g\.WaitErr waits`
	defer clicks.Take(co)                          // want `clicks\.Take waits`
	defer (*coroutine.Queue[int]).Take(clicks, co) // want "deferred call"

	defer clicks.Clear()
	defer clicks.Push(clicks.Take(co)) // an argument is worked out at once
}

func loopsThatWait(co *coroutine.Co, actor *commands.Actor, hits *coroutine.Signal[int], orders *coroutine.Signal[coroutine.Instruction], x *float64) {
	fade := co.Over(time.Second, nil)
	heard := func() iter.Seq[int] { return hits.Each(co) }
	heardBy := func(own *coroutine.Co) iter.Seq[int] { return hits.Each(own) }
	defer func() {
		for range co.Over(time.Second, nil) { // want `co\.Over waits in a deferred call`
		}
		for range hits.Each(co) { // want `hits\.Each waits`
		}
		for range orders.Each(co) { // want `orders\.Each waits`
		}
		for range fade { // want "fade waits"
		}
		for range heard() { // want "heard waits"
		}
		for range heardBy(co) { // want "heardBy waits"
		}
		for range commands.Heavy(9, hits, co) { // want `commands\.Heavy waits`
		}
		for range actor.Turning(time.Second) { // want `actor\.Turning waits`
		}
	}()
	defer fade(show)                      // want "fade waits"
	defer co.Over(time.Second, nil)(show) // want "deferred call"
	defer commands.Slide(co, x, nil)      // want `commands\.Slide waits`
	defer dim(co)()                       // want `dim\(co\) waits`
}

func dim(co *coroutine.Co) (brighten func()) { return func() { co.Wait(nil) } }

// The routine keeps the yield that it is given, so a loop over it waits for nothing.
func (g *ghost) wander() coroutine.Routine {
	return func(yield coroutine.Yield) {
		g.yield = yield
		g.wail()
	}
}

func slowed(yield coroutine.Yield) coroutine.Yield {
	return func(in coroutine.Instruction) bool { return yield(in) && yield(nil) }
}

func correctLoops(co *coroutine.Co, g *ghost, hits *coroutine.Signal[int], next *iter.Seq[float64]) {
	for damage := range hits.Each(co) {
		co.Wait(coroutine.WaitFrames(damage))
	}
	defer func() {
		*next = co.Over(time.Second, nil) // only a loop over it waits
		*next = commands.Fading(co, time.Second)
		for range slices.Values([]int{1, 2}) {
		}
		for range g.wander() {
		}
	}()

	steps := co.Over(time.Second, nil)
	steps(show)
	steps = slices.Values([]float64{1})
	defer steps(show)

	var circle coroutine.Yield
	circle = slowed(circle)
	defer circle(nil)
}
