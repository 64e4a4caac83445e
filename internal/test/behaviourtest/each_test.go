package behaviourtest

import (
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// listener is a script that logs each value of signal, and then waits for rest.
func listener(w *world.World, name string, signal *coroutine.Signal[int], rest coroutine.Instruction) coroutine.Routine {
	return coroutine.Script(func(co *coroutine.Co) {
		for value := range signal.Each(co) {
			w.Log("%s heard %d", name, value)
			co.Wait(rest)
		}
	})
}

var noRest = coroutine.WaitAll()

func emitAll(signal *coroutine.Signal[int], values ...int) {
	for _, value := range values {
		signal.Emit(value)
	}
}

func TestRelicAndQuestEachHearThreeKillsOfOneBlow(t *testing.T) {
	w := world.New(t)
	var died coroutine.Signal[int]
	w.Start(listener(w, "relic", &died, coroutine.WaitFrames(2)))
	w.Start(listener(w, "quest", &died, noRest))
	firstInFrame(w, func() { emitAll(&died, 1, 2, 3) })
	w.Frames(9)
	w.Expect("1 relic heard 1", "1 quest heard 1", "1 quest heard 2", "1 quest heard 3", "3 relic heard 2", "5 relic heard 3")
}

func TestEachIsWokenInOrderWithOtherWaiters(t *testing.T) {
	w := world.New(t)
	var bell coroutine.Signal[int]
	w.After(&bell, "first")
	w.Start(listener(w, "second", &bell, noRest))
	w.After(&bell, "third")
	bell.Emit(1)
	w.Frames(1)
	w.Expect("1 first", "1 second heard 1", "1 third")
}

func TestEachHearsOnlyFromItsStartToItsEnd(t *testing.T) {
	w := world.New(t)
	var bell coroutine.Signal[int]
	w.Start(coroutine.Script(func(co *coroutine.Co) {
		rings := bell.Each(co)
		for range 2 {
			bell.Emit(0)
			for value := range rings {
				w.Log("heard %d", value)
				break
			}
		}
	}))
	emitAll(&bell, 1, 2)
	w.Frames(1)
	emitAll(&bell, 3, 4)
	w.Frames(1)
	w.Expect("1 heard 1", "2 heard 3")
}

func TestOtherLoopsHearOnAfterOneEnds(t *testing.T) {
	w := world.New(t)
	var bell coroutine.Signal[int]
	var tasks []*coroutine.Task
	for _, name := range []string{"monk", "guard", "thief", "cat"} {
		tasks = append(tasks, w.Start(listener(w, name, &bell, noRest)))
	}
	tasks[0].Stop()
	tasks[3].Stop()
	bell.Emit(1)
	w.Frames(1)
	w.Expect("1 guard heard 1", "1 thief heard 1")
}

func TestStopPauseAndOnlyWhileActBetweenTwoValues(t *testing.T) {
	for name, test := range map[string]struct {
		act  func(*wolf, *coroutine.Task)
		want []string
	}{
		"stop":      {func(_ *wolf, task *coroutine.Task) { task.Stop() }, []string{"1 heard 1"}},
		"OnlyWhile": {func(w *wolf, _ *coroutine.Task) { w.die() }, []string{"1 heard 1"}},
		"pause":     {func(_ *wolf, task *coroutine.Task) { task.Pause() }, []string{"1 heard 1", "3 heard 2", "3 heard 3"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := &wolf{World: world.New(t)}
			var howl coroutine.Signal[int]
			var task *coroutine.Task
			task = w.Play(coroutine.OnlyWhile(w.alive, coroutine.Script(func(co *coroutine.Co) {
				for value := range howl.Each(co) {
					if w.Log("heard %d", value); value == 1 {
						test.act(w, task)
					}
				}
			})))
			emitAll(&howl, 1, 2)
			w.Frames(2)
			howl.Emit(3)
			task.Resume()
			w.Frames(1)
			w.Expect(test.want...)
		})
	}
}

func TestEndedLoopKeepsNoBacklog(t *testing.T) {
	w := world.New(t)
	var bell coroutine.Signal[[1000]byte]
	w.Start(coroutine.Script(func(co *coroutine.Co) {
		for range bell.Each(co) {
			co.Wait(coroutine.Forever)
		}
	})).Stop()
	emitMany := func() {
		for range 1000 {
			bell.Emit([1000]byte{})
		}
	}
	world.WantSame(t, "allocations", testing.AllocsPerRun(1, emitMany), 0)
}

func TestLoopThatEmitsToItselfForEverIsARunaway(t *testing.T) {
	if testing.Short() || world.RaceEnabled {
		t.Skip("takes too long here")
	}
	w := world.New(t)
	var echo coroutine.Signal[int]
	task := w.Start(coroutine.Script(func(co *coroutine.Co) {
		for value := range echo.Each(co) {
			echo.Emit(value)
		}
	}))
	echo.Emit(1)
	w.Frames(1)
	world.WantEnded(t, task, coroutine.ErrRunaway)
}

func TestDumpShowsTheBacklogOfEach(t *testing.T) {
	w := world.New(t)
	var bell coroutine.Signal[int]
	w.Start(listener(w, "monk", &bell, coroutine.WaitFrames(5)))
	wantInDump(t, w, "Signal[int].Each: 0 in its backlog\n      its next value\n")
	emitAll(&bell, 1, 2, 3)
	w.Frames(1)
	wantInDump(t, w, "Signal[int].Each: 2 in its backlog\n      WaitFrames(5): 5 left\n")
}
