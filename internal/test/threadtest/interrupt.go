package main

import (
	"runtime"

	"github.com/coroutine/coroutine"
)

// In these scenes a call ends in a panic or a Goexit, after the scheduler has
// passed it to another goroutine.
var (
	_ = inBothLoops("task-panic", nil, taskPanic)
	_ = inBothLoops("handler-panic", nil, handlerPanic)
	_ = inBothLoops("misuse-panic", nil, misusePanic)
	_ = register(map[string]scene{"goexit": {main: goexit}})
)

// onStop is a routine that calls f when it is stopped.
func onStop(f func()) coroutine.Routine {
	return func(yield coroutine.Yield) {
		defer f()
		yield(coroutine.Forever)
	}
}

func taskPanic(run engine) {
	defer game.Close()
	run(game.Attach)
	game.Start(func(coroutine.Yield) { panic("no key") }, coroutine.Name("chest"))
	game.Start(onStop(func() { panic("jammed") }), coroutine.Name("gate")).Stop()
	game.Start(actor("door"))
	run(tick)
}

func handlerPanic(run engine) {
	s := coroutine.New(coroutine.WithErrorHandler(func(task *coroutine.Task, _ error) {
		panic("strict about " + task.Name())
	}))
	run(s.Attach)
	sayPanic(func() { s.Start(func(coroutine.Yield) { panic("no key") }, coroutine.Name("chest")) })
	s.Start(onStop(func() { panic("jammed") }), coroutine.Name("gate"))
	s.Start(actor("door"))
	sayPanic(s.Close)
	say("%d tasks left", s.Len())
}

func misusePanic(run engine) {
	defer game.Close()
	run(game.Attach)
	game.Start(func(coroutine.Yield) {
		defer func() { say("Tick in a first step panics: %t", recover() != nil) }()
		game.Tick(step)
	})
	run(tick)
}

// goexit has routines and callbacks call runtime.Goexit. That ends the calling
// goroutine, so each call is made from a new locked goroutine, not from main's.
func goexit() {
	unlocked(game.Attach)
	exits := func(name string, call func()) {
		otherThread(func() {
			defer func() { say("%s's caller unwinds, with panic %v", name, recover()) }()
			call()
			say("%s returned", name)
		})
	}
	game.Start(onStop(runtime.Goexit), coroutine.Name("gate"))
	game.Start(actor("door"))
	exits("Start", func() {
		game.Start(func(coroutine.Yield) { runtime.Goexit() }, coroutine.Name("chest"))
	})
	exits("Play", func() { game.Play(coroutine.Do(runtime.Goexit), coroutine.Name("trap")) })
	unlocked(tick)
	exits("Close", game.Close)
	say("%d tasks left", game.Len())
}
