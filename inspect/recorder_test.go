package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
)

// busy returns an instruction that takes d on the inspector's clock.
func (g *game) busy(d time.Duration) coroutine.Instruction { return coroutine.Do(func() { g.pass(d) }) }

func (g *game) everyFrame(d time.Duration) coroutine.Instruction {
	return coroutine.Repeat(-1, coroutine.Sequence(nil, g.busy(d)))
}

func (g *game) frames(n int) {
	for range n {
		g.pass(step)
		g.Tick(step)
	}
}

func (g *game) frame(rawQuery string) frameDetail {
	g.t.Helper()
	return decode[frameDetail](g.t, get(g.inspector, "/?view=frame&"+rawQuery))
}

// traced returns the events of a recording that have the given name.
func (g *game) traced(name, rawQuery string) (events []traceEvent) {
	g.t.Helper()
	for _, event := range decode[recording](g.t, get(g.inspector, "/?view=recording&"+rawQuery)).TraceEvents {
		if event.Name == name {
			events = append(events, event)
		}
	}
	return events
}

func chargeLines(frame frameDetail) (lines []string) {
	for _, c := range frame.Parts {
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprint(c.Name, " #", c.Task, " ", c.Group, " ", c.Work, " ", c.Turns, c.Spent)), " "))
	}
	return lines
}

func (g *game) saveGame() { g.pass(3 * time.Millisecond) }

func TestAFrameChargesTasksPostedFunctionsAndCleanUp(t *testing.T) {
	g := newGame(t)
	cave := g.NewGroup()
	cave.SetName("cave")
	cave.Play(g.everyFrame(time.Millisecond), coroutine.Name("bat"))
	g.Play(coroutine.Sequence(coroutine.WaitUntil(func() bool { g.pass(time.Millisecond); return g.Frame().Number == 2 }),
		g.busy(time.Millisecond)), coroutine.Name("bat"))
	level := g.Start(func(yield coroutine.Yield) {
		defer g.pass(4 * time.Millisecond)
		yield(coroutine.Forever)
	}, coroutine.Name("level"))
	g.frames(1)
	level.Stop()
	g.Post(g.saveGame)
	g.frames(1)

	frame := g.frame("frame=2")
	const ms = time.Millisecond
	expect(t, "times", frame.frameTime, frameTime{Number: 2, Total: 10 * ms, InTasks: 3 * ms, CleanUp: 4 * ms, Posted: 3 * ms})
	expect(t, "charges", chargeLines(frame), []string{
		"level #3 root clean-up 1 4ms", "inspect.(*game).saveGame #0 posted 1 3ms", "bat #2 root 2 2ms", "bat #1 cave 1 1ms",
	})
	expect(t, "costs", g.peek("").Costs[0], cost{costKey{Name: "bat"}, 7, 5 * ms, ms})
}

func TestARareHitchIsKeptForMinutesAmongManyTasks(t *testing.T) {
	g := newGame(t)
	g.recorder.spans, g.recorder.reports = newRing[span](100), newRing[report](10)
	for i := range 14 {
		g.Play(g.everyFrame(250*time.Microsecond), coroutine.Name(fmt.Sprint("guard ", i)))
	}
	g.Play(coroutine.Sequence(coroutine.WaitFrames(100), g.busy(30*time.Millisecond)), coroutine.Name("autosave"))
	g.frames(240)
	costs := g.peek("").Costs
	expect(t, "the longest turn that is not among the totals", costs[totalsShown].Name, "autosave")

	for range 9 * 60 {
		g.pass(time.Second)
		g.frames(1)
	}
	worst := g.peek("").Worst[0]
	expect(t, "the worst frame", fmt.Sprint(worst.Number, chargeLines(worst)), "100 [autosave #15 root 1 30ms]")
	expect(t, "its charges", len(g.frame("frame=100").Parts), 15)
	slices := g.traced("autosave", "")
	expect(t, "its slice in the recording", fmt.Sprint(slices[len(slices)-1].Duration, slices[len(slices)-1].Detail.Frame), "30000 100")

	g.pass(time.Minute)
	g.frames(1)
	expect(t, "the worst after ten minutes", g.peek("").Worst[0].Total, 14*250*time.Microsecond)
	expect(t, "status", get(g.inspector, "/?view=frame&frame=100").Code, 404)
	if n := len(g.recorder.worst); n > worstPeriods*worstPerPeriod {
		t.Errorf("%d worst frames are kept", n)
	}
}

func TestATallyIsBoundedAndKeepsTheGreatest(t *testing.T) {
	var frame tally
	for id := range uint64(20_000) {
		frame.add(&span{actor: actor{Task: id + 1}, spent: 1})
		if id%1000 == 0 {
			frame.add(&span{actor: actor{Task: id + 1}, spent: time.Duration(id + 1)})
		}
		if len(frame.charges) > maxTallied {
			t.Fatalf("the tally holds %d charges", len(frame.charges))
		}
	}
	report := frame.finish(span{}, 0)
	for i, c := range report.charges {
		expect(t, "charge", []int{int(c.longest.Task), int(c.spent), c.turns}, []int{19_001 - 1000*i, 19_002 - 1000*i, 2})
	}
	expect(t, "turns", report.turns, 20_020)
}

func springTrap(coroutine.Yield)    { panic("spikes") }
func jamGate(yield coroutine.Yield) { yield(coroutine.Fail(errors.New("jammed"))) }

func TestFailuresOutlastTheirSpansAndAFlood(t *testing.T) {
	g := newGame(t)
	g.recorder.spans = newRing[span](100)
	g.frames(3)
	crypt := g.NewGroup()
	crypt.SetName("crypt")
	crypt.Start(springTrap, coroutine.Name("trap"))
	crypt.Start(jamGate, coroutine.Name("gate"))
	g.Play(coroutine.Forever, coroutine.Name("rain")).Stop()
	expect(t, "ends", []int{len(g.traced("trap ended", "")), len(g.traced("trap failed", "")), len(g.traced("rain stopped", ""))}, []int{0, 1, 1})
	g.Post(func() { springTrap(nil) })
	g.frames(1)
	for range 3 * maxFailures {
		g.Play(coroutine.Fail(errors.New("missed")), coroutine.Name("arrow"))
	}
	g.pass(time.Hour)

	got := g.peek("")
	expect(t, "counts", []int{int(got.Failed), len(got.Failures)}, []int{3*maxFailures + 3, maxFailures})
	var lines []string
	for _, f := range got.Failures[maxFailures-3:] {
		lines = append(lines, fmt.Sprint(f.Task, " ", f.Group, " ", f.Frame, " ", f.Error, " ", f.Stack[0].Function))
	}
	expect(t, "the oldest", lines, []string{
		"0  4 panic: spikes inspect.springTrap", "2 crypt 3 jammed inspect.jamGate", "1 crypt 3 panic: spikes inspect.springTrap",
	})
	gate := g.traced("gate failed", "")[0].Args
	expect(t, "in the recording", fmt.Sprint(gate.Group, " ", gate.Frame, " ", gate.Error), "crypt 3 jammed")
	expectText(t, gate.Stack[0], "inspect.jamGate (")
	expectText(t, gate.StartedBy, "/recorder_test.go:")
}

func TestOnlyRecentFramesAreKept(t *testing.T) {
	g := newGame(t)
	g.Play(nil, coroutine.Name("intro"))
	const frames = 2*costPeriod + 7
	g.frames(frames)
	got := g.peek("")
	expect(t, "frames", len(got.Frames), maxFrames)
	expect(t, "first and last", []int64{got.Frames[0].Number, got.Frames[maxFrames-1].Number}, []int64{frames - maxFrames + 1, frames})
	expect(t, "costs of a task long gone", got.Costs, nil)
	expect(t, "frames of costs", got.CostFrames, costPeriod+7)
}

// A busyLock lets a writer in each time a reader lets go.
type busyLock struct {
	sync.Mutex
	write func()
}

func (l *busyLock) Unlock() { l.write(); l.Mutex.Unlock() }

func TestARingIsCopiedWhileItIsWritten(t *testing.T) {
	for writes, want := range map[int]int{0: 1000, 64: 488, 2000: 0} {
		r := newRing[int64](1000)
		write := func(n int) {
			for range n {
				r.add(r.added)
			}
		}
		write(1500)
		items := r.all(&busyLock{write: func() { write(writes) }})
		expect(t, "items", len(items), want)
		for i, item := range items {
			expect(t, "item", item, int64(1500-want+i))
		}
	}
}

func TestACostlyTaskStandsOutAmongManyNames(t *testing.T) {
	var table costTable
	for i := range 100_000 {
		table.add(costKey{Name: fmt.Sprint("bat ", i)}, time.Microsecond)
		if i%40_000 == 5000 {
			table.add(costKey{Name: "boss"}, time.Millisecond)
		}
		if len(table.current) > maxCostNames {
			t.Fatalf("the table holds %d names", len(table.current))
		}
	}
	costs, _ := new(costRanker).highest(&table, new(sync.Mutex))
	expect(t, "costs shown", len(costs), totalsShown+longestShown)
	expect(t, "highest", costs[0], cost{costKey{Name: "boss"}, 3, 3 * time.Millisecond, time.Millisecond})
}

func TestRecordingHasEachFrameAndTurnOnce(t *testing.T) {
	g := newGame(t)
	g.Play(coroutine.WaitUntil(func() bool { return g.Frame().Number == 2 }), coroutine.Name(`"door"`))
	g.Post(g.saveGame)
	g.frames(2)

	response := get(g.inspector, "/?view=recording")
	expectText(t, response.Header().Get("Content-Disposition"), "attachment")
	got := map[string]int{}
	for _, event := range decode[recording](t, response).TraceEvents {
		got[fmt.Sprintf("%d %s %s %s", cmp.Or(event.Args, event.Detail).Frame, event.Phase, event.Category, event.Name)]++
	}
	expect(t, "events", got, map[string]int{
		"0 M  process_name": 1, "0 M  thread_name": 1, `0 i started "door" started`: 1, `0 X resumed "door"`: 1,
		"1 i frame frame 1": 1, "2 i frame frame 2": 1,
		"1 X frame frame": 1, "1 X posted inspect.(*game).saveGame": 1, `1 X polled "door"`: 1,
		"2 X frame frame": 1, `2 X polled "door"`: 1, `2 X resumed "door"`: 1, `2 i ended "door" ended`: 1,
	})
}

func TestRecordingPutsASliceBeforeThoseWithinIt(t *testing.T) {
	m := moment{history: &history{spans: []span{
		{kind: resumed, actor: actor{Name: "minion"}, start: 2000, end: 3500, spent: 1500},
		{kind: resumed, actor: actor{Name: "boss"}, start: 1000, end: 4000, spent: 1500},
		{kind: wholeFrame, start: 1000, end: 5000},
	}}}
	var got []string
	for _, event := range m.recording().TraceEvents[2:] {
		if event.Phase == "X" {
			got = append(got, fmt.Sprint(event.Name, " ", event.Time, event.Duration, event.Detail.Spent))
		}
	}
	expect(t, "slices", got, []string{"frame 1 4 0", "boss 1 3 1.5", "minion 2 1.5 1.5"})
}

func TestAHeldMomentDoesNotChange(t *testing.T) {
	g := newGame(t)
	g.recorder.spans, g.recorder.reports = newRing[span](100), newRing[report](10)
	door := g.Play(g.everyFrame(time.Millisecond), coroutine.Name("door"))
	shown := g.poll("")
	g.frames(2) // the page is always a little behind
	hold := fmt.Sprint("hold=", shown.Moment)
	expect(t, "the held state", g.peek(hold), shown)

	door.Stop()
	g.Start(springTrap)
	for range 2 * maxRecent {
		g.poll("refresh")
	}
	g.frames(100)
	expect(t, "the held state later", g.peek(hold), shown)
	expect(t, "a search of it", outline(g.peek(hold+"&filter=door").Tree), []string{"root/1", " door"})
	expect(t, "a frame of it", g.frame(hold+"&frame=1").Total, time.Millisecond)
	expect(t, "frames in its recording", len(g.traced("frame", hold)), 1)

	g.peek(fmt.Sprint("release=", shown.Moment))
	expect(t, "status once released", get(g.inspector, "/?view=recording&"+hold).Code, 410)
}

func TestOnlyAFewMomentsAreHeld(t *testing.T) {
	g := newGame(t)
	for range 2 * maxHeld {
		g.peek(fmt.Sprint("hold=", g.poll("").Moment))
	}
	expect(t, "held", len(g.recorder.moments.held), maxHeld)
}

func TestSlicesOfOneNameHaveNothingThatAViewerWouldTellThemApartBy(t *testing.T) {
	g := newGame(t)
	for range 2 {
		g.NewGroup().Play(g.everyFrame(time.Millisecond), coroutine.Name("bat"))
	}
	g.frames(3)
	slices := append(g.traced("bat", ""), g.traced("frame", "")...)
	expect(t, "slices", len(slices), 2*4+3)
	for _, slice := range slices {
		expect(t, "args", slice.Args, nil)
	}
}

func TestAPanicInAsyncWorkIsAFailure(t *testing.T) {
	g := newGame(t)
	mayPanic := make(chan struct{})
	work := func(context.Context) (int, error) { <-mayPanic; springTrap(nil); return 0, nil }
	unread := g.Play(coroutine.Async(work), coroutine.Name("unread"))
	g.Play(coroutine.Async(work), coroutine.Name("stopped")).Stop()
	lost := g.Play(coroutine.Async(func(context.Context) (int, error) { return 0, errors.New("no such file") }))
	close(mayPanic)
	for !unread.Done() || !lost.Done() || g.recorder.failures.total < 2 {
		runtime.Gosched()
		g.frames(1)
	}
	expect(t, "the task's error", unread.Err(), nil)
	got := map[string]string{}
	for _, f := range g.peek("").Failures {
		got[f.Name] = fmt.Sprint(f.Work, ", ", f.Error, ", ", f.Stack[0].Function, ", ", f.Origin.Function)
	}
	want := "Async, panic: spikes, inspect.springTrap, inspect." + t.Name()
	expect(t, "failures", got, map[string]string{"unread": want, "stopped": want})
	expect(t, "in the recording", g.traced("stopped failed", "")[0].Args.Work, "Async")
}
