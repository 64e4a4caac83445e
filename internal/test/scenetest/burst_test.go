package scenetest

import (
	"runtime"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/workload"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestMemoryOfABurstIsGivenBack(t *testing.T) {
	skipIfSlow(t)
	const burst, allowed = 100_000, 3 << 20
	var (
		signal coroutine.Signal[int]
		queue  coroutine.Queue[int]
		future coroutine.Future[int]
		keeper *coroutine.Task
	)
	same := func(in coroutine.Instruction) func() coroutine.Instruction {
		return func() coroutine.Instruction { return in }
	}
	for name, wait := range map[string]func() coroutine.Instruction{
		"Signal":      same(&signal),
		"Signal.Next": func() coroutine.Instruction { return signal.Next() },
		"Queue":       func() coroutine.Instruction { return queue.Next() },
		"Future":      same(&future),
		"Task":        func() coroutine.Instruction { return keeper },
		"Group":       func() coroutine.Instruction { return keeper.Group() },
		"frames":      same(coroutine.Repeat(-1, coroutine.WaitAll(nil, coroutine.WaitFrames(2)))),
		"phases":      same(coroutine.Repeat(-1, coroutine.WaitAll(coroutine.FixedUpdate, coroutine.LateUpdate, coroutine.EndOfFrame))),
		"gates":       same(coroutine.PauseWhile(world.AlwaysFalse, coroutine.WaitUntil(world.AlwaysFalse))),
		"timers":      same(coroutine.Exact(coroutine.Tween(0, 1, time.Hour, nil, func(int) {}))),
		"Scope":       same(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction { return g.Play(coroutine.Forever) })),
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, coroutine.WithResumeLimit(10))
			level := w.NewGroup()
			keeper = level.Play(coroutine.Forever)
			before := workload.InUse()
			tasks := make([]*coroutine.Task, burst)
			w.Post(func() {
				for index := range tasks {
					tasks[index] = level.Play(wait())
				}
			})
			w.Frames(4)
			w.Post(func() {
				for _, task := range tasks {
					task.Stop()
				}
				tasks = nil
			})
			w.Frames(600)
			if held := workload.InUse() - before; held > allowed {
				t.Errorf("%d bytes are still held, want at most %d", held, allowed)
			}
			w.Expect()
		})
	}
	runtime.KeepAlive([]any{&signal, &queue, &future})
}

func TestQueueGivesBackTheMemoryOfItsValues(t *testing.T) {
	w := world.New(t)
	var queue coroutine.Queue[[64]byte]
	before := workload.InUse()
	for range 50_000 {
		queue.Push([64]byte{})
	}
	w.Play(coroutine.Repeat(49_999, queue.Next()))
	if held := workload.InUse() - before; held > 1<<20 || queue.Len() != 1 {
		t.Errorf("%d bytes are held for %d values", held, queue.Len())
	}
}

func TestSlotsOfManyTweensAreGivenBack(t *testing.T) {
	if world.RaceEnabled {
		t.Skip("the race detector takes too long")
	}
	w := world.New(t)
	w.Play(coroutine.Forever)
	before := workload.InUse()
	for range 50_000 {
		w.Play(coroutine.TweenTo(new(float64), 1, 3*world.Step, nil))
	}
	w.Frames(4)
	if held := workload.InUse() - before; held > 3<<20 {
		t.Errorf("%d bytes are still held", held)
	}
}
