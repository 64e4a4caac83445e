package behaviourtest

import (
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// runningLevel returns a group with a task beneath it that logs each frame it has.
func runningLevel(w *world.World) *coroutine.Group {
	level := w.NewGroup()
	level.NewGroup().Play(coroutine.Repeat(-1, timed(w, nil, "runs")))
	return level
}

func TestHitStopThatEndsUnderThePauseMenuLeavesTheLevelPaused(t *testing.T) {
	for name, openMenu := range map[string]func(*coroutine.Group) (closeMenu func()){
		"Hold":  (*coroutine.Group).Hold,
		"Pause": func(level *coroutine.Group) func() { level.Pause(); return level.Resume },
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			level := runningLevel(w)
			w.Start(func(yield coroutine.Yield) {
				defer level.Hold()()
				yield(coroutine.WaitFrames(2))
			})
			w.Frames(1)
			closeMenu := openMenu(level)
			w.Frames(3)
			closeMenu()
			w.Frames(1)
			w.Expect("5 runs at 10ms")
		})
	}
}

func TestOnlyItsOwnReleaseUndoesAHold(t *testing.T) {
	w := world.New(t)
	level := runningLevel(w)
	first, second := level.Hold(), level.Hold()
	first()
	first()
	level.Resume()
	w.Frames(1)
	second()
	w.Frames(1)
	level.Hold()
	second()
	w.Frames(1)
	w.Expect("2 runs at 10ms")
}

func TestHoldOfAnEmptyGroupReachesTheTasksThatComeLater(t *testing.T) {
	w := world.New(t)
	level := w.NewGroup()
	release := level.Hold()
	level.NewGroup().Play(coroutine.Sequence(w.Say("begins"), timed(w, coroutine.WaitRealtime(world.Step), "ends")))
	w.Frames(2)
	release()
	w.Frames(1)
	w.Expect("0 begins", "3 ends at 10ms")
}

func TestReleaseAfterCloseIsHarmless(t *testing.T) {
	w := world.New(t)
	level := runningLevel(w)
	level.Start(func(yield coroutine.Yield) {
		defer level.Hold()()
		yield(coroutine.Forever)
	})
	release := level.Hold()
	w.Close()
	release()
	w.Expect()
	world.WantSame(t, "Len", w.Len(), 0)
}

func TestHoldsShowInSnapshotsButNotInPaused(t *testing.T) {
	w := world.New(t)
	level := runningLevel(w)
	level.SetName("level")
	level.Hold()()
	level.Hold()
	level.Hold()
	snapshot := w.Snapshot().Root.Groups[0]
	world.WantSame(t, "Holds", snapshot.Holds, 2)
	world.WantSame(t, "Paused", [2]bool{level.Paused(), snapshot.Paused}, [2]bool{})
	wantInDump(t, w, `group "level", age 0s, held by 2`, `task "Repeat", age 0s, paused`)
}
