// Package workload holds the work on which the scheduler's cost is judged, and
// the way it is measured. The benchmarks, the allocation tests and the command
// in bench share it.
package workload

import (
	"iter"
	"math"
	"time"

	"github.com/coroutine/coroutine"
)

// Frame is the length of a frame in every workload.
const Frame = time.Second / 60

// A Work is something to measure.
type Work struct {
	Step  func() // one frame
	Units int    // how many resumes, polls or starts a step is
	Close func()
}

// A Cost is a work whose time is given as a multiple of another's.
type Cost struct {
	Name, Title     string
	Work, Base      func() Work
	MostAllocations float64 // for each unit, or unlimited
}

var unlimited = math.Inf(1)

// Costs are those of resumes, timers and starts. Like [TweenCosts] and [ComposedCosts], they
// do not depend on whether the loop is locked to its thread.
var Costs = []Cost{
	{"Resume100", "Resume, 100 routines", Yielding(100, nil), Bare(100), 0},
	{"Resume10000", "Resume, 10,000 routines", Yielding(10_000, nil), Bare(10_000), 0},
	{"Script", "Resume, 100 scripts", scripts(100), Bare(100), 0},
	{"Guarded", "A resume under `OnlyWhile`, against a plain one", guarded(100), Yielding(100, nil), 0},
	{"Over", "A value of `Over`, against a plain resume", ranging(100), Yielding(100, nil), 0},
	{"Timer", "A stored `WaitFor` falls due, 1,000 routines", Yielding(1000, coroutine.WaitFor(Frame)), Bare(1000), 0},
	{"ExactTimer", "The same in exact time, against plain time", exactTimers(1000), Yielding(1000, coroutine.WaitFor(Frame)), 0},
	{"Nested", "A nested routine called and returned, plus a resume", nesting(1000), Bare(1000), 0},
	{"Played", "A step of a played `Repeat(Sequence(NextFrame, Do))`, among 1,000", played(1000), Bare(1000), 0},
	{"Steps", "A step of a `Steps` that waits a frame, among 1,000", Stepping(1000, nil), Bare(1000), 0},
	{"StepsTimer", "The same with a stored `WaitFor`", Stepping(1000, coroutine.WaitFor(Frame)), Bare(1000), 0},
	{"Sleepers", "`Tick`, 100,000 sleepers in own groups, against 100", idle(100_000, Asleep, false), idle(100, Asleep, false), 0},
	{"ExactSleepers", "The same in exact time", idle(100_000, exactlyAsleep, false), idle(100, exactlyAsleep, false), 0},
	{"Rescale", "`SetTimeScale` and `Tick`, likewise", idle(100_000, Asleep, true), idle(100, Asleep, true), 0},
	Start,
}

// Start is the cost of starting a routine that ends at once.
var Start = Cost{"Start", "Start and finish a routine in a frame, against a fresh `Pull`", starting(100), freshPull(100), 2}

func loopOn(in coroutine.Instruction) iter.Seq[coroutine.Instruction] {
	return func(yield coroutine.Yield) {
		for yield(in) {
		}
	}
}

// Bare is n coroutines from iter.Pull, stepped in a loop.
func Bare(n int) func() Work {
	return func() Work {
		nexts, stops := make([]func() (coroutine.Instruction, bool), n), make([]func(), n)
		for i := range n {
			nexts[i], stops[i] = iter.Pull(loopOn(nil))
		}
		step := func() {
			for _, next := range nexts {
				next()
			}
		}
		return Work{step, n, func() {
			for _, stop := range stops {
				stop()
			}
		}}
	}
}

// Scheduled is a scheduler on which start has been called n times, in a frame.
func Scheduled(n int, start func(*coroutine.Scheduler), options ...coroutine.Option) func() Work {
	options = append(options, coroutine.WithErrorHandler(func(_ *coroutine.Task, err error) { panic(err) }))
	return func() Work {
		s := coroutine.New(options...)
		s.Post(func() {
			for range n {
				start(s)
			}
		})
		s.Tick(Frame)
		return Work{func() { s.Tick(Frame) }, n, s.Close}
	}
}

// Yielding is n routines that yield in over and over.
func Yielding(n int, in coroutine.Instruction) func() Work {
	return Scheduled(n, func(s *coroutine.Scheduler) { s.Start(loopOn(in)) })
}

// Stepping is n tasks whose Steps give in over and over, and count how often.
func Stepping(n int, in coroutine.Instruction) func() Work {
	return Scheduled(n, func(s *coroutine.Scheduler) {
		steps := 0
		s.Play(coroutine.Steps(func() (coroutine.Instruction, bool) {
			steps++
			return in, true
		}))
	})
}

// Asleep is a wait that outlasts any measurement.
var Asleep = coroutine.WaitFor(200 * 365 * 24 * time.Hour)

// Tweening is n tasks that only play a tween.
func Tweening(n int) func() Work {
	return Scheduled(n, func(s *coroutine.Scheduler) {
		var x float64
		s.Play(coroutine.Sequence(coroutine.Tween(0, 1, time.Hour, nil, func(v float64) { x += v }), Asleep))
	})
}

var exactlyAsleep = coroutine.Exact(Asleep)

func scripts(n int) func() Work {
	return Scheduled(n, func(s *coroutine.Scheduler) { s.Start(coroutine.Script(everyFrame)) })
}

func everyFrame(co *coroutine.Co) {
	for {
		co.Wait(nil)
	}
}

func guarded(n int) func() Work {
	return Scheduled(n, func(s *coroutine.Scheduler) {
		dead := new(bool)
		s.Play(coroutine.OnlyWhile(func() bool { return !*dead }, coroutine.Routine(loopOn(nil))))
	})
}

func ranging(n int) func() Work {
	return Scheduled(n, func(s *coroutine.Scheduler) {
		x := new(float64)
		s.Start(coroutine.Script(func(co *coroutine.Co) {
			for t := range co.Over(tweenLength, smooth) {
				*x = t
			}
		}))
	})
}

func exactTimers(n int) func() Work {
	loop := coroutine.Routine(loopOn(coroutine.WaitFor(Frame)))
	return Scheduled(n, func(s *coroutine.Scheduler) { s.Play(coroutine.Exact(loop)) })
}

func played(n int) func() Work {
	return Scheduled(n, func(s *coroutine.Scheduler) {
		steps := 0
		s.Play(coroutine.Repeat(-1, coroutine.Sequence(coroutine.NextFrame, coroutine.Do(func() { steps++ }))))
	})
}

func nesting(n int) func() Work {
	return Yielding(n, coroutine.Routine(func(yield coroutine.Yield) { yield(nil) }))
}

// idle is a Tick with n sleeping routines, each in its own group. With rescale,
// each step also changes the time scale.
func idle(n int, sleep coroutine.Instruction, rescale bool) func() Work {
	return func() Work {
		var scheduler *coroutine.Scheduler
		work := Scheduled(n, func(s *coroutine.Scheduler) {
			scheduler = s
			s.NewGroup().Start(loopOn(sleep))
		})()
		scale := 0.5
		return Work{func() {
			if rescale {
				scale = 1.25 - scale
				scheduler.SetTimeScale(scale)
			}
			scheduler.Tick(Frame)
		}, 1, work.Close}
	}
}

func short(coroutine.Yield) {}

func starting(n int) func() Work {
	return func() Work {
		work := Scheduled(1, func(s *coroutine.Scheduler) {
			s.Start(func(yield coroutine.Yield) {
				for yield(nil) {
					for range n {
						s.Start(short)
					}
				}
			})
		})()
		work.Units = n
		return work
	}
}

func freshPull(n int) func() Work {
	return func() Work {
		return Work{func() {
			for range n {
				next, stop := iter.Pull(short)
				next()
				stop()
			}
		}, n, func() {}}
	}
}
