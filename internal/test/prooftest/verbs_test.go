package prooftest

import (
	"cmp"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

type instruction = coroutine.Instruction

// action returns a verb that calls act and ends at once.
func action(name string, act func(*stage, *step)) *verb {
	return &verb{name, 0, func(st *stage, s *step) instruction { return coroutine.Do(func() { act(st, s) }) }}
}

// fresh returns a verb whose instruction is built anew for each wait.
func fresh(name string, children int, build func(*stage, *step) instruction) *verb {
	return &verb{name, children, func(st *stage, s *step) instruction {
		return coroutine.Lazy(func() instruction { return build(st, s) })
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
			st.signal(s).Emit(s.id)
			calls++
			return calls < s.number
		}), func() any { return calls })
	}),
	fresh("Tween", 0, func(st *stage, s *step) instruction {
		var value int
		tween := coroutine.Tween(0, 1000, s.duration, nil, func(next int) { value = next })
		return st.reporting(s, tween, func() any { return value })
	}),
	fresh("TweenTo", 0, func(st *stage, s *step) instruction {
		value := float64(s.number)
		return st.reporting(s, coroutine.TweenTo(&value, -1, s.duration, nil), func() any { return value })
	}),

	action("Emit", func(st *stage, s *step) { st.signal(s).Emit(s.id) }),
	{"Signal", 0, func(st *stage, s *step) instruction { return st.signal(s) }},
	fresh("Signal.Next", 0, func(st *stage, s *step) instruction { return st.receiving(s, st.signal(s).Next()) }),
	action("Push", func(st *stage, s *step) { st.queue.Push(s.id) }),
	fresh("Queue.Next", 0, func(st *stage, s *step) instruction { return st.receiving(s, st.queue.Next()) }),

	{"Play", 3, func(st *stage, s *step) instruction { return coroutine.Do(func() { st.start(s, st.body(s)) }) }},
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
	{"Scope", 3, scope},

	{"Use", 2, func(st *stage, s *step) instruction { return st.turns.Use(st.body(s)) }},
	{"Machine", 3, machine},
	action("Goto", func(st *stage, s *step) {
		const most = 20 // states might otherwise go to each other for ever
		if st.gotos++; st.gotos <= most {
			st.machine.Goto(s.number)
		}
	}),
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
	{"Realtime", 2, func(st *stage, s *step) instruction { return coroutine.Realtime(st.body(s)) }},
	{"Exact", 3, func(st *stage, s *step) instruction { return coroutine.Exact(st.body(s)) }},
	{"FastForward", 3, func(st *stage, s *step) instruction {
		return coroutine.FastForward(func() int { return s.number % 4 }, st.body(s))
	}},
	{"Hold", 0, func(st *stage, s *step) instruction {
		return coroutine.InstructionFunc(func(w coroutine.Waiter) {
			w.Defer(st.group(s).Hold())
			w.Sub(coroutine.WaitFor(s.duration), w.Finish)
		})
	}},
	action("flip flag", func(st *stage, s *step) { *st.flag(s) = !*st.flag(s) }),
	action("Pause", func(st *stage, s *step) { st.task(s).Pause() }),
	action("Resume", func(st *stage, s *step) { st.task(s).Resume() }),
	action("SetTimeScale", func(st *stage, s *step) { st.group(s).SetTimeScale(s.scale) }),
}

func (st *stage) condition(s *step) func() bool { return func() bool { return *st.flag(s) } }

func (st *stage) receiving(s *step, next *coroutine.Received[int]) instruction {
	return st.reporting(s, next, func() any { return next.Value() })
}

func routine(st *stage, s *step) instruction {
	return coroutine.Routine(func(yield coroutine.Yield) {
		var frame coroutine.Frame
		for _, child := range st.children(s) {
			if !yield(child) || !yield(coroutine.ReadFrame(&frame)) {
				return
			}
			st.log(frame, s, "goes on")
		}
	})
}

// script also emits from its clean-up, to set others off at the time of a stop.
func script(st *stage, s *step) instruction {
	return coroutine.Script(func(co *coroutine.Co) {
		defer func() {
			st.log(co.Frame(), s, "cleans up")
			st.signal(s).Emit(s.id)
		}()
		for _, child := range st.children(s) {
			co.Wait(child)
			st.log(co.Frame(), s, "goes on")
		}
	})
}

func scope(st *stage, s *step) instruction {
	return coroutine.Scope(func(g *coroutine.Group) instruction {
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
	return st.machine.Run(func(state int) instruction { return states[state%len(states)] })
}
