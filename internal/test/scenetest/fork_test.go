package scenetest

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A fork is a task that starts several more in its first step, and they do the same.

// forkKinds are the ways to start one task of a fork. Its first step calls split.
var forkKinds = map[string]func(c *court, generation int, split func()){
	"routine": func(c *court, _ int, split func()) { c.Start(splitter(split)) },
	"routine with a name of its own": func(c *court, generation int, split func()) {
		c.Start(splitter(split), coroutine.Name(fmt.Sprint("slime ", generation)))
	},
	"routine in Exact": func(c *court, _ int, split func()) { c.Play(coroutine.Exact(splitter(split))) },
	"routine that yields a Sequence": func(c *court, _ int, split func()) {
		c.Start(func(yield coroutine.Yield) { yield(coroutine.Sequence(coroutine.Do(split), coroutine.Forever)) })
	},
	"Sequence": func(c *court, _ int, split func()) {
		c.Play(coroutine.Sequence(coroutine.Do(split), coroutine.Forever))
	},
}

func splitter(split func()) coroutine.Routine {
	return func(yield coroutine.Yield) {
		split()
		yield(coroutine.Forever)
	}
}

// startFork starts a fork of the given kind, and returns how many of its tasks have run.
func (c *court) startFork(kind string, copies int) (starts int) {
	var fork func(generation int)
	fork = func(generation int) {
		forkKinds[kind](c, generation, func() {
			starts++
			for range copies {
				fork(generation + 1)
			}
		})
	}
	fork(1)
	return starts
}

func skipIfStacksAreCostly(t *testing.T) {
	if world.RaceEnabled || runtime.GOARCH == "wasm" {
		t.Skip("the race detector and js/wasm cannot have so many stacks, or such deep ones")
	}
}

func TestForkIsStoppedEarly(t *testing.T) {
	skipIfStacksAreCostly(t)
	for kind := range forkKinds {
		for _, test := range []struct{ copies, limit int }{{2, 900_000}, {10, 900_000}, {2, 1000}} {
			t.Run(fmt.Sprintf("%s, %d copies, limit %d", kind, test.copies, test.limit), func(t *testing.T) {
				c, starts, left := newCourt(t, coroutine.WithRunawayLimit(test.limit)), 0, 0
				if kind == "routine with a name of its own" {
					left = 1 // the first, which looks like a loader
				}
				level := c.Play(coroutine.Do(func() { starts = c.startFork(kind, test.copies) }))
				world.WantEnded(t, level, nil)
				// One chain goes 10,000 deep. Each other branch ends within eight generations.
				if len(c.failed) == 0 || starts > 10_000+512*test.copies || c.Len() != left {
					t.Errorf("%d tasks ran, %d are left, and %d names failed", starts, c.Len(), len(c.failed))
				}
			})
		}
	}
}

func TestLoaderSurvivesForks(t *testing.T) {
	skipIfStacksAreCostly(t)
	for name, test := range map[string]struct {
		forks int
		wrap  func(coroutine.Instruction) coroutine.Instruction
	}{
		"one, from a task of the same name": {1, coroutine.Exact},
		"many":                              {20, coroutine.Realtime},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCourt(t)
			load := test.wrap(coroutine.Do(func() {
				for range test.forks {
					c.startFork("routine in Exact", 2)
				}
				c.Play(coroutine.Exact(coroutine.Forever))
			}))
			c.Play(coroutine.Do(func() { world.WantEnded(t, c.Play(load), nil) }))
			world.WantSame(t, "tasks left", c.Len(), 1)
		})
	}
}
