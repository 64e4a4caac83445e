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

// prepareForStacks is called before a scene that holds thousands of stacks.
func prepareForStacks(t testing.TB) {
	if world.RaceEnabled {
		t.Skip("the race detector cannot follow so many stacks")
	}
	// Go gives a new goroutine the average stack size of the last collection. After a scene
	// with one very deep stack, 10,000 new ones would take gigabytes.
	runtime.GC()
}

func TestForkIsStoppedEarly(t *testing.T) {
	for kind := range forkKinds {
		for _, test := range []struct{ copies, limit int }{{2, 900_000}, {10, 900_000}, {2, 1000}} {
			t.Run(fmt.Sprintf("%s, %d copies, limit %d", kind, test.copies, test.limit), func(t *testing.T) {
				prepareForStacks(t)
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
	for name, test := range map[string]struct {
		forks int
		wrap  func(coroutine.Instruction) coroutine.Instruction
	}{
		"one, from a task of the same name": {1, coroutine.Exact},
		"many":                              {20, coroutine.Realtime},
	} {
		t.Run(name, func(t *testing.T) {
			prepareForStacks(t)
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
