package flow_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestPermitsGoOutInOrder(t *testing.T) {
	w := world.New(t)
	turns := flow.NewSemaphore(2)
	attack := func(name string, frames int) coroutine.Instruction {
		return turns.Use(logged(w, name, coroutine.WaitFrames(frames)))
	}
	w.Play(coroutine.Repeat(2, attack("rat", 1)))
	w.Play(attack("troll", 9))
	w.Play(attack("bat", 1))
	w.Play(attack("imp", 1))
	w.Frames(4)
	w.Expect(
		"0 rat begins", "0 troll begins",
		"1 rat cleaned up", "1 bat begins",
		"2 bat cleaned up", "2 imp begins",
		"3 imp cleaned up", "3 rat begins",
		"4 rat cleaned up",
	)
}

func TestFreePermitGoesPastAUserInAFastForwardAtSpeedZero(t *testing.T) {
	w, speed := world.New(t), 0
	door := flow.NewSemaphore(1)
	w.Play(door.Use(coroutine.WaitFrames(2)))
	w.Play(coroutine.FastForward(func() int { return speed }, door.Use(w.Say("inside"))))
	w.Play(door.Use(logged(w, "outside", coroutine.WaitFrames(2))))
	w.Play(door.Use(w.Say("last")))
	w.Frames(2)
	speed = 1
	w.Frames(2)
	w.Expect("2 outside begins", "4 outside cleaned up", "4 inside", "4 last")
}

func TestPermitComesBackAfterTheCleanUpHoweverTheWaitEnds(t *testing.T) {
	for name, end := range map[string]func(holder *coroutine.Task) coroutine.Instruction{
		"return":  func(*coroutine.Task) coroutine.Instruction { return coroutine.WaitAll() },
		"failure": func(*coroutine.Task) coroutine.Instruction { return coroutine.Fail(world.ErrJammed) },
		"panic":   func(*coroutine.Task) coroutine.Instruction { return coroutine.Do(func() { panic("trap") }) },
		"stop":    func(holder *coroutine.Task) coroutine.Instruction { return coroutine.Do(holder.Stop) },
		"timeout": func(*coroutine.Task) coroutine.Instruction { return coroutine.Forever },
		"runaway": func(*coroutine.Task) coroutine.Instruction { return coroutine.Repeat(-1, coroutine.WaitAll()) },
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithErrorHandler(func(*coroutine.Task, error) {}))
			turns := flow.NewSemaphore(1)
			var holder *coroutine.Task
			// The clean-up asks for a permit too, which would be given at once if it were free.
			cleanUp := func() {
				w.Play(turns.Use(w.Say("the next one begins")))
				w.Log("cleaned up")
			}
			attack := coroutine.Sequence(nil, coroutine.Lazy(func() coroutine.Instruction { return end(holder) }))
			holder = w.Play(coroutine.Timeout(turns.Use(deferring(cleanUp, attack)), world.Step))
			w.Frames(1)
			w.Expect("1 cleaned up", "1 the next one begins")
		})
	}
}

func TestPausedHolderKeepsItsPermitAndAPausedWaiterItsPlace(t *testing.T) {
	w := world.New(t)
	turns := flow.NewSemaphore(1)
	attack := func(name string) *coroutine.Task { return w.Play(turns.Use(coroutine.Sequence(w.Say(name), nil))) }
	troll, rat := attack("troll"), attack("rat")
	attack("bat")
	attack("imp")
	troll.Pause()
	rat.Pause()
	w.Frames(2)
	troll.Resume()
	w.Frames(1)
	rat.Resume()
	w.Frames(2)
	w.Expect("0 troll", "3 bat", "4 rat", "5 imp")
}

func TestWaiterThatIsCancelledNeitherTakesNorGivesAPermit(t *testing.T) {
	w := world.New(t)
	turns := flow.NewSemaphore(1)
	attack := func(name string) *coroutine.Task { return w.Play(turns.Use(logged(w, name, coroutine.Forever))) }
	troll, rat, bat := attack("troll"), attack("rat"), attack("bat")
	attack("imp")
	attack("ghost")
	rat.Stop()
	troll.Stop()
	bat.Stop() // it has just been woken for the permit
	w.Frames(2)
	w.Expect("0 troll begins", "0 troll cleaned up", "1 imp begins")
}

func TestOneUseServesManyWaitsAtOnce(t *testing.T) {
	for permits, frames := range map[int]int{1: 50, 4: 13, math.MaxInt: 1} {
		w := world.New(t)
		load := flow.NewSemaphore(permits).Use(nil)
		task := w.Play(coroutine.WaitAll(slices.Repeat([]coroutine.Instruction{load}, 50)...))
		world.WantSame(t, "frames", w.TicksUntilDone(task, world.Step, 100), frames)
	}
}

func TestLongLineMayPassInOneFrame(t *testing.T) {
	w := world.New(t)
	turns := flow.NewSemaphore(1)
	w.Play(turns.Use(nil))
	for range 30_000 {
		w.Play(turns.Use(coroutine.WaitAll()))
	}
	w.Frames(1)
	w.Expect()
	world.WantSame(t, "Len", w.Len(), 0)
}

func TestPermitPassesOnInExactTime(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	turns := flow.NewSemaphore(1)
	for range 3 {
		w.Play(turns.Use(coroutine.Sequence(coroutine.WaitFor(4*time.Millisecond), sayTime(w, "hit"))))
	}
	w.Frames(2)
	w.Expect("1 hit at 4ms", "1 hit at 8ms", "2 hit at 12ms")
}

func TestDumpNamesTheTasksThatALineWaitsFor(t *testing.T) {
	w := world.New(t)
	bridge, well := flow.NewSemaphore(1), flow.NewSemaphore(1)
	troll := w.Play(bridge.Use(coroutine.Forever), coroutine.Name("troll"))
	w.Play(well.Use(coroutine.Forever), coroutine.Name("maid"))
	for range 3 {
		w.Play(bridge.Use(coroutine.Forever), coroutine.Name("goat"))
	}
	const taken = ", age 0s, waiting: Semaphore.Use(1 of 1 permits taken)\n      "
	wantInDump(t, w, `task "troll"`+taken+"Forever")
	wantInDump(t, w, `task "goat" #5`+taken+`a permit, held by task "troll" #1: 3 in line`+"\n")

	troll.Stop()
	wantInDump(t, w, "a permit: 3 in line\n") // it is set aside for the first goat
	w.Frames(1)
	wantInDump(t, w, `a permit, held by task "goat" #3: 2 in line`)
}

func TestDumpNamesTheOldestHoldersAfterManyHaveLeft(t *testing.T) {
	w := world.New(t)
	inn := flow.NewSemaphore(6)
	for range 6 {
		for range 100 {
			w.Play(inn.Use(w.Say("rat")))
		}
		w.Play(inn.UseOr(coroutine.Forever, nil), coroutine.Name("guest"))
	}
	w.Play(inn.Use(nil))
	wantInDump(t, w, `held by task "guest" #101, task "guest" #202, task "guest" #303, task "guest" #404, and 2 more: 1 in line`)
}

func TestIdleSemaphoreCanBeMoved(t *testing.T) {
	w := world.New(t)
	doors := []flow.Semaphore{*flow.NewSemaphore(1)}
	w.Play(doors[0].Use(w.Say("rat")))
	doors = slices.Clone(doors)
	w.Play(doors[0].Use(w.Say("bat")))
	w.Play(doors[0].Use(w.Say("imp")))
	w.Expect("0 rat", "0 bat", "0 imp")
}
