package behaviourtest

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
	"go.uber.org/goleak"
)

// wantNoNewGoroutine checks that no goroutine is running, apart from those that
// the option before lists.
func wantNoNewGoroutine(t *testing.T, before goleak.Option) {
	t.Helper()
	goleak.VerifyNone(t, before, goleak.IgnoreAnyFunction(world.JSEventHandler))
}

func TestClosedSchedulerHoldsNoGoroutine(t *testing.T) {
	for name, closeIt := range map[string]func(*world.World){
		"between frames":   func(w *world.World) { w.Close() },
		"in an open frame": func(w *world.World) { w.BeginFrame(world.Step); w.Close() },
		"from a routine": func(w *world.World) {
			w.Start(func(yield coroutine.Yield) { yield(nil); w.Close(); yield(nil) })
			w.BeginFrame(world.Step)
		},
		"from a first step": func(w *world.World) { w.Start(func(coroutine.Yield) { w.Close() }) },
	} {
		t.Run(name, func(t *testing.T) {
			defer wantNoNewGoroutine(t, goleak.IgnoreCurrent())
			w := world.New(t)
			w.Start(w.Tidy("parked", coroutine.WaitAll(w.Then(coroutine.Forever, "woke"))))
			w.Start(w.Tidy("ended", nil))
			w.Frames(1)
			closeIt(w)
			world.WantSame(t, "clean-ups", len(w.Timeline), 2)
		})
	}
}

func TestSchedulerDroppedWithNoTaskLeavesNoGoroutine(t *testing.T) {
	for name, end := range map[string]func(*coroutine.Scheduler){
		"returned": func(s *coroutine.Scheduler) { s.Tick(world.Step) },
		"returned in a split frame": func(s *coroutine.Scheduler) {
			s.BeginFrame(world.Step)
			s.EndFrame()
		},
		"stopped": (*coroutine.Scheduler).StopAll,
	} {
		t.Run(name, func(t *testing.T) {
			defer wantNoNewGoroutine(t, goleak.IgnoreCurrent())
			s := coroutine.New()
			s.Attach()
			blink := coroutine.Script(func(co *coroutine.Co) { co.Wait(nil) })
			for range 10 {
				s.Start(func(yield coroutine.Yield) { yield(coroutine.WaitAll(blink, blink)) })
			}
			end(s)
			world.WantSame(t, "Len", s.Len(), 0)
		})
	}
}

func TestStoppedWaitHoldsNothingOfItsRoutine(t *testing.T) {
	var bell coroutine.Signal[int]
	for name, in := range map[string]coroutine.Instruction{
		"timer": coroutine.WaitFor(time.Hour), "signal": &bell, "signal's value": bell.Next(),
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			w.After(&bell, "other waiter")
			var collected atomic.Int32
			startAndStopHoarder(w, in, &collected)
			for tries := 0; collected.Load() < 2 && tries < 100; tries++ {
				runtime.GC()
				runtime.Gosched()
			}
			world.WantSame(t, "collected, of the task and its loot", collected.Load(), 2)
			bell.Emit(1)
			w.Frames(1)
			w.Expect("1 other waiter")
		})
	}
}

// startAndStopHoarder starts and stops a routine that captures some memory. It
// adds 1 to collected when the garbage collector frees that memory, and 1 when it
// frees the task.
func startAndStopHoarder(w *world.World, in coroutine.Instruction, collected *atomic.Int32) {
	loot := new([1024]byte)
	task := w.Start(func(yield coroutine.Yield) {
		if yield(in) {
			w.Log("woke with %d bytes", len(loot[:]))
		}
		runtime.KeepAlive(loot)
	})
	runtime.SetFinalizer(loot, func(*[1024]byte) { collected.Add(1) })
	runtime.SetFinalizer(task, func(*coroutine.Task) { collected.Add(1) })
	task.Stop()
}

func TestEndedTaskHoldsNothingItCaptured(t *testing.T) {
	type level [1 << 10]byte
	var alarm coroutine.Signal[int]
	var future coroutine.Future[int]
	waits := []func(*level) coroutine.Instruction{
		func(*level) coroutine.Instruction { return nil },
		func(*level) coroutine.Instruction { return &alarm },
		func(*level) coroutine.Instruction { return &future },
		func(*level) coroutine.Instruction { return coroutine.WaitFor(time.Hour) },
		func(l *level) coroutine.Instruction { return coroutine.WaitUntil(func() bool { return l[0] == 1 }) },
		func(l *level) coroutine.Instruction {
			return coroutine.Try(coroutine.Script(func(co *coroutine.Co) { co.Wait(&alarm); l[0]++ }))
		},
	}
	for i, wait := range waits {
		t.Run(fmt.Sprint(wait(nil)), func(t *testing.T) {
			w := world.New(t)
			w.Play(coroutine.Forever) // a scheduler with no task would drop what it keeps for reuse
			var collected atomic.Bool
			task := func() *coroutine.Task {
				l := new(level)
				runtime.SetFinalizer(l, func(*level) { collected.Store(true) })
				return w.Start(func(yield coroutine.Yield) { yield(wait(l)); l[i]++ })
			}()
			w.Frames(1)
			task.Stop()
			for range 1000 {
				if runtime.GC(); collected.Load() {
					break
				}
				runtime.Gosched()
			}
			if !collected.Load() {
				t.Error("what the routine captured was not collected")
			}
			runtime.KeepAlive(task)
		})
	}
}
