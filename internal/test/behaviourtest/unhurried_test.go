package behaviourtest

import (
	"context"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// paidLoad waits for load, for 30 seconds at most, and pays 1 gold a second meanwhile.
func paidLoad(w *world.World, load coroutine.Instruction) coroutine.Routine {
	return coroutine.Script(func(co *coroutine.Co) {
		gold, loading := 0, coroutine.Timeout(load, 30*time.Second)
		co.Wait(coroutine.WaitFor(time.Minute))
		co.Wait(coroutine.During(loading, coroutine.Every(time.Second, func() bool { gold++; return true })))
		w.Log("timed out %v, paid %d", loading.TimedOut(), gold)
	})
}

func TestSkippedSceneWaitsForAnUnhurriedLoad(t *testing.T) {
	w := world.New(t)
	var loaded coroutine.Future[int]
	w.Play(coroutine.FastForward(skip, paidLoad(w, coroutine.Unhurried(&loaded))))
	w.Frames(250)
	loaded.Resolve(1, nil)
	w.Frames(1)
	w.Expect("251 timed out false, paid 2")
}

func TestJobInASkippedSceneEndsInTheNextOwnFrameUnderAsyncWait(t *testing.T) {
	load := coroutine.Lazy(func() coroutine.Instruction {
		return coroutine.Async(func(context.Context) (int, error) { return 1, nil })
	})
	scene := coroutine.Script(func(co *coroutine.Co) {
		for range 3 {
			began := co.Frame().Number
			co.Wait(load)
			world.WantSame(t, "own frames, and the phase", [2]int64{co.Frame().Number - began, int64(co.Frame().Phase)}, [2]int64{1, 0})
		}
	})
	w := world.New(t, coroutine.WithAsyncWait(time.Minute))
	w.Play(coroutine.FastForward(skip, paidLoad(w, load)))
	w.After(coroutine.FastForward(skip, coroutine.FastForward(hurry, scene)), "the scene ends")
	w.Frames(1)
	w.Expect("1 timed out false, paid 0", "1 the scene ends")
}

func TestKeyPressPassesOnlyOneUnhurriedPrompt(t *testing.T) {
	w := world.New(t)
	prompt := coroutine.Unhurried(coroutine.WaitUntil(func() bool { return w.Frame().Number%3 == 0 }))
	w.Play(coroutine.FastForward(skip, coroutine.Repeat(2, coroutine.Sequence(coroutine.WaitFor(time.Minute), prompt, w.Say("answered")))))
	w.Frames(9)
	w.Expect("3 answered", "6 answered")
}

func TestOwnFramesWithAnUnhurried(t *testing.T) {
	type instruction = coroutine.Instruction
	slow := coroutine.Unhurried(coroutine.Forever)
	for name, test := range map[string]struct {
		scene func(count instruction) instruction
		want  int // in two Updates, at a speed of 4
	}{
		"beside it": {func(count instruction) instruction { return coroutine.WaitAll(count, slow) }, 2},
		"in a Scope's task": {func(count instruction) instruction {
			return coroutine.Scope(func(g *coroutine.Group) instruction { g.Play(slow); return count })
		}, 2},
		"in a FastForward inside it": {func(count instruction) instruction {
			return coroutine.FastForward(hurry, coroutine.WaitAll(count, slow))
		}, 2},
		"a FastForward inside it hurries": {func(count instruction) instruction {
			return coroutine.Unhurried(coroutine.FastForward(inTurn(3), count))
		}, 6},
		"a speed of 0 freezes": {func(count instruction) instruction {
			return coroutine.FastForward(inTurn(0), coroutine.Unhurried(count))
		}, 0},
		"cancelled in the second frame": {func(count instruction) instruction {
			return coroutine.WaitAll(count, coroutine.WaitAny(slow, coroutine.WaitFrames(2)))
		}, 5},
		"over within a frame": {func(count instruction) instruction {
			return coroutine.WaitAll(count, coroutine.Repeat(-1, coroutine.Sequence(nil, coroutine.Unhurried(coroutine.LateUpdate))))
		}, 8},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			frames, elsewhere := 0, 0
			w.Play(coroutine.FastForward(hurry, test.scene(countFrames(&frames))))
			w.Play(coroutine.FastForward(hurry, countFrames(&elsewhere)))
			w.Frames(2)
			world.WantSame(t, "own frames", frames, test.want)
			world.WantSame(t, "own frames of another scene", elsewhere, 8)
		})
	}
}

func TestRealtimeSkipsASceneAtScaleZero(t *testing.T) {
	w := world.New(t)
	w.SetTimeScale(0)
	w.After(coroutine.Realtime(coroutine.FastForward(skip, coroutine.WaitFor(time.Minute))), "skipped")
	w.Frames(1)
	w.Expect("1 skipped")
}
