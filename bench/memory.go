package main

import (
	"fmt"
	"log"
	"runtime"
	"time"

	"github.com/coroutine/coroutine/internal/test/workload"
)

const population = 100_000

var weighable = map[string]func() workload.Work{
	"bare":     workload.Bare(population),
	"sleeping": workload.Yielding(population, workload.Asleep),
	"stepping": workload.Stepping(population, workload.Asleep),
	"tweening": workload.Tweening(population),
}

// A weight is what each of a population holds, and what the collector pays for all.
type weight struct {
	bytes, goroutines float64
	collectionMillis  float64
}

func printWeight(name string) {
	build, ok := weighable[name]
	if !ok {
		log.Fatalf("bench: no work is named %q", name)
	}
	var w weight
	w.bytes = workload.Bytes(func() workload.Work {
		before := runtime.NumGoroutine()
		work := build()
		w.goroutines = float64(runtime.NumGoroutine()-before) / population
		release := work.Close
		work.Close = func() {
			w.collectionMillis = timeCollection()
			release()
		}
		return work
	})
	fmt.Println(w.bytes, w.goroutines, w.collectionMillis)
}

func timeCollection() float64 {
	var times []float64
	for range 9 {
		start := time.Now()
		runtime.GC()
		times = append(times, time.Since(start).Seconds()*1000)
	}
	return workload.Percentile(times, 50)
}

// weigh measures in a new process, where no earlier work has left goroutine
// records to reuse or changed the runtime's choice of first stack size.
func weigh(name string) (w weight) {
	if _, err := fmt.Sscan(runSelf("", "-weigh", name), &w.bytes, &w.goroutines, &w.collectionMillis); err != nil {
		log.Fatalf("bench: weighing %s: %v", name, err)
	}
	return w
}

func printMemory() {
	bare := weigh("bare")
	fmt.Println("| 100,000 of | Heap and stack, each | Ratio | Coroutines, each | One full collection |")
	fmt.Println("|---|--:|--:|--:|--:|")
	row := func(title string, w weight) {
		fmt.Printf("| %s | %.0f B | %.2f× | %.0f | %.0f ms |\n",
			title, w.bytes, w.bytes/bare.bytes, w.goroutines, w.collectionMillis)
	}
	row("A bare parked coroutine", bare)
	row("A sleeping routine", weigh("sleeping"))
	row("A sleeping `Steps`", weigh("stepping"))
	row("A task that plays a `Sequence` with a `Tween`", weigh("tweening"))
	fmt.Println()
}
