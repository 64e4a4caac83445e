package workload_test

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/coroutine/coroutine/internal/test/workload"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestMain(m *testing.M) { world.Main(m) }

// eachCost calls f with every cost, and with the loop to measure it in.
func eachCost(f func(name string, cost workload.Cost, loop workload.Loop)) {
	for _, cost := range slices.Concat(workload.Costs, workload.TweenCosts, workload.ComposedCosts) {
		f(cost.Name, cost, workload.Loops[0])
	}
	for _, cost := range workload.EngineCosts {
		for _, loop := range workload.Loops {
			f(cost.Name+"/"+loop.Name, cost, loop)
		}
	}
}

// BenchmarkFrame times one frame of each workload. It is the one to profile.
func BenchmarkFrame(b *testing.B) {
	eachCost(func(name string, cost workload.Cost, loop workload.Loop) {
		b.Run(name, func(b *testing.B) {
			loop.Run(func() {
				work := cost.Work()
				defer work.Close()
				b.ReportAllocs()
				b.ResetTimer()
				for range b.N {
					work.Step()
				}
				b.StopTimer()
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*work.Units), "ns/unit")
			})
		})
	})
}

// BenchmarkRatio measures each workload in turn with its baseline, for b.N
// rounds. Run it with -benchtime=200x.
func BenchmarkRatio(b *testing.B) {
	eachCost(func(name string, cost workload.Cost, loop workload.Loop) {
		b.Run(name, func(b *testing.B) {
			loop.Run(func() {
				results := workload.Compare(b.N, cost.Base, cost.Work)
				b.ReportMetric(results[1].Nanoseconds, "ns/op")
				b.ReportMetric(results[0].Nanoseconds, "base-ns/op")
				b.ReportMetric(results[1].Ratio, "ratio")
				b.ReportMetric(results[1].Allocations, "allocs/unit")
			})
		})
	})
}

// BenchmarkBurst reports the worst frame after each burst, as a part of the burst.
func BenchmarkBurst(b *testing.B) {
	for _, burst := range workload.Bursts {
		b.Run(burst.Name, func(b *testing.B) {
			_, worst, ratio := burst.Median(b.N)
			b.ReportMetric(worst, "worst-ms")
			b.ReportMetric(ratio, "ratio")
		})
	}
}

func allocations(loop workload.Loop, build func() workload.Work) (each float64) {
	loop.Run(func() {
		work := build()
		defer work.Close()
		each = workload.Allocations(work)
	})
	return each
}

func TestSteadyFramesAllocateNoMoreThanPromised(t *testing.T) {
	eachCost(func(name string, cost workload.Cost, loop workload.Loop) {
		huge := strings.Contains(name, "Sleepers") || name == "Rescale"
		if math.IsInf(cost.MostAllocations, 1) || huge && (world.RaceEnabled || testing.Short()) {
			return
		}
		t.Run(name, func(t *testing.T) {
			if got := allocations(loop, cost.Work); got > cost.MostAllocations {
				t.Errorf("%v allocations a unit, want at most %v", got, cost.MostAllocations)
			}
		})
	})
}

func TestCallIntoCAddsNoAllocation(t *testing.T) {
	if !workload.HasC {
		t.Skip("this build cannot call C")
	}
	for _, loop := range workload.Loops {
		if with, without := allocations(loop, workload.AfterC.Work), allocations(loop, workload.AfterC.Base); with != without {
			t.Errorf("%s: %v allocations a unit after a call into C, and %v without", loop.Name, with, without)
		}
	}
}

func TestStartAllocatesTheTaskAndItsYield(t *testing.T) {
	if got := allocations(workload.Loops[0], workload.Start.Work); got != 2 {
		t.Errorf("%v allocations a start, want 2", got)
	}
}

func TestPlayedTweenHasNoCoroutineAndIsSmall(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	size := workload.Bytes(func() workload.Work {
		work := workload.Tweening(10_000)()
		if added := runtime.NumGoroutine() - goroutines; added > 0 {
			t.Errorf("%d goroutines were started", added)
		}
		return work
	})
	if size >= 1024 {
		t.Errorf("a task takes %.0f bytes, want under 1 KB", size)
	}
}
