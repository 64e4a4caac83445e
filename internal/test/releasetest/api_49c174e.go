package main

import (
	"slices"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
	"github.com/coroutine/coroutine/flow"
)

func init() {
	eases = append(eases, ease.OutQuad, ease.InOutSine, ease.OutBack, ease.InBounce, ease.CubicBezier(0.25, 0.1, 0.25, 1))
	options["WithExactTime"] = func(*program) coroutine.Option { return coroutine.WithExactTime() }
	options["WithExactTime, again"] = options["WithExactTime"] // so that it is chosen more often
	options["WithTracer"] = func(*program) coroutine.Option { return coroutine.WithTracer(func(coroutine.Event) {}) }

	leaves["TweenTo float64"], leaves["TweenTo float32"], leaves["TweenTo int"] = tweenTo[float64], tweenTo[float32], tweenTo[int]
	leaves["Queue.Next"] = func(p *program) instruction { return queue(p).join(p, p.received(queue(p).Next())) }
	branches["Exact"] = func(p *program) instruction { return coroutine.Exact(p.wait()) }
	branches["FastForward"], branches["Machine.Run"], branches["Semaphore.Use"] = fastForward, machine, semaphore

	verbs["Queue.Push"] = func(p *program) {
		queue(p).check(p, queue(p).Len()+1)
		queue(p).Push(p.lines)
	}
	verbs["Machine.Goto"] = goTo
	verbs["Group.Hold, release"] = func(p *program) {
		if release := prop[func()](p, "release"); *release == nil {
			*release = p.group().Hold()
		} else {
			(*release)()
			*release = nil
		}
	}
}

// A line counts the waiters of a queue or a semaphore, to know when it may show a difference.
type line struct {
	coroutine.Queue[int]
	semaphore *flow.Semaphore // in place of the queue
	permits   int
	waiters   int
}

func queue(p *program) *line   { return prop[line](p, "queue") }
func permits(p *program) *line { return prop[line](p, "permits") }

// join counts a waiter for as long as in lasts.
func (l *line) join(p *program, in instruction) instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		l.waiters++
		w.Defer(func() { l.waiters-- })
		l.check(p, l.Len())
		w.Sub(in, w.Finish)
	})
}

func (l *line) check(p *program, values int) {
	p.meets(stalledWaiter, l.waiters > 1 && *prop[bool](p, "stalled"))
	p.meets(resumedWaiter, l.waiters > 1 && values+l.permits > 1 && p.pauses())
}

// tweenTo moves a value of its own, which is logged after each frame.
func tweenTo[T float32 | float64 | int](p *program) instruction {
	value := T(p.pick(250)) / 3
	p.watched = append(p.watched, func() any { return value })
	return coroutine.TweenTo(&value, T(p.pick(250)), p.tweenLength(), p.curve())
}

func fastForward(p *program) instruction {
	asked := p.callback()
	return coroutine.FastForward(func() int {
		frames := oneOf(p, 0, 1, 1, 2, 4)
		if asked("runs", frames); !p.hasRoom() {
			frames = 0 // nested ones multiply each other
		}
		if frames == 0 {
			*prop[bool](p, "stalled") = true
			queue(p).check(p, 0)
			permits(p).check(p, 0)
		}
		return frames
	}, p.wait())
}

// An actor is a machine, and whether it has had a Goto since it last entered a state.
type actor struct {
	flow.Machine[int]
	leaving bool
}

func machine(p *program) instruction {
	a, enters, states := new(actor), p.callback(), [2]instruction{p.wait(), p.wait()}
	return a.Run(func(state int) instruction {
		*prop[*actor](p, "actor"), a.leaving = a, false
		enters("enters", state)
		return states[state]
	})
}

// goTo changes the state of the machine that last entered one.
func goTo(p *program) {
	if a := *prop[*actor](p, "actor"); a != nil {
		p.meets(liveGoto, a.leaving && slices.ContainsFunc(p.calls, func(call string) bool { return call != "Machine.Goto" }))
		a.leaving = true
		a.Goto(p.pick(2))
		p.log("the state is %d", a.State())
	}
}

func semaphore(p *program) instruction {
	l := permits(p)
	if l.semaphore == nil {
		l.permits = 1 + p.pick(2)
		l.semaphore = flow.NewSemaphore(l.permits)
	}
	served := p.callback()
	return l.join(p, l.semaphore.Use(coroutine.Sequence(coroutine.Do(func() { served("is served") }), p.wait())))
}
