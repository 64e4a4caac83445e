package behaviourtest

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A wolf attacks only while it is alive.
type wolf struct {
	*world.World
	dead bool
}

func (w *wolf) alive() bool { return !w.dead }
func (w *wolf) die()        { w.dead = true }

// hunt starts a task that waits for attack while the wolf lives, and then goes on.
func (w *wolf) hunt(attack coroutine.Instruction) *coroutine.Task {
	return w.After(coroutine.OnlyWhile(w.alive, w.Tidy("attack", attack)), "goes on")
}

// firstInFrame has f called before any other task that waits for a frame, in the next one.
func firstInFrame(w *world.World, f func()) { w.Play(coroutine.Sequence(nil, coroutine.Do(f))) }

// strikes returns attacks that would log a strike in frame 1, after the first frame wait.
func strikes(w *world.World) map[string]coroutine.Instruction {
	type instruction = coroutine.Instruction
	strike := func() bool { w.Log("strikes"); return false }
	var howl coroutine.Signal[int]
	var prey coroutine.Queue[int]
	scent := make(chan int, 1)
	cue := coroutine.Sequence(nil, nil, coroutine.Do(func() { howl.Emit(1); prey.Push(1); scent <- 1 }))
	attacks := map[string]instruction{
		"a condition": coroutine.WaitUntil(strike),
		"Every":       coroutine.Every(world.Step, strike),
		"a tween": coroutine.Tween(0, 1000, 2*world.Step, nil, func(value int) {
			if value > 0 {
				strike()
			}
		}),
		"FastForward's function": coroutine.FastForward(func() int { strike(); return 1 }, coroutine.Forever),
		"Over": coroutine.Script(func(co *coroutine.Co) {
			for t := range co.Over(time.Second, nil) {
				_ = t > 0 && strike()
			}
		}),
	}
	waits := oneFrameWaits()
	delete(waits, "fixed step") // that comes before the wolf dies
	waits["signal"], waits["queue"], waits["channel"] = &howl, prey.Next(), coroutine.Receive(scent)
	waits["task"] = coroutine.Lazy(func() instruction { return w.Play(nil) })
	for name, wait := range waits {
		attacks["a routine, after "+name] = w.Then(wait, "strikes")
		attacks["a Sequence, after "+name] = coroutine.Sequence(wait, w.Say("strikes"))
	}
	w.Play(coroutine.FastForward(inTurn(2), cue))
	return attacks
}

func TestWolfThatDiedEarlierInTheFrameDoesNotStrike(t *testing.T) {
	type instruction = coroutine.Instruction
	for place, wrap := range map[string]func(instruction) instruction{
		"plain": func(in instruction) instruction { return in },
		"exact": coroutine.Exact,
		"scope": func(in instruction) instruction {
			return coroutine.Scope(func(g *coroutine.Group) instruction { g.NewGroup().Play(in); return g })
		},
	} {
		for name := range strikes(world.New(t)) {
			t.Run(place+"/"+name, func(t *testing.T) {
				for _, dies := range []bool{false, true} {
					w := &wolf{World: world.New(t)}
					firstInFrame(w.World, func() { w.dead = dies })
					task := w.hunt(wrap(strikes(w.World)[name]))
					w.Frames(1)
					if !dies {
						world.WantSame(t, "a live wolf", w.Timeline[0], "1 strikes")
						continue
					}
					w.Expect("1 attack cleaned up", "1 goes on")
					world.WantEnded(t, task, nil)
				}
			})
		}
	}
}

func TestOnlyWhileEndsASleeperAtTheStartOfTheNextFrame(t *testing.T) {
	w := &wolf{World: world.New(t, coroutine.WithFixedStep(world.Step))}
	w.After(coroutine.Repeat(2, coroutine.FixedUpdate), "the fixed step")
	firstInFrame(w.World, w.die)
	w.hunt(coroutine.WaitFor(time.Hour))
	w.Frames(2)
	w.Expect("2 attack cleaned up", "2 goes on", "2 the fixed step")
}

func TestOnlyWhileDoesNotBeginIfItsConditionIsFalse(t *testing.T) {
	w := &wolf{World: world.New(t), dead: true}
	w.hunt(w.Say("strikes"))
	w.Expect("0 goes on")
}

func TestPostedFunctionAndJobDoNotReachADeadWolf(t *testing.T) {
	w := &wolf{World: world.New(t, coroutine.WithAsyncWait(time.Minute))}
	path := coroutine.Async(func(context.Context) (int, error) { return 1, nil })
	w.hunt(path)
	w.hunt(coroutine.InstructionFunc(func(waiter coroutine.Waiter) { waiter.Post(func() { w.Log("strikes") }) }))
	w.die()
	w.Frames(1)
	w.Expect("1 attack cleaned up", "1 attack cleaned up", "1 goes on", "1 goes on")
	if _, err := path.Result(); !errors.Is(err, context.Canceled) {
		t.Errorf("the job ended with %v", err)
	}
}

func TestCodeThatMakesTheConditionFalseRunsOnToItsNextYield(t *testing.T) {
	for name, next := range map[string]func(*world.World) coroutine.Instruction{
		"a frame":     func(*world.World) coroutine.Instruction { return nil },
		"a timer":     func(*world.World) coroutine.Instruction { return coroutine.WaitFor(time.Hour) },
		"Do":          func(w *world.World) coroutine.Instruction { return w.Say("strikes") },
		"a routine":   func(w *world.World) coroutine.Instruction { return w.Tidy("a strike", nil) },
		"a ReadFrame": func(*world.World) coroutine.Instruction { return coroutine.ReadFrame(new(coroutine.Frame)) },
	} {
		t.Run(name, func(t *testing.T) {
			w := &wolf{World: world.New(t)}
			w.hunt(coroutine.Script(func(co *coroutine.Co) {
				co.Wait(nil)
				w.die()
				w.Log("howls")
				co.Wait(next(w.World))
				w.Log("strikes")
			}))
			w.After(nil, "the next task")
			w.Frames(1)
			w.Expect("1 howls", "1 attack cleaned up", "1 goes on", "1 the next task")
		})
	}
}

func TestNothingFollowsACallbackThatMakesTheConditionFalse(t *testing.T) {
	for name, build := range callbackPlaces() {
		t.Run(name, func(t *testing.T) {
			w := &wolf{World: world.New(t)}
			task := w.hunt(w.Then(build(w.die), "strikes"))
			w.Frames(3)
			if len(w.Timeline) != 2 || w.Timeline[0][2:] != "attack cleaned up" {
				t.Errorf("timeline = %q; want the clean-up, and the task to go on", w.Timeline)
			}
			world.WantEnded(t, task, nil)
		})
	}
}

func TestOnlyWhileCleansUpInTheOrderOfAStopWhoeverAsks(t *testing.T) {
	for name, asker := range oneFrameWaits() {
		t.Run(name, func(t *testing.T) {
			w := &wolf{World: world.New(t, coroutine.WithFixedStep(world.Step))}
			w.Play(coroutine.Sequence(coroutine.FixedUpdate, coroutine.Do(w.die)))
			w.hunt(coroutine.WaitAll(w.Tidy("jaws", coroutine.WaitAll(asker)), w.Tidy("claws", coroutine.Forever)))
			w.Frames(1)
			w.Expect("1 jaws cleaned up", "1 claws cleaned up", "1 attack cleaned up", "1 goes on")
		})
	}
}

func TestOutermostConditionIsAskedFirstAndShieldsTheInner(t *testing.T) {
	w := &wolf{World: world.New(t)}
	target := new(int)
	inRange := func() bool { return *target < 10 }
	firstInFrame(w.World, func() { target = nil })
	chase := coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		return g.Play(coroutine.OnlyWhile(inRange, w.Then(nil, "strikes")))
	})
	w.After(coroutine.OnlyWhile(func() bool { return target != nil }, chase), "goes on")
	w.Frames(1)
	w.Expect("1 goes on")
}

func TestTaskStartedInTheScopeOfADeadWolfTakesNoStep(t *testing.T) {
	w := &wolf{World: world.New(t)}
	var pack *coroutine.Group
	w.hunt(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction { pack = g; return coroutine.Forever }))
	w.die()
	world.WantEnded(t, pack.Play(w.Say("strikes")), coroutine.ErrStopped)
	w.Frames(1)
	w.Expect("0 attack cleaned up", "1 goes on")
}

func TestPausedOnlyWhileIsNotAskedAndLosesNoFrame(t *testing.T) {
	w := &wolf{World: world.New(t)}
	var task *coroutine.Task
	w.Play(coroutine.Sequence(coroutine.WaitFrames(2), coroutine.Do(func() { w.dead = false; task.Resume() })))
	task = w.hunt(coroutine.Sequence(coroutine.WaitUntil(world.AlwaysTrue), w.Say("strikes")))
	task.Pause()
	w.die()
	w.Frames(2)
	w.Expect("2 strikes", "2 attack cleaned up", "2 goes on")
}

func TestExactTweenOfADeadWolfGetsNoLastSet(t *testing.T) {
	for name, end := range map[string]func(*coroutine.Task){
		"the condition ends it": func(*coroutine.Task) {},
		"a stop comes first":    (*coroutine.Task).Stop,
	} {
		t.Run(name, func(t *testing.T) {
			w := &wolf{World: world.New(t, coroutine.WithExactTime())}
			task := w.Play(coroutine.OnlyWhile(w.alive, loggedTween(w.World, "leap", time.Second)))
			w.Play(after(13*ms, func() { w.die(); end(task) }))
			w.Frames(3)
			w.Expect("0 leap 0", "1 leap 10")
		})
	}
}

func TestExactTweenOfALiveWolfGetsItsLastSet(t *testing.T) {
	w := &wolf{World: world.New(t, coroutine.WithExactTime())}
	w.Play(after(13*ms, w.Play(coroutine.OnlyWhile(w.alive, loggedTween(w.World, "leap", time.Second))).Stop))
	w.Frames(3)
	w.Expect("0 leap 0", "1 leap 10", "2 leap 13")
}

func TestFailureOfOnlyWhile(t *testing.T) {
	for name, build := range map[string]func(*wolf) coroutine.Instruction{
		"what it waits for fails": func(w *wolf) coroutine.Instruction {
			return coroutine.OnlyWhile(w.alive, coroutine.Sequence(nil, coroutine.Fail(world.ErrJammed)))
		},
		"that makes the condition false too": func(w *wolf) coroutine.Instruction {
			return coroutine.OnlyWhile(w.alive, coroutine.Do(func() { w.die(); panic(world.ErrJammed) }))
		},
		"the condition panics, round a Try": func(*wolf) coroutine.Instruction {
			next := inTurn(world.AlwaysTrue, world.AlwaysTrue, func() bool { panic(world.ErrJammed) })
			return coroutine.OnlyWhile(func() bool { return next()() }, coroutine.Try(coroutine.Repeat(-1, nil)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := &wolf{World: world.New(t)}
			task := w.Play(build(w))
			w.Frames(1)
			world.WantEnded(t, task, world.ErrJammed)
		})
	}
}

func TestOnlyWhileCanBeShared(t *testing.T) {
	w := &wolf{World: world.New(t)}
	prowl := coroutine.OnlyWhile(w.alive, coroutine.WaitFrames(3))
	w.After(prowl, "the first")
	w.Frames(2)
	w.After(prowl, "the second")
	w.Frames(1)
	w.die()
	w.Frames(1)
	w.Expect("3 the first", "4 the second")
}

func TestValueThatUsesUpTheConditionIsNotLost(t *testing.T) {
	for _, delay := range []int{0, 1} {
		t.Run(fmt.Sprint("after ", delay, " frames"), func(t *testing.T) {
			w := world.New(t)
			var orders coroutine.Queue[int]
			letters, sent := make(chan int, 1), false
			send := func() { orders.Push(7); letters <- 8; sent = true }
			w.Play(coroutine.Sequence(coroutine.WaitFrames(delay), coroutine.Do(send)))
			obey := func(left func() int, next *coroutine.Received[int]) {
				w.Play(coroutine.OnlyWhile(func() bool { return !sent || left() > 0 }, coroutine.Script(func(co *coroutine.Co) {
					co.Wait(next)
					w.Log("obeys %d", next.Value())
				})))
			}
			obey(orders.Len, orders.Next())
			obey(func() int { return len(letters) }, coroutine.Receive(letters))
			w.Frames(1)
			w.Expect(fmt.Sprint(delay, " obeys 7"), fmt.Sprint(delay, " obeys 8"))
		})
	}
}

func TestDeadWolfLeavesAQueuesValueToTheNextInLine(t *testing.T) {
	w := &wolf{World: world.New(t)}
	var prey coroutine.Queue[int]
	w.hunt(reader(w.World, "the wolf", &prey))
	w.Start(reader(w.World, "the fox", &prey))
	firstInFrame(w.World, func() { prey.Push(1); w.die() })
	w.Frames(1)
	w.Expect("1 attack cleaned up", "1 goes on", "1 the fox got 1")
}

func TestOnlyWhileEndsASkippedSceneInTheOwnFrameOfTheDeath(t *testing.T) {
	w := &wolf{World: world.New(t)}
	steps := 0
	w.hunt(coroutine.FastForward(skip, coroutine.WaitAll(
		coroutine.Sequence(coroutine.WaitFrames(5), coroutine.Do(w.die)), countFrames(&steps))))
	w.Frames(1)
	w.Expect("1 attack cleaned up", "1 goes on")
	world.WantSame(t, "steps", steps, 4)
}

func TestOnlyWhileDoesNotOvertakeATurnThatTheLimitHoldsBack(t *testing.T) {
	w := &wolf{World: world.New(t, coroutine.WithResumeLimit(1))}
	firstInFrame(w.World, w.die)
	race := coroutine.WaitAny(coroutine.OnlyWhile(w.alive, coroutine.WaitUntil(world.AlwaysFalse)), nil)
	w.Play(race)
	w.Frames(2)
	world.WantSame(t, "Winner", race.Winner(), 1)
}

func TestGuardsNestAsDeepAsOtherWaits(t *testing.T) {
	w := &wolf{World: world.New(t)}
	attack := coroutine.Instruction(w.Then(nil, "strikes"))
	for range 2000 {
		attack = coroutine.OnlyWhile(world.AlwaysTrue, attack)
	}
	firstInFrame(w.World, w.die)
	w.hunt(attack)
	w.Frames(1)
	w.Expect("1 attack cleaned up", "1 goes on")
}

func TestExactTaskGoesOnAtTheFramesTimeAsAfterAnyCondition(t *testing.T) {
	w := &wolf{World: world.New(t, coroutine.WithExactTime())}
	sleep := coroutine.WaitFor(time.Hour)
	w.Play(timed(w.World, coroutine.OnlyWhile(w.alive, sleep), "OnlyWhile"))
	w.Play(timed(w.World, coroutine.During(coroutine.WaitWhile(w.alive), sleep), "During"))
	w.Play(after(13*ms, w.die))
	w.Frames(3)
	w.Expect("3 OnlyWhile at 30ms", "3 During at 30ms")
}

func TestProgressCallsNothingMoreOnceDoneHasBrokenItsGuard(t *testing.T) {
	w := world.New(t)
	alive := true
	done := func() bool { alive = false; return false }
	progress := func() float64 { w.Log("measures"); return 0 }
	w.After(coroutine.OnlyWhile(func() bool { return alive }, coroutine.Progress(done, progress, nil)), "cut off")
	w.Frames(1)
	w.Expect("0 measures", "1 cut off")
}

func TestGuardsCleanUpComesAfterEveryPauseWhileHasAnswered(t *testing.T) {
	w := world.New(t)
	level := w.NewGroup()
	level.Play(coroutine.PauseWhile(w.FromFrame(1), w.Then(nil, "enemy moves")))
	cutscene := coroutine.Script(func(co *coroutine.Co) {
		defer level.Hold()()
		co.Wait(coroutine.Forever)
	})
	skipped := w.FromFrame(1)
	w.After(coroutine.OnlyWhile(func() bool { return !skipped() }, cutscene), "cutscene is skipped")
	w.Frames(2)
	w.Expect("1 cutscene is skipped")
}

func TestGuardIsAskedAfterTheCleanUpOfAWaitThatTookAValue(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	var potions coroutine.Queue[int]
	alive := true
	drink := coroutine.InstructionFunc(func(wait coroutine.Waiter) {
		wait.Defer(func() { alive = false })
		potions.Next().Begin(wait)
		wait.Sub(coroutine.Tween(0, 1, 5*world.Step, nil, func(int) {}), nil)
	})
	w.After(coroutine.OnlyWhile(func() bool { return alive }, w.Then(drink, "runs while dead")), "cut off")
	w.Play(coroutine.Sequence(nil, coroutine.Do(func() { potions.Push(1) })))
	w.Frames(1)
	w.Expect("1 cut off")
}
