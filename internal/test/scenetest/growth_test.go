package scenetest

import (
	"runtime"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/workload"
	"github.com/coroutine/coroutine/internal/test/world"
)

// An entity is a group with one task, which waits for a signal and a deadline.
type entity struct {
	group *coroutine.Group
	task  *coroutine.Task
}

// buildLevel returns a group with n entities: side by side, or each in the last.
func buildLevel(s *coroutine.Scheduler, n int, deep bool) (level *coroutine.Group, entities []entity) {
	level = s.NewGroup()
	var alarm coroutine.Signal[int]
	for parent := level; len(entities) < n; {
		group := parent.NewGroup()
		entities = append(entities, entity{group, group.Play(coroutine.WaitAny(&alarm, coroutine.WaitFor(time.Hour)))})
		if deep {
			parent = group
		}
	}
	return level, entities
}

// BenchmarkMethods makes a call once for each entity of a level. It reports how many
// times as much one call costs among 30,000 entities as among 3,000.
func BenchmarkMethods(b *testing.B) {
	calls := map[string]func(level *coroutine.Group, e entity){
		"Len":          func(level *coroutine.Group, e entity) { level.Len(); e.group.Len() },
		"Frame":        func(_ *coroutine.Group, e entity) { e.group.Frame() },
		"NewGroup":     func(_ *coroutine.Group, e entity) { e.group.NewGroup() },
		"SetTimeScale": func(level *coroutine.Group, e entity) { e.group.SetTimeScale(0.5); level.SetTimeScale(2) },
		"Play":         func(_ *coroutine.Group, e entity) { e.group.Play(coroutine.WaitFor(time.Minute)) },
		"Task.Pause":   func(_ *coroutine.Group, e entity) { e.task.Pause(); e.task.Resume() },
		"Task.Stop":    func(_ *coroutine.Group, e entity) { e.task.Stop() },
		"Group.Pause":  func(_ *coroutine.Group, e entity) { e.group.Pause() },
		"Hold":         func(_ *coroutine.Group, e entity) { e.group.Hold() },
		"StopAll":      func(_ *coroutine.Group, e entity) { e.group.StopAll() },
		"Close":        func(_ *coroutine.Group, e entity) { e.group.Close() },
	}
	for name, call := range calls {
		for shape, deep := range map[string]bool{"wide": false, "deep": true} {
			b.Run(name+"/"+shape, func(b *testing.B) {
				reportGrowth(b, func(n int) (spent time.Duration) {
					w := world.New(b)
					defer w.Close()
					w.Post(func() {
						level, entities := buildLevel(w.Scheduler, n, deep)
						runtime.GC()
						start := time.Now()
						for _, e := range entities {
							call(level, e)
						}
						spent = time.Since(start)
					})
					w.Frames(1)
					return spent / time.Duration(n)
				})
			})
		}
	}
}

// BenchmarkNestedStop is like BenchmarkMethods, for one stop of Scopes that are
// nested in each other's tasks.
func BenchmarkNestedStop(b *testing.B) {
	var nest coroutine.Instruction
	nest = coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		return g.Play(coroutine.Sequence(nil, nest))
	})
	reportGrowth(b, func(n int) time.Duration {
		w := world.New(b)
		defer w.Close()
		task := w.Play(nest)
		w.Frames(n)
		runtime.GC()
		start := time.Now()
		task.Stop()
		return time.Since(start) / time.Duration(n)
	})
}

func reportGrowth(b *testing.B, costEach func(n int) time.Duration) {
	var ratios []float64
	for range b.N {
		ratios = append(ratios, float64(costEach(30_000))/float64(max(costEach(3_000), 1)))
	}
	b.ReportMetric(workload.Percentile(ratios, 50), "ratio")
}
