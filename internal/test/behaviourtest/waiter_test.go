package behaviourtest

import (
	"errors"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// keptWaiter starts a task that logs text after a wait which only its Waiter can end.
func keptWaiter(w *world.World, text string) (waiter coroutine.Waiter, task *coroutine.Task) {
	task = w.After(coroutine.InstructionFunc(func(given coroutine.Waiter) { waiter = given }), text)
	return waiter, task
}

// afterBegin is like World.After, for a wait that is begun by the function begin.
func afterBegin(w *world.World, text string, begin coroutine.InstructionFunc) *coroutine.Task {
	return w.After(begin, text)
}

func TestOnlyTheFirstFinishCounts(t *testing.T) {
	w := world.New(t)
	afterBegin(w, "door", func(waiter coroutine.Waiter) {
		waiter.Finish(nil)
		waiter.Finish(world.ErrJammed)
		w.Log("Begin returns")
	})
	afterBegin(w, "gate", func(waiter coroutine.Waiter) {
		waiter.Finish(world.ErrJammed)
		waiter.Finish(nil)
	})
	w.Expect("0 Begin returns", "0 door", "0 gate failed: jammed")
}

func TestFinishFromElsewhereWakesTheTask(t *testing.T) {
	w := world.New(t)
	betweenFrames, _ := keptWaiter(w, "finished between frames")
	byTask, _ := keptWaiter(w, "finished by a task")
	failed, _ := keptWaiter(w, "gate")
	whilePaused, paused := keptWaiter(w, "finished while paused")
	paused.Pause()
	betweenFrames.Finish(nil)
	whilePaused.Finish(nil)
	failed.Finish(world.ErrJammed)
	w.After(coroutine.Sequence(nil, coroutine.Do(func() { byTask.Finish(nil) })), "finisher")
	w.Expect()
	w.Frames(1)
	paused.Resume()
	w.Frames(1)
	w.Expect("1 finished between frames", "1 gate failed: jammed", "1 finisher", "1 finished by a task",
		"2 finished while paused")
}

func TestStopBeatsAFinishThatHasNotHadItsTurn(t *testing.T) {
	w := world.New(t)
	waiter, task := keptWaiter(w, "went on")
	waiter.Finish(nil)
	task.Stop()
	w.Frames(1)
	w.Expect()
	world.WantEnded(t, task, coroutine.ErrStopped)
}

func TestFinishCancelsWhatIsUnderWay(t *testing.T) {
	w := world.New(t)
	afterBegin(w, "over", func(waiter coroutine.Waiter) {
		waiter.Defer(func() { w.Log("first deferred") })
		waiter.Poll(func(coroutine.Frame) bool { w.Log("polled"); return true })
		waiter.Sub(w.Tidy("part", coroutine.Forever), func(error) { w.Log("done of a cancelled part") })
		waiter.Sub(coroutine.WaitFrames(2), waiter.Finish)
		waiter.Defer(func() { w.Log("second deferred") })
	})
	w.Frames(4)
	w.Expect("1 polled", "2 part cleaned up", "2 second deferred", "2 first deferred", "2 over")
}

func TestAnyPollThatIsFalseFinishesTheWait(t *testing.T) {
	w := world.New(t)
	afterBegin(w, "over", func(waiter coroutine.Waiter) {
		waiter.Poll(func(coroutine.Frame) bool { w.Log("first"); return true })
		waiter.Poll(func(frame coroutine.Frame) bool { w.Log("second"); return frame.Number < 2 })
	})
	w.Frames(4)
	w.Expect("1 first", "1 second", "2 first", "2 second", "2 over")
}

func TestPollMayFinishWithAnError(t *testing.T) {
	w := world.New(t)
	afterBegin(w, "door", func(waiter coroutine.Waiter) {
		waiter.Poll(func(coroutine.Frame) bool {
			w.Log("polled")
			waiter.Finish(world.ErrJammed)
			return true
		})
	})
	w.Frames(2)
	w.Expect("1 polled", "1 door failed: jammed")
}

func TestSubGivesEachOutcomeToDoneAlone(t *testing.T) {
	w := world.New(t)
	task := afterBegin(w, "over", func(waiter coroutine.Waiter) {
		done := func(err error) { w.Log("done: %v", err) }
		waiter.Sub(coroutine.WaitFrames(0), done)
		w.Log("Sub returned")
		waiter.Sub(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed)), done)
	})
	w.Frames(2)
	w.Expect("0 done: <nil>", "0 Sub returned", "1 done: jammed")
	world.WantSame(t, "Done", task.Done(), false)
}

func TestSubWithNoDoneSpreadsOnlyFailure(t *testing.T) {
	w := world.New(t)
	afterBegin(w, "door", func(waiter coroutine.Waiter) {
		waiter.Sub(nil, nil)
		waiter.Sub(coroutine.Sequence(coroutine.WaitFrames(2), coroutine.Fail(world.ErrJammed)), nil)
	})
	w.Frames(3)
	w.Expect("2 door failed: jammed")
}

func TestDoneNeverRunsAfterACancel(t *testing.T) {
	w := world.New(t)
	waiter, task := keptWaiter(w, "over")
	var bell coroutine.Signal[int]
	done := func(error) { w.Log("done") }

	cancel := waiter.Sub(w.Tidy("parked", nil), done)
	cancel()
	w.Expect("0 parked cleaned up")

	cancelWoken := waiter.Sub(&bell, done)
	bell.Emit(1)
	cancelWoken()

	var cancelItself func()
	cancelItself = waiter.Sub(coroutine.Sequence(nil, coroutine.Do(func() { cancelItself() })), done)

	waiter.Sub(w.Then(coroutine.WaitFrames(2), "later part"), nil)
	cancel() // its own part has ended, and it must not cancel a later one
	w.Frames(3)
	w.Expect("2 later part")
	world.WantSame(t, "Done", task.Done(), false)
}

func TestCustomCombinatorRetriesFromDone(t *testing.T) {
	w := world.New(t)
	outcome := inTurn(world.ErrJammed, world.ErrJammed, nil)
	pick := coroutine.Sequence(nil, w.Say("try"),
		coroutine.Lazy(func() coroutine.Instruction { return coroutine.Fail(outcome()) }))
	afterBegin(w, "unlocked", func(waiter coroutine.Waiter) {
		var done func(error)
		done = func(err error) {
			if err == nil {
				waiter.Finish(nil)
			} else {
				waiter.Sub(pick, done)
			}
		}
		waiter.Sub(pick, done)
	})
	w.Frames(4)
	w.Expect("1 try", "2 try", "3 try", "3 unlocked")
}

func TestDeferRunsLastInFirstOutHoweverTheWaitEnds(t *testing.T) {
	for name, end := range map[string]func(coroutine.Waiter, *coroutine.Task){
		"finished": func(waiter coroutine.Waiter, _ *coroutine.Task) { waiter.Finish(nil) },
		"failed":   func(waiter coroutine.Waiter, _ *coroutine.Task) { waiter.Finish(world.ErrJammed) },
		"stopped":  func(_ coroutine.Waiter, task *coroutine.Task) { task.Stop() },
		"a Defer panics": func(waiter coroutine.Waiter, task *coroutine.Task) {
			waiter.Defer(springTrap)
			task.Stop()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			waiter, task := keptWaiter(w, "over")
			var order []int
			for i := range 3 {
				waiter.Defer(func() { order = append(order, i) })
			}
			end(waiter, task)
			w.Frames(2)
			world.WantSame(t, "order", order, []int{2, 1, 0})
		})
	}
}

func TestEndedWaiterIgnoresAllButDefer(t *testing.T) {
	w := world.New(t)
	ended, task := keptWaiter(w, "first")
	task.Stop()
	_, next := keptWaiter(w, "second") // likely to reuse the first wait's memory
	for _, waiter := range []coroutine.Waiter{ended, {}} {
		waiter.Finish(world.ErrJammed)
		waiter.Poll(func(coroutine.Frame) bool { w.Log("polled"); return false })
		waiter.Sub(w.Say("begun"), func(error) { w.Log("done") })()
		waiter.Post(func() { w.Log("posted") })
		waiter.Defer(func() { w.Log("deferred") })
		for _, in := range threeFrameWaits() {
			in.Begin(waiter)
		}
		coroutine.TimeSlice(0).Begin(waiter)
		w.Say("done by Do").Begin(waiter)
		w.Expect("0 deferred")
	}
	w.Frames(4)
	w.Expect()
	world.WantSame(t, "the later task is done", next.Done(), false)
}

func TestWaiterFrameIsItsGroupsWhileItLasts(t *testing.T) {
	w := world.New(t)
	slow := w.NewGroup()
	slow.SetTimeScale(0.5)
	var kept coroutine.Waiter
	world.WantSame(t, "frame of a zero Waiter", kept.Frame(), coroutine.Frame{})
	task := slow.Play(coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
		kept = waiter
		waiter.Defer(func() { w.Log("deferred at %v", waiter.Frame().Time) })
	}))
	w.Frames(2)
	world.WantSame(t, "frame", kept.Frame(), slow.Frame())
	task.Stop()
	w.Expect("2 deferred at 10ms")
	world.WantSame(t, "frame after the end", kept.Frame(), w.Frame())
}

func TestBeginMayHandItsWaiterOn(t *testing.T) {
	waits := threeFrameWaits()
	waits["Timeout"] = coroutine.Timeout(coroutine.Forever, 3*world.Step)
	waits["Receive"] = coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
		letters := make(chan int)
		waiter.Sub(coroutine.WaitFrames(3), func(error) { close(letters) })
		coroutine.Receive(letters).Begin(waiter)
	})
	waits["Try"] = coroutine.Try(coroutine.WaitFrames(3))
	for name, in := range waits {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			afterBegin(w, "alone", func(waiter coroutine.Waiter) {
				waiter.Defer(func() { w.Log("deferred") })
				in.Begin(waiter)
			})
			w.Frames(3)
			afterBegin(w, "after a poll", func(waiter coroutine.Waiter) {
				waiter.Poll(func(coroutine.Frame) bool { return true })
				in.Begin(waiter)
			})
			w.Frames(3)
			afterBegin(w, "before a part", func(waiter coroutine.Waiter) {
				in.Begin(waiter)
				waiter.Sub(nil, nil)
			})
			w.Frames(3)
			afterBegin(w, "cut short", func(waiter coroutine.Waiter) {
				in.Begin(waiter)
				coroutine.NextFrame.Begin(waiter)
			})
			w.Frames(3)
			w.Expect("3 deferred", "3 alone", "6 after a poll", "9 before a part", "10 cut short")
		})
	}
}

func TestErrorOfARaceLoserIsDroppedWithIt(t *testing.T) {
	w := world.New(t)
	mirror := func(err error) coroutine.Instruction {
		return coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
			waiter.Post(func() { waiter.Finish(err) })
		})
	}
	w.After(coroutine.WaitAny(mirror(nil), mirror(errors.New("mirror is down"))), "first answers")
	w.After(coroutine.WaitAny(mirror(errors.New("mirror is down")), mirror(nil)), "first fails")
	w.Frames(1)
	w.Expect("1 first answers", "1 first fails failed: mirror is down")
}

func TestPauseWhileThatIsHandedAWaiterFreezesOnlyItsOwnChild(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
		coroutine.PauseWhile(func() bool { return true }, coroutine.Forever).Begin(waiter)
		waiter.Sub(coroutine.WaitFrames(2), waiter.Finish)
	}), "stun wears off")
	w.Frames(3)
	w.Expect("2 stun wears off")
}

func TestWaiterIsActiveUntilItsWaitEnds(t *testing.T) {
	w := world.New(t)
	var kept coroutine.Waiter
	w.Log("zero: %t", kept.Active())
	task := w.Play(coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
		kept = waiter
		w.Log("in Begin: %t", waiter.Active())
		waiter.Defer(func() { w.Log("deferred: %t", waiter.Active()) })
	}))
	task.Pause()
	w.Log("paused: %t", kept.Active())
	task.Stop()
	w.Play(coroutine.Forever) // takes the node that the wait had
	w.Log("afterwards: %t", kept.Active())
	w.Expect("0 zero: false", "0 in Begin: true", "0 paused: true", "0 deferred: false", "0 afterwards: false")
}
