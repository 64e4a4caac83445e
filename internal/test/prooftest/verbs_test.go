package prooftest

import (
	"cmp"
	"slices"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

type instruction = coroutine.Instruction

// action returns a verb that calls act and ends at once.
func action(name string, act func(*stage, *step)) *verb {
	return &verb{name, 0, func(st *stage, s *step) instruction {
		return coroutine.Do(func() {
			st.runs("acts")
			act(st, s)
		})
	}}
}

// fresh returns a verb whose instruction is built anew for each wait.
func fresh(name string, children int, build func(*stage, *step) instruction) *verb {
	return &verb{name, children, func(st *stage, s *step) instruction {
		return coroutine.Lazy(func() instruction {
			st.runs("is built")
			return build(st, s)
		})
	}}
}

var waitFor = &verb{"WaitFor", 0, func(_ *stage, s *step) instruction { return coroutine.WaitFor(s.duration) }}

// exactVerbs are those for which exact time makes its promise.
var exactVerbs = []*verb{
	waitFor, waitFor, waitFor, waitFor, waitFor, waitFor,
	{"WaitUntilTime", 0, func(_ *stage, s *step) instruction {
		return coroutine.WaitUntilTime(s.duration * time.Duration(s.number))
	}},
	fresh("Every", 0, func(st *stage, s *step) instruction {
		period := cmp.Or(s.duration, 2*ms) // a period of 0 would mean once a frame
		calls := 0
		return st.reporting(s, coroutine.Every(period, func() bool {
			st.runs("is called")
			st.emit(s)
			calls++
			return calls < s.number
		}), func() any { return calls })
	}),
	fresh("Tween", 0, func(st *stage, s *step) instruction {
		var value int
		tween := coroutine.Tween(0, 1000, s.duration, nil, func(next int) {
			st.runs("sets")
			value = next
		})
		return st.reporting(s, tween, func() any { return value })
	}),
	fresh("TweenTo", 0, func(st *stage, s *step) instruction {
		value := float64(s.number)
		return st.reporting(s, coroutine.TweenTo(&value, -1, s.duration, nil), func() any { return value })
	}),

	{"Over", 0, overToTheEnd},

	action("Emit", (*stage).emit),
	{"Signal", 0, func(st *stage, s *step) instruction { return st.signal(s) }},
	fresh("Signal.Next", 0, func(st *stage, s *step) instruction { return st.receiving(s, st.signal(s).Next()) }),
	action("Push", func(st *stage, s *step) { st.queue.Push(s.id) }),
	fresh("Queue.Next", 0, func(st *stage, s *step) instruction { return st.receiving(s, st.queue.Next()) }),
	{"Each", 2, each},
	{"Take", 0, func(st *stage, s *step) instruction {
		return st.script(func(co *coroutine.Co) { st.goesOn(co, st.queue.Take(co)) })
	}},
	action("Clear", func(st *stage, _ *step) { st.queue.Clear() }),

	{"Play", 3, action("Play", func(st *stage, s *step) { st.start(s, st.home.body(s)) }).build},
	action("Stop", func(st *stage, s *step) { st.task(s).Stop() }),
	action("StopAll", func(st *stage, s *step) { st.group(s).StopAll() }),
	{"Group", 0, func(st *stage, s *step) instruction { return st.group(s) }},
	fresh("Task", 0, func(st *stage, s *step) instruction {
		if task := st.task(s); task != nil {
			return task
		}
		return coroutine.WaitAll()
	}),

	{"Sequence", 5, (*stage).body},
	{"Routine", 5, routine},
	{"Script", 5, script},
	{"WaitAll", 3, func(st *stage, s *step) instruction { return coroutine.WaitAll(st.children(s)...) }},
	{"Repeat", 2, func(st *stage, s *step) instruction { return coroutine.Repeat(s.number%6, st.body(s)) }},
	{"During", 2, func(st *stage, s *step) instruction {
		return coroutine.During(coroutine.WaitFor(s.duration), st.children(s)...)
	}},
	fresh("WaitAny", 3, func(st *stage, s *step) instruction {
		race := coroutine.WaitAny(st.children(s)...)
		return st.reporting(s, race, func() any { return race.Winner() })
	}),
	fresh("Timeout", 2, func(st *stage, s *step) instruction {
		deadline := coroutine.Timeout(st.body(s), s.duration)
		return st.reporting(s, deadline, func() any { return deadline.TimedOut() })
	}),
	fresh("Try, then Fail", 2, func(st *stage, s *step) instruction {
		failing := coroutine.Sequence(coroutine.WaitFor(s.duration), coroutine.Fail(world.ErrJammed))
		return coroutine.Try(coroutine.WaitAll(st.body(s), failing))
	}),
	{"WaitErr", 2, waitErr},
	{"Scope", 3, scope},
	{"Unhurried", 2, func(st *stage, s *step) instruction { return coroutine.Unhurried(st.body(s)) }},
	{"OnlyWhile true", 2, func(st *stage, s *step) instruction { return coroutine.OnlyWhile(world.AlwaysTrue, st.body(s)) }},

	{"Use", 2, func(st *stage, s *step) instruction { return st.turns.Use(st.body(s)) }},
	fresh("UseOr", 2, func(st *stage, s *step) instruction {
		race := st.turns.UseOr(st.body(s), coroutine.WaitFor(s.duration))
		return st.reporting(s, race, func() any { return race.Winner() })
	}),
	{"Machine", 3, machine},
	changeOfState("Goto", (*flow.Machine[int]).Goto),
	changeOfState("Interrupt", (*flow.Machine[int]).Interrupt),
}

// frameVerbs are those that depend on where frames fall.
var frameVerbs = []*verb{
	{"NextFrame", 0, func(*stage, *step) instruction { return nil }},
	{"WaitFrames", 0, func(_ *stage, s *step) instruction { return coroutine.WaitFrames(s.number) }},
	{"WaitRealtime", 0, func(_ *stage, s *step) instruction { return coroutine.WaitRealtime(s.duration) }},
	{"Phase", 0, func(_ *stage, s *step) instruction { return coroutine.FixedUpdate + coroutine.Phase(s.number%4) }},
	{"WaitUntil", 0, func(st *stage, s *step) instruction { return coroutine.WaitUntil(st.condition(s)) }},
	{"StableFor", 0, func(st *stage, s *step) instruction { return coroutine.StableFor(st.condition(s), s.duration) }},
	{"PauseWhile", 2, func(st *stage, s *step) instruction { return coroutine.PauseWhile(st.condition(s), st.body(s)) }},
	{"OnlyWhile", 2, func(st *stage, s *step) instruction {
		guarded := st.inside(s)
		guarded.holds = func() bool { return !*st.flag(s) }
		return coroutine.OnlyWhile(guarded.holds, guarded.body(s))
	}},
	{"Priority", 3, func(st *stage, s *step) instruction {
		return coroutine.Timeout(st.priority(s, (*stage).build), 3*s.duration)
	}},
	{"Over, every value", 2, overWithBody},
	{"Realtime", 2, func(st *stage, s *step) instruction { return coroutine.Realtime(st.body(s)) }},
	{"Exact", 3, func(st *stage, s *step) instruction { return coroutine.Exact(st.body(s)) }},
	{"FastForward", 3, func(st *stage, s *step) instruction {
		return coroutine.FastForward(func() int {
			st.runs("gives its speed")
			return s.number % 4
		}, st.body(s))
	}},
	{"Hold", 0, func(st *stage, s *step) instruction {
		return coroutine.InstructionFunc(func(w coroutine.Waiter) {
			w.Defer(st.group(s).Hold())
			w.Sub(coroutine.WaitFor(s.duration), w.Finish)
		})
	}},
	action("flip flag", (*stage).flip),
	action("Pause", func(st *stage, s *step) { st.task(s).Pause() }),
	action("Resume", func(st *stage, s *step) { st.task(s).Resume() }),
	action("SetTimeScale", func(st *stage, s *step) { st.group(s).SetTimeScale(s.scale) }),
}

func (st *stage) condition(s *step) func() bool {
	return func() bool {
		st.runs("is asked")
		return *st.flag(s)
	}
}

func changeOfState(name string, change func(*flow.Machine[int], int)) *verb {
	return action(name, func(st *stage, s *step) {
		const most = 20 // states might otherwise go to each other for ever
		if st.gotos++; st.gotos <= most {
			change(&st.machine, s.number)
		}
	})
}

func (st *stage) receiving(s *step, next *coroutine.Received[int]) instruction {
	return st.reporting(s, next, func() any { return next.Value() })
}

func routine(st *stage, s *step) instruction {
	return coroutine.Routine(func(yield coroutine.Yield) {
		defer st.owesCleanUp()()
		st.runs(hasATurn)
		var frame coroutine.Frame
		for _, child := range st.children(s) {
			if !yield(child) || !yield(coroutine.ReadFrame(&frame)) {
				return
			}
			st.log(frame, s, "goes on")
			st.runs(hasATurn)
		}
	})
}

// script returns a Script that reports its first turn and its clean-up.
func (st *stage) script(body func(*coroutine.Co)) instruction {
	return coroutine.Script(func(co *coroutine.Co) {
		defer st.owesCleanUp()()
		st.runs(hasATurn)
		body(co)
	})
}

// goesOn is called by a script after each of its waits.
func (st *stage) goesOn(co *coroutine.Co, got any) {
	st.log(co.Frame(), st.step, got)
	st.runs(hasATurn)
}

// script also emits from its clean-up, to set others off at the time of a stop.
func script(st *stage, s *step) instruction {
	return st.script(func(co *coroutine.Co) {
		defer func() {
			st.log(co.Frame(), s, "cleans up")
			st.emit(s)
		}()
		for _, child := range st.children(s) {
			co.Wait(child)
			st.goesOn(co, "goes on")
		}
	})
}

// overToTheEnd logs only the first value and the last, as the others depend on the frames.
func overToTheEnd(st *stage, s *step) instruction {
	return st.script(func(co *coroutine.Co) {
		for value := range co.Over(s.duration, nil) {
			if value == 0 && s.number%2 == 0 || value == 1 {
				st.emit(s)
				st.goesOn(co, value)
			}
		}
	})
}

func overWithBody(st *stage, s *step) instruction {
	return st.script(func(co *coroutine.Co) {
		for value := range co.Over(s.duration, nil) {
			st.goesOn(co, value)
			co.Wait(st.body(s))
		}
	})
}

// each hears a few emits, and waits for its children after each one.
func each(st *stage, s *step) instruction {
	return st.script(func(co *coroutine.Co) {
		left := s.number / 3
		for value := range st.signal(s).Each(co) {
			st.goesOn(co, value)
			co.Wait(st.body(s))
			if left--; left < 0 {
				break
			}
		}
	})
}

// waitErr has a failure race with its children. A panic must get past WaitErr.
func waitErr(st *stage, s *step) instruction {
	failure := coroutine.Fail(world.ErrJammed)
	if s.number%3 == 0 {
		failure = coroutine.Do(func() { panic(world.ErrJammed) })
	}
	return coroutine.Lazy(func() instruction {
		attempt := coroutine.Try(st.script(func(co *coroutine.Co) {
			st.goesOn(co, co.WaitErr(coroutine.WaitAny(st.body(s), coroutine.Sequence(coroutine.WaitFor(s.duration), failure))))
		}))
		return st.reporting(s, attempt, func() any { return attempt.Err() })
	})
}

// priority has a branch for each child, which build makes. The conditions read the flags.
func (st *stage) priority(s *step, build func(*stage, *step) instruction) instruction {
	// In exact time, a branch that waits a nanosecond is chosen so often that it is a runaway.
	const asksOfARunaway = 100_000
	asks := 0
	wants := func(child *step) bool {
		if asks++; asks == asksOfARunaway {
			st.allowFailure()
		}
		return st.wants(child)
	}
	var branches []flow.Branch
	for index, child := range s.children {
		branch := st.inside(s)
		branch.holds = func() bool { return st.firstToHold(s) == index }
		branches = append(branches, flow.When(func() bool { return wants(child) }, build(branch, child)))
	}
	return flow.Priority(branches...)
}

func (st *stage) wants(s *step) bool { return s.number >= 10 || *st.flag(s) == (s.number%4 < 2) }

// firstToHold returns the index of the first child of s that the flags allow, or -1.
func (st *stage) firstToHold(s *step) int { return slices.IndexFunc(s.children, st.wants) }

func scope(st *stage, s *step) instruction {
	return coroutine.Scope(func(g *coroutine.Group) instruction {
		st.runs("opens")
		g.SetTimeScale(s.scale)
		for _, child := range st.children(s) {
			g.Play(child)
		}
		if s.number%3 == 0 {
			return coroutine.WaitFor(s.duration)
		}
		return g
	})
}

// machine has a state for each child. It fails if the stage's machine is running.
func machine(st *stage, s *step) instruction {
	states := append(st.children(s), coroutine.Forever)
	st.allowFailure()
	return st.machine.Run(func(state int) instruction {
		st.runs("builds a state")
		return states[state%len(states)]
	})
}
