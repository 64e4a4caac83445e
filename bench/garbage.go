package main

import (
	"fmt"
	"log"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/coroutine/coroutine/internal/test/workload"
)

// A garbageGame is the mix, in a game that allocates as it runs.
type garbageGame struct {
	entities int
	style    style
	setting  string // of the collector, for the environment
}

var garbageGames = []garbageGame{
	{10_000, routines, "GOGC=100"},
	{10_000, routines, "GOGC=400"},
	{10_000, routines, "GOGC=off GOMEMLIMIT=1GiB"},
	{10_000, played, "GOGC=100"},
	{10_000, steps, "GOGC=100"},
	{100_000, routines, "GOGC=100"},
	{100_000, played, "GOGC=100"},
	{100_000, steps, "GOGC=100"},
}

// garbage keeps the compiler from leaving the allocations out.
var garbage []*int

// allocate makes a megabyte of small objects that have pointers, and drops them.
func allocate() {
	const objectBytes = 256
	for range 1 << 20 / objectBytes {
		garbage = make([]*int, objectBytes/8)
	}
	runtime.KeepAlive(garbage)
}

// printGarbageGame plays a game at 60 frames a second, so that the collector has
// the idle time that it would in a real one. It prints the cells of the game's row.
func printGarbageGame(number, frames int) {
	if number >= len(garbageGames) {
		log.Fatalf("bench: there are only %d games", len(garbageGames))
	}
	spec := garbageGames[number]
	engine := scheduledAs(spec.style)()
	g := newMix(engine, spec.entities)
	defer engine.close()
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	ticker := time.NewTicker(workload.Frame)
	defer ticker.Stop()
	times := make([]float64, frames)
	for frame := range times {
		<-ticker.C
		start := time.Now()
		allocate()
		g.step()
		times[frame] = time.Since(start).Seconds() * 1000
	}
	runtime.ReadMemStats(&after)
	fmt.Printf("%d | %.1f ms | %.1f ms | %.0f ms | %d MB", after.NumGC-before.NumGC,
		workload.Percentile(times, 50), workload.Percentile(times, 99), slices.Max(times), after.Sys>>20)
}

func printGarbage(frames int) {
	fmt.Println("| Entities | Collector | Collections | Median frame | 99th percentile | Worst frame | Memory |")
	fmt.Println("|---|---|--:|--:|--:|--:|--:|")
	for number, spec := range garbageGames {
		cells := runSelf(spec.setting, "-game", strconv.Itoa(number), "-frames", strconv.Itoa(frames))
		fmt.Printf("| %d,000 %s | `%s` | %s |\n", spec.entities/1000, spec.style.name, spec.setting, cells)
	}
	fmt.Println()
}
