package scenetest

import (
	"errors"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// On js/wasm, each call also takes room on the stack of the JavaScript engine, which is
// small. A recursion may pass there once and kill the process the second time, because
// the runtime empties that stack whenever a goroutine's own stack has to grow.
func TestEndlessRecursionFailsEveryTime(t *testing.T) {
	if world.RaceEnabled {
		t.Skip("the race detector cannot follow such deep stacks")
	}
	type instruction = coroutine.Instruction
	// Each shape is given the endless instruction itself, and adds one level to it.
	for name, level := range map[string]func(w *world.World, self instruction) instruction{
		"Play":    func(w *world.World, self instruction) instruction { w.Play(self); return nil },
		"Lazy":    func(_ *world.World, self instruction) instruction { return self },
		"Try":     func(_ *world.World, self instruction) instruction { return coroutine.Try(self) },
		"WaitAll": func(_ *world.World, self instruction) instruction { return coroutine.WaitAll(self) },
		"Steps": func(_ *world.World, self instruction) instruction {
			return coroutine.Steps(func() (instruction, bool) { return self, true })
		},
		"Scope": func(_ *world.World, self instruction) instruction {
			return coroutine.Scope(func(g *coroutine.Group) instruction { return g.Play(self) })
		},
		"routines": func(*world.World, instruction) instruction {
			return recursion(func(in instruction) instruction { return in })
		},
		"done of Sub": func(*world.World, instruction) instruction {
			return coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
				var again func(error)
				again = func(error) { waiter.Sub(coroutine.WaitFrames(0), again) }
				again(nil)
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var self instruction
			self = coroutine.Lazy(func() instruction { return level(w, self) })
			for round := range 3 {
				w.Failures = nil
				w.Play(self)
				w.Frames(1)
				if len(w.Failures) == 0 || !errors.Is(w.Failures[0], coroutine.ErrRunaway) || w.Len() != 0 {
					t.Fatalf("round %d: %d tasks are left, and the failures are %.200v", round, w.Len(), w.Failures)
				}
			}
		})
	}
}
