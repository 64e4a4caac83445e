package callbackwait

import (
	"context"
	"time"

	"game/commands"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
	"github.com/coroutine/coroutine/ease"
	"github.com/coroutine/coroutine/flow"
)

func mistakesInScript(s *coroutine.Scheduler, co *coroutine.Co, actor *commands.Actor, mood *flow.Machine[int]) {
	co.Wait(coroutine.Do(func() {
		co.Wait(nil) // want `co\.Wait waits in a function given to coroutine\.Do`
	}))
	co.Wait(coroutine.WaitUntil(func() bool {
		commands.FadeOut(co) // want `commands\.FadeOut waits in a function given to coroutine\.WaitUntil`
		return true
	}))
	co.Wait(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		func() { co.Wait(nil) }() // want "given to coroutine.Scope"
		return g
	}))
	co.Wait(mood.Run(func(int) coroutine.Instruction {
		co.Wait(nil) // want "given to mood.Run"
		return nil
	}))
	co.Wait(coroutine.Steps(func() (coroutine.Instruction, bool) {
		co.Wait(nil) // want "given to coroutine.Steps"
		return coroutine.WaitFor(time.Second), true
	}))
	co.Wait(coroutine.Do(actor.Bow))                        // want `actor\.Bow waits`
	co.Wait(commands.After(time.Second, actor.Bow))         // want "given to commands.After"
	co.Wait(soon(func() { co.Wait(nil) }))                  // want "given to soon"
	s.Post(func() { co.Wait(nil) })                         // want "given to s.Post"
	(*coroutine.Scheduler).Post(s, func() { co.Wait(nil) }) // want "given to"

	step := func() { co.Wait(nil) }
	step()
	co.Wait(coroutine.Do(step)) // want "step waits"

	co.Wait(coroutine.Async(func(context.Context) (int, error) {
		co.Wait(nil) // want "on another goroutine"
		return 0, nil
	}))
	go step()                    // want "step waits on another goroutine"
	go func() { co.Wait(nil) }() // want "on another goroutine"
}

func soon(f func()) coroutine.Instruction { return commands.After(time.Second, f) }

func mistakesInGenerator(yield coroutine.Yield, x *float64) []coroutine.Instruction {
	var declared coroutine.KeepWaiting = func(coroutine.Frame) bool { return yield(nil) }
	converted := coroutine.KeepWaiting(func(coroutine.Frame) bool { return yield(nil) }) // want "given to coroutine.KeepWaiting"
	return []coroutine.Instruction{
		coroutine.Exact(declared), // want "declared waits"
		coroutine.Exact(converted),
		coroutine.Every(time.Second, func() bool { return yield(nil) }),                        // want "yield waits"
		coroutine.FastForward(func() int { yield(nil); return 1 }, nil),                        // want "given to coroutine.FastForward"
		coroutine.TweenTo(x, 1, time.Second, func(t float64) float64 { yield(nil); return t }), // want "given to coroutine.TweenTo"
		coroutine.InstructionFunc(func(w coroutine.Waiter) {
			yield(nil)                     // want "given to coroutine.InstructionFunc"
			w.Defer(func() { yield(nil) }) // want "given to w.Defer"
		}),
	}
}

type bow struct{ actor *commands.Actor }

func (b bow) Begin(coroutine.Waiter) {
	b.actor.Bow() // want "waits in Begin"
}

func each(n int, f func()) {
	for range n {
		f()
	}
}

func count(list []coroutine.Instruction, keep func(coroutine.Instruction) bool) (n int) {
	for _, in := range list {
		if keep(in) {
			n++
		}
	}
	return n
}

func isNil(in coroutine.Instruction) bool { return in == nil }

func correct(s *coroutine.Scheduler, co *coroutine.Co, orders *coroutine.Queue[func()], mood *flow.Machine[int], x *float64) {
	each(3, func() { co.Wait(nil) })
	orders.Push(func() { co.Wait(nil) }) // the routine may take it out, and call it
	co.Wait(coroutine.WaitUntil(func() bool { return co.Frame().Time > commands.Age(co) }))
	co.Wait(coroutine.WaitUntil(func() bool { return count(nil, isNil) > 0 }))
	co.Wait(coroutine.TweenTo(x, 1, time.Second, ease.OutBack))
	co.Wait(coroutine.Do(func() {
		s.Start(func(yield coroutine.Yield) { yield(nil) })
	}))
	co.Wait(coroutine.Lazy(func() coroutine.Instruction {
		return coroutine.Script(func(co *coroutine.Co) { co.Wait(nil) })
	}))
	co.Wait(mood.Run(func(int) coroutine.Instruction { return coroutine.Script(commands.FadeOut) }))
	coroutinetest.CompareFrameRates(nil, nil, func(s *coroutinetest.Scheduler) {
		s.Start(func(yield coroutine.Yield) { yield(nil) })
	})
	go coroutine.New().Start(func(yield coroutine.Yield) { yield(nil) })
}

// A generator may be stepped by hand, on any goroutine.
func list(patrol coroutine.Routine, steps chan coroutine.Instruction) {
	go patrol(func(in coroutine.Instruction) bool {
		steps <- in
		return true
	})
}
