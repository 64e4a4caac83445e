package behaviourtest

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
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

func TestDumpSaysWhoTookEachOpenHold(t *testing.T) {
	for name, options := range map[string][]coroutine.Option{
		"plain":    nil,
		"observed": {coroutine.WithObserver(func(coroutine.Event) {})},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, options...)
			level := runningLevel(w)
			var line string // of the last call of hold, if Dump is to show it
			hold := func() (release func()) {
				if _, file, number, _ := runtime.Caller(0); options != nil {
					line = fmt.Sprintf(" (%s:%d)\n", file, number+3)
				}
				return level.Hold()
			}
			hold()()
			w.Start(func(coroutine.Yield) { hold() }, coroutine.Name("stun"))
			w.Start(func(yield coroutine.Yield) {
				defer hold()()
				yield(coroutine.WaitFrames(2))
			}, coroutine.Name("hit-stop"))
			w.Frames(1)
			w.Play(coroutine.WaitUntil(func() bool {
				if w.Frame().Number == 3 { // by when it has a shortcut
					hold()
				}
				return false
			}), coroutine.Name("menu"))
			w.Frames(3)
			hold()

			var dump strings.Builder
			if err := w.Dump(&dump); err != nil {
				t.Fatal(err)
			}
			world.WantSame(t, "holds", regexp.MustCompile(`hold, .*`).FindAllString(dump.String(), -1), []string{
				`hold, age 40ms, taken by task "stun" #2, which has ended`,
				`hold, age 10ms, taken by task "menu" #4`,
				`hold, age 0s, taken outside any task`,
			})
			if options != nil {
				world.WantSame(t, "holds with their line", strings.Count(dump.String(), line), 3)
			}
		})
	}
}

func TestHoldsMayBeReleasedInAnyOrder(t *testing.T) {
	for _, order := range [][]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		w := world.New(t, coroutine.WithObserver(func(coroutine.Event) {}))
		level := runningLevel(w)
		releases := []func(){level.Hold(), level.Hold(), level.Hold()}
		for released, index := range order {
			w.Frames(1)
			releases[index]()
			var dump strings.Builder
			if err := w.Dump(&dump); err != nil || strings.Count(dump.String(), "hold, age") != 2-released {
				t.Errorf("after the releases %v, Dump returned %v and wrote:\n%s", order[:released+1], err, &dump)
			}
		}
		w.Frames(1)
		w.Expect("4 runs at 10ms")
		w.Close()
	}
}

func TestAHoldAllocatesOnlyItselfAndItsRelease(t *testing.T) {
	level := runningLevel(world.New(t))
	level.Hold() // so that no wait freezes or thaws
	var release func()
	world.WantSame(t, "allocations", testing.AllocsPerRun(100, func() { release = level.Hold(); release() }), 2)
}
