//go:build cgo

package main

import (
	"runtime"

	"github.com/coroutine/coroutine"
)

// In these scenes C calls back into Go, which adds a thread lock.
var (
	_ = inBothLoops("callback/between-frames", nil, func(run engine) { keyPresses(run, betweenFrames) })
	_ = inBothLoops("callback/from-routine", nil, func(run engine) { keyPresses(run, fromRoutine) })
	_ = inBothLoops("callback/from-condition", nil, func(run engine) { keyPresses(run, fromCondition) })
	_ = inBothLoops("callback/stop-then-close", nil, stopThenClose)
	_ = inBothLoops("callback/stop-own-routine", nil, stopOwnRoutine)
	_ = inBothLoops("callback/other-scheduler", nil, otherScheduler)
	_ = inBothLoops("callback/plain-c-call", nil, plainCCall)
	_ = inBothLoops("fatal/yield-in-callback", nil, yieldInCallback)
	_ = register(map[string]scene{
		"callback/tick":                       {main: tickInCallback},
		"fatal/unlocked-tick-in-callback":     {main: func() { unlocked(unlockedTickInCallback) }},
		"callback/every-frame":                {main: everyFrameInCallback},
		"callback/every-frame-of-a-coroutine": {main: func() { onCoroutine(everyFrameInCallback) }},
		"callback/starts-in-a-coroutine":      {main: func() { onCoroutine(startsInCallbackLoop) }},
		"fatal/unlocked-callback-frames":      {main: func() { unlocked(wanderingCallbacks) }},
	})
)

// keyPresses starts tasks, stops one and closes the scheduler, each from a key
// handler. Press calls the handler from C.
func keyPresses(run engine, press func(handler func())) {
	run(game.Attach)
	var door *coroutine.Task
	for _, handler := range []func(){
		func() { door = game.Start(actor("door")); game.Start(actor("boss")); say("started") },
		func() { door.Stop(); say("stopped, done: %t", door.Done()) },
		func() { game.Close(); say("closed") },
	} {
		run(func() { press(handler) })
		run(tick)
	}
	say("%d tasks left", game.Len())
}

func betweenFrames(handler func()) { viaC(handler) }

// fromRoutine calls the handler from a routine. It does so in LateUpdate, when the
// actors have had their turn.
func fromRoutine(handler func()) {
	game.Start(func(yield coroutine.Yield) {
		if yield(coroutine.LateUpdate) {
			viaC(handler)
		}
	})
	tick()
}

func fromCondition(handler func()) {
	game.Play(coroutine.WaitUntil(func() bool {
		viaC(handler)
		return true
	}))
	tick()
}

// stopThenClose quits from a key handler, so no frame follows.
func stopThenClose(run engine) {
	door := game.Start(actor("door"))
	run(game.Attach)
	run(func() { viaC(door.Stop) })
	say("stopped")
	game.Close()
	say("closed: %v", door.Err())
}

func stopOwnRoutine(run engine) {
	var poller *coroutine.Task
	poller = game.Start(func(yield coroutine.Yield) {
		defer say("poller leaves")
		for yield(nil) {
			viaC(poller.Stop)
			say("poller goes on to its yield")
		}
	})
	run(tick)
	run(tick)
	say("ended: %v", poller.Err())
}

// otherScheduler has a routine of one scheduler call C. The callback from C starts
// a task on a second scheduler, which is between frames.
func otherScheduler(run engine) {
	menu := coroutine.New()
	defer menu.Close()
	run(menu.Attach)
	nextFrame(game, func() {
		viaC(func() { menu.Start(actor("cursor")) })
		say("started")
	})
	run(tick)
	run(func() { menu.Tick(step) })
}

// plainCCall shows that a C call which has returned delays nothing.
func plainCCall(run engine) {
	nextFrame(game, func() {
		threadNumber()
		door := game.Start(actor("door"))
		say("started")
		threadNumber()
		door.Stop()
		say("stopped")
	})
	run(tick)
}

func tickInCallback() {
	defer game.Close()
	game.Start(actor("door"))
	game.Attach()
	viaC(func() { sayPanic(tick) })
	tick()
}

func unlockedTickInCallback() {
	game.Start(actor("door"))
	tick()
	lastCall(func() { viaC(tick) })
}

// everyFrameInCallback is an engine whose main loop is written in C.
func everyFrameInCallback() {
	game.Start(actor("door"))
	viaC(tick)
	game.Start(actor("boss"))
	say("started")
	viaC(tick)
	game.Close()
	say("closed in main")
	viaC(game.Close)
}

// startsInCallbackLoop starts routines from the places that such an engine has: its
// callback, a routine, and a callback that the routine sets off.
func startsInCallbackLoop() {
	visitor := func(name string) func(coroutine.Yield) { return func(coroutine.Yield) { say("%s visits", name) } }
	viaC(func() {
		tick()
		game.Start(visitor("guard"))
		nextFrame(game, func() {
			threadNumber()
			game.Start(visitor("cook"))
			viaC(func() { game.Start(visitor("thief")) })
		})
		tick()
		tick()
		game.Close()
	})
}

func yieldInCallback(run engine) {
	game.Start(func(yield coroutine.Yield) {
		viaC(func() { lastCall(func() { yield(nil) }) })
	})
	run(tick)
}

// wanderingCallbacks ticks from two callbacks that run on different threads. That
// can happen because the goroutine is locked to its thread only during a callback.
func wanderingCallbacks() {
	game.Start(actor("door"))
	var first int
	viaC(func() {
		first = threadNumber()
		tick()
	})
	occupy(first)
	lastCall(func() { viaC(tick) })
}

// occupy blocks the thread with this number for ever, so that the caller must
// continue on another thread.
func occupy(number int) {
	for taken := make(chan bool); ; {
		go func() {
			runtime.LockOSThread()
			taken <- threadNumber() == number
			select {}
		}()
		if <-taken {
			return
		}
	}
}

// These scenes play work that needs no coroutine, or not at first, and repeat calls
// whose check of the locks may be skipped.
var (
	_ = inBothLoops("callback/play", nil, playInCallback)
	_ = inBothLoops("callback/after-many-starts", nil, callbackAfterManyStarts)
	_ = inBothLoops("callback/order", nil, orderInCallback)
	_ = register(map[string]scene{
		"lock-round-c-call":               {main: lockRoundCCall},
		"start-from-other-thread-after-c": {main: startFromOtherThreadAfterC},
		"callback/check-in-inner-call":    {main: checkInInnerCall},
	})
)

func playInCallback(run engine) {
	defer game.Close()
	run(game.Attach)
	var scene *coroutine.Task
	run(func() {
		viaC(func() {
			game.Play(coroutine.Tween(0, 1, step, nil, func(n int) { say("fade at %d", n) })).Stop()
			rat := game.Play(coroutine.Steps(func() (coroutine.Instruction, bool) { say("rat steps"); return nil, true }))
			rat.Stop()
			say("rat is done: %t", rat.Done())
			scene = game.Play(coroutine.Sequence(coroutine.Do(func() { say("bell") }),
				coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction { return g.Start(actor("door")) })))
			game.Play(coroutine.Lazy(func() coroutine.Instruction { return actor("boss") }))
			say("played")
		})
	})
	run(tick)
	run(func() { viaC(func() { scene.Stop(); say("stopped") }) })
	run(tick)
}

// orderInCallback emits a signal just after starting the routine that waits for it.
func orderInCallback(run engine) {
	defer game.Close()
	run(game.Attach)
	var bell coroutine.Signal[int]
	listen := func() {
		game.Start(func(yield coroutine.Yield) { say("heard: %t", yield(&bell)) })
	}
	ring := coroutine.Do(func() { bell.Emit(0) })
	for _, handler := range []func(){
		func() { listen(); game.Play(ring) },
		func() { game.Play(coroutine.Sequence(coroutine.Do(listen), ring)) },
	} {
		run(func() { viaC(handler) })
		run(tick)
	}
}

// checkInInnerCall has a check pass in a callback, inside a call from main, in an
// engine that runs its frames in callbacks.
func checkInInnerCall() {
	viaC(tick)
	startInCallback := coroutine.Do(func() { viaC(func() { game.Start(actor("door")) }) })
	game.Play(coroutine.Sequence(startInCallback, actor("boss")))
	viaC(tick)
	viaC(game.Close)
}

// callbackAfterManyStarts must not trust a check that passed before the callback.
func callbackAfterManyStarts(run engine) {
	defer game.Close()
	startMany := func() {
		threadNumber()
		for range 20 {
			game.Start(func(yield coroutine.Yield) { yield(nil) }).Stop()
		}
	}
	press := func() {
		startMany()
		viaC(startMany)
		viaC(func() { game.Start(func(coroutine.Yield) { say("pressed") }) })
		startMany()
	}
	nextFrame(game, press)
	run(tick)
	run(tick)
	run(press)
	run(tick)
}

// lockRoundCCall has a routine of an unlocked loop start another while it holds a
// lock of its own, which it took for a call into C.
func lockRoundCCall() {
	defer game.Close()
	nextFrame(game, func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		threadNumber()
		for range 20 {
			game.Start(func(yield coroutine.Yield) { yield(nil) })
		}
	})
	unlocked(tick)
	unlocked(tick)
	say("%d tasks left", game.Len())
}

// startFromOtherThreadAfterC has a routine of an unlocked loop call C, start some routines,
// and wait while a locked goroutine starts one more.
func startFromOtherThreadAfterC() {
	defer game.Close()
	idler := func(yield coroutine.Yield) { yield(nil) }
	for count := range 10 {
		nextFrame(game, func() {
			threadNumber()
			for range count {
				game.Start(idler)
			}
			otherThread(func() { game.Start(idler) })
		})
	}
	unlocked(tick)
	unlocked(tick)
	say("%d tasks left", game.Len())
}
