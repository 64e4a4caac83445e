//go:build cgo && (linux || windows)

package cthreadtest

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A game has one routine, and a thread for its loop.
type game struct {
	*coroutine.Scheduler
	loop     Thread
	onThread []bool // for each step of the routine, whether it ran on that thread
	cleaned  bool
}

func newGame(t *testing.T) *game {
	g := &game{Scheduler: coroutine.New(), loop: Start()}
	t.Cleanup(g.loop.Stop)
	g.Start(func(yield coroutine.Yield) {
		defer func() { g.cleaned = true }()
		for yield(nil) {
			g.onThread = append(g.onThread, g.loop.IsCurrent())
		}
	})
	return g
}

// playAudio has a second thread of C's enter Go, and stay until the test ends.
func playAudio(t *testing.T) {
	audio := Start()
	entered, finish, finished := make(chan struct{}), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(finished)
		defer audio.Stop()
		audio.Call(func() {
			close(entered)
			<-finish
		})
	}()
	<-entered
	t.Cleanup(func() {
		close(finish)
		<-finished
	})
}

func TestFrameInEachCallbackPanicsOnlyOnWindows(t *testing.T) {
	g := newGame(t)
	var recovered any
	frame := func() {
		defer func() { recovered = recover() }()
		g.Tick(world.Step)
	}
	g.loop.Call(frame)
	playAudio(t)
	g.loop.Call(frame)
	if runtime.GOOS == "windows" {
		if !strings.Contains(fmt.Sprint(recovered), "away from the locked OS thread") {
			t.Errorf("recovered %v; want a panic about the thread", recovered)
		}
		return
	}
	g.loop.Call(g.Close)
	world.WantSame(t, "panic", recovered, nil)
	world.WantSame(t, "steps on the loop's thread", g.onThread, []bool{true, true})
	world.WantSame(t, "cleaned up", g.cleaned, true)
}

// tickUnlocked is the remedy that docs/engines.md shows.
func tickUnlocked(s *coroutine.Scheduler, dt time.Duration) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		s.Tick(dt)
	}()
	<-done
}

func TestFrameMayBeHandedToAGoroutine(t *testing.T) {
	g := newGame(t)
	frame := func() { tickUnlocked(g.Scheduler, world.Step) }
	g.loop.Call(frame)
	playAudio(t)
	g.loop.Call(frame)
	g.loop.Call(g.Close)
	world.WantSame(t, "steps on the loop's thread", g.onThread, []bool{false, false})
	world.WantSame(t, "cleaned up", g.cleaned, true)
}

func TestWholeLoopMayRunInOneCallback(t *testing.T) {
	g := newGame(t)
	g.loop.Call(func() {
		defer g.Close()
		g.Tick(world.Step)
		playAudio(t)
		g.Tick(world.Step)
	})
	world.WantSame(t, "steps on the loop's thread", g.onThread, []bool{true, true})
	world.WantSame(t, "cleaned up", g.cleaned, true)
}
