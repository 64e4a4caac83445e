package behaviourtest

import (
	"runtime"
	"strings"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
	"go.uber.org/goleak"
)

// endsInGoexit runs f on a goroutine of its own, and reports whether
// runtime.Goexit ended that.
func endsInGoexit(f func()) bool {
	result := make(chan bool)
	go func() {
		exited := true
		defer func() { result <- exited }()
		f()
		exited = false
	}()
	return <-result
}

func TestRoutineThatYieldsAfterFalseIsUnwound(t *testing.T) {
	w := world.New(t)
	task := w.Start(func(yield coroutine.Yield) {
		defer w.Log("outer cleaned up")
		w.Log("outer got %v", yield(coroutine.Routine(func(yield coroutine.Yield) {
			defer w.Log("inner cleaned up")
			for {
				w.Log("inner got %v", yield(nil))
			}
		})))
		yield(w.Say("begun after the stop"))
		w.Log("outer went on")
	})
	task.Stop()
	w.Expect("0 inner got false", "0 inner cleaned up", "0 outer got false", "0 outer cleaned up")
	if task.Err() != coroutine.ErrStopped {
		t.Errorf("Err = %v; want only %v", task.Err(), coroutine.ErrStopped)
	}
}

func TestYieldFromADeferredCallSkipsNoOtherCleanUp(t *testing.T) {
	w := world.New(t)
	task := w.Start(func(yield coroutine.Yield) {
		defer w.Log("cleaned up")
		defer yield(w.Say("fade out"))
		yield(nil)
	})
	task.Stop()
	w.Expect("0 cleaned up")
	world.WantEnded(t, task, coroutine.ErrStopped)
}

// stubbornRoutine yields for ever, and recovers every panic.
func stubbornRoutine(w *world.World) coroutine.Routine {
	return func(yield coroutine.Yield) {
		defer w.Log("zombie cleaned up")
		for {
			panicFrom(func() { yield(nil) })
		}
	}
}

// Only runtime.Goexit can unwind a routine that recovers every panic. That Goexit
// must not reach the caller of Stop. The scheduler prevents this by relying on how
// iter.Pull treats a panic during a Goexit.
func TestStopUnwindsARoutineThatRecoversInALoop(t *testing.T) {
	for name, stubborn := range map[string]func(*world.World) coroutine.Instruction{
		"generator":       func(w *world.World) coroutine.Instruction { return stubbornRoutine(w) },
		"in a combinator": func(w *world.World) coroutine.Instruction { return coroutine.WaitAll(stubbornRoutine(w)) },
		"script": func(w *world.World) coroutine.Instruction {
			return coroutine.Script(func(co *coroutine.Co) {
				defer w.Log("zombie cleaned up")
				for {
					panicFrom(func() { co.Wait(nil) })
				}
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			defer wantNoNewGoroutine(t, goleak.IgnoreCurrent())
			w := world.New(t)
			task := w.Start(w.Tidy("caller", stubborn(w)))
			w.Frames(1)
			if endsInGoexit(task.Stop) {
				t.Error("the Goexit reached the caller of Stop")
			}
			world.WantEnded(t, task, coroutine.ErrStopped)
			w.After(nil, "next routine")
			w.Frames(1)
			w.Expect("1 zombie cleaned up", "1 caller cleaned up", "2 next routine")
		})
	}
}

func TestWinnerGoesOnAfterALoserThatRecoversInALoop(t *testing.T) {
	w := world.New(t)
	task := w.After(coroutine.Timeout(stubbornRoutine(w), world.Step), "went on")
	if endsInGoexit(func() { w.Frames(1) }) {
		t.Error("the Goexit reached the caller of Tick")
	}
	w.Expect("1 zombie cleaned up", "1 went on")
	world.WantEnded(t, task, nil)
}

func TestRoutineThatRecoversInALoopStillFails(t *testing.T) {
	w := world.New(t)
	w.Start(func(yield coroutine.Yield) {
		for {
			panicFrom(func() { yield(coroutine.Fail(world.ErrJammed)) })
		}
	}, coroutine.Name("zombie"))
	w.Expect("0 zombie failed: jammed")
}

func TestGoexitInARoutinePassesOnAfterTheFrame(t *testing.T) {
	w := world.New(t)
	task := w.Start(w.Tidy("caller", coroutine.Routine(func(yield coroutine.Yield) {
		defer w.Log("quitter cleaned up")
		yield(nil)
		runtime.Goexit()
	})))
	w.Play(coroutine.Repeat(2, w.Then(nil, "bystander")))
	if !endsInGoexit(func() { w.Tick(world.Step) }) {
		t.Error("Tick returned")
	}
	world.WantEnded(t, task, coroutine.ErrStopped)
	w.Frames(1)
	w.Expect("1 quitter cleaned up", "1 caller cleaned up", "1 bystander", "2 bystander")
}

func TestGoexitAnywherePassesOnToTheCallerOfTick(t *testing.T) {
	for name, build := range callbackPlaces() {
		t.Run(name, func(t *testing.T) {
			defer wantNoNewGoroutine(t, goleak.IgnoreCurrent())
			w := world.New(t)
			task := w.Start(w.Tidy("quitter", coroutine.Sequence(nil, coroutine.Try(build(runtime.Goexit)), w.Say("went on"))))
			bystanders := coroutine.WaitAll(
				w.Play(coroutine.Repeat(3, nil)),
				w.Play(coroutine.Repeat(3, coroutine.WaitUntil(world.AlwaysTrue))),
				w.Play(coroutine.Repeat(3, coroutine.WaitFor(world.Step))))
			if !endsInGoexit(func() { w.Frames(3) }) {
				t.Error("Tick returned")
			}
			if endsInGoexit(func() { w.Frames(4) }) {
				t.Error("a later Tick did not return")
			}
			world.WantEnded(t, task, coroutine.ErrStopped)
			world.WantEnded(t, w.Play(bystanders), nil)
			if len(w.Timeline) != 1 || !strings.HasSuffix(w.Timeline[0], "quitter cleaned up") {
				t.Errorf("timeline = %q; want only the clean-up", w.Timeline)
			}
		})
	}
}

// After a test calls t.Fatal, no more frames run. Its deferred Close must do all
// the clean-up.
func TestCloseCleansUpAfterAGoexitAnywhere(t *testing.T) {
	for name, build := range callbackPlaces() {
		t.Run(name, func(t *testing.T) {
			defer wantNoNewGoroutine(t, goleak.IgnoreCurrent())
			w := world.New(t)
			w.Start(w.Tidy("quitter", coroutine.Sequence(nil, build(runtime.Goexit))))
			w.Start(w.Tidy("bystander", coroutine.Forever))
			exited := endsInGoexit(func() {
				defer w.Close()
				w.Frames(3)
			})
			if !exited || w.Len() != 0 || len(w.Timeline) != 2 {
				t.Errorf("exited = %v, Len = %d, timeline = %q; want true, 0 and two clean-ups", exited, w.Len(), w.Timeline)
			}
		})
	}
}

func TestGoexitPassesOnToTheCallerOfStartOrStop(t *testing.T) {
	for name, quit := range map[string]func(*world.World){
		"a first step": func(w *world.World) {
			w.Start(w.Tidy("caller", coroutine.Routine(func(coroutine.Yield) { runtime.Goexit() })))
		},
		"a first callback": func(w *world.World) { w.Start(w.Tidy("caller", coroutine.Do(runtime.Goexit))) },
		"a deferred call": func(w *world.World) {
			w.Start(w.Tidy("caller", coroutine.Routine(func(yield coroutine.Yield) {
				defer runtime.Goexit()
				yield(nil)
			}))).Stop()
		},
		"a Defer": func(w *world.World) {
			w.Start(w.Tidy("caller", coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
				waiter.Defer(runtime.Goexit)
			}))).Stop()
		},
		"a callback of a task that a routine starts": func(w *world.World) {
			w.Start(func(coroutine.Yield) { w.Start(w.Tidy("caller", coroutine.Do(runtime.Goexit))) })
		},
		"a callback of a task that a callback starts": func(w *world.World) {
			w.Play(coroutine.Do(func() { w.Start(w.Tidy("caller", coroutine.Do(runtime.Goexit))) }))
		},
	} {
		t.Run(name, func(t *testing.T) {
			defer wantNoNewGoroutine(t, goleak.IgnoreCurrent())
			w := world.New(t)
			if !endsInGoexit(func() { quit(w) }) {
				t.Error("the call returned")
			}
			w.After(nil, "next routine")
			if endsInGoexit(func() { w.Frames(1) }) {
				t.Error("a later Tick did not return")
			}
			w.Expect("0 caller cleaned up", "1 next routine")
			world.WantSame(t, "Len", w.Len(), 0)
		})
	}
}

func TestGoexitInTheHandlerOrAPostPassesOnToTheCallerOfTick(t *testing.T) {
	for name, quit := range map[string]func(*world.World){
		"handler": func(w *world.World) { w.Play(coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed))) },
		"handler, of a routine": func(w *world.World) {
			w.Start(func(yield coroutine.Yield) { yield(nil); springTrap() })
		},
		"handler, after a timer": func(w *world.World) {
			w.Play(coroutine.Sequence(coroutine.WaitFor(1), coroutine.Fail(world.ErrJammed)))
		},
		"handler, beneath a routine's Start": func(w *world.World) {
			w.Start(func(yield coroutine.Yield) { yield(nil); w.Play(coroutine.Fail(world.ErrJammed)) })
		},
		"handler, of a post": func(w *world.World) { w.Post(springTrap) },
		"post":               func(w *world.World) { w.Post(runtime.Goexit) },
	} {
		t.Run(name, func(t *testing.T) {
			defer wantNoNewGoroutine(t, goleak.IgnoreCurrent())
			w := handledWorld(t, func(*world.World, *coroutine.Task, error) { runtime.Goexit() })
			quit(w)
			posts := 0
			w.Post(func() { posts++ })
			w.Start(coroutine.Script(func(co *coroutine.Co) { co.Wait(nil); co.Wait(nil) }))
			w.Play(coroutine.WaitFor(world.Step))
			if !endsInGoexit(func() { w.Frames(1) }) {
				t.Error("Tick returned")
			}
			if endsInGoexit(func() { w.Frames(2) }) {
				t.Error("a later Tick did not return")
			}
			world.WantSame(t, "tasks left, and posts run", []int{w.Len(), posts}, []int{0, 1})
		})
	}
}

func TestReusedCoroutineForgetsItsLastRoutine(t *testing.T) {
	w := world.New(t)
	w.Play(coroutine.Forever) // a scheduler with no task would end its idle coroutines
	for range 150 {
		w.Start(func(yield coroutine.Yield) {
			for {
				yield(nil)
			}
		}).Stop()
	}
	w.Start(func(coroutine.Yield) { springTrap() }, coroutine.Name("thief"))
	w.Start(func(yield coroutine.Yield) {
		w.Log("yield gave %v", yield(nil))
		w.Log("yield gave %v", yield(coroutine.Fail(world.ErrJammed)))
	}, coroutine.Name("door"))
	w.Frames(1)
	w.Expect("0 thief failed: panic: trap", "1 yield gave true", "1 yield gave false", "1 door failed: jammed")
}

func TestCloseStopsEveryTaskDespiteAGoexitInCleanUp(t *testing.T) {
	defer wantNoNewGoroutine(t, goleak.IgnoreCurrent())
	w := world.New(t)
	quitter := coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
		waiter.Defer(func() { w.Log("deferred") })
		waiter.Defer(runtime.Goexit)
	})
	w.Start(w.Tidy("first", quitter))
	w.Play(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.Start(w.Tidy("second", quitter))
		return g.Start(w.Tidy("third", coroutine.Forever))
	}))
	w.Start(w.Tidy("last", coroutine.Forever))
	if !endsInGoexit(w.Close) {
		t.Error("Close returned")
	}
	w.Expect("0 deferred", "0 first cleaned up", "0 deferred", "0 second cleaned up", "0 third cleaned up", "0 last cleaned up")
	world.WantSame(t, "Len", w.Len(), 0)
}

func TestStopFinishesTheCleanUpBeforeAGoexitPassesOn(t *testing.T) {
	w := world.New(t)
	task := w.Start(w.Tidy("caller", coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
		waiter.Defer(runtime.Goexit)
		waiter.Defer(runtime.Goexit)
	})))
	if !endsInGoexit(task.Stop) {
		t.Error("Stop returned")
	}
	w.Expect("0 caller cleaned up")
	world.WantEnded(t, task, coroutine.ErrStopped)
}

func TestGoexitInAScopesTaskDoesNotStrandTheOwner(t *testing.T) {
	scope := coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.Play(coroutine.InstructionFunc(func(w coroutine.Waiter) { w.Defer(runtime.Goexit) }))
		return g
	})
	for name, in := range map[string]coroutine.Instruction{
		"During": coroutine.During(nil, scope), "WaitAny": coroutine.WaitAny(nil, scope),
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			owner := w.Play(in)
			if !endsInGoexit(func() { w.Frames(1) }) {
				t.Error("the Goexit did not reach the caller of Tick")
			}
			world.WantEnded(t, owner, nil)
		})
	}
}
