package main

import (
	"iter"
	"runtime"

	"github.com/coroutine/coroutine"
)

// In these scenes a locked loop is used from the wrong place.
var _ = register(map[string]scene{
	"moved/unlocked":            {main: func() { moved(unlocked) }},
	"moved/other-thread":        {main: func() { moved(otherThread) }},
	"play-away/unlocked":        {main: func() { playAway(unlocked) }},
	"play-away/other-thread":    {main: func() { playAway(otherThread) }},
	"play-away/other-coroutine": {main: func() { playAway(func(f func()) { otherThread(func() { onCoroutine(f) }) }) }},
	"lock-dropped-after-start":  {main: lockDroppedAfterStart},
	"lock-dropped":              {main: lockDropped},
	"attached-in-init":          {init: game.Attach, main: func() { sayPanic(tick) }},
	"closed-then-moved":         {main: closedThenMoved},
})

func moved(away engine) {
	defer game.Close()
	door := game.Start(actor("door"))
	game.Attach()
	away(func() {
		sayPanic(func() { game.Tick(step) })
		sayPanic(func() { game.Start(actor("boss")) })
		sayPanic(door.Stop)
		sayPanic(game.Close)
		game.Post(func() { say("posted") })
	})
	tick()
}

// playAway begins waits that need no coroutine, in each way that there is, from another thread.
func playAway(away engine) {
	defer game.Close()
	game.Attach()
	var cutscene coroutine.Waiter
	game.Play(coroutine.InstructionFunc(func(w coroutine.Waiter) { cutscene = w }))
	doing := func(text string) coroutine.Instruction { return coroutine.Do(func() { say("%s", text) }) }
	fade := game.Play(coroutine.InstructionFunc(func(w coroutine.Waiter) {
		w.Defer(func() { game.Play(doing("from a clean-up")) })
	}))
	for _, call := range []func(){
		func() { game.Play(doing("played")) },
		func() { cutscene.Sub(doing("a part"), nil) },
		fade.Stop,
	} {
		away(call)
		tick()
	}
	game.Play(doing("at once"))
	say("over")
}

// onCoroutine calls f as the body of a generator.
func onCoroutine(f func()) {
	next, stop := iter.Pull(func(func(struct{}) bool) { f() })
	defer stop()
	next()
}

func lockDropped() {
	game.Start(actor("door"))
	game.Attach()
	runtime.UnlockOSThread()
	sayPanic(tick)
	sayPanic(game.Close)
}

// lockDroppedAfterStart has a check pass just before the lock is dropped.
func lockDroppedAfterStart() {
	door := game.Start(actor("door"))
	game.Attach()
	game.Start(actor("boss"))
	unlocked(func() { sayPanic(door.Stop) })
	runtime.UnlockOSThread()
	sayPanic(game.Close)
	sayPanic(door.Stop)
}

func closedThenMoved() {
	game.Start(actor("door"))
	game.Attach()
	game.Close()
	unlocked(tick)
	unlocked(game.Close)
	say("harmless")
}
