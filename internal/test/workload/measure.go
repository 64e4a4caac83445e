package workload

import (
	"runtime"
	"slices"
	"time"
)

// A Result is a measurement of some work.
type Result struct {
	Nanoseconds float64 // for each unit: the median of the samples
	Ratio       float64 // to the first work measured: the median over the rounds
	Allocations float64 // for each unit
}

// Compare measures each work in turn, for a number of short rounds. Other load on
// the machine then slows all the works alike, and medians hide the rounds that it
// slowed most.
func Compare(rounds int, builders ...func() Work) []Result {
	works := make([]Work, len(builders))
	steps := make([]int, len(builders))
	for i, build := range builders {
		works[i] = build()
		defer works[i].Close()
	}
	runtime.GC()
	for i, work := range works {
		steps[i] = calibrate(work)
	}
	times, ratios := make([][]float64, len(works)), make([][]float64, len(works))
	for round := range rounds {
		for i, work := range works {
			work.Step() // refills the processor's cache, which the previous work has used
			times[i] = append(times[i], float64(run(work, steps[i]))/float64(steps[i]*work.Units))
			ratios[i] = append(ratios[i], times[i][round]/times[0][round])
		}
	}
	results := make([]Result, len(works))
	for i, work := range works {
		results[i] = Result{Percentile(times[i], 50), Percentile(ratios[i], 50), Allocations(work)}
	}
	return results
}

// calibrate returns how many steps to time as one sample. A sample is short, so
// that the operating system interrupts few of them.
func calibrate(work Work) int {
	const sample = 500 * time.Microsecond
	run(work, 10)
	steps := 1
	for min(run(work, steps), run(work, steps)) < sample {
		steps *= 2
	}
	return steps
}

func run(work Work, steps int) time.Duration {
	start := time.Now()
	for range steps {
		work.Step()
	}
	return time.Since(start)
}

// Allocations returns the heap allocations for each unit of a work that is
// warmed up. It takes the least of a few steps, as the runtime allocates too.
func Allocations(work Work) float64 {
	var counts []uint64
	for range 10 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		work.Step()
		runtime.ReadMemStats(&after)
		counts = append(counts, after.Mallocs-before.Mallocs)
	}
	return float64(slices.Min(counts)) / float64(work.Units)
}

// Bytes returns the heap and stack that a work holds for each unit. The runtime
// keeps the records of ended goroutines, so for a true figure call it once, in
// a new process.
func Bytes(build func() Work) float64 {
	before := InUse()
	work := build()
	defer work.Close()
	work.Step()
	return float64(InUse()-before) / float64(work.Units)
}

// InUse returns the bytes of live heap and of stacks.
func InUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc + stats.StackInuse)
}

// Percentile returns the value that p percent of values are no greater than.
func Percentile(values []float64, p int) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)-1)*p/100]
}
