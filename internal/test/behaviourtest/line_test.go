package behaviourtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A waiter of a Queue that cannot take its turn holds no value back, and loses no place.

func TestResumedWaitersGetTheirValuesInTheOrderOfTheLine(t *testing.T) {
	// A digit pauses that waiter or resumes it, and a plus pushes a value.
	for _, calls := range []string{"++00", "0++0", "00++", "+0+0", "++0110", "012+++210", "+++1001", "+++2200"} {
		t.Run(calls, func(t *testing.T) {
			w := world.New(t)
			var queue coroutine.Queue[int]
			var tasks []*coroutine.Task
			for index := range 3 {
				tasks = append(tasks, w.Start(reader(w, fmt.Sprint("waiter ", index), &queue)))
			}
			var want []string
			for _, call := range calls {
				switch {
				case call == '+':
					want = append(want, fmt.Sprintf("1 waiter %d got %[1]d", queue.Len()))
					queue.Push(queue.Len())
				case tasks[call-'0'].Paused():
					tasks[call-'0'].Resume()
				default:
					tasks[call-'0'].Pause()
				}
			}
			w.Frames(1)
			w.Expect(want...)
		})
	}
}

func TestResumedWaiterKeepsItsValueBehindOneWithOtherFrames(t *testing.T) {
	w := world.New(t)
	var queue coroutine.Queue[int]
	w.Play(coroutine.FastForward(func() int { return 1 }, reader(w, "inside", &queue)))
	older := w.Start(reader(w, "older", &queue))
	w.Start(reader(w, "younger", &queue))
	for value := range 3 {
		queue.Push(value)
	}
	older.Pause()
	older.Resume()
	w.Frames(1)
	w.Expect("1 older got 0", "1 younger got 1", "1 inside got 2")
}

func TestCrowdThatIsResumedInAnyOrderTakesLinearTime(t *testing.T) {
	const crowd = 500
	for name, reorder := range map[string]func([]*coroutine.Task){
		"backwards": slices.Reverse[[]*coroutine.Task],
		"at random": func(tasks []*coroutine.Task) {
			rand.New(rand.NewPCG(1, 1)).Shuffle(crowd, func(i, j int) { tasks[i], tasks[j] = tasks[j], tasks[i] })
		},
	} {
		t.Run(name, func(t *testing.T) {
			turns := 0
			w := world.New(t, coroutine.WithObserver(func(event coroutine.Event) {
				if event.Kind == coroutine.TaskResumed {
					turns++
				}
			}))
			var queue coroutine.Queue[int]
			var tasks []*coroutine.Task
			for index := range crowd {
				tasks = append(tasks, w.Play(queue.Next()))
				tasks[index].Pause()
			}
			for value := range crowd {
				queue.Push(value)
			}
			reorder(tasks)
			for _, task := range tasks {
				task.Resume()
			}
			turns = 0
			if w.Frames(1); w.Len() > 0 || turns > 2*crowd {
				t.Errorf("%d waiters are left after %d turns, want none after %d at most", w.Len(), turns, 2*crowd)
			}
		})
	}
}

// stallers put a wait beneath a FastForward whose speed the test sets.
var stallers = map[string]func(speed func() int, in coroutine.Instruction) coroutine.Instruction{
	"directly": coroutine.FastForward,
	"in a Scope": func(speed func() int, in coroutine.Instruction) coroutine.Instruction {
		return coroutine.FastForward(speed, coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
			return g.NewGroup().Play(in)
		}))
	},
	"in a FastForward that would run": func(speed func() int, in coroutine.Instruction) coroutine.Instruction {
		return coroutine.FastForward(speed, coroutine.FastForward(func() int { return 1 }, in))
	},
	"in a FastForward that runs": func(speed func() int, in coroutine.Instruction) coroutine.Instruction {
		return coroutine.FastForward(func() int { return 1 }, coroutine.FastForward(speed, in))
	},
}

func TestWaiterAtSpeedZeroIsPassedOverButKeepsItsPlace(t *testing.T) {
	for name, stall := range stallers {
		t.Run(name, func(t *testing.T) {
			w, speed := world.New(t), 0
			var queue coroutine.Queue[int]
			w.Play(stall(func() int { return speed }, reader(w, "inside", &queue)))
			w.Play(coroutine.Repeat(-1, reader(w, "outside", &queue)))
			queue.Push(1) // before the FastForward has asked for its speed
			w.Frames(1)
			queue.Push(2)
			w.Frames(1)
			speed = 1
			w.Frames(1)
			queue.Push(3)
			w.Frames(1)
			w.Expect("1 outside got 1", "2 outside got 2", "4 inside got 3")
		})
	}
}

func TestValueWaitsForAWaiterAtSpeedZeroIfNobodyElseWantsIt(t *testing.T) {
	for name, stall := range stallers {
		t.Run(name, func(t *testing.T) {
			w, speed := world.New(t), 0
			var queue coroutine.Queue[int]
			var bell coroutine.Signal[int]
			w.Play(stall(func() int { return speed }, coroutine.WaitAll(
				w.Then(&bell, "bell"), reader(w, "first", &queue), reader(w, "second", &queue))))
			w.Frames(1)
			queue.Push(1)
			bell.Emit(0)
			w.Frames(1)
			speed = 1
			w.Frames(1)
			queue.Push(2)
			w.Frames(1)
			w.Expect("3 first got 1", "3 bell", "4 second got 2")
		})
	}
}

func TestWaiterThatBeginsAtSpeedZeroDoesNotJumpTheLine(t *testing.T) {
	w, speed := world.New(t), 0
	var queue coroutine.Queue[int]
	var cast *coroutine.Group
	w.Play(coroutine.FastForward(func() int { return speed }, coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		cast = g
		return coroutine.Forever
	})))
	cast.Start(reader(w, "older", &queue))
	w.Frames(1)
	queue.Push(1)
	cast.Start(reader(w, "younger", &queue))
	queue.Push(2)
	speed = 1
	w.Frames(1)
	w.Expect("2 older got 1", "2 younger got 2")
}

// A function that skips for as long as the frame has time left ends each Update with a 0.
func TestFastForwardThatRanAFrameIsNotPassedOver(t *testing.T) {
	w, asked := world.New(t), 0
	var queue coroutine.Queue[int]
	w.Play(coroutine.FastForward(func() int { asked++; return asked % 2 * 100 }, reader(w, "inside", &queue)))
	w.Start(reader(w, "outside", &queue))
	w.Frames(1)
	queue.Push(1)
	w.Frames(1)
	w.Expect("2 inside got 1")
}

func TestWaiterInAnotherSchedulerHoldsBackOnlyOneValueAndNoneIfPaused(t *testing.T) {
	game, menu := world.New(t), world.New(t)
	var clicks coroutine.Queue[int]
	game.Start(reader(game, "game", &clicks))
	menu.Play(coroutine.Repeat(-1, reader(menu, "menu", &clicks)))
	clicks.Push(1)
	clicks.Push(2)
	menu.Frames(1)
	game.Root().Pause()
	menu.Frames(1)
	menu.Expect("1 menu got 1", "2 menu got 2")
}
