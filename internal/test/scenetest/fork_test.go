package scenetest

import (
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A fork is a routine that starts several more in its first step, and they do the same.
// Each holds a stack, so it must be stopped early.
func TestForkIsStoppedEarly(t *testing.T) {
	if world.RaceEnabled {
		t.Skip("the race detector cannot follow so many stacks")
	}
	for _, test := range []struct {
		name                 string
		names                []string // of the generations, in turn
		copies               int
		mostStarts, mostLeft int
	}{
		{"two copies of itself", []string{"slime"}, 2, 10_000, 0},
		{"ten copies of itself", []string{"slime"}, 10, 10_000, 0},
		{"two kinds that start each other", []string{"hen", "egg"}, 2, 11_000, 255},
	} {
		t.Run(test.name, func(t *testing.T) {
			c, starts := newCourt(t), 0
			var fork func(generation int)
			fork = func(generation int) {
				c.Start(func(yield coroutine.Yield) {
					starts++
					for range test.copies {
						fork(generation + 1)
					}
					yield(coroutine.Forever)
				}, coroutine.Name(test.names[generation%len(test.names)]))
			}
			level := c.Play(coroutine.Do(func() { fork(0) }))
			world.WantEnded(t, level, nil)
			if len(c.failed) == 0 || starts > test.mostStarts || c.Len() > test.mostLeft {
				t.Errorf("%d routines ran, %d are left, and these failed: %v", starts, c.Len(), c.failed)
			}
		})
	}
}
