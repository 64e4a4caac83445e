package behaviourtest

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
	"github.com/google/go-cmp/cmp"
)

func TestMain(m *testing.M) { world.Main(m) }

// inTurn returns a function that gives each of values, and then the last for ever.
func inTurn[T any](values ...T) func() T {
	return func() T {
		value := values[0]
		if len(values) > 1 {
			values = values[1:]
		}
		return value
	}
}

// oneFrameWaits returns one wait for each part of a frame in which a task can
// resume. Each ends in the next frame, if the fixed step is world.Step.
func oneFrameWaits() map[string]coroutine.Instruction {
	return map[string]coroutine.Instruction{
		"next frame": nil, "condition": coroutine.WaitUntil(world.AlwaysTrue),
		"game time": coroutine.WaitFor(world.Step), "real time": coroutine.WaitRealtime(world.Step),
		"fixed step": coroutine.FixedUpdate, "late update": coroutine.LateUpdate, "end of frame": coroutine.EndOfFrame,
	}
}

// threeFrameWaits returns one of each wait that has a counter or deadline. Each
// lasts three frames of one step.
func threeFrameWaits() map[string]coroutine.Instruction {
	return map[string]coroutine.Instruction{
		"WaitFrames":      coroutine.WaitFrames(3),
		"WaitFor":         coroutine.WaitFor(3 * world.Step),
		"WaitSeconds":     coroutine.WaitSeconds(0.03),
		"WaitRealtime":    coroutine.WaitRealtime(3 * world.Step),
		"StableCondition": coroutine.StableCondition(world.AlwaysTrue, 3),
		"StableFor":       coroutine.StableFor(world.AlwaysTrue, 3*world.Step),
		"Every":           coroutine.Every(3*world.Step, world.AlwaysFalse),
		"Tween":           coroutine.Tween(0, 1, 3*world.Step, nil, func(int) {}),
		"WaitAll":         coroutine.WaitAll(nil, coroutine.WaitFor(3*world.Step)),
		"Sequence":        coroutine.Sequence(nil, coroutine.WaitFor(2*world.Step)),
		"Repeat":          coroutine.Repeat(3, nil),
		"LateUpdate":      coroutine.Repeat(3, coroutine.Sequence(nil, coroutine.LateUpdate)),
		"During":          coroutine.During(coroutine.WaitFrames(3), nil),
		"Realtime":        coroutine.Realtime(coroutine.WaitFor(3 * world.Step)),
		"PauseWhile":      coroutine.PauseWhile(world.AlwaysFalse, coroutine.WaitFor(3*world.Step)),
		"OnlyWhile":       coroutine.OnlyWhile(world.AlwaysTrue, coroutine.WaitFor(3*world.Step)),
		"Routine":         coroutine.Routine(func(yield coroutine.Yield) { _ = yield(nil) && yield(coroutine.WaitFor(2*world.Step)) }),
		"Script":          coroutine.Script(func(co *coroutine.Co) { co.Wait(coroutine.WaitFrames(3)) }),
		"Over": coroutine.Script(func(co *coroutine.Co) {
			for range co.Over(3*world.Step, nil) {
			}
		}),
		"Lazy": coroutine.Lazy(func() coroutine.Instruction {
			return coroutine.Timeout(coroutine.Forever, 3*world.Step)
		}),
		"Steps": stepsOf(nil, coroutine.WaitFor(2*world.Step)),
		"Scope": coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
			g.Play(coroutine.WaitFor(3 * world.Step))
			return g
		}),
	}
}

// stepsOf waits for each of waits in turn, by a Steps. It can be shared.
func stepsOf(waits ...coroutine.Instruction) coroutine.Instruction {
	return coroutine.Lazy(func() coroutine.Instruction {
		given := 0
		return coroutine.Steps(func() (coroutine.Instruction, bool) {
			if given++; given > len(waits) {
				return nil, false
			}
			return waits[given-1], true
		})
	})
}

// secondTime returns a function that calls f only the second time that it is called.
func secondTime(f func()) func() {
	calls := 0
	return func() {
		if calls++; calls == 2 {
			f()
		}
	}
}

// callbackPlaces lists the places where a wait calls the user's code. For each, it
// gives a function that makes a wait which calls f there, within two frames.
func callbackPlaces() map[string]func(f func()) coroutine.Instruction {
	type instruction = coroutine.Instruction
	cond := func(f func(), result bool) func() bool { return func() bool { f(); return result } }
	custom := func(begin func(coroutine.Waiter)) instruction { return coroutine.InstructionFunc(begin) }
	half := func() float64 { return 0.5 }
	places := map[string]func(f func()) instruction{
		"routine": func(f func()) instruction { return coroutine.Routine(func(coroutine.Yield) { f() }) },
		"script": func(f func()) instruction {
			return coroutine.Script(func(co *coroutine.Co) { co.Wait(nil); f() })
		},
		"Do":              coroutine.Do,
		"Lazy":            func(f func()) instruction { return coroutine.Lazy(func() instruction { f(); return nil }) },
		"WaitUntil":       func(f func()) instruction { return coroutine.WaitUntil(cond(f, true)) },
		"WaitWhile":       func(f func()) instruction { return coroutine.WaitWhile(cond(f, true)) },
		"StableCondition": func(f func()) instruction { return coroutine.StableCondition(cond(f, true), 2) },
		"StableFor":       func(f func()) instruction { return coroutine.StableFor(cond(f, true), world.Step) },
		"Every":           func(f func()) instruction { return coroutine.Every(world.Step, cond(f, true)) },
		"PauseWhile":      func(f func()) instruction { return coroutine.PauseWhile(cond(f, true), nil) },
		"PauseWhile, later": func(f func()) instruction {
			next := inTurn(world.AlwaysFalse, cond(f, true))
			return coroutine.PauseWhile(func() bool { return next()() }, nil)
		},
		"Scope": func(f func()) instruction {
			return coroutine.Scope(func(g *coroutine.Group) instruction { f(); return g })
		},
		"Tween's set": func(f func()) instruction { return coroutine.Tween(0, 1, world.Step, nil, func(int) { f() }) },
		"Tween's ease": func(f func()) instruction {
			return coroutine.Tween(0, 1, 2*world.Step, func(x float64) float64 { f(); return x }, func(int) {})
		},
		"Steps": func(f func()) instruction {
			return coroutine.Steps(func() (instruction, bool) { f(); return nil, false })
		},
		"Steps, later": func(f func()) instruction {
			step := secondTime(f)
			return coroutine.Steps(func() (instruction, bool) { step(); return nil, true })
		},
		// In the second frame the engine calls these from their shortcuts.
		"WaitUntil, later": func(f func()) instruction { return coroutine.WaitUntil(cond(secondTime(f), false)) },
		"Tween's ease, later": func(f func()) instruction {
			ease := secondTime(f)
			return coroutine.TweenTo(new(float64), 1, 3*world.Step, func(x float64) float64 { ease(); return x })
		},
		"Tween's set, later": func(f func()) instruction {
			set := secondTime(f)
			return coroutine.Tween(0.0, 1.0, 3*world.Step, nil, func(x float64) {
				if x > 0 {
					set()
				}
			})
		},
		"Progress's done":   func(f func()) instruction { return coroutine.Progress(cond(f, true), half, nil) },
		"Progress's report": func(f func()) instruction { return coroutine.Progress(world.AlwaysTrue, half, func(float64) { f() }) },
		"Begin":             func(f func()) instruction { return custom(func(coroutine.Waiter) { f() }) },
		"Poll": func(f func()) instruction {
			return custom(func(w coroutine.Waiter) { w.Poll(func(coroutine.Frame) bool { f(); return false }) })
		},
		"Sub's done": func(f func()) instruction {
			return custom(func(w coroutine.Waiter) { w.Sub(nil, func(error) { f() }) })
		},
		"Defer": func(f func()) instruction {
			return custom(func(w coroutine.Waiter) { w.Defer(f); w.Finish(nil) })
		},
		"Post": func(f func()) instruction { return custom(func(w coroutine.Waiter) { w.Post(f) }) },
		"Over's ease": func(f func()) instruction {
			return coroutine.Script(func(co *coroutine.Co) {
				for range co.Over(2*world.Step, func(x float64) float64 { f(); return x }) {
				}
			})
		},
	}
	for ask := range asksOfOnlyWhile {
		places[fmt.Sprint("OnlyWhile, ask ", ask)] = func(f func()) instruction { return onlyWhileCalling(f, ask) }
	}
	return places
}

// asksOfOnlyWhile is how often the condition of onlyWhileCalling is asked, at least.
const asksOfOnlyWhile = 24

// onlyWhileCalling returns an OnlyWhile that lasts one frame, and whose condition calls f
// in the ask with the given index. It has each kind of wait that asks in a way of its own.
func onlyWhileCalling(f func(), index int) coroutine.Instruction {
	asks := 0
	cond := func() bool {
		if asks++; asks == index+1 {
			f()
		}
		return true
	}
	return coroutine.OnlyWhile(cond, coroutine.WaitAll(
		coroutine.InstructionFunc(func(w coroutine.Waiter) { w.Post(func() { w.Finish(nil) }) }),
		coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
			g.Start(func(yield coroutine.Yield) { yield(nil) })
			g.Play(coroutine.WaitUntil(world.AlwaysTrue))
			g.Play(coroutine.Every(world.Step, world.AlwaysFalse))
			return g
		}),
		coroutine.Routine(func(yield coroutine.Yield) { yield(coroutine.Sequence(nil)) }),
	))
}

func springTrap() { panic("trap") }

// panicFrom returns the value that f panics with, or nil.
func panicFrom(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

// panicIn returns the panic that err must hold.
func panicIn(t *testing.T, err error) (panicked *coroutine.PanicError) {
	t.Helper()
	if !errors.As(err, &panicked) {
		t.Fatalf("error %v holds no *PanicError", err)
	}
	return panicked
}

// tickForGoroutines runs frames until other goroutines have made done true.
func tickForGoroutines(t testing.TB, s *coroutine.Scheduler, done func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(time.Minute); !done(); runtime.Gosched() {
		if time.Now().After(giveUp) {
			t.Errorf("still waiting after a minute, with %d tasks", s.Len())
			return
		}
		s.Tick(world.Step)
	}
}

// tickUntilNoTask runs frames until every task has ended, and checks that none
// failed.
func tickUntilNoTask(w *world.World) {
	w.T.Helper()
	tickForGoroutines(w.T, w.Scheduler, func() bool { return w.Len() == 0 })
	if len(w.Failures) > 0 {
		w.T.Errorf("failures: %v", w.Failures)
	}
}

// onManyGoroutines starts n calls of f, and returns a function that waits for them.
func onManyGoroutines(n int, f func(index int)) (wait func()) {
	var group sync.WaitGroup
	group.Add(n)
	for index := range n {
		go func() {
			defer group.Done()
			f(index)
		}()
	}
	return group.Wait
}

// expectEachSendersOrder checks that got holds every message once, and each
// sender's messages in order. Message n of a sender is the number sender*each+n.
func expectEachSendersOrder(t *testing.T, got []int, senders, each int) {
	t.Helper()
	slices.SortStableFunc(got, func(a, b int) int { return a/each - b/each })
	want := make([]int, senders*each)
	for index := range want {
		want[index] = index
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("values by sender (-want +got):\n%s", diff)
	}
}
