package browsertest

import (
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
)

// These tests look for who is in the way of a task.

func TestFindingAHoldThatWasNeverReleased(t *testing.T) {
	var level *coroutine.Group
	p := open(t, func(s *coroutine.Scheduler) {
		for range 6000 { // so the level is on the last page, of a tree that is not read again
			s.Play(coroutine.Forever)
		}
		level = namedGroup(s, "level")
		level.Play(coroutine.Forever, coroutine.Name("hero"))
	})
	p.await(`!holds.checkVisibility()`)
	var release func()
	p.inLoop(func() {
		p.game.Start(func(coroutine.Yield) { release = level.Hold() }, coroutine.Name("stun"))
		p.game.Start(func(yield coroutine.Yield) {
			defer level.Hold()()
			yield(coroutine.WaitFrames(3))
		}, coroutine.Name("hit-stop"))
	})
	p.awaitText("#holds-title", "1 hold keeps tasks paused")
	p.awaitMatch("#holds", `^level\s+taken by stun #6002, which has ended\s+at blockers_test.go:\d+ \S+\s+\d+\.\d s$`)
	p.awaitText("#summary", "1 hold")
	p.await(`holds.getBoundingClientRect().bottom <= innerHeight`)
	p.picture("hold")

	p.click("#refresh")
	p.typeFilter("held")
	p.awaitText("#tree-note", "of which 1 matches")
	p.expectTexts(names, "root", "level", "hero")
	p.inLoop(release)
	p.await(`!holds.checkVisibility()`)
}

func TestFindingWhoHasThePermit(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		bridge, well := flow.NewSemaphore(1), flow.NewSemaphore(1)
		s.Play(well.Use(coroutine.Forever), coroutine.Name("maid"))
		s.Play(bridge.Use(coroutine.Forever), coroutine.Name("troll"))
		for range 3 {
			s.Play(bridge.Use(nil), coroutine.Name("goat"))
		}
	})
	p.awaitMatch("#tree tr:last-child", `a permit, held by task "troll" #2: 3 in line`)
	p.await(`!tree.textContent.includes("Queue")`)
	p.typeFilter("#2")
	p.awaitText("#tree-note", "of which 4 match")
	p.expectTexts(names, "root", "troll", "goat", "goat", "goat")
}

func TestFindingATaskThatLoopsInOnePlace(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		var wolf, bear flow.Machine[int]
		s.Play(wolf.Run(func(step int) coroutine.Instruction {
			return coroutine.Sequence(nil, coroutine.Do(func() { wolf.Goto(step + 1) }))
		}), coroutine.Name("wolf"))
		s.Play(bear.Run(func(int) coroutine.Instruction { return coroutine.Repeat(-1, nil) }), coroutine.Name("bear"))
		open := false
		s.Start(func(yield coroutine.Yield) {
			for !open && yield(nil) {
			}
		}, coroutine.Name("porter"))
		s.Tick(time.Second / 60)
	})
	p.click(`[data-sort="stayed"]`)
	p.awaitMatch("#tree tr", `^bear #2\s[^]*waiting\s+0 s\s+\d+\.\d s\s`)
	p.awaitMatch("#tree tr:nth-child(2)", `^porter #3\s[^]*waiting\s+0 s\s+\d+\.\d s\s`)
	p.awaitMatch("#tree tr:nth-child(3)", `^wolf #1\s[^]*waiting\s+0 s\s+0 s\s`)
	p.await(`/^in state 0 for .*,at blockers_test.go:\d+ for /.test([...tree.rows].map(row => row.cells[3].title))`)
	p.picture("in-place")
}
