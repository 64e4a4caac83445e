package main

import (
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/coroutine/coroutine"
)

// An engine is called from main. It runs one update of a game, and waits for it to
// return.
type engine func(update func())

// locked stays on main's thread, like a GLFW or raylib loop.
func locked(update func()) { update() }

// unlocked runs each update on a new goroutine. Ebitengine also runs updates away
// from main, with no thread lock.
func unlocked(update func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		update()
	}()
	<-done
}

// otherThread uses a new goroutine that is locked to a thread of its own.
func otherThread(update func()) {
	unlocked(func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		update()
	})
}

// inBothLoops registers a scene as name/locked and name/unlocked.
func inBothLoops(name string, init func(), main func(engine)) struct{} {
	return register(map[string]scene{
		name + "/locked":   {init, func() { main(locked) }},
		name + "/unlocked": {init, func() { main(unlocked) }},
	})
}

// game is made while the package is initialised, as a global in a game would be.
var game = coroutine.New(coroutine.WithErrorHandler(func(task *coroutine.Task, err error) {
	say("%s failed: %v", task.Name(), err)
}))

const step = time.Second / 60

func say(format string, args ...any) { fmt.Printf(format+"\n", args...) }

func tick() {
	say("tick")
	game.Tick(step)
}

// actor is a routine that is resumed in every frame until it is stopped.
func actor(name string) coroutine.Routine {
	return func(yield coroutine.Yield) {
		say("%s enters", name)
		defer say("%s leaves", name)
		for yield(nil) {
			say("%s acts", name)
		}
	}
}

// nextFrame starts a routine that calls f in the next frame.
func nextFrame(s *coroutine.Scheduler, f func()) *coroutine.Task {
	return s.Start(func(yield coroutine.Yield) {
		if yield(nil) {
			f()
		}
	})
}

// sayPanic calls f. If f panics, it prints the start of the message, without the
// explanation.
func sayPanic(f func()) {
	defer func() {
		cause, _, _ := strings.Cut(fmt.Sprint(recover()), " that ")
		say("recovered: %s", cause)
	}()
	f()
}
