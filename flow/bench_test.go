package flow_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

// newLine returns a scheduler with so many tasks in line behind one that has the
// only permit. Each task waits for in when its turn comes.
func newLine(waiters int, in coroutine.Instruction) *coroutine.Scheduler {
	s := coroutine.New()
	s.Attach()
	turn := flow.NewSemaphore(1).Use(in)
	for range 1 + waiters {
		s.Play(turn)
	}
	return s
}

// reportRatio runs two jobs in turn, and reports the time of the second as a
// multiple of the first's.
func reportRatio(b *testing.B, unit string, first, second func()) {
	var spent [2]time.Duration
	for range b.N {
		for index, job := range []func(){first, second} {
			runtime.GC() // so that neither pays for the other's garbage
			start := time.Now()
			job()
			spent[index] += time.Since(start)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), unit)
}

// BenchmarkLongLine compares a line of 100,000 with one of 10,000, from when the
// first task joins until the last has left. If the cost is linear, the ratio is 10.
func BenchmarkLongLine(b *testing.B) {
	for _, way := range []struct {
		name  string
		leave func(*coroutine.Scheduler)
	}{
		{"served", func(*coroutine.Scheduler) {}},
		{"paused first", func(s *coroutine.Scheduler) { s.Root().Hold()() }},
		{"stopped", (*coroutine.Scheduler).StopAll},
	} {
		pass := func(waiters int) func() {
			return func() {
				s := newLine(waiters, coroutine.NextFrame)
				for way.leave(s); s.Len() > 0; {
					s.Tick(world.Step)
				}
			}
		}
		b.Run(way.name, func(b *testing.B) { reportRatio(b, "x-10,000", pass(10_000), pass(100_000)) })
	}
}

// BenchmarkFrameWithALine compares a frame in which 100,000 tasks wait in line with
// one in which none does. If the line costs nothing, the ratio is 1.
func BenchmarkFrameWithALine(b *testing.B) {
	frames := func(waiters int) func() {
		s := newLine(waiters, coroutine.Forever)
		b.Cleanup(s.Close)
		return func() {
			for range 100_000 {
				s.Tick(world.Step)
			}
		}
	}
	reportRatio(b, "x-no-line", frames(0), frames(100_000))
}
