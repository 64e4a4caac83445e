//go:build cgo

package main

import (
	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
)

// In these scenes a key handler that C calls reaches into a FastForward, or a Machine.
var (
	_ = inBothLoops("callback/fast-forward", startIntro, keysDuringIntro)
	_ = inBothLoops("callback/goto", nil, gotoOnKeys)
)

func keysDuringIntro(run engine) {
	defer game.Close()
	run(game.Attach)
	for _, handler := range []func(){func() { cast.Start(actor("guard")) }, intro.Stop} {
		run(func() { viaC(handler) })
		run(tick)
	}
	say("%d tasks left", game.Len())
}

// gotoOnKeys has two key handlers call Goto before the state can be cleaned up.
func gotoOnKeys(run engine) {
	defer game.Close()
	var hero flow.Machine[string]
	hero.Goto("walker")
	game.Play(hero.Run(func(state string) coroutine.Instruction {
		return coroutine.Routine(func(yield coroutine.Yield) {
			defer hero.Goto("idler")
			yield(actor(state))
		})
	}))
	run(game.Attach)
	for _, state := range []string{"jumper", "diver"} {
		run(func() { viaC(func() { hero.Goto(state) }) })
	}
	run(tick)
}
