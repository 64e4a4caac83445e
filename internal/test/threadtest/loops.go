package main

import (
	"errors"
	"runtime"
	"strings"

	"github.com/coroutine/coroutine"
)

// These scenes are ordinary games, which must work with no option set.
var (
	_ = inBothLoops("init-and-main", startInInit, initAndMain)
	_ = inBothLoops("never-ticked", startInInit, neverTicked)
	_ = inBothLoops("reuse", nil, reuse)
	_ = inBothLoops("snapshot", nil, snapshot)
	_ = inBothLoops("finish", nil, finish)
	_ = inBothLoops("two-schedulers", nil, twoSchedulers)
	_ = inBothLoops("inner-scheduler", nil, innerScheduler)
	_ = inBothLoops("brief-lock", nil, briefLock)
)

var door *coroutine.Task

func startInInit() { door = game.Start(actor("door")) }

func initAndMain(run engine) {
	level := game.NewGroup()
	level.Start(actor("boss"))
	run(tick)
	game.Start(actor("guard"))
	say("started")
	run(tick)
	door.Stop()
	say("stopped: %v", door.Err())
	level.StopAll()
	say("stopped all")
	run(tick)
	game.Close()
	say("closed with %d tasks", game.Len())
}

// neverTicked is a game whose window failed to open.
func neverTicked(run engine) {
	game.Close()
	say("closed: %v", door.Err())
	run(tick)
}

// reuse has main and the loop take turns to start routines, which all use the same
// coroutine.
func reuse(run engine) {
	defer game.Close()
	game.Play(coroutine.Forever) // an empty scheduler would drop its idle coroutines
	run(game.Attach)
	game.Start(actor("door")).Stop()
	run(func() { door = game.Start(actor("gate")) })
	door.Stop()
	game.Start(actor("hatch"))
	run(tick)
}

// snapshot takes a snapshot from main, which briefly resumes a routine to read its
// stack.
func snapshot(run engine) {
	defer game.Close()
	game.Start(actor("door"))
	run(game.Attach)
	var dump strings.Builder
	err := game.Dump(&dump)
	say("dump shows the routine: %t, %v", strings.Contains(dump.String(), "stage.go"), err)
	run(tick)
}

// finish ends a wait from main, which stops the routine inside it.
func finish(run engine) {
	defer game.Close()
	var cutscene coroutine.Waiter
	task := game.Play(coroutine.InstructionFunc(func(w coroutine.Waiter) { cutscene = w }),
		coroutine.Name("cutscene"))
	run(game.Attach)
	cutscene.Sub(actor("hero"), nil)
	run(tick)
	cutscene.Finish(errors.New("skipped"))
	run(tick)
	say("done: %t", task.Done())
}

func twoSchedulers(run engine) {
	menu := coroutine.New()
	both := func() {
		tick()
		menu.Tick(step)
	}
	run(both)
	var cursor, boss *coroutine.Task
	nextFrame(game, func() {
		cursor = menu.Start(func(yield coroutine.Yield) {
			boss = game.Start(actor("boss"))
			yield(actor("cursor"))
		})
		say("started")
	})
	run(both)
	nextFrame(game, cursor.Stop)
	nextFrame(menu, boss.Stop)
	run(both)
	say("%d and %d tasks left", game.Len(), menu.Len())
}

// innerScheduler has a routine run the frames of another scheduler.
func innerScheduler(run engine) {
	defer game.Close()
	arcade := coroutine.New()
	game.Start(func(yield coroutine.Yield) {
		defer arcade.Close()
		for yield(nil) {
			arcade.Tick(step)
		}
	})
	run(tick)
	arcade.Start(actor("invader"))
	run(tick)
}

// briefLock has a routine take a lock and give it back before it yields.
func briefLock(run engine) {
	defer game.Close()
	game.Start(func(yield coroutine.Yield) {
		runtime.LockOSThread()
		say("texture uploaded")
		runtime.UnlockOSThread()
		yield(actor("door"))
	})
	run(tick)
}
