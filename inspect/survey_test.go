package inspect

import (
	"fmt"
	"net/http/httptest"
	"runtime"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestSnapshotsAreTakenOnlyOnDemandAndShared(t *testing.T) {
	g, snapshots := newGame(t), 0
	g.Play(described(func() { snapshots++ }))
	g.Tick(step)
	expect(t, "snapshots before any request", snapshots, 0)
	g.peek("")
	g.peek("filter=door")
	expect(t, "snapshots off the loop", snapshots, 0)
	g.Tick(step)
	g.Tick(step)
	expect(t, "snapshots for two requests", snapshots, 1)
}

func TestACostlyTreeIsReusedButLosesTheTasksThatEnd(t *testing.T) {
	g := newGame(t)
	g.Play(described(func() { g.pass(200 * time.Millisecond) }), coroutine.Name("hero"))
	level := g.NewGroup()
	level.Play(coroutine.Forever)
	first := g.poll("")
	expect(t, "cost", first.Tree.Cost, 200*time.Millisecond)
	var plotted time.Duration
	for _, frame := range first.Frames {
		plotted += min(frame.Inspector, frame.Total)
	}
	expect(t, "cost in the plot", plotted, first.Tree.Cost)

	g.pass(3 * time.Second)
	level.Close()
	reused := g.poll("").Tree
	expect(t, "frame and age", fmt.Sprint(reused.Frame, reused.Age), "1 3.2s")
	expect(t, "rows", outline(reused), []string{"root/1", " hero"})

	isNew := func(rawQuery string) bool {
		before := g.Frame().Number
		return g.poll(rawQuery).Tree.Frame > before
	}
	g.pass(time.Second)
	expect(t, "new after 20 times the cost", isNew(""), true)
	expect(t, "new on refresh", isNew("refresh"), true)
	g.pass(30 * time.Second)
	expect(t, "new on hold", isNew("hold"), false)
}

func TestALargeTreeIsReadInPieces(t *testing.T) {
	g, read := newGame(t), 0
	g.recorder.pieceLimit = 0 // one task in each piece
	var tasks []*coroutine.Task
	for range 5 {
		tasks = append(tasks, g.Play(described(func() { read++ })))
	}
	g.peek("")
	g.Tick(step)
	g.Tick(step)
	partway := g.peek("")
	expect(t, "after two frames", fmt.Sprint(read, partway.Reading, partway.Progress > 0, partway.Tree), "2 true true <nil>")

	tasks[0].Stop()
	tasks[4].Stop() // one of these has been read, and one has not
	expect(t, "tasks", g.poll("").Tree.Total, 3)
}

func TestRefreshDuringAReadingGivesOneMore(t *testing.T) {
	g, readings := newGame(t), 0
	g.recorder.pieceLimit = 0 // one task in each piece
	g.Play(described(func() { readings++ }))
	for range 5 {
		g.Play(coroutine.Forever)
	}
	g.peek("")
	g.frames(1)
	g.Play(coroutine.Forever, coroutine.Name("latecomer"))
	for range 3 {
		g.peek("refresh")
		g.frames(1)
	}
	expect(t, "rows", outline(g.poll("hold&filter=latecomer").Tree), []string{"root/1", " latecomer"})
	expect(t, "readings", readings, 2)
}

func TestAnAbandonedSnapshotIsDropped(t *testing.T) {
	g := newGame(t)
	g.poll("")
	g.pass(2 * time.Minute)
	g.Tick(step)
	expect(t, "tree", g.peek("").Tree, nil)
}

func TestARequestGivesUpOnALoopThatStops(t *testing.T) {
	g := newGame(t)
	g.Tick(step)
	expect(t, "tree", decode[state](t, get(g.inspector, "/?view=state")).Tree, nil)
}

func TestStalls(t *testing.T) {
	g := newGame(t)
	var last state
	stall := func() {
		g.pass(time.Minute)
		last = g.peek("hold")
	}
	stall()
	expectText(t, last.Stall, "no frame in 1m0s")

	g.Play(coroutine.Forever, coroutine.Name("door"))
	g.frames(1)
	expect(t, "stall once it runs", g.poll("").Stall, "")
	stall()
	expectText(t, last.Stall, "none has begun for 1m0s")
	expect(t, "last tree seen", outline(last.Tree), []string{"root/1", " door"})

	lair := g.NewGroup()
	lair.SetName("lair")
	g.Play(coroutine.Sequence(nil, coroutine.Do(func() { lair.Play(coroutine.Do(stall), coroutine.Name("minion")) })))
	g.frames(1)
	expectText(t, last.Stall, fmt.Sprintf(`inside frame %d: task "minion" #3 of lair, started at survey_test.go:`, g.Frame().Number))
	expect(t, "stall once it runs again", g.peek("hold").Stall, "")

	g.Post(stall)
	g.frames(1)
	expectText(t, last.Stall, "the posted function inspect.TestStalls.func1 has been running for 1m0s")

	g.Play(coroutine.InstructionFunc(func(w coroutine.Waiter) { w.Defer(stall) }), coroutine.Name("level")).Stop()
	expectText(t, last.Stall, fmt.Sprintf(`after frame %d: task "level"`, g.Frame().Number))

	g.frames(2)
	g.BeginFrame(step)
	stall()
	expectText(t, last.Stall, "may not have called EndFrame")

	g.Play(described(stall))
	expect(t, "stall after a slow survey", g.poll("refresh").Stall, "")
	expectText(t, last.Stall, "reading a task for 1m0s")
}

func TestASlowLoopIsNoStall(t *testing.T) {
	for interval, firstHealthyFrame := range map[time.Duration]int{2 * time.Second: 0, time.Minute: 1} {
		g := newGame(t)
		for frame := range 4 {
			g.pass(interval)
			expect(t, fmt.Sprint("stalled after frame ", frame, " at ", interval), g.peek("").Stall != "", frame < firstHealthyFrame)
			g.Tick(interval)
		}
		g.pass(4 * interval)
		expectText(t, g.peek("").Stall, "stalled after frame 4")
	}
}

func TestALargeTreeIsReadAgainOnlyOnRequest(t *testing.T) {
	g, readings := newGame(t), 0
	g.Play(described(func() { readings++ }))
	level := g.NewGroup()
	for _, step := range []struct {
		what          string
		tasks         int // to add
		passed        time.Duration
		query         string
		read, mustAsk bool
	}{
		{"the first poll", 999, 0, "", true, false},
		{"soon after", 0, 999 * time.Millisecond, "", false, false},
		{"after a millisecond for each task", 0, time.Millisecond, "", true, false},
		{"once a large level is loaded", maxLiveTasks, 0, "", true, true},
		{"long after", 100, 50 * time.Second, "", false, true},
		{"longer, with the page still open", 0, 50 * time.Second, "sort=age&filter=bat", false, true},
		{"on Refresh", 0, 0, "refresh", true, true},
	} {
		for range step.tasks {
			level.Play(coroutine.Forever)
		}
		g.pass(step.passed)
		before := readings
		mustAsk := g.poll(step.query).OnRequest
		expect(t, step.what, []bool{readings > before, mustAsk}, []bool{step.read, step.mustAsk})
	}
	level.Close()
	g.pass(step)
	before := readings
	g.poll("")
	expect(t, "readings once the level is closed", readings-before, 1)
}

func TestAnOpenPageMakesLittleGarbage(t *testing.T) {
	if world.RaceEnabled {
		t.Skip("the race detector has encoding/json drop its buffers")
	}
	const tasks, polls = 20_000, 40
	g := newGame(t)
	startVillagers(g.Scheduler, tasks)
	request := httptest.NewRequest("GET", "/?view=state&sort=stayed", nil)
	garbage := func(poll func()) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range polls {
			g.frames(50)
			poll()
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	poll := func() {
		g.recorder.askForSurvey(query{})
		g.frames(1) // so that the request need not wait for one
		g.inspector.ServeHTTP(sink{httptest.NewRecorder()}, request)
	}
	garbage(func() {}) // the scheduler and the recorder grow to their sizes
	if each := garbage(poll) / tasks; each > 700 {
		t.Errorf("opening the page allocated %d bytes for each task", each)
	}
	if each := garbage(poll) / polls; each > 50_000 {
		t.Errorf("each later poll allocated %d bytes", each)
	}
}
