package main

import (
	"strings"
	"time"

	"github.com/coroutine/coroutine"
)

// In these scenes routines run in the frames of a FastForward, while main starts,
// looks at and stops them.
var (
	_ = inBothLoops("fast-forward/skipped", startIntro, skipIntro)
	_ = inBothLoops("fast-forward/stopped", startIntro, stopIntro)
)

var (
	intro      *coroutine.Task
	cast       *coroutine.Group // of the intro's Scope
	introSpeed = 2
)

// startIntro starts a scene in which the boss acts for two frames, and which then
// lasts another minute.
func startIntro() {
	scene := coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		cast = g
		g.Play(coroutine.During(coroutine.WaitFrames(3), actor("boss")))
		return coroutine.Script(func(co *coroutine.Co) {
			defer say("curtain")
			co.Wait(g)
			co.Wait(coroutine.WaitFor(time.Minute))
			say("gold is paid")
		})
	})
	intro = game.Play(coroutine.FastForward(func() int { return introSpeed }, scene))
}

func skipIntro(run engine) {
	defer game.Close()
	run(tick)
	var dump strings.Builder
	err := game.Dump(&dump)
	say("dump shows the boss: %t, %v", strings.Contains(dump.String(), "stage.go"), err)
	introSpeed = 100_000
	run(tick)
	say("done: %t, %v", intro.Done(), intro.Err())
}

func stopIntro(run engine) {
	defer game.Close()
	run(game.Attach)
	cast.Start(actor("guard"))
	run(tick)
	intro.Stop()
	say("%d tasks left", game.Len())
}
