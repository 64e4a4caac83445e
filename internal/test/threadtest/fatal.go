package main

import (
	"runtime"

	"github.com/coroutine/coroutine"
)

// These scenes make the mistakes that docs/engines.md says cannot be caught.
var (
	_ = inBothLoops("fatal/yield-under-lock", nil, yieldUnderLock)
	_ = inBothLoops("fatal/start-under-lock", nil, startUnderLock)
	_ = register(map[string]scene{
		"fatal/loop-gains-lock":            {main: loopGainsLock},
		"fatal/lock-dropped-between-calls": {main: lockDroppedBetweenCalls},
		"fatal/lock-count":                 {main: lockCount},
		"fatal/mixed-loops":                {main: mixedLoops},
	})
)

// lastCall calls f, which should kill the process. First it prints a line to show
// that the scene got this far.
func lastCall(f func()) {
	say("about to die")
	sayPanic(f)
}

func loopGainsLock() {
	game.Start(actor("door"))
	unlocked(tick)
	lastCall(tick)
}

func lockCount() {
	game.Start(actor("door"))
	tick()
	runtime.LockOSThread()
	lastCall(tick)
}

func lockDroppedBetweenCalls() {
	tick()
	door := game.Start(actor("door"))
	say("about to die") // a write after the unlock could move the goroutine to another thread
	runtime.UnlockOSThread()
	sayPanic(door.Stop)
}

func yieldUnderLock(run engine) {
	game.Start(func(yield coroutine.Yield) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		lastCall(func() { yield(nil) })
	})
	run(tick)
}

func startUnderLock(run engine) {
	nextFrame(game, func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		game.Start(actor("door"))
	})
	run(tick)
	lastCall(func() { run(tick) })
}

// In mixedLoops, a routine of a locked loop starts a task on an unlocked loop's
// scheduler, and that task starts one on the first scheduler.
func mixedLoops() {
	server := coroutine.New()
	unlocked(server.Attach)
	nextFrame(game, func() {
		server.Start(func(coroutine.Yield) { game.Start(actor("door")) })
	})
	tick()
	lastCall(tick)
}
