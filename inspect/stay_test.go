package inspect

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
)

func awaitDoor(yield coroutine.Yield) {
	for yield(nil) {
	}
}

// patrol is at each of two lines for ten frames.
func patrol(yield coroutine.Yield) {
	for yield(coroutine.Repeat(10, nil)) {
		if !yield(coroutine.Repeat(10, nil)) {
			return
		}
	}
}

// stays reads the tree in every tenth frame for a second, and gives the stays of each task.
func (g *game) stays() (lines []string) {
	var rows []row
	for range 10 {
		g.frames(9)
		rows = g.poll("sort=stayed").Tree.Rows
	}
	for _, r := range rows {
		lines = append(lines, regexp.MustCompile(`:\d+`).ReplaceAllString(fmt.Sprint(r.Name, " ", r.Stayed, r.Stays), ""))
	}
	return lines
}

func TestATaskThatLoopsAtOneLineIsFound(t *testing.T) {
	g := newGame(t)
	g.Start(patrol, coroutine.Name("guard"))
	g.Start(func(yield coroutine.Yield) {
		yield(coroutine.OnlyWhile(func() bool { return true }, coroutine.Routine(patrol)))
	}, coroutine.Name("wrapped guard"))
	g.Start(awaitDoor, coroutine.Name("porter"))
	g.Play(coroutine.WaitAll(coroutine.Routine(patrol), coroutine.Routine(awaitDoor)), coroutine.Name("both"))
	g.Start(guardGate, coroutine.Name("sleeper"))
	g.Play(coroutine.WaitFrames(200), coroutine.Name("fuse"))
	expect(t, "stays", g.stays(), []string{
		"sleeper 1s [{at listing_test.go 1s}]",
		"fuse 1s []",
		"porter 900ms [{at stay_test.go 900ms}]",
		"both 900ms [{at stay_test.go 0s} {at stay_test.go 900ms}]",
		"guard 0s [{at stay_test.go 0s}]",
		"wrapped guard 0s [{at stay_test.go 0s}]",
	})
}

func TestAMachineThatStaysInOneStateIsFound(t *testing.T) {
	g := newGame(t)
	run := func(name string, state func(*flow.Machine[int]) coroutine.Instruction) (*flow.Machine[int], *coroutine.Task) {
		m := new(flow.Machine[int])
		return m, g.Start(func(yield coroutine.Yield) {
			yield(m.Run(func(int) coroutine.Instruction { return state(m) }))
		}, coroutine.Name(name))
	}
	run("busy in one state", func(*flow.Machine[int]) coroutine.Instruction { return coroutine.Routine(patrol) })
	run("begins one state again", func(m *flow.Machine[int]) coroutine.Instruction {
		return coroutine.Sequence(nil, coroutine.Do(func() { m.Goto(0) }))
	})
	run("new states at one line", func(m *flow.Machine[int]) coroutine.Instruction {
		return coroutine.During(coroutine.Sequence(nil, coroutine.Do(func() { m.Goto(m.State() + 1) })), coroutine.Routine(awaitDoor))
	})
	idle, task := run("has no Goto", func(*flow.Machine[int]) coroutine.Instruction { return coroutine.WaitAll() })
	expect(t, "stays", g.stays(), []string{
		"has no Goto 1s [{in state 0 1s}]",
		"busy in one state 900ms [{in state 0 900ms}]",
		"begins one state again 900ms [{in state 0 900ms}]",
		"new states at one line 0s [{in state 100 0s}]",
	})
	task.Pause()
	idle.Goto(7)
	expect(t, "after a Goto during a pause", g.stays()[2], "has no Goto 1s [{in state 7 1s}]")
}
