package behaviourtest

import (
	"context"
	"runtime"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestRunReturnsOnceNoTaskIsLeft(t *testing.T) {
	w := world.Unattached(t)
	w.After(coroutine.WaitFrames(3), "done")
	if err := w.Run(context.Background(), time.Microsecond); err != nil {
		t.Errorf("Run = %v", err)
	}
	w.Expect("3 done")
	if frame := w.Frame(); frame.Number != 3 || frame.RealTime <= 0 {
		t.Errorf("Run ended at %+v; want frame 3 and some time passed", frame)
	}
	if err := w.Run(context.Background(), time.Hour); err != nil {
		t.Errorf("Run with no task = %v", err)
	}
}

func TestRunRunsWhatWasPosted(t *testing.T) {
	w := world.New(t)
	w.Post(func() { w.After(nil, "started by a post") })
	if err := w.Run(context.Background(), time.Microsecond); err != nil {
		t.Errorf("Run = %v", err)
	}
	w.Expect("2 started by a post")
}

func TestRunEndsWithItsContextAndStopsNoTask(t *testing.T) {
	w := world.New(t)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	w.Start(w.Tidy("door", coroutine.Sequence(coroutine.WaitFrames(2), coroutine.Do(cancel), coroutine.Forever)))
	for _, interval := range []time.Duration{time.Microsecond, time.Hour} {
		if err := w.Run(ctx, interval); err != context.Canceled {
			t.Errorf("Run = %v; want %v", err, context.Canceled)
		}
	}
	w.Expect()
	w.Close()
	w.Expect("2 door cleaned up")
}

func TestRunObeysMaxDelta(t *testing.T) {
	w := world.New(t, coroutine.WithMaxDelta(time.Nanosecond))
	w.Play(coroutine.WaitRealtime(time.Millisecond))
	if err := w.Run(context.Background(), time.Millisecond); err != nil {
		t.Errorf("Run = %v", err)
	}
	if frame := w.Frame(); frame.Time > time.Duration(frame.Number) || frame.RealTime < time.Millisecond {
		t.Errorf("Run ended at %+v; want at most 1ns of game time a frame", frame)
	}
}

func TestClosedSchedulerDoesNothing(t *testing.T) {
	w := world.New(t)
	w.Frames(1)
	w.Post(func() { w.Log("posted before") })
	w.Close()
	w.Post(func() { w.Log("posted after") })
	world.WantEnded(t, w.Start(w.Tidy("ran", nil)), coroutine.ErrClosed)
	w.Tick(world.Step)
	w.BeginFrame(world.Step)
	w.EndFrame()
	world.WantSame(t, "frame number", w.Frame().Number, 1)
	w.Expect()
}

// Ebitengine locks main to its thread, and calls Update on another goroutine.
func TestLockedMainStartsAndClosesWhatAnUnlockedLoopSteps(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	w := world.Unattached(t)
	w.Start(w.Tidy("intro", coroutine.Repeat(-1, w.Then(nil, "stepped"))))
	gameOver := make(chan struct{})
	go func() {
		defer close(gameOver)
		w.Frames(2)
		w.Start(w.Tidy("credits", coroutine.Forever))
	}()
	<-gameOver
	w.Close()
	w.Expect("1 stepped", "2 stepped", "2 intro cleaned up", "2 credits cleaned up")
}
