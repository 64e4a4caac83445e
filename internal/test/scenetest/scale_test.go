package scenetest

import (
	"io"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/workload"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A largeScene has n parts, such as tasks or waits. Build makes them, and each
// calls finish once when it ends. Build returns a function that ends them all, or
// nil if they end by themselves within an hour.
type largeScene struct {
	name  string
	build func(s *coroutine.Scheduler, n int, finish func()) (end func())
}

func finishAfter(in coroutine.Instruction, finish func()) coroutine.Routine {
	return func(yield coroutine.Yield) {
		defer finish()
		yield(in)
	}
}

var largeScenes = []largeScene{
	{"routines", func(s *coroutine.Scheduler, n int, finish func()) func() {
		for i := range n {
			s.Start(finishAfter(coroutine.WaitFor(time.Minute+time.Duration(i*7919%n)), finish))
		}
		return nil
	}},
	{"routines stopped one by one", func(s *coroutine.Scheduler, n int, finish func()) func() {
		var tasks []*coroutine.Task
		for range n {
			tasks = append(tasks, s.Start(finishAfter(coroutine.WaitFor(time.Minute), finish)))
		}
		return func() {
			for i := range n {
				tasks[i*7919%n].Stop()
			}
		}
	}},
	{"routines that each stop them all", func(s *coroutine.Scheduler, n int, finish func()) func() {
		for range n {
			s.Start(finishAfter(coroutine.Forever, func() { s.StopAll(); finish() }))
		}
		return s.StopAll
	}},
	{"chain of tasks", func(s *coroutine.Scheduler, n int, finish func()) func() {
		first := s.Play(coroutine.Forever)
		for i, last := 0, first; i < n; i++ {
			last = s.Start(finishAfter(last, finish))
		}
		return first.Stop
	}},
	{"WaitAll", func(s *coroutine.Scheduler, n int, finish func()) func() {
		s.Play(coroutine.WaitAll(slices.Repeat([]coroutine.Instruction{finishAfter(coroutine.WaitFor(time.Minute), finish)}, n)...))
		return nil
	}},
	{"WaitAll stopped", func(s *coroutine.Scheduler, n int, finish func()) func() {
		return s.Play(coroutine.WaitAll(slices.Repeat([]coroutine.Instruction{finishAfter(coroutine.Forever, finish)}, n)...)).Stop
	}},
	{"waiters on a signal", func(s *coroutine.Scheduler, n int, finish func()) func() {
		var alarm coroutine.Signal[int]
		for range n {
			s.Start(finishAfter(alarm.Next(), finish))
		}
		return func() { alarm.Emit(1) }
	}},
	{"scaled groups", func(s *coroutine.Scheduler, n int, finish func()) func() {
		for i := range n {
			group := s.NewGroup()
			group.SetTimeScale(1 + float64(i%10))
			group.Start(finishAfter(coroutine.WaitFor(time.Minute), finish))
		}
		return nil
	}},
	{"chain of groups", func(s *coroutine.Scheduler, n int, finish func()) func() {
		top := s.NewGroup()
		for i, group := 0, top; i < n; i++ {
			group = group.NewGroup()
			group.Start(finishAfter(coroutine.WaitFor(time.Hour-time.Duration(i)), finish))
		}
		return top.Close
	}},
}

// run builds the scene, calls atPeak, pauses and resumes it, and ends it.
func (scene largeScene) run(t testing.TB, n int, atPeak func(*coroutine.Scheduler)) {
	w := world.New(t)
	defer w.Close()
	var finished int
	var end func()
	w.Post(func() { end = scene.build(w.Scheduler, n, func() { finished++ }) })
	w.Frames(2)
	atPeak(w.Scheduler)
	w.Root().Pause()
	w.Frames(1)
	w.Root().Resume()
	if finished != 0 {
		t.Fatalf("%d finished early", finished)
	}
	if end == nil {
		w.Tick(time.Hour)
	} else {
		w.Post(end)
		w.Frames(1)
	}
	w.Expect()
	if finished != n || w.Len() != 0 {
		t.Errorf("%d of %d finished, and %d tasks are left", finished, n, w.Len())
	}
}

func TestLargeScenes(t *testing.T) {
	const maxBytesEach = 10 << 10
	n := 100_000
	if !fullSize() {
		n = 1000
	}
	for _, scene := range largeScenes {
		t.Run(scene.name, func(t *testing.T) {
			before := workload.InUse()
			scene.run(t, n, func(s *coroutine.Scheduler) {
				if each := (workload.InUse() - before) / int64(n); each > maxBytesEach {
					t.Errorf("%d bytes each, want at most %d", each, maxBytesEach)
				}
				if err := s.Dump(io.Discard); err != nil {
					t.Error(err)
				}
			})
		})
	}
}

// BenchmarkGrowth reports how many times as much a scene of 100,000 costs as one
// of 10,000, from building it to its end.
func BenchmarkGrowth(b *testing.B) {
	for _, scene := range largeScenes {
		b.Run(scene.name, func(b *testing.B) {
			timeOf := func(n int) float64 {
				runtime.GC()
				start := time.Now()
				scene.run(b, n, func(*coroutine.Scheduler) {})
				return float64(time.Since(start))
			}
			var ratios []float64
			for range b.N {
				ratios = append(ratios, timeOf(100_000)/timeOf(10_000))
			}
			b.ReportMetric(workload.Percentile(ratios, 50), "ratio")
		})
	}
}
