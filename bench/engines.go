package main

import (
	"log"
	"slices"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/workload"
	lua "github.com/yuin/gopher-lua"
)

type contender struct {
	name      string
	newEngine func() engine
}

var contenders = []contender{
	{"coroutine: routines", scheduledAs(routines)},
	{"coroutine: Steps", scheduledAs(steps)},
	{"Goroutine and channels", func() engine { return &scanner{newMind: newGoroutineMind} }},
	{"gopher-lua coroutines", newLuaEngine},
	{"Hand-written state machine", func() engine { return &scanner{newMind: newStateMachine} }},
}

// A style is a way to write an entity that waits for a round and acts, over and over.
type style struct {
	name  string
	start func(s *coroutine.Scheduler, e *entity, round coroutine.Instruction) *coroutine.Task
}

var (
	routines = style{"routines", func(s *coroutine.Scheduler, e *entity, round coroutine.Instruction) *coroutine.Task {
		return s.Start(func(yield coroutine.Yield) {
			for yield(round) {
				e.act()
			}
		})
	}}
	played = style{"played", func(s *coroutine.Scheduler, e *entity, round coroutine.Instruction) *coroutine.Task {
		return s.Play(coroutine.Repeat(-1, coroutine.Sequence(round, coroutine.Do(e.act))))
	}}
	steps = style{"`Steps`", func(s *coroutine.Scheduler, e *entity, round coroutine.Instruction) *coroutine.Task {
		begun := false
		return s.Play(coroutine.Steps(func() (coroutine.Instruction, bool) {
			if begun {
				e.act()
			}
			begun = true
			return round, true
		}))
	}}
)

// scheduled runs each entity as a task.
type scheduled struct {
	s     *coroutine.Scheduler
	style style
}

func scheduledAs(style style) func() engine {
	return func() engine {
		s := coroutine.New()
		s.Attach()
		return scheduled{s, style}
	}
}

func (en scheduled) tick()  { en.s.Tick(workload.Frame) }
func (en scheduled) close() { en.s.Close() }

func (en scheduled) spawn(e *entity) func() {
	var round coroutine.Instruction
	switch e.behaviour {
	case sleeping:
		round = coroutine.WaitFor(time.Duration(e.period) * workload.Frame)
	case polling:
		round = coroutine.WaitUntil(e.alerted)
	case tweening:
		round = coroutine.Tween(0, 1, tweenFrames*workload.Frame, nil, func(x float64) { e.position = x })
	}
	return en.style.start(en.s, e, round).Stop
}

// A mind is an entity's logic in one of the other contenders. It runs until its
// next wait, and returns that: a number of frames, or untilAlerted.
type mind interface {
	resume() int
	stop()
}

const untilAlerted = -1

// A scanner is the loop that one would write for minds. It resumes only those
// that are due, so a sleeper costs them a comparison, not a switch.
type scanner struct {
	newMind func(*entity) mind
	actors  []*actor
}

type actor struct {
	entity *entity
	mind   mind // nil once dead
	wait   int
}

func (en *scanner) spawn(e *entity) func() {
	a := &actor{entity: e, mind: en.newMind(e)}
	a.wait = a.mind.resume()
	en.actors = append(en.actors, a)
	return func() {
		a.mind.stop()
		a.mind = nil
	}
}

func (en *scanner) tick() {
	en.actors = slices.DeleteFunc(en.actors, func(a *actor) bool {
		switch {
		case a.mind == nil:
			return true
		case a.wait > 1:
			a.wait--
		case a.wait == 1 || a.entity.alerted():
			a.wait = a.mind.resume()
		}
		return false
	})
}

func (en *scanner) close() {
	for _, a := range en.actors {
		if a.mind != nil {
			a.mind.stop()
		}
	}
}

// wait returns the one wait that an entity's behaviour is made of.
func (e *entity) wait() int {
	return [...]int{stepping: 1, sleeping: e.period, polling: untilAlerted, tweening: 1}[e.behaviour]
}

// waitsPerRound returns how many of them come before each act.
func (e *entity) waitsPerRound() int {
	if e.behaviour == tweening {
		return tweenFrames
	}
	return 1
}

type stateMachine struct {
	entity             *entity
	wait, waits, count int
}

func newStateMachine(e *entity) mind { return &stateMachine{e, e.wait(), e.waitsPerRound(), -1} }

func (m *stateMachine) stop() {}

func (m *stateMachine) resume() int {
	m.count++
	if m.waits > 1 {
		m.entity.position = float64(m.count) / tweenFrames
	}
	if m.count == m.waits {
		m.count = 0
		m.entity.act()
	}
	return m.wait
}

type goroutineMind struct {
	turns chan struct{}
	waits chan int
}

func newGoroutineMind(e *entity) mind {
	m := goroutineMind{make(chan struct{}), make(chan int)}
	logic := newStateMachine(e) // so that only the switching differs
	go func() {
		for range m.turns {
			m.waits <- logic.resume()
		}
	}()
	return m
}

func (m goroutineMind) stop() { close(m.turns) }

func (m goroutineMind) resume() int {
	m.turns <- struct{}{}
	return <-m.waits
}

const luaLogic = `
local yield = coroutine.yield
return function(entity, act, move, wait, waits)
	while true do
		for count = 1, waits do
			yield(wait)
			if waits > 1 then move(entity, count / waits) end
		end
		act(entity)
	end
end`

type luaMind struct {
	state, thread *lua.LState
	logic         *lua.LFunction
	arguments     []lua.LValue // for the first resume
}

func newLuaEngine() engine {
	// The default stacks are far larger, and each coroutine has its own.
	state := lua.NewState(lua.Options{CallStackSize: 8, RegistrySize: 128})
	if err := state.DoString(luaLogic); err != nil {
		log.Fatal("bench: ", err)
	}
	logic := state.ToFunction(-1)
	act := state.NewFunction(func(l *lua.LState) int {
		l.ToUserData(1).Value.(*entity).act()
		return 0
	})
	move := state.NewFunction(func(l *lua.LState) int {
		l.ToUserData(1).Value.(*entity).position = float64(l.ToNumber(2))
		return 0
	})
	return &scanner{newMind: func(e *entity) mind {
		thread, _ := state.NewThread()
		arguments := []lua.LValue{&lua.LUserData{Value: e}, act, move, lua.LNumber(e.wait()), lua.LNumber(e.waitsPerRound())}
		return &luaMind{state, thread, logic, arguments}
	}}
}

func (m *luaMind) stop() {}

func (m *luaMind) resume() int {
	_, err, values := m.state.Resume(m.thread, m.logic, m.arguments...)
	if err != nil {
		log.Fatal("bench: ", err)
	}
	m.arguments = nil
	return int(values[0].(lua.LNumber))
}
