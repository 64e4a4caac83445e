package outerwait

import (
	"time"

	"game/commands"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
)

func outerLoops(co *coroutine.Co, clicks *coroutine.Queue[int], hits *coroutine.Signal[int]) error {
	fade := co.Over(time.Second, nil)
	return co.WaitErr(coroutine.Script(func(inner *coroutine.Co) {
		co.WaitErr(nil)           // want `co\.WaitErr waits through the \*Co or yield of an outer routine`
		clicks.Take(co)           // want `clicks\.Take waits through the \*Co`
		for range hits.Each(co) { // want `hits\.Each waits through the \*Co`
		}
		for range commands.Heavy(9, hits, co) { // want "outer routine"
		}
		for range fade { // want `fade waits through the \*Co`
		}
		for range inner.Over(time.Second, nil) {
			co.Wait(nil) // want "outer routine"
		}
	}))
}

func wrapped(co *coroutine.Co, alive func() bool, turns *flow.Semaphore) {
	var bite coroutine.Routine = func(coroutine.Yield) {
		co.Wait(nil) // want "outer routine"
	}
	var flee coroutine.Routine = func(coroutine.Yield) {
		co.Wait(nil) // want "outer routine"
	}
	var sulk coroutine.Routine = func(coroutine.Yield) {
		co.Wait(nil) // want "outer routine"
	}
	co.Wait(coroutine.OnlyWhile(alive, bite))
	co.Wait(flow.Priority(flow.When(alive, flee)))
	co.Wait(turns.UseOr(nil, sulk))
}

func storedLoops(g *guard, clicks *coroutine.Queue[int], hits *coroutine.Signal[int], handles *coroutine.Queue[*coroutine.Co]) []coroutine.Routine {
	return []coroutine.Routine{
		coroutine.Script(func(co *coroutine.Co) {
			clicks.Take(co)
			for range hits.Each(co) {
				for range g.Turning(time.Second) { // want `g\.Turning waits through a stored \*Co`
				}
			}
		}),
		coroutine.Script(func(co *coroutine.Co) {
			handles.Push(co) // the guard may get its *Co from there
			g.Bow()
		}),
	}
}

func correctLoops(co *coroutine.Co, clicks *coroutine.Queue[int], hits *coroutine.Signal[int]) {
	for range hits.Each(co) {
		co.WaitErr(coroutine.Script(func(inner *coroutine.Co) {
			fade := commands.Fading(inner, time.Second)
			for range fade {
				clicks.Take(inner)
			}
			for range commands.Heavy(9, hits, inner) {
				inner.WaitErr(nil)
			}
		}))
	}
}
