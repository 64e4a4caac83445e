package prooftest

import (
	"cmp"
	"slices"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// trialVerbs are all the verbs, and some more kinds of callback for mischief to come from.
var trialVerbs = slices.Concat(exactVerbs, frameVerbs, []*verb{
	{"Fail", 0, fail}, {"Post", 0, post}, {"Progress", 0, progress}, fresh("Receive", 0, receive), busyVerb,
	{"hand on", 1, func(st *stage, s *step) instruction { return st.handingOn(sceneOf(s)) }},
	{"hand on to Queue.Next", 0, func(st *stage, _ *step) instruction {
		return st.handingOn(func(*stage) instruction { return st.queue.Next() })
	}},
})

// busyVerb has turn after turn, with nothing between its code and the engine. The other
// verbs are wrapped, and a wrapper asks the guards once more, which could hide a fault.
var busyVerb = &verb{"busy", 0, func(st *stage, s *step) instruction {
	act := func() { st.runs(hasATurn) }
	waits := []instruction{
		nil, coroutine.WaitFor(4 * ms), coroutine.Routine(func(coroutine.Yield) { act() }),
		coroutine.Tween(0, 1, 0, nil, func(int) { st.runs("sets") }),
	}
	first, second := waits[s.id%2], waits[secondWait(s)]
	if s.number%3 == 0 {
		return coroutine.Repeat(s.number, coroutine.Sequence(first, coroutine.Do(act), coroutine.Do(act), second))
	}
	return st.script(func(co *coroutine.Co) {
		defer st.emit(s)
		for range s.number {
			co.Wait(first)
			act()
			co.Wait(second)
			act()
		}
	})
}}

// secondWait chooses among the waits of busyVerb. The one that is a tween has a callback.
func secondWait(s *step) int { return s.id / 2 % 4 }

const tweenWait = 3

func fail(st *stage, _ *step) instruction {
	st.allowFailure()
	return coroutine.Fail(world.ErrJammed)
}

func post(st *stage, _ *step) instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		w.Post(func() { st.runs("is posted") })
		w.Post(func() {
			st.runs("is posted again")
			w.Finish(nil)
		})
	})
}

func progress(st *stage, s *step) instruction {
	return coroutine.Progress(st.condition(s), func() float64 {
		st.runs("measures")
		return float64(st.trial.s.Frame().Number) / 20
	}, func(float64) { st.runs("reports") })
}

func receive(st *stage, s *step) instruction {
	channel := make(chan int, 1)
	send := coroutine.Sequence(coroutine.WaitFrames(s.number%3), coroutine.Do(func() { channel <- s.id }))
	return coroutine.WaitAll(send, st.receiving(s, coroutine.Receive(channel)))
}

// handingOn gives its own Waiter to another instruction. So that one's wait has clean-up
// and a child which it did not add.
func (st *stage) handingOn(build func(*stage) instruction) instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		w.Defer(st.owesCleanUp())
		cmp.Or(build(st), coroutine.NextFrame).Begin(w)
		w.Sub(coroutine.Tween(0, 1, time.Second, nil, func(int) { st.runs("sets") }), nil)
	})
}

// sceneOf leaves out the Sequence if it can, so that any wait can be the only child of s.
func sceneOf(s *step) func(*stage) instruction {
	return func(st *stage) instruction {
		if len(s.children) == 1 {
			return st.build(s.children[0])
		}
		return st.body(s)
	}
}
