package main

import (
	"runtime"
	"syscall"

	"github.com/coroutine/coroutine"
)

var _ = register(map[string]scene{
	"affinity/main":         {main: affinity},
	"affinity/other-thread": {main: func() { otherThread(affinity) }},
})

// affinity counts how often each kind of user code runs on the loop's thread.
func affinity() {
	home := syscall.Gettid()
	var atHome, away int
	check := func() {
		runtime.Gosched() // lets the runtime move this goroutine to another thread
		if syscall.Gettid() == home {
			atHome++
		} else {
			away++
		}
	}
	painter := coroutine.Routine(func(yield coroutine.Yield) {
		defer check()
		for check(); yield(nil); {
			check()
		}
	})
	game.Start(painter)
	game.Attach()
	stopped := game.Start(painter)
	game.Play(coroutine.WaitAll(painter, coroutine.WaitWhile(func() bool { check(); return true })))
	for range 100 {
		game.Post(check)
		game.Tick(step)
	}
	stopped.Stop()
	game.Close()
	say("%d calls on the loop's thread, %d elsewhere", atHome, away)
}
