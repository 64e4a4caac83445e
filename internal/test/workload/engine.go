package workload

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/coroutine/coroutine"
)

// EngineCosts are those of calls that are made as a game makes them: from its own
// update, and between calls into C. Measure each in both of the [Loops].
var EngineCosts = []Cost{
	AfterC,
	{"BesideC", "The same while another thread calls C, against one that does not", besideThread(callC), besideThread(func() {}), unlimited},
	{"StartAfterC", "`Start` and `Stop`, 500 times after a call into C", inRoutine(500, 1), freshPull(500), unlimited},
	{"StartAfterEachC", "The same with a call into C before each", inRoutine(1, 500), freshPull(500), unlimited},
	{"PlayBetween", "`Play` and `Stop` of a tween, 500 times between frames", betweenFrames(500, playAndStop), freshPull(500), unlimited},
	{"StartBetween", "`Start` and `Stop`, 500 times between frames", betweenFrames(500, startAndStop), freshPull(500), unlimited},
	{"StartOnce", "A `Tick`, then one `Start` and `Stop`", betweenFrames(1, startAndStop), freshPull(1), unlimited},
	{"Tick", "A `Tick` with nothing due", betweenFrames(1, func(*coroutine.Scheduler) {}), freshPull(1), 0},
}

// AfterC is the cost that a call into C adds to work which needs no coroutine.
var AfterC = Cost{"AfterC", "`Do`, `During`, `Try` and `Lazy` after a call into C, against no C", smallSequences(callC), smallSequences(func() {}), unlimited}

// A Loop is a kind of game loop. Its Run calls f as such a loop would.
type Loop struct {
	Name string
	Run  func(f func())
}

// Loops are one that is not locked to its thread, and one that is.
var Loops = []Loop{
	{"unlocked", func(f func()) { f() }},
	{"locked", func(f func()) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		f()
	}},
}

// smallSequences is a frame of 1,000 of them, after a posted function.
func smallSequences(posted func()) func() Work {
	return func() Work {
		var scheduler *coroutine.Scheduler
		work := Scheduled(1000, func(s *coroutine.Scheduler) {
			scheduler = s
			act := coroutine.Do(func() {})
			s.Play(coroutine.Repeat(-1, coroutine.Sequence(nil, act, coroutine.During(act),
				coroutine.Try(act), coroutine.Lazy(func() coroutine.Instruction { return act }))))
		})()
		work.Step = func() {
			scheduler.Post(posted)
			scheduler.Tick(Frame)
		}
		return work
	}
}

// besideThread is smallSequences while another goroutine calls f without a rest,
// as an audio thread might.
func besideThread(f func()) func() Work {
	return func() Work {
		work := smallSequences(func() {})()
		step := work.Step
		work.Step = func() {
			var over atomic.Bool
			defer over.Store(true)
			go func() {
				for !over.Load() {
					f()
				}
			}()
			step()
		}
		return work
	}
}

func waitAFrame(yield coroutine.Yield) { yield(nil) }

func startAndStop(s *coroutine.Scheduler) { s.Start(waitAFrame).Stop() }

var fade = coroutine.Tween(0.0, 1.0, time.Second, nil, func(float64) {})

func playAndStop(s *coroutine.Scheduler) { s.Play(fade).Stop() }

// inRoutine is a routine that, so many times a frame, calls C and then starts and
// stops n others.
func inRoutine(n, times int) func() Work {
	return func() Work {
		work := Scheduled(1, func(s *coroutine.Scheduler) {
			s.Start(func(yield coroutine.Yield) {
				for yield(nil) {
					for range times {
						callC()
						for range n {
							startAndStop(s)
						}
					}
				}
			})
		})()
		work.Units = n * times
		return work
	}
}

// betweenFrames is a Tick, and then n calls of f.
func betweenFrames(n int, f func(*coroutine.Scheduler)) func() Work {
	return func() Work {
		var scheduler *coroutine.Scheduler
		work := Scheduled(1, func(s *coroutine.Scheduler) {
			scheduler = s
			s.Start(loopOn(Asleep))
		})()
		return Work{func() {
			scheduler.Tick(Frame)
			for range n {
				f(scheduler)
			}
		}, n, work.Close}
	}
}
