package behaviourtest

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// reader is a routine that takes one value from queue, and logs it.
func reader(w *world.World, name string, queue *coroutine.Queue[int]) coroutine.Routine {
	return func(yield coroutine.Yield) {
		if next := queue.Next(); yield(next) {
			w.Log("%s got %d", name, next.Value())
		}
	}
}

func TestQueueCountsEveryKillOfABomb(t *testing.T) {
	w := world.New(t)
	var kills coroutine.Queue[int]
	w.Play(coroutine.Repeat(-1, reader(w, "the quest", &kills)))
	var blast coroutine.Signal[int]
	for rat := range 3 {
		w.Play(coroutine.Sequence(&blast, coroutine.Do(func() { kills.Push(rat) })))
	}
	w.Play(after(world.Step, func() { blast.Emit(0) }))
	w.Frames(1)
	w.Expect("1 the quest got 0", "1 the quest got 1", "1 the quest got 2")
}

func TestQueueKeepsAnyNumberOfValuesForANextThatEndsAtOnce(t *testing.T) {
	const values = 50_000
	w := world.New(t)
	var queue coroutine.Queue[int]
	for value := range values {
		queue.Push(value)
	}
	world.WantSame(t, "Len", queue.Len(), values)
	next, inOrder := queue.Next(), 0
	task := w.Play(coroutine.Repeat(values, coroutine.Sequence(next, coroutine.Do(func() {
		if next.OK() && next.Value() == inOrder {
			inOrder++
		}
	}))))
	world.WantEnded(t, task, nil)
	world.WantSame(t, "values in order, and left", [2]int{inOrder, queue.Len()}, [2]int{values, 0})
}

func TestQueueServesTheLongestWaitingFirst(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	var queue coroutine.Queue[int]
	w.Play(coroutine.Repeat(2, reader(w, "first", &queue)))
	w.Start(reader(w, "second", &queue))
	queue.Push(1)
	queue.Push(2)
	queue.Push(3)
	w.Start(reader(w, "latecomer", &queue))
	world.WantSame(t, "Len before their turns", queue.Len(), 3)
	w.Frames(1)
	w.Expect("1 first got 1", "1 second got 2", "1 latecomer got 3")
}

func TestPushWakesAsASignalDoes(t *testing.T) {
	var polls int
	w := world.New(t, coroutine.WithObserver(func(event coroutine.Event) {
		if event.Kind == coroutine.TaskPolled {
			polls++
		}
	}))
	var queue coroutine.Queue[int]
	w.Start(reader(w, "reader", &queue))
	w.Play(coroutine.Sequence(coroutine.WaitFrames(5), coroutine.EndOfFrame,
		coroutine.Do(func() { queue.Push(7) }), w.Say("the sender goes on")))
	w.Frames(5)
	w.Expect("5 the sender goes on", "5 reader got 7")
	world.WantSame(t, "polls", polls, 0)
}

func TestPausedWaiterIsPassedOverButKeepsItsPlace(t *testing.T) {
	for name, pausable := range map[string]func(*world.World, coroutine.Instruction) (pause func() (resume func())){
		"task": func(w *world.World, in coroutine.Instruction) func() func() {
			task := w.Play(in)
			return func() func() { task.Pause(); return task.Resume }
		},
		"group": func(w *world.World, in coroutine.Instruction) func() func() { return playInNewGroup(w, in).Hold },
		"PauseWhile": func(w *world.World, in coroutine.Instruction) func() func() {
			paused := false
			w.Play(coroutine.PauseWhile(func() bool { return paused }, in))
			return func() func() { paused = true; return func() { paused = false } }
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var queue coroutine.Queue[int]
			pause := pausable(w, reader(w, "first", &queue))
			w.Start(reader(w, "second", &queue))
			w.Start(reader(w, "third", &queue))
			queue.Push(1) // this wakes the first, who is paused before its turn
			resume := pause()
			w.Frames(1)
			queue.Push(2) // and this the third
			resume()
			w.Frames(1)
			w.Expect("1 second got 1", "2 first got 2")
		})
	}
}

func playInNewGroup(w *world.World, in coroutine.Instruction) *coroutine.Group {
	group := w.NewGroup()
	group.Play(in)
	return group
}

func TestValueWaitsForAPausedWaiterIfNobodyElseWantsIt(t *testing.T) {
	w := world.New(t)
	var queue coroutine.Queue[int]
	task := w.Start(reader(w, "reader", &queue))
	task.Pause()
	queue.Push(1)
	w.Start(reader(w, "newcomer", &queue))
	queue.Push(2)
	w.Frames(2)
	task.Resume()
	w.Frames(1)
	w.Expect("0 newcomer got 1", "3 reader got 2")
}

func TestCancelledNextTakesNoValue(t *testing.T) {
	for name, cancelled := range map[string]func(*world.World, coroutine.Instruction, func()){
		"stopped after the Push": func(w *world.World, next coroutine.Instruction, push func()) {
			task := w.Play(next)
			push()
			task.Stop()
		},
		"beaten in a race": func(w *world.World, next coroutine.Instruction, push func()) {
			var alarm coroutine.Signal[int]
			w.Play(coroutine.WaitAny(next, &alarm))
			alarm.Emit(0)
			push()
		},
		"timed out": func(w *world.World, next coroutine.Instruction, push func()) {
			w.Play(coroutine.Sequence(coroutine.Timeout(next, world.Step), coroutine.Do(push)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var queue coroutine.Queue[int]
			next := queue.Next()
			cancelled(w, next, func() {
				w.Start(reader(w, "the next in line", &queue))
				queue.Push(7)
			})
			w.Frames(1)
			w.Expect("1 the next in line got 7")
			world.WantSame(t, "OK and Value", []any{next.OK(), next.Value()}, []any{false, 0})
		})
	}
}

func TestRaceOfTwoQueuesTakesFromOnlyOne(t *testing.T) {
	w := world.New(t)
	var left, right coroutine.Queue[int]
	fromLeft, fromRight := left.Next(), right.Next()
	w.Play(coroutine.WaitAny(fromLeft, fromRight))
	right.Push(1)
	left.Push(2)
	w.Frames(1)
	world.WantSame(t, "OK", [2]bool{fromLeft.OK(), fromRight.OK()}, [2]bool{false, true})
	world.WantSame(t, "Len", [2]int{left.Len(), right.Len()}, [2]int{1, 0})
}

func TestTasksThatPushToEachOtherForEverAreARunaway(t *testing.T) {
	w := world.New(t)
	var queues [2]coroutine.Queue[int]
	for side := range queues {
		w.Play(coroutine.Repeat(-1, coroutine.Sequence(queues[side].Next(), coroutine.Do(func() { queues[1-side].Push(0) }))))
	}
	bystander := w.Play(nil)
	queues[0].Push(0)
	w.Frames(1)
	world.WantEnded(t, bystander, nil)
	if len(w.Failures) == 0 || !errors.Is(w.Failures[0], coroutine.ErrRunaway) {
		t.Errorf("failures: %v", w.Failures)
	}
}

func TestDumpShowsWhatALineWaitsFor(t *testing.T) {
	w := world.New(t)
	var toasts coroutine.Queue[string]
	w.Play(toasts.Next())
	w.Play(toasts.Next()).Pause()
	w.Play(coroutine.Timeout(toasts.Next(), time.Second)).Stop()
	wantInDump(t, w, "waiting: Queue[string].Next: 2 in line", "paused: Queue[string].Next: 2 in line")
}

func TestTakeReturnsTheValueAndTakesNoneOnceStopped(t *testing.T) {
	w := world.New(t)
	var orders coroutine.Queue[int]
	orders.Push(1)
	task := w.Start(coroutine.Script(func(co *coroutine.Co) {
		for {
			w.Log("took %d", orders.Take(co))
		}
	}))
	wantInDump(t, w, "waiting: Queue[int].Take: 1 in line\n")
	orders.Push(2)
	w.Frames(1)
	orders.Push(3)
	task.Stop()
	w.Expect("0 took 1", "1 took 2")
	world.WantSame(t, "Len", orders.Len(), 1)
}

func TestWaiterThatWasWokenForAClearedValueKeepsItsPlace(t *testing.T) {
	for name, between := range map[string]int{"a push comes before its turn": 0, "a push comes later": 1} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var loot coroutine.Queue[int]
			for _, name := range []string{"first", "second", "third"} {
				w.Start(reader(w, name, &loot))
			}
			loot.Push(1)
			loot.Push(2)
			loot.Clear()
			world.WantSame(t, "Len", loot.Len(), 0)
			w.Frames(between)
			loot.Push(3)
			w.Frames(2 - between)
			loot.Push(4)
			loot.Push(5)
			w.Frames(1)
			w.Expect(fmt.Sprint(between+1, " first got 3"), "3 second got 4", "3 third got 5")
		})
	}
}

func TestValueAfterAClearGoesToTheOldestOfTheWokenWaiters(t *testing.T) {
	w := world.New(t)
	var orders coroutine.Queue[string]
	cook := w.After(orders.Next(), "cook")
	w.After(orders.Next(), "helper")
	orders.Push("soup")
	orders.Push("stew")
	cook.Pause() // this puts the cook's turn after the helper's
	cook.Resume()
	orders.Clear()
	orders.Push("pie")
	w.Frames(1)
	w.Expect("1 cook")
}
