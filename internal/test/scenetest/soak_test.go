package scenetest

import (
	"runtime"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/workload"
	"github.com/coroutine/coroutine/internal/test/world"
)

// churn starts tasks that keep starting, racing, pausing and stopping others.
func churn(s *coroutine.Scheduler) {
	var silent, pulse coroutine.Signal[int]
	var future coroutine.Future[int]
	watched := s.Play(coroutine.Forever)
	s.Start(loopForEver(coroutine.WaitAny(&silent, watched, s.Root(), &future, coroutine.WaitFor(world.Step))))
	s.Start(loopForEver(coroutine.WaitAny(pulse.Next(), coroutine.WaitFor(century), coroutine.WaitFrames(1<<30))))
	s.Start(coroutine.Script(func(co *coroutine.Co) {
		for round := 0; ; round++ {
			enemy := s.NewGroup()
			enemy.SetTimeScale(0.5)
			enemy.Start(loopForEver(coroutine.WaitFor(century)))
			enemy.NewGroup().Play(coroutine.WaitUntil(func() bool { return false })).Pause()
			s.NewGroup().Play(coroutine.LateUpdate) // a group that is never closed
			pulse.Emit(round)
			co.Wait(coroutine.WaitFrames(3))
			enemy.Close()
		}
	}))
}

func TestSoakKeepsHeapAndGoroutinesFlat(t *testing.T) {
	frames := 1_000_000
	if !fullSize() {
		frames = 50_000
	}
	w := world.New(t)
	churn(w.Scheduler)
	w.Frames(3000)
	heap, goroutines := workload.InUse(), runtime.NumGoroutine()
	w.Frames(frames)
	// A leak of one queue entry in each frame would be at least 16 bytes a frame,
	// which is far more than this.
	const noise = 256 << 10
	if grown := workload.InUse() - heap; grown > noise {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	if added := runtime.NumGoroutine() - goroutines; added > 0 {
		t.Errorf("%d goroutines were added", added)
	}
	w.Expect()
}
