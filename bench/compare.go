package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/coroutine/coroutine/internal/test/workload"
)

// A row is one contender's figures.
type row struct {
	name              string
	resume            workload.Result
	perMillisecond    int
	mixMedian, mixP99 float64 // in microseconds
}

func compare(rounds int) []row {
	var crowds []func() workload.Work
	for _, c := range contenders {
		crowds = append(crowds, func() workload.Work { return newCrowd(c.newEngine(), 1000).work() })
	}
	var rows []row
	for i, resume := range workload.Compare(rounds, crowds...) {
		c := contenders[i]
		frames := timeFrames(newMix(c.newEngine(), 10_000), 300, 6*rounds)
		rows = append(rows, row{
			name: c.name, resume: resume, perMillisecond: fitInMillisecond(c.newEngine, resume.Nanoseconds),
			mixMedian: workload.Percentile(frames, 50), mixP99: workload.Percentile(frames, 99),
		})
	}
	return rows
}

// timeFrames returns the times of a game's frames, in microseconds, and closes it.
func timeFrames(g *game, warmUp, count int) (times []float64) {
	defer g.engine.close()
	runtime.GC()
	for range warmUp + count {
		start := time.Now()
		g.step()
		times = append(times, time.Since(start).Seconds()*1e6)
	}
	return times[warmUp:]
}

// fitInMillisecond finds by bisection how many entities can all resume within a
// median frame of 1 ms. Dividing would flatter: a larger crowd misses the cache.
func fitInMillisecond(newEngine func() engine, nanosecondsEach float64) int {
	fits, tooMany := 0, int(1.5e6/nanosecondsEach)+2
	for tooMany-fits > max(1, fits/50) {
		n := (fits + tooMany) / 2
		if workload.Percentile(timeFrames(newCrowd(newEngine(), n), 10, 100), 50) <= 1000 {
			fits = n
		} else {
			tooMany = n
		}
	}
	return fits
}

func printComparison(rows []row) {
	fmt.Println("| | Resume, among 1,000 | Allocations | Resumed in 1 ms | Mix: median frame | Mix: 99th percentile |")
	fmt.Println("|---|--:|--:|--:|--:|--:|")
	for _, r := range rows {
		fmt.Printf("| %s | %.0f ns | %.3g | %d | %.0f µs | %.0f µs |\n",
			r.name, r.resume.Nanoseconds, r.resume.Allocations, r.perMillisecond, r.mixMedian, r.mixP99)
	}
}
