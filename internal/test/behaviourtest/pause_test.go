package behaviourtest

import (
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A pausable is a task or a group.
type pausable interface {
	Pause()
	Resume()
	Paused() bool
}

// forEachPauseLevel runs test three times, as a task can be paused through itself,
// a group or the root. The test is given a function that plays an instruction, and
// returns which of those three to pause.
func forEachPauseLevel(t *testing.T, test func(*testing.T, *world.World, func(coroutine.Instruction) pausable)) {
	for i, name := range []string{"task", "group", "root"} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithFixedStep(world.Step))
			test(t, w, func(in coroutine.Instruction) pausable {
				group := w.NewGroup()
				return []pausable{group.NewGroup().Play(in), group, w.Root()}[i]
			})
		})
	}
}

func TestPauseFreezesEveryKindOfWait(t *testing.T) {
	waits := threeFrameWaits()
	waits["FixedUpdate"] = coroutine.Repeat(3, coroutine.FixedUpdate)
	waits["EndOfFrame"] = coroutine.Repeat(3, coroutine.EndOfFrame)
	waits["WaitRealtime in ConditionOrTimeout"] = coroutine.Lazy(func() coroutine.Instruction {
		return coroutine.ConditionOrTimeout(world.AlwaysFalse, 3*world.Step)
	})
	for name, in := range waits {
		t.Run(name, func(t *testing.T) {
			forEachPauseLevel(t, func(t *testing.T, w *world.World, play func(coroutine.Instruction) pausable) {
				owner := play(w.Then(in, "over"))
				w.Frames(1)
				owner.Pause()
				owner.Pause() // pauses do not nest
				world.WantSame(t, "Paused", owner.Paused(), true)
				w.Frames(4)
				owner.Resume()
				world.WantSame(t, "Paused", owner.Paused(), false)
				w.Frames(4)
				w.Expect("7 over")
			})
		})
	}
}

func TestPausedTaskIsNotAsked(t *testing.T) {
	forEachPauseLevel(t, func(t *testing.T, w *world.World, play func(coroutine.Instruction) pausable) {
		owner := play(coroutine.PauseWhile(w.Asking("stunned?", world.AlwaysFalse), coroutine.WaitUntil(w.Asking("open?", world.AlwaysFalse))))
		owner.Pause()
		w.Frames(2)
		owner.Resume()
		w.Frames(1)
		w.Expect("0 stunned?", "3 stunned?", "3 open?")
	})
}

func TestEventsDuringAPauseAreKeptInOrder(t *testing.T) {
	forEachPauseLevel(t, func(t *testing.T, w *world.World, play func(coroutine.Instruction) pausable) {
		var bell, horn coroutine.Signal[int]
		guard := w.Play(coroutine.Forever)
		owner := play(coroutine.WaitAll(w.Then(&bell, "bell"), w.Then(guard, "guard"), w.Then(&horn, "horn")))
		horn.Emit(1) // woken, but paused before its turn
		owner.Pause()
		w.Frames(1)
		guard.Stop()
		bell.Emit(1)
		w.Frames(1)
		owner.Resume()
		w.Expect()
		w.Frames(1)
		w.Expect("3 horn", "3 guard", "3 bell")
	})
}

func TestPauseInMidFrameHoldsATaskThatIsDue(t *testing.T) {
	for name, in := range map[string]coroutine.Instruction{
		"frame": nil, "condition": coroutine.WaitUntil(world.AlwaysTrue),
		"game time": coroutine.WaitFor(world.Step), "real time": coroutine.WaitRealtime(world.Step),
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var task *coroutine.Task
			w.Play(coroutine.Sequence(nil, coroutine.Do(func() { task.Pause() })))
			task = w.After(in, "resumed")
			w.Frames(2)
			task.Resume()
			w.Frames(2)
			w.Expect("3 resumed")
		})
	}
}

func TestTaskThatPausesItselfRunsOnToItsNextWait(t *testing.T) {
	w := world.New(t)
	var task *coroutine.Task
	task = w.After(coroutine.Sequence(
		coroutine.WaitUntil(world.AlwaysTrue),
		coroutine.Do(func() { task.Pause() }), w.Say("ran on"), coroutine.WaitFor(2*world.Step),
	), "woke")
	w.Frames(4)
	task.Resume()
	w.Frames(3)
	w.Expect("1 ran on", "6 woke")
}

func TestConditionThatPausesItsTaskIsKeptForResume(t *testing.T) {
	w := world.New(t)
	var task *coroutine.Task
	task = w.After(coroutine.WaitUntil(w.Asking("asked", func() bool { task.Pause(); return true })), "resumed")
	w.Frames(2)
	task.Resume()
	w.Frames(2)
	w.Expect("1 asked", "3 resumed")
}

func TestEachLevelKeepsItsOwnPause(t *testing.T) {
	w := world.New(t)
	level := w.NewGroup()
	room := level.NewGroup()
	inRoom := room.Start(w.Then(nil, "room"))
	own := level.Start(w.Then(nil, "own"))
	room.Pause()
	own.Pause()
	level.Pause()
	level.NewGroup().Play(coroutine.Sequence(w.Say("first step"), w.Then(nil, "started while paused")))
	inRoom.Resume()
	world.WantSame(t, "a task beneath a pause is Paused", inRoom.Paused(), false)
	world.WantSame(t, "a group beneath a pause is Paused", level.NewGroup().Paused(), false)
	for _, owner := range []pausable{level, own, room} {
		w.Frames(1)
		owner.Resume()
	}
	w.Frames(1)
	w.Expect("0 first step", "2 started while paused", "3 own", "4 room")
}

func TestOnlyAGroupsPauseStopsItsTime(t *testing.T) {
	w := world.New(t)
	paused, running := w.NewGroup(), w.NewGroup()
	running.Play(coroutine.Forever).Pause()
	w.Frames(1)
	paused.Pause()
	w.Frames(2)
	world.WantSame(t, "paused frame", paused.Frame(), coroutine.Frame{
		Number: 3, Phase: coroutine.EndOfFrame, Time: world.Step, RealDelta: world.Step, RealTime: 3 * world.Step,
	})
	world.WantSame(t, "Time of the other group", running.Frame().Time, 3*world.Step)
	world.WantSame(t, "Time of a new subgroup", paused.NewGroup().Frame().Time, world.Step)
}

func TestPauseWhileFreezesForWholeFrames(t *testing.T) {
	for name, in := range threeFrameWaits() {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			stunned := inTurn(false, false, true, true, false) // asked in frames 0, 1, 2, ...
			w.After(coroutine.PauseWhile(stunned, in), "over")
			w.Frames(8)
			w.Expect("5 over")
		})
	}
}

func TestPauseWhileDoesNotBeginItsWaitWhileTrue(t *testing.T) {
	w := world.New(t)
	stunned := w.Asking("asked", inTurn(true, true, false))
	w.After(coroutine.PauseWhile(stunned, coroutine.Sequence(w.Say("swing"), coroutine.WaitFor(world.Step))), "hit")
	w.Post(func() { w.Log("posted") })
	w.Frames(5)
	w.Expect("0 asked", "1 posted", "1 asked", "2 asked", "2 swing", "3 asked", "3 hit")
}

func TestPauseWhileKeepsEventsAndSparesSiblings(t *testing.T) {
	w := world.New(t)
	var bell coroutine.Signal[int]
	stunned := inTurn(false, true, true, true, false)
	w.Play(coroutine.WaitAll(
		coroutine.PauseWhile(stunned, coroutine.PauseWhile(world.AlwaysFalse, w.Then(&bell, "heard"))),
		w.Then(coroutine.WaitFrames(2), "sibling"),
	))
	w.Frames(1)
	bell.Emit(1)
	w.Frames(4)
	w.Expect("2 sibling", "4 heard")
}

func TestFrozenWaitCanBeCancelled(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.Timeout(coroutine.PauseWhile(w.FromFrame(1), w.Tidy("swing", nil)), 2*world.Step), "frozen")
	w.After(coroutine.Timeout(coroutine.PauseWhile(world.AlwaysTrue, w.Say("begun")), 3*world.Step), "never begun")
	w.Frames(4)
	w.Expect("2 swing cleaned up", "2 frozen", "3 never begun")
}

func TestReadingAStunnedScopeDoesNotChangeItsTime(t *testing.T) {
	for name, look := range map[string]func(*world.World, *coroutine.Group){
		"nothing":  func(*world.World, *coroutine.Group) {},
		"Frame":    func(_ *world.World, g *coroutine.Group) { g.Frame() },
		"Snapshot": func(w *world.World, _ *coroutine.Group) { w.Snapshot() },
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var minions *coroutine.Group
			stunned := func() bool { return w.Frame().Number%2 == 1 }
			w.Play(coroutine.PauseWhile(stunned, coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
				minions = g.NewGroup()
				minions.SetTimeScale(0.5)
				minions.Play(coroutine.Sequence(coroutine.WaitFor(2*world.Step), coroutine.Do(func() { w.Log("%v", minions.Frame().Time) })))
				return g
			})))
			for range 6 {
				for _, dt := range []time.Duration{time.Hour, world.Step} { // the task is stunned in every frame that lasts an hour
					w.Post(func() { look(w, minions) })
					w.Tick(dt)
				}
			}
			w.Expect("8 20ms")
		})
	}
}

func TestStunThatBeganDuringAPauseHoldsAfterResumeInMidFrame(t *testing.T) {
	w := world.New(t)
	stunned := false
	boss := w.NewGroup()
	w.Play(coroutine.Sequence(coroutine.WaitFrames(2), coroutine.Do(boss.Resume)))
	boss.Play(coroutine.PauseWhile(func() bool { return stunned }, coroutine.Sequence(coroutine.LateUpdate, w.Say("fires"))))
	boss.Pause()
	stunned = true
	w.Frames(3)
	stunned = false
	w.Frames(1)
	w.Expect("4 fires")
}

func TestPausedFixedWaitKeepsItsPlaceThroughALongCatchUp(t *testing.T) {
	w := world.New(t)
	first := w.After(coroutine.FixedUpdate, "first")
	first.Pause()
	w.After(coroutine.Repeat(501, coroutine.FixedUpdate), "second")
	w.Tick(500 * 20 * time.Millisecond)
	first.Resume()
	w.Tick(20 * time.Millisecond)
	w.Expect("2 first", "2 second")
}
