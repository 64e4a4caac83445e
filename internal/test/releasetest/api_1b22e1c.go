package main

import (
	"io"
	"maps"
	"time"

	"github.com/coroutine/coroutine"
)

type instruction = coroutine.Instruction

func init() {
	maps.Copy(leaves, timedLeaves())
	maps.Copy(leaves, eventLeaves())
	maps.Copy(branches, combinators())
	maps.Copy(verbs, ownerVerbs())
	maps.Copy(verbs, eventVerbs())
	options["WithResumeLimit"] = func(p *program) coroutine.Option { return coroutine.WithResumeLimit(1 + p.pick(3)) }
	options["WithMaxDelta"] = func(*program) coroutine.Option { return coroutine.WithMaxDelta(10 * time.Millisecond) }
	options["WithFixedStep"] = func(*program) coroutine.Option { return coroutine.WithFixedStep(time.Second / 120) }
	options["WithObserver"] = func(*program) coroutine.Option { return coroutine.WithObserver(func(coroutine.Event) {}) }
}

// eases are the curves that a tween may have.
var eases = []func(float64) float64{nil, func(t float64) float64 { return t * t * (3*t - 2) }}

func tween[T float32 | float64 | int | uint8](p *program) instruction {
	set := p.callback()
	return coroutine.Tween(T(p.pick(250))/3, T(p.pick(250)), p.tweenLength(), p.curve(), func(value T) { set("sets", value) })
}

// tweenLength is often many frames, as a tween's middle steps take a path of their own.
func (p *program) tweenLength() time.Duration {
	return p.duration() * time.Duration(oneOf(p, 1, 4, 15))
}

// curve returns one of eases, or a curve that is a callback too.
func (p *program) curve() func(float64) float64 {
	if p.pick(4) > 0 {
		return oneOf(p, eases...)
	}
	eased := p.callback()
	return func(t float64) float64 {
		eased("eases", t)
		return t * t
	}
}

func timedLeaves() map[string]func(*program) instruction {
	return map[string]func(*program) instruction{
		"nil":             func(*program) instruction { return nil },
		"NextFrame":       func(*program) instruction { return coroutine.NextFrame },
		"Phase":           func(p *program) instruction { return coroutine.Phase(1 + p.pick(4)) },
		"WaitFrames":      func(p *program) instruction { return coroutine.WaitFrames(p.pick(4)) },
		"WaitFor":         func(p *program) instruction { return coroutine.WaitFor(p.duration()) },
		"WaitSeconds":     func(p *program) instruction { return coroutine.WaitSeconds(p.duration().Seconds()) },
		"WaitRealtime":    func(p *program) instruction { return coroutine.WaitRealtime(p.duration()) },
		"WaitUntilTime":   func(p *program) instruction { return coroutine.WaitUntilTime(3 * p.duration()) },
		"WaitUntil":       func(p *program) instruction { return coroutine.WaitUntil(p.condition()) },
		"WaitWhile":       func(p *program) instruction { return coroutine.WaitWhile(p.condition()) },
		"StableCondition": func(p *program) instruction { return coroutine.StableCondition(p.condition(), p.pick(3)) },
		"StableFor":       func(p *program) instruction { return coroutine.StableFor(p.condition(), p.duration()) },
		"Every":           func(p *program) instruction { return coroutine.Every(p.duration(), p.condition()) },
		"Tween float64":   tween[float64],
		"Tween float32":   tween[float32],
		"Tween int":       tween[int],
		"Tween uint8":     tween[uint8],
		"KeepWaiting":     func(p *program) instruction { return coroutine.KeepWaiting(p.poller()) },
		"ConditionOrTimeout": func(p *program) instruction {
			deadline := coroutine.ConditionOrTimeout(p.condition(), p.duration())
			return p.then(deadline, func() any { return deadline.TimedOut() })
		},
		"Progress": func(p *program) instruction {
			report := p.callback()
			return coroutine.Progress(p.condition(), func() float64 { return float64(p.lines%5) / 3 }, func(at float64) { report(at) })
		},
		"ReadFrame": func(p *program) instruction {
			var now coroutine.Frame
			return p.then(coroutine.ReadFrame(&now), func() any { return now })
		},
	}
}

func (p *program) poller() func(coroutine.Frame) bool {
	polled := p.callback()
	return func(now coroutine.Frame) bool {
		polled(now)
		return p.pick(3) > 0
	}
}

func eventLeaves() map[string]func(*program) instruction {
	return map[string]func(*program) instruction{
		"Forever": func(*program) instruction { return coroutine.Forever },
		"Fail":    func(*program) instruction { return coroutine.Fail(errJammed) },
		"Signal":  func(p *program) instruction { return p.signal() },
		"Future":  func(p *program) instruction { return prop[coroutine.Future[int]](p, "future") },
		"Group":   func(p *program) instruction { return p.group() },
		"Do": func(p *program) instruction {
			called := p.callback()
			return coroutine.Do(func() { called() })
		},
		"Task": func(p *program) instruction {
			if task := p.task(); task != nil {
				return task
			}
			return nil
		},
		"Signal.Next": func(p *program) instruction { return p.received(p.signal().Next()) },
		"Receive": func(p *program) instruction {
			p.meets(limitedChannel, p.uses("WithResumeLimit"))
			return p.received(coroutine.Receive(p.channel()))
		},
	}
}

func (p *program) received(next *coroutine.Received[int]) instruction {
	return p.then(next, func() any { return next.Value() })
}

func combinators() map[string]func(*program) instruction {
	return map[string]func(*program) instruction{
		"WaitAll":    func(p *program) instruction { return coroutine.WaitAll(p.waits()...) },
		"Sequence":   func(p *program) instruction { return coroutine.Sequence(p.waits()...) },
		"During":     func(p *program) instruction { return coroutine.During(p.wait(), p.waits()...) },
		"Realtime":   func(p *program) instruction { return coroutine.Realtime(p.wait()) },
		"PauseWhile": func(p *program) instruction { return coroutine.PauseWhile(p.condition(), p.wait()) },
		"Repeat":     func(p *program) instruction { return coroutine.Repeat(p.pick(4), p.wait()) },
		"Repeat for ever": func(p *program) instruction {
			return coroutine.Repeat(-1, coroutine.Sequence(p.wait(), nil))
		},
		"WaitAny": func(p *program) instruction {
			race := coroutine.WaitAny(p.waits()...)
			return p.then(race, func() any { return race.Winner() })
		},
		"Timeout": func(p *program) instruction {
			deadline := coroutine.Timeout(p.wait(), p.duration())
			return p.then(deadline, func() any { return deadline.TimedOut() })
		},
		"Try": func(p *program) instruction {
			attempt := coroutine.Try(p.wait())
			return p.then(attempt, func() any { return outcome(attempt.Err()) })
		},
		"bare Try": func(p *program) instruction { return coroutine.Try(p.wait()) },
		"Lazy": func(p *program) instruction {
			builds, in := p.callback(), p.wait()
			return coroutine.Lazy(func() instruction { builds(); return in })
		},
		"Routine": routine, "Script": script, "Scope": scope, "InstructionFunc": custom, "hand on": handOn,
	}
}

func routine(p *program) instruction {
	code, steps := p.callback(), p.waits()
	return coroutine.Routine(func(yield coroutine.Yield) {
		defer code("cleans up")
		for index, step := range steps {
			if !yield(step) {
				return
			}
			code("is past", index)
		}
	})
}

func script(p *program) instruction {
	code, steps := p.callback(), p.waits()
	return coroutine.Script(func(co *coroutine.Co) {
		defer func() { code("cleans up", co.Frame()) }()
		for index, step := range steps {
			co.Wait(step)
			code("is past", index, co.Frame())
		}
	})
}

func scope(p *program) instruction {
	opens, in := p.callback(), p.wait()
	return coroutine.Scope(func(group *coroutine.Group) instruction {
		p.meets(gatedScope, p.uses("PauseWhile"))
		p.groups = append(p.groups, group)
		if opens("opens"); p.pick(2) == 0 {
			return in
		}
		p.call("start", func() { p.start(group, in) })
		return group
	})
}

// custom keeps its Waiter for the verbs to use.
func custom(p *program) instruction {
	code, in := p.callback(), p.wait()
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		*prop[coroutine.Waiter](p, "waiter") = w
		w.Defer(func() { p.log("a Waiter is over at %v", w.Frame()) })
		*prop[func()](p, "cancel") = w.Sub(in, func(err error) {
			if code("hears", outcome(err)); p.pick(3) > 0 {
				w.Finish(err)
			}
		})
	})
}

// handOn gives its Waiter to a combinator, and uses it before and afterwards too.
func handOn(p *program) instruction {
	code, in, beside := p.callback(), branches[oneOf(p, "During", "Lazy", "bare Try")](p), p.wait()
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		w.Defer(func() { p.log("a Waiter is over at %v", w.Frame()) })
		if p.pick(4) == 0 {
			w.Sub(nil, nil)
		}
		in.Begin(w)
		code("has handed on")
		w.Sub(beside, nil)
	})
}

func (p *program) group() *coroutine.Group { return oneOf(p, p.groups...) }

// task returns one of the latest tasks, which are the likeliest to be live, or nil.
func (p *program) task() *coroutine.Task {
	if len(p.tasks) == 0 {
		return nil
	}
	return oneOf(p, p.tasks[max(len(p.tasks)-5, 0):]...)
}

func (p *program) signal() *coroutine.Signal[int] {
	return prop[coroutine.Signal[int]](p, oneOf(p, "bell", "horn"))
}

func (p *program) channel() chan int {
	channel := prop[chan int](p, "channel")
	if *channel == nil {
		*channel = make(chan int, mostLines)
	}
	return *channel
}

func ownerVerbs() map[string]func(*program) {
	return map[string]func(*program){
		"start":               func(p *program) { p.start(p.group(), p.wait()) },
		"Task.Stop":           func(p *program) { p.task().Stop() },
		"Task.Pause, Resume":  func(p *program) { togglePause(p.task()) },
		"Group.Pause, Resume": func(p *program) { togglePause(p.group()) },
		"Group.StopAll":       func(p *program) { p.group().StopAll() },
		"Group.Close":         func(p *program) { oneOf(p, p.groups[1:]...).Close() },
		"Group.SetTimeScale":  func(p *program) { p.group().SetTimeScale(oneOf(p, 0, 0.5, 1, 2, 0.3, 1.0/3)) },
		"Group.NewGroup":      func(p *program) { p.groups = append(p.groups, p.group().NewGroup()) },
		"Group.Len":           func(p *program) { p.log("%d tasks", p.group().Len()) },
		"Dump":                func(p *program) { p.log("%v", p.Dump(io.Discard)) },
	}
}

func togglePause(owner interface {
	Paused() bool
	Pause()
	Resume()
}) {
	if owner.Paused() {
		owner.Resume()
	} else {
		owner.Pause()
	}
}

func eventVerbs() map[string]func(*program) {
	waiter := func(p *program) coroutine.Waiter { return *prop[coroutine.Waiter](p, "waiter") }
	posted := func(p *program) func() {
		code := p.callback()
		return func() { code("was posted") }
	}
	return map[string]func(*program){
		"Emit":           func(p *program) { p.signal().Emit(p.lines) },
		"send":           func(p *program) { p.channel() <- p.lines },
		"Future.Resolve": func(p *program) { prop[coroutine.Future[int]](p, "future").Resolve(p.lines, nil) },
		"Post":           func(p *program) { p.Post(posted(p)) },
		"Waiter.Post":    func(p *program) { waiter(p).Post(posted(p)) },
		"Waiter.Finish":  func(p *program) { waiter(p).Finish(oneOf(p, nil, errJammed)) },
		"Waiter.Poll":    func(p *program) { waiter(p).Poll(p.poller()) },
		"Waiter.Sub":     func(p *program) { waiter(p).Sub(p.wait(), nil) },
		"cancel": func(p *program) {
			if cancel := *prop[func()](p, "cancel"); cancel != nil {
				cancel()
			}
		},
	}
}
