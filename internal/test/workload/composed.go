package workload

import (
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
)

const composers = 1000

// ComposedCosts are those of a routine that yields a composed wait, which lasts one frame.
// The baseline is a bare resume.
var ComposedCosts = []Cost{
	{"WaitAll", "A stored `WaitAll` of two waits", storing(waitAll), Bare(composers), 0},
	{"WaitAny", "A stored `WaitAny` of two waits", storing(waitAny), Bare(composers), 0},
	{"NewWaitAll", "A new `WaitAll` of two waits", building(waitAll), Bare(composers), 2},
	{"During", "A new `During` of two waits", building(during), Bare(composers), 2},
	{"Timeout", "A new `Timeout`", building(timeout), Bare(composers), 1},
	{"Try", "A new `Try`", building(try), Bare(composers), 2},
	{"Lazy", "A new `Lazy`", building(lazy), Bare(composers), 1},
	{"Sequence", "A new `Sequence(TweenTo, Do)`", building(moveAndAct), Bare(composers), 2},
	{"Semaphore", "A new `Semaphore.Use`", usingPermits(), Bare(composers), 5},
	{"Machine", "A `Machine`'s change of state", Scheduled(composers, runMachine), Bare(composers), 0},
}

// oneFrame is a variable, as many of a game's times are. A WaitFor of it takes an allocation,
// which one of a constant does not.
var oneFrame = Frame

func delay() coroutine.Instruction   { return coroutine.WaitFor(oneFrame) }
func waitAll() coroutine.Instruction { return coroutine.WaitAll(nil, delay()) }
func waitAny() coroutine.Instruction { return coroutine.WaitAny(nil, coroutine.WaitFor(time.Hour)) }
func during() coroutine.Instruction  { return coroutine.During(nil, coroutine.WaitFor(60*oneFrame)) }
func timeout() coroutine.Instruction { return coroutine.Timeout(nil, 60*oneFrame) }
func try() coroutine.Instruction     { return coroutine.Try(delay()) }
func lazy() coroutine.Instruction    { return coroutine.Lazy(delay) }

var position float64

func moveAndAct() coroutine.Instruction {
	return coroutine.Sequence(coroutine.TweenTo(&position, 100-position, oneFrame, nil), coroutine.Do(func() {}))
}

// storing is routines that build a wait once, and yield it over and over.
func storing(build func() coroutine.Instruction) func() Work {
	return Scheduled(composers, func(s *coroutine.Scheduler) { s.Start(loopOn(build())) })
}

// building is routines that build a wait for each yield.
func building(build func() coroutine.Instruction) func() Work {
	return Scheduled(composers, func(s *coroutine.Scheduler) {
		s.Start(func(yield coroutine.Yield) {
			for yield(build()) {
			}
		})
	})
}

func usingPermits() func() Work {
	return func() Work {
		permits := flow.NewSemaphore(composers)
		return building(func() coroutine.Instruction { return permits.Use(delay()) })()
	}
}

// runMachine starts a machine whose two states each wait a frame, and then go to the other.
func runMachine(s *coroutine.Scheduler) {
	machine := new(flow.Machine[bool])
	state := coroutine.Sequence(nil, coroutine.Do(func() { machine.Goto(!machine.State()) }))
	s.Play(machine.Run(func(bool) coroutine.Instruction { return state }))
}
