package main

import "runtime"

// In these scenes a locked loop is used from the wrong place.
var _ = register(map[string]scene{
	"moved/unlocked":           {main: func() { moved(unlocked) }},
	"moved/other-thread":       {main: func() { moved(otherThread) }},
	"lock-dropped-after-start": {main: lockDroppedAfterStart},
	"lock-dropped":             {main: lockDropped},
	"attached-in-init":         {init: game.Attach, main: func() { sayPanic(tick) }},
	"closed-then-moved":        {main: closedThenMoved},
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
