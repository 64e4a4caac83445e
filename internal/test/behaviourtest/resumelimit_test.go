package behaviourtest

import (
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestResumeLimitStarvesNoTask(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(2))
	for _, name := range []string{"bat", "rat", "orc"} {
		w.Start(func(yield coroutine.Yield) {
			for yield(nil) {
				w.Log("%s", name)
			}
		})
	}
	w.Frames(4)
	w.Expect("1 bat", "1 rat", "2 orc", "2 bat", "3 rat", "3 orc", "4 bat", "4 rat")
}

func TestResumeLimitCoversEveryKindOfWait(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	w.After(coroutine.WaitRealtime(world.Step), "real")
	w.After(coroutine.WaitFor(world.Step), "game")
	w.After(coroutine.WaitUntil(world.AlwaysTrue), "condition")
	w.After(nil, "frame")
	w.After(coroutine.WaitFrames(2), "due later")
	w.Frames(6)
	w.Expect("1 frame", "2 condition", "3 game", "4 real", "5 due later")
}

func TestResumeLimitStillAsksConditions(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	w.After(nil, "first")
	w.After(coroutine.WaitUntil(w.Asking("asked", func() bool { return w.Frame().Number == 1 })), "saw the flash")
	w.Play(coroutine.WaitUntil(w.Asking("polled", world.AlwaysFalse)))
	w.Frames(2)
	w.Expect("1 first", "1 asked", "1 polled", "2 saw the flash", "2 polled")
}

func TestResumeLimitExemptsWokenTasksAndOtherPhases(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1), coroutine.WithFixedStep(world.Step))
	leader := w.After(nil, "leader")
	for range 2 {
		w.After(coroutine.FixedUpdate, "fixed")
		w.After(leader, "follower")
		w.After(coroutine.LateUpdate, "late")
	}
	w.Frames(1)
	w.Expect("1 fixed", "1 fixed", "1 leader", "1 follower", "1 follower", "1 late", "1 late")
}

func TestResumeLimitCountsTasksNotWaits(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(2))
	w.Play(coroutine.WaitAll(nil, coroutine.Forever))
	w.After(coroutine.WaitAll(w.Then(nil, "left"), w.Then(nil, "right")), "both")
	w.After(nil, "second")
	w.After(nil, "third")
	w.Frames(2)
	w.Expect("1 left", "1 right", "1 both", "1 second", "2 third")
}

func TestResumeLimitDoesNotChangeWhoWinsARace(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	var bell coroutine.Signal[int]
	letters := make(chan int, 1)
	w.Play(nil)
	rung, written := coroutine.WaitAny(&bell, nil), coroutine.WaitAny(coroutine.Receive(letters), nil)
	w.After(rung, "first race")
	w.After(written, "second race")
	letters <- 1
	w.Frames(1)
	bell.Emit(1)
	w.Frames(2)
	w.Expect("2 first race", "2 second race")
	world.WantSame(t, "winners", []int{rung.Winner(), written.Winner()}, []int{1, 1})
	world.WantSame(t, "letters left", len(letters), 1)
}

func TestHeldBackTurnIsTakenOnlyOnce(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	var bell coroutine.Signal[int]
	w.Play(nil)
	w.Play(coroutine.WaitAll(w.Then(&bell, "bell"), coroutine.Script(func(co *coroutine.Co) {
		co.Wait(nil)
		w.Log("late turn")
		co.Wait(coroutine.Forever)
		w.Log("second turn")
	})))
	w.Frames(2)
	bell.Emit(1)
	w.Frames(2)
	w.Expect("2 late turn", "3 bell")
}

func TestTaskHeldBackByTheLimitCanBePausedOrStopped(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	w.Play(nil)
	paused, stopped := w.After(nil, "paused"), w.After(nil, "stopped")
	w.After(nil, "last")
	w.Frames(1)
	paused.Pause()
	stopped.Stop()
	w.Frames(2)
	paused.Resume()
	w.Frames(2)
	w.Expect("2 last", "4 paused")
}

func TestResumeLimitOfZeroIsNoLimit(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(0))
	w.After(nil, "bat")
	w.After(nil, "rat")
	w.Frames(1)
	w.Expect("1 bat", "1 rat")
}

func TestResumeLimitDoesNotLetAnotherPhaseWinARace(t *testing.T) {
	for _, phase := range []coroutine.Phase{coroutine.FixedUpdate, coroutine.LateUpdate, coroutine.EndOfFrame} {
		w := world.New(t, coroutine.WithResumeLimit(1))
		orders := make(chan string, 1)
		race := coroutine.WaitAny(coroutine.Receive(orders), phase)
		w.Play(nil)
		w.Play(race)
		orders <- "charge"
		w.Frames(2)
		if race.Winner() != 0 {
			t.Errorf("against %v the winner is %d, but the order was taken first", phase, race.Winner())
		}
	}
}

func TestResumeLimitLeavesValuesInTheChannel(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(2))
	orders := make(chan int, 10)
	for range 10 {
		w.After(coroutine.Receive(orders), "handled")
	}
	for order := range 10 {
		orders <- order
	}
	w.Frames(2)
	w.StopAll()
	w.Expect("1 handled", "1 handled", "2 handled", "2 handled")
	world.WantSame(t, "orders left", len(orders), 6)
}

func TestResumeLimitDoesNotStarveAReceive(t *testing.T) {
	for name, beside := range map[string]func(*world.World) coroutine.Instruction{
		"nothing":     func(*world.World) coroutine.Instruction { return coroutine.Forever },
		"a busy loop": func(*world.World) coroutine.Instruction { return coroutine.Repeat(-1, nil) },
		"a stunned loop": func(w *world.World) coroutine.Instruction {
			return coroutine.PauseWhile(w.FromFrame(2), coroutine.Repeat(-1, nil))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithResumeLimit(1))
			w.Play(coroutine.Repeat(-1, nil))
			w.Play(coroutine.Repeat(-1, nil))
			orders := make(chan int, 1)
			task := w.Play(coroutine.During(coroutine.Repeat(2, coroutine.Receive(orders)), beside(w)))
			w.Frames(3)
			orders <- 1
			w.Frames(10)
			world.WantSame(t, "orders left", len(orders), 0)
			close(orders)
			w.Frames(10)
			world.WantEnded(t, task, nil)
		})
	}
}

func TestIdleReceivesDoNotUseUpTheResumeLimit(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	for range 10 {
		w.Play(coroutine.Receive(make(chan int)))
	}
	w.Play(coroutine.Repeat(3, w.Then(nil, "step")))
	w.Frames(3)
	w.Expect("1 step", "2 step", "3 step")
}

func TestResumeLimitDoesNotStarveATaskThatIsPausedAsEachUpdateBegins(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	var guard *coroutine.Task
	w.Play(coroutine.Repeat(-1, coroutine.Sequence(nil,
		coroutine.Do(func() { guard.Resume() }), coroutine.LateUpdate, coroutine.Do(func() { guard.Pause() }))))
	guard = w.Play(coroutine.Repeat(3, coroutine.WaitUntil(world.AlwaysTrue)))
	w.Frames(12)
	world.WantEnded(t, guard, nil)
}

func TestHeldBackTurnMayCancelAWaitThatHasEndedInItsOwnCallback(t *testing.T) {
	fade := coroutine.Script(func(co *coroutine.Co) {
		for range co.Over(5*ms, nil) {
		}
	})
	fuse := coroutine.InstructionFunc(func(wait coroutine.Waiter) {
		coroutine.Every(5*ms, func() bool { wait.Finish(nil); return true }).Begin(wait)
	})
	for _, loser := range []coroutine.Instruction{fade, fuse} {
		w := world.New(t, coroutine.WithResumeLimit(1))
		w.After(nil, "guard") // uses up the limit
		w.After(coroutine.WaitAny(nil, coroutine.Exact(loser)), "race is over")
		w.Frames(1)
		w.Expect("1 guard", "1 race is over")
	}
}
