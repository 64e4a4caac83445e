package unyielded

import (
	"iter"
	"time"

	"game/commands"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
)

func (b boss) Rage() flow.Branch { return flow.When(b.InSight, b.Roar()) }

func droppedChoices(b boss, turns *flow.Semaphore) {
	coroutine.OnlyWhile(b.InSight, b.Roar()) // want "result of coroutine.OnlyWhile is never yielded"
	coroutine.Unhurried(b.Roar())            // want "never yielded"
	flow.Priority(b.Rage())                  // want "result of flow.Priority is never yielded"
	turns.UseOr(b.Roar(), nil)               // want "never yielded"
	served := turns.UseOr(b.Roar(), nil)     // want "served is never yielded"
	served.Winner()
	flow.When(b.InSight, b.Roar()) // want "result of flow.When is dropped, so the branch never runs; pass it to flow.Priority"
	b.Rage()                       // want "the branch never runs"
}

func droppedLoops(co *coroutine.Co, hits *coroutine.Signal[int], orders *coroutine.Signal[coroutine.Instruction]) {
	co.Over(time.Second, nil)        // want "result of co.Over is never ranged over"
	hits.Each(co)                    // want "result of hits.Each is never ranged over"
	orders.Each(co)                  // want "never ranged over"
	defer co.Over(time.Second, nil)  // want "never ranged over"
	commands.Fading(co, time.Second) // want "never ranged over"
	commands.Heavy(9, hits, co)      // want "never ranged over"
}

func loot(co *coroutine.Co) iter.Seq[int] {
	co.Wait(nil)
	return func(func(int) bool) {}
}

func correctLoops(co *coroutine.Co, b boss, plans *coroutine.Queue[coroutine.Routine], branches stack[flow.Branch], mood *flow.Machine[int]) {
	for range co.Over(time.Second, nil) {
	}
	co.Over(time.Second, nil)(func(float64) bool { return true })
	_ = co.Over(time.Second, nil)
	_ = b.Rage()
	loot(co)
	co.WaitErr(b.Roar())
	plans.Take(co)
	plans.Clear()
	branches.Pop()
	mood.Interrupt(1)
	rage := b.Rage()
	co.Wait(flow.Priority(rage, flow.When(nil, nil)))
}
