// Package workload holds the work on which the scheduler's cost is judged, and
// the way it is measured. The benchmarks, the allocation tests and the command
// in bench share it.
package workload

import (
	"iter"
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
	Name, Title    string
	Work, Base     func() Work
	AllocationFree bool
}

// Costs are those that do not depend on whether the loop is locked to its thread.
var Costs = []Cost{
	{"Resume100", "Resume, 100 routines", Yielding(100, nil), Bare(100), true},
	{"Resume10000", "Resume, 10,000 routines", Yielding(10_000, nil), Bare(10_000), true},
	{"Script", "Resume, 100 scripts", scripts(100), Bare(100), true},
	{"Guarded", "A resume under `OnlyWhile`, against a plain one", guarded(100), Yielding(100, nil), true},
	{"Over", "A value of `Over`, against a plain resume", ranging(100), Yielding(100, nil), true},
	{"Timer", "A stored `WaitFor` falls due, 1,000 routines", Yielding(1000, coroutine.WaitFor(Frame)), Bare(1000), true},
	{"ExactTimer", "The same in exact time, against plain time", exactTimers(1000), Yielding(1000, coroutine.WaitFor(Frame)), true},
	{"Condition", "A false `WaitUntil`, among 10,000", polling(10_000), Bare(10_000), true},
	{"Nested", "A nested routine called and returned, plus a resume", nesting(1000), Bare(1000), true},
	{"WaitAll", "A stored `WaitAll` of two waits, yielded again", combining(1000, waitAll), Bare(1000), true},
	{"WaitAny", "A stored `WaitAny` of two waits, yielded again", combining(1000, waitAny), Bare(1000), true},
	{"Played", "A step of a played `Repeat(Sequence(NextFrame, Do))`, among 1,000", played(1000), Bare(1000), true},
	{"Tweens", "An eased tween among 10,000, against a slice of structs", easedTweens(10_000), tweensByHand(10_000), true},
	{"Sleepers", "`Tick`, 100,000 sleepers in own groups, against 100", idle(100_000, Asleep, false), idle(100, Asleep, false), true},
	{"ExactSleepers", "The same in exact time", idle(100_000, exactlyAsleep, false), idle(100, exactlyAsleep, false), true},
	{"Rescale", "`SetTimeScale` and `Tick`, likewise", idle(100_000, Asleep, true), idle(100, Asleep, true), true},
	Start,
}

// Start is the cost of starting a routine that ends at once.
var Start = Cost{"Start", "Start and finish a routine in a frame, against a fresh `Pull`", starting(100), freshPull(100), false}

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
func Scheduled(n int, start func(*coroutine.Scheduler)) func() Work {
	return func() Work {
		s := coroutine.New(coroutine.WithErrorHandler(func(_ *coroutine.Task, err error) { panic(err) }))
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

const tweenLength = 1000 * time.Hour // outlasts any measurement

func smooth(t float64) float64 { return t * t * (3 - 2*t) }

func easedTweens(n int) func() Work {
	return Scheduled(n, func(s *coroutine.Scheduler) {
		x := new(float64)
		s.Play(coroutine.Tween(0, 100, tweenLength, smooth, func(value float64) { *x = value }))
	})
}

// tweensByHand does the work of easedTweens as a game with no library would.
func tweensByHand(n int) func() Work {
	type tween struct {
		from, to        float64
		elapsed, length time.Duration
		ease            func(float64) float64
		value           float64
	}
	return func() Work {
		tweens := make([]tween, n)
		for index := range tweens {
			tweens[index] = tween{to: 100, length: tweenLength, ease: smooth}
		}
		return Work{func() {
			for index := range tweens {
				t := &tweens[index]
				t.elapsed = min(t.elapsed+Frame, t.length)
				t.value = t.from + (t.to-t.from)*t.ease(float64(t.elapsed)/float64(t.length))
			}
		}, n, func() {}}
	}
}

func polling(n int) func() Work {
	return Scheduled(n, func(s *coroutine.Scheduler) {
		alarmed := new(bool)
		s.Start(loopOn(coroutine.WaitUntil(func() bool { return *alarmed })))
	})
}

func nesting(n int) func() Work {
	return Yielding(n, coroutine.Routine(func(yield coroutine.Yield) { yield(nil) }))
}

func waitAll() coroutine.Instruction { return coroutine.WaitAll(nil, coroutine.WaitFor(Frame)) }
func waitAny() coroutine.Instruction { return coroutine.WaitAny(nil, coroutine.WaitFor(time.Hour)) }

func combining(n int, build func() coroutine.Instruction) func() Work {
	return Scheduled(n, func(s *coroutine.Scheduler) { s.Start(loopOn(build())) })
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
