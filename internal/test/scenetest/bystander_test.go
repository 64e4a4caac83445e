package scenetest

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// This file tests that a runaway fails only the tasks that are in the loop.

// A court is a scheduler that notes the names of the tasks that run away.
type court struct {
	runawayScene
	failed map[string]int
}

func newCourt(t *testing.T, opts ...coroutine.Option) *court {
	c := &court{failed: map[string]int{}}
	c.Scheduler = coroutine.New(append(opts, coroutine.WithErrorHandler(func(task *coroutine.Task, err error) {
		if !errors.Is(err, coroutine.ErrRunaway) {
			t.Errorf("%v failed with %v", task, err)
		}
		c.failed[task.Name()]++
	}))...)
	c.Attach()
	t.Cleanup(c.Close)
	return c
}

func (c *court) wantFailed(t *testing.T, names ...string) {
	t.Helper()
	world.WantSame(t, "the tasks that failed", slices.Sorted(maps.Keys(c.failed)), names)
}

var loopName = coroutine.Name("loop")

func (c *court) beat(signal *coroutine.Signal[int]) {
	c.Play(coroutine.Every(time.Second/60, func() bool { signal.Emit(0); return true }), coroutine.Name("beat"))
}

func (c *court) listeners(n int, signal *coroutine.Signal[int], react func()) {
	for range n {
		c.Play(coroutine.Repeat(-1, coroutine.Sequence(signal, coroutine.Do(react))), coroutine.Name("listener"))
	}
}

// ring starts two teams of tasks. Each task wakes the whole of the other team.
func (c *court) ring(team int) *coroutine.Signal[int] {
	var signals [2]coroutine.Signal[int]
	for index := range 2 * team {
		answer := coroutine.Do(func() { signals[(index+1)%2].Emit(0) })
		c.Play(coroutine.Repeat(-1, coroutine.Sequence(&signals[index%2], answer)), loopName)
	}
	return &signals[0]
}

// chain starts a task that, once woken, waits for more and starts the next, so many times.
func (c *court) chain(links int, more ...coroutine.Instruction) {
	if links > 0 {
		var wake coroutine.Signal[int]
		next := coroutine.Do(func() { c.chain(links-1, more...) })
		c.Play(coroutine.Sequence(slices.Concat([]coroutine.Instruction{&wake}, more, []coroutine.Instruction{next})...))
		wake.Emit(0)
	}
}

func TestListenersOfABeatSurviveALongFrame(t *testing.T) {
	skipIfSlow(t)
	c, heard := newCourt(t), 0
	var signal coroutine.Signal[int]
	c.beat(&signal)
	c.listeners(1000, &signal, func() { heard++ })
	c.Tick(40 * time.Second)
	c.wantFailed(t)
	world.WantSame(t, "beats heard", heard, 1000*40*60)
	c.Tick(century)
	c.wantFailed(t, "beat")
}

func TestListenersOfARingSurviveIt(t *testing.T) {
	skipIfSlow(t)
	for _, team := range []int{1, 300} {
		c := newCourt(t)
		signal := c.ring(team)
		var relayed coroutine.Signal[int]
		c.listeners(2, signal, func() { relayed.Emit(0); c.Play(coroutine.WaitAll()) })
		c.listeners(20, &relayed, func() {})
		later := c.Play(coroutine.Sequence(coroutine.LateUpdate, coroutine.Do(func() { c.Play(coroutine.WaitAll()) })))
		signal.Emit(0)
		c.Tick(world.Step)
		c.wantFailed(t, "loop")
		world.WantEnded(t, later, nil)
	}
}

func TestLoaderSurvivesTheLoopThatItStarts(t *testing.T) {
	skipIfSlow(t)
	copies := func(n int) func(*court) {
		return func(c *court) {
			var self func(coroutine.Yield)
			self = func(coroutine.Yield) {
				for range n {
					c.Start(self, loopName)
				}
			}
			c.Start(self, loopName)
		}
	}
	for name, loop := range map[string]func(*court){
		"starts itself":       copies(1),
		"starts itself twice": copies(2),
		"spins":               func(c *court) { c.Play(coroutine.Repeat(-1, coroutine.WaitAll()), loopName) },
	} {
		t.Run(name, func(t *testing.T) {
			c := newCourt(t)
			load := coroutine.Do(func() {
				loop(c)
				for range 100 {
					c.Play(coroutine.Do(func() { c.Play(coroutine.Forever) }))
				}
			})
			c.Play(coroutine.Do(func() { c.Play(coroutine.Do(func() { c.Play(load) })) }))
			c.wantFailed(t, "loop")
			world.WantSame(t, "entities", c.Len(), 100)
		})
	}
}

func TestFiniteWorkPassesHoweverItFansOut(t *testing.T) {
	skipIfSlow(t)
	// tree starts width tasks, each of which is a tree one level less deep.
	var tree func(c *court, width, depth int, leaf coroutine.Instruction) coroutine.Instruction
	tree = func(c *court, width, depth int, leaf coroutine.Instruction) coroutine.Instruction {
		if depth == 0 {
			return leaf
		}
		branch := tree(c, width, depth-1, leaf)
		return coroutine.Repeat(width, coroutine.Do(func() { c.Play(branch) }))
	}
	free := coroutine.WaitAll()
	for name, work := range map[string]func(*court){
		"a million in three levels": func(c *court) { c.Play(tree(c, 100, 3, free)) },
		"a binary tree":             func(c *court) { c.Play(tree(c, 2, 18, free)) },
		"busy children":             func(c *court) { c.Play(tree(c, 190, 2, coroutine.Repeat(1000, free))) },
		"a chain of live tasks":     func(c *court) { c.chain(250_000) },
		"a chain of live tasks with five more waits each": func(c *court) { c.chain(249_000, free, free, free, free, free) },
		"a long rally": func(c *court) {
			var signals [2]coroutine.Signal[int]
			for index := range signals {
				c.Start(func(yield coroutine.Yield) {
					for hits := 0; hits < 900_000 && yield(&signals[index]); hits++ {
						signals[1-index].Emit(0)
					}
				})
			}
			signals[0].Emit(0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCourt(t)
			work(c)
			c.Tick(world.Step)
			c.wantFailed(t)
			world.WantSame(t, "tasks left", c.Len(), 0)
		})
	}
}

func TestNoStallKillsALoopUnderMaxDelta(t *testing.T) {
	skipIfSlow(t)
	const beat = time.Second / 60
	for name, loop := range map[string]func(step func()) coroutine.Instruction{
		"Every": func(step func()) coroutine.Instruction {
			return coroutine.Every(beat, func() bool { step(); return true })
		},
		"FixedUpdate": func(step func()) coroutine.Instruction {
			return coroutine.Repeat(-1, coroutine.Sequence(coroutine.FixedUpdate, coroutine.Do(step)))
		},
		"exact waits": func(step func()) coroutine.Instruction {
			return coroutine.Exact(coroutine.Repeat(-1, coroutine.Sequence(coroutine.WaitFor(beat), coroutine.Do(step))))
		},
		"exact tweens": func(step func()) coroutine.Instruction {
			return coroutine.Exact(coroutine.Repeat(-1, coroutine.Sequence(coroutine.Tween(0, 1, beat, nil, func(int) {}), coroutine.Do(step))))
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, steps := newCourt(t, coroutine.WithMaxDelta(time.Second), coroutine.WithFixedStep(beat)), 0
			c.Play(loop(func() {}))
			c.Play(coroutine.Realtime(loop(func() { steps++; c.Play(coroutine.WaitAll()) })))
			c.Tick(time.Minute)
			world.WantSame(t, "steps made up after a minute", steps, 3600)
			for _, stall := range []time.Duration{3 * time.Hour, 8 * time.Hour, century} {
				c.Tick(stall)
				steps = 0
				c.Tick(time.Second)
				world.WantSame(t, "steps in the second after the stall", steps, 60)
			}
			c.wantFailed(t)
		})
	}
}

func TestCleanUpOfARunawayRunsToItsEnd(t *testing.T) {
	skipIfSlow(t)
	free := coroutine.WaitAll()
	for name, spin := range map[string]func(*court, coroutine.Yield){
		"waits": func(_ *court, yield coroutine.Yield) { loopForEver(free)(yield) },
		"starts": func(c *court, _ coroutine.Yield) {
			for {
				c.Play(free)
			}
		},
		"recursion": func(_ *court, yield coroutine.Yield) {
			yield(recursion(func(in coroutine.Instruction) coroutine.Instruction { return in }))
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, removed := newCourt(t), false
			var animation *coroutine.Task
			c.Start(func(yield coroutine.Yield) {
				defer func() {
					animation = c.Play(coroutine.WaitFor(world.Step))
					removed = true
				}()
				spin(c, yield)
			}, loopName)
			c.Tick(world.Step)
			c.wantFailed(t, "loop")
			world.WantSame(t, "removed", removed, true)
			world.WantEnded(t, animation, nil)
		})
	}
}

func TestTaskThatSetsOffARingAndListensSurvivesIt(t *testing.T) {
	skipIfSlow(t)
	c := newCourt(t)
	signal := c.ring(1)
	var press coroutine.Signal[int]
	c.Play(coroutine.Sequence(&press, coroutine.Do(func() { signal.Emit(0) }), coroutine.Repeat(-1, signal)))
	c.Play(coroutine.Do(func() { press.Emit(0) }))
	c.Tick(world.Step)
	c.wantFailed(t, "loop")
}

func TestRealtimeBeatWithListenersLeavesOutAStall(t *testing.T) {
	skipIfSlow(t)
	c, beats := newCourt(t, coroutine.WithMaxDelta(time.Second)), 0
	var signal coroutine.Signal[int]
	c.Play(coroutine.Realtime(coroutine.Every(time.Second/60, func() bool { beats++; signal.Emit(0); return true })))
	c.listeners(1000, &signal, func() {})
	c.Tick(time.Hour)
	c.wantFailed(t)
	if beats == 0 || beats > 6000 {
		t.Errorf("%d of the 216,000 beats were made up; want some, but not so many that the frame hangs", beats)
	}
}
