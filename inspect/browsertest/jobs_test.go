package browsertest

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
)

// These are the jobs that the page is opened for. More are in blockers_test.go and hitch_test.go.

func springTrap(yield coroutine.Yield) {
	var spikes []int
	if yield(coroutine.WaitFrames(2)) {
		work(spikes[3])
	}
}

func raiseBridge(yield coroutine.Yield) {
	_ = yield(coroutine.WaitFrames(3)) && yield(coroutine.Routine(turnWinch))
}

func turnWinch(yield coroutine.Yield) { yield(coroutine.Fail(errors.New("the chain has snapped"))) }

// troubledCastle has two tasks fail and one hitch. Then it runs so many turns that
// the record of single turns no longer reaches back to them.
func troubledCastle(s *coroutine.Scheduler) {
	moat := namedGroup(s, "moat")
	moat.Start(springTrap, coroutine.Name("trap"))
	moat.Start(raiseBridge, coroutine.Name("bridge"))
	moat.Play(coroutine.Sequence(coroutine.WaitFrames(5), busy(500*time.Millisecond)), coroutine.Name("autosave"))
	crowd := s.NewGroup()
	for range 1000 {
		crowd.Play(coroutine.Repeat(-1, nil), coroutine.Name("bat"))
	}
	for range 200 {
		s.Tick(time.Second / 10)
	}
	crowd.Close()
	s.Play(coroutine.Forever, coroutine.Name("hero"))
}

func TestFindingWhatFailed(t *testing.T) {
	p := open(t, troubledCastle)
	p.expectTexts("#failures .title", "bridge", "trap")
	p.awaitMatch("#failures tr:nth-child(1)", `#2 in moat\s+frame 3, .* ago\s+started at jobs_test.go:\d+\s+the chain has snapped\s+`+
		`at jobs_test.go:\d+ browsertest.turnWinch\s+from jobs_test.go:\d+ browsertest.raiseBridge`)
	p.awaitMatch("#failures tr:nth-child(2)", `#1 in moat\s+frame 2, .* ago\s+started at .*\s+panic: .*index out of range.*\s+`+
		`at jobs_test.go:\d+ browsertest.springTrap`)
	p.picture("failed")

	var failures []string
	for _, event := range p.download() {
		if args := event.Args; event.Cat == "failed" {
			function, _, _ := strings.Cut(args.Stack[0], " ")
			failures = append(failures, fmt.Sprintf("%s, %s, frame %d, %.9s, %s", event.Name, args.Group, args.Frame, args.Error, function))
		}
	}
	want := "[trap failed, moat, frame 2, panic: ru, browsertest.springTrap bridge failed, moat, frame 3, the chain, browsertest.turnWinch]"
	if got := fmt.Sprint(failures); got != want {
		t.Errorf("the recording has the failures %s, want %s", got, want)
	}
}

func readMap(context.Context) (string, error) { panic("the map is torn") }

func TestFindingAPanicInWorkThatNobodyReads(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		s.Play(coroutine.Sequence(coroutine.Async(readMap), coroutine.Forever), coroutine.Name("scout"))
	})
	p.awaitMatch("#failures", `scout #1 in root Async\s[^]*panic: the map is torn\s+at jobs_test.go:\d+ browsertest.readMap`)
}

func TestFindingWhatIsStuck(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		village := namedGroup(s, "village")
		pause := coroutine.WaitFor(100 * time.Millisecond)
		for i := range 301 {
			if i == 250 {
				village.Play(coroutine.Sequence(pause, new(coroutine.Signal[string])), coroutine.Name("smith"))
			} else {
				village.Play(coroutine.Repeat(-1, pause), coroutine.Name(fmt.Sprint("farmer ", i)))
			}
		}
		for range 100 {
			s.Tick(time.Second / 10)
		}
	})
	p.awaitText("#tree-note", "Showing 198 of 301 tasks")
	p.click("#next")
	p.awaitText("#tree tr:last-child", "farmer 300")
	p.awaitText("#tree-note", "Showing 103 of 301 tasks")

	p.click(`[data-sort="waited"]`)
	p.awaitMatch("#tree tr", `^smith #251\s+village\s+started at jobs_test.go:\d+\s+waiting\s+\d+\.\d s\s[^]*Signal\[string\]`)
	p.picture("stuck")
}

func TestOpeningThePageOnAHundredThousandRoutines(t *testing.T) {
	var cave *coroutine.Group
	p := serve(t, time.Second/60, func(s *coroutine.Scheduler) {
		s.Play(coroutine.Forever, coroutine.Name("hero"))
		cave = namedGroup(s, "cave")
		for i := range 100_000 {
			doze := coroutine.WaitFor(time.Duration(5000+i%9000) * time.Millisecond)
			cave.Start(func(yield coroutine.Yield) {
				for yield(doze) {
				}
			}, coroutine.Name(fmt.Sprint("bat-", i)))
		}
		s.Attach()
		s.Tick(15 * time.Second)
	})
	garbage := garbageMeter()
	p.visit()
	// Reading them takes over 20 ms on any machine, so each frame had a small part.
	p.awaitMatch("#tree-note", `Showing 198 of 100,001 tasks.* over ([2-9]\d|[\d,]{3,}) frames`)
	p.await(`document.getElementById("plot-inspector").getAttribute("d") !== document.getElementById("plot-whole").getAttribute("d")`)
	p.awaitText("#costs", "this page")
	p.awaitText("#stale-note", "press Refresh")
	p.picture("crowd")
	if megabytes := garbage(); megabytes > 120 {
		t.Errorf("opening the page made %.0f MB of garbage", megabytes)
	}
	const readAt = `/Read at frame [\d,]+/.exec(byID("tree-note").textContent)[0]`
	p.do(execute(`window.firstReading = ` + readAt))
	p.awaitPolls(20)
	p.await(readAt + ` === firstReading`)
	if megabytes := garbage(); megabytes > 10 { // the browser's driver is in this process too
		t.Errorf("twenty polls made %.0f MB of garbage", megabytes)
	}

	p.do(execute(`page.value = 501; page.dispatchEvent(new Event("change"))`))
	p.awaitText("#tree tr:last-child", "bat-99999")
	p.typeFilter("bat-77777")
	p.awaitText("#tree-note", "of which 1 matches")
	p.expectTexts(names, "root", "cave", "bat-77777")

	p.inLoop(func() { cave.Play(coroutine.Forever, coroutine.Name("bat-777770")) })
	p.awaitText("#stale-note", "the 1 task that started later")
	p.click("#refresh")
	p.awaitText("#tree-note", "of which 2 match")

	p.inLoop(cave.Close)
	p.awaitText("#summary", "· 1 task")
	p.expectTexts(names, "root")
}

// garbageMeter returns a function that gives the megabytes allocated since its last call.
func garbageMeter() func() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return func() float64 {
		before := stats.TotalAlloc
		runtime.ReadMemStats(&stats)
		return float64(stats.TotalAlloc-before) / 1e6
	}
}
