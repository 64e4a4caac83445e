package behaviourtest

import (
	"errors"
	"strings"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestErrGivesTheFirstCause(t *testing.T) {
	w := world.New(t)
	var failed *coroutine.Task
	failed = w.Start(func(yield coroutine.Yield) {
		defer func() { failed.Stop() }()
		yield(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed)))
	}, coroutine.Name("door"))
	world.WantSame(t, "Err while it runs", failed.Err(), nil)
	w.Frames(1)
	w.Expect("1 door failed: jammed")
	world.WantEnded(t, failed, world.ErrJammed)
	if errors.Is(failed.Err(), coroutine.ErrStopped) {
		t.Errorf("Err = %v; the stop came second", failed.Err())
	}
}

func TestClosingItsOwnGroupOnTheWayOutIsANormalReturn(t *testing.T) {
	w := world.New(t)
	for name, wrap := range map[string]func(func()) coroutine.Routine{
		"generator": func(closeGroup func()) coroutine.Routine {
			return func(yield coroutine.Yield) {
				defer closeGroup()
				yield(nil)
			}
		},
		"script": func(closeGroup func()) coroutine.Routine {
			return coroutine.Script(func(co *coroutine.Co) {
				defer closeGroup()
				co.Wait(nil)
			})
		},
	} {
		enemy := w.NewGroup()
		legs := enemy.Play(coroutine.Forever)
		brain := enemy.Start(wrap(enemy.Close), coroutine.Name(name))
		w.Frames(1)
		world.WantEnded(t, brain, nil)
		world.WantEnded(t, legs, coroutine.ErrStopped)
	}
	w.Expect()
}

func TestDoneTurnsTrueAfterCleanUpAndThenWaitersWake(t *testing.T) {
	w := world.New(t)
	var task *coroutine.Task
	task = w.Start(func(yield coroutine.Yield) {
		defer func() { w.Log("cleaning up, Done = %v", task.Done()) }()
		yield(nil)
	})
	w.Play(coroutine.Sequence(task, coroutine.Do(func() { w.Log("woken, Done = %v", task.Done()) })))
	w.Frames(1)
	w.Expect("1 cleaning up, Done = false", "1 woken, Done = true")
}

func TestFailureOfAWatchedTaskDoesNotFailItsWaiter(t *testing.T) {
	w := world.New(t)
	squad := w.NewGroup()
	scout := squad.Play(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed)), coroutine.Name("scout"))
	waiter := w.After(scout, "task waiter")
	w.After(squad, "group waiter")
	w.Frames(1)
	w.After(scout, "latecomer")
	w.Expect("1 scout failed: jammed", "1 task waiter", "1 group waiter", "1 latecomer")
	world.WantEnded(t, scout, world.ErrJammed)
	world.WantEnded(t, waiter, nil)
}

func TestWaiterReadsErrStoppedWhenTheAwaitedGroupCloses(t *testing.T) {
	w := world.New(t)
	enemy := w.NewGroup()
	patrol := enemy.Play(coroutine.Forever)
	w.Start(func(yield coroutine.Yield) {
		if yield(patrol) {
			world.WantEnded(t, patrol, coroutine.ErrStopped)
			w.Log("woke")
		}
	})
	enemy.Close()
	w.Frames(1)
	w.Expect("1 woke")
}

func TestWaitersOnOneTaskWakeInTheOrderTheyBeganToWait(t *testing.T) {
	w := world.New(t)
	boss := w.Play(coroutine.WaitFrames(3))
	w.After(coroutine.Sequence(nil, boss), "started first")
	w.After(boss, "waited first")
	w.Frames(3)
	w.Expect("3 waited first", "3 started first")
}

func TestTaskThatWaitsOnItselfHangsNothing(t *testing.T) {
	w := world.New(t)
	var snake *coroutine.Task
	itself := coroutine.Lazy(func() coroutine.Instruction { return snake })
	snake = w.Start(w.Tidy("snake", coroutine.Sequence(nil, itself)), coroutine.Name("snake"))
	w.After(coroutine.WaitFrames(2), "bystander")
	w.Frames(3)
	var dump strings.Builder
	if err := w.Dump(&dump); err != nil || !strings.Contains(dump.String(), "IN A CIRCLE") {
		t.Errorf("Dump = %v, and should show the circle:\n%s", err, &dump)
	}
	snake.Stop()
	w.Frames(1)
	w.Expect("2 bystander", "3 snake cleaned up")
	world.WantEnded(t, snake, coroutine.ErrStopped)
}
