package inspect

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
)

func TestTheGamesTimeWithinAFrameIsAPartOfIt(t *testing.T) {
	g := newGame(t)
	g.Play(g.everyFrame(5*time.Microsecond), coroutine.Name("bat"))
	g.Play(coroutine.Sequence(coroutine.EndOfFrame, g.busy(time.Millisecond)), coroutine.Name("camera"))
	g.BeginFrame(step)
	g.pass(30 * time.Millisecond)
	g.Play(g.busy(2*time.Millisecond), coroutine.Name("spark"))
	g.EndFrame()
	g.pass(time.Second) // this is outside any frame
	g.BeginFrame(step)
	g.pass(7 * time.Millisecond)
	g.Tick(step) // which first ends the open frame

	expect(t, "parts", chargeLines(g.frame("frame=1")), []string{
		"the game #0 1 30ms", "spark #3 root 1 2ms", "camera #2 root 2 1ms", "bat #1 root 2 5µs",
	})
	var worst []string
	for _, frame := range g.peek("").Worst {
		worst = append(worst, fmt.Sprint(frame.Number, frame.Game, chargeLines(frame)))
	}
	expect(t, "the worst frames", worst, []string{
		"1 30ms [the game #0 1 30ms]", "2 7ms [the game #0 1 7ms]", "3 0s [bat #1 root 1 5µs]",
	})
	expect(t, "slices", len(g.traced("the game", "")), 2)
}

func TestAShortTurnIsNotTheLongestPartOfALongFrame(t *testing.T) {
	g := newGame(t)
	for range maxCharges + 100 {
		g.Play(g.everyFrame(5 * time.Microsecond))
	}
	g.frames(1)
	expect(t, "many short turns", chargeLines(g.peek("").Worst[0]), []string{"shorter turns, together #0 200 500µs"})

	var paused tally
	paused.add(&span{actor: actor{Task: 1, Name: "bat"}, spent: 5 * time.Microsecond})
	report := paused.finish(span{end: 20 * time.Millisecond}, 0)
	expect(t, "a pause between turns", chargeLines(report.summary(0)), []string{"the rest, between turns #0 0 19.995ms"})
}

func TestThePagesOwnReadingIsNoHitch(t *testing.T) {
	g := newGame(t)
	g.Play(described(func() { g.pass(50 * time.Millisecond) }))
	g.Play(coroutine.Sequence(coroutine.WaitFrames(20), g.busy(3*time.Millisecond)), coroutine.Name("autosave"))
	g.Play(g.everyFrame(time.Microsecond), coroutine.Name("bat"))
	for range 30 {
		g.poll("refresh")
	}
	worst := g.peek("").Worst
	expect(t, "the worst frame", fmt.Sprint(worst[0].Number, chargeLines(worst[0])), "20 [autosave #2 root 1 3ms]")
	expect(t, "the next", worst[1].Parts[0].Name, "bat")
	expect(t, "the longest part in the frame's own panel", g.frame("frame=20").Parts[0].Name, "this page")
}

func TestFramesInWhichTheCollectorRanAreMarked(t *testing.T) {
	g := newGame(t)
	collect := coroutine.Do(func() { g.collected.Store(true); g.pass(time.Millisecond) })
	g.Play(g.everyFrame(time.Microsecond))
	g.Play(coroutine.Sequence(coroutine.WaitFrames(2), collect))
	g.frames(3)
	g.collected.Store(true) // between frames, where it holds up no turn
	g.frames(1)
	g.Play(collect) // in a turn that counts towards the next frame
	g.frames(2)
	var marked []int64
	for _, frame := range g.peek("").Frames {
		if frame.Collection {
			marked = append(marked, frame.Number)
		}
	}
	expect(t, "marked", marked, []int64{2, 5})
}

func TestACollectionLastsFromItsFirstStopToItsEnd(t *testing.T) {
	var c collectorWatch
	for _, step := range []struct {
		what          string
		cycles, stops uint64
		ran           bool
	}{
		{"before any", 0, 0, false},
		{"it begins", 0, 1, true},
		{"it goes on", 0, 1, true},
		{"it ends", 1, 2, true},
		{"after it", 1, 2, false},
		{"a whole one, which had to stop a third time", 2, 5, true},
		{"after that", 2, 5, false},
	} {
		expect(t, step.what, c.note(step.cycles, step.stops), step.ran)
	}
}

func TestTheRuntimeCountsWhatTheWatchExpects(t *testing.T) {
	runtime.GC()
	c := newCollectorWatch()
	runtime.GC()
	if cycles, stops := c.read(); cycles == c.cycles || stops < c.stops+2 || !c.ran() {
		t.Errorf("a collection left %d cycles and %d stops, and the watch has %+v", cycles, stops, c)
	}
}
