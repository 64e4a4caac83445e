package browsertest

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/chromedp/chromedp"
)

func (p *tab) saveGame() { spin(20 * time.Millisecond) }

func TestFindingWhatCausedAHitch(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		for i := range 14 {
			guard := coroutine.Repeat(-1, coroutine.Sequence(nil, busy(250*time.Microsecond)))
			namedGroup(s, fmt.Sprint("tower ", i)).Play(guard, coroutine.Name("guard"))
		}
	})
	// The hitch is longer than any that a busy machine would add.
	p.inLoop(func() {
		namedGroup(p.game, "keep").Play(coroutine.Sequence(nil, busy(600*time.Millisecond)), coroutine.Name("guard"))
		level := namedGroup(p.game, "crypt")
		level.Start(func(yield coroutine.Yield) {
			defer spin(30 * time.Millisecond)
			yield(coroutine.Forever)
		}, coroutine.Name("torch"))
		p.game.Play(coroutine.Sequence(nil, coroutine.Do(level.Close)))
		p.game.Post(p.saveGame)
	})
	p.awaitText("#worst", "guard #15 in keep")
	p.click("#hold")

	// A click that is a little to one side of the spike finds it.
	spike := run(p, chromedp.Evaluate[[]float64](`(box => [
		box.x + box.width * (barPosition(plotted.findIndex(frame => frame.cleanUp >= 30e6)) - 2) / 300, box.y + 20,
	])(plot.getBoundingClientRect())`))
	p.clickAt(spike)
	p.awaitText("#charges tr", "guard #15 in keep")
	for _, part := range []string{"torch #16 in crypt clean-up", "saveGame posted", "guard #1 in tower 0", "guard #14 in tower 13"} {
		p.awaitText("#charges", part)
	}
	p.picture("hitch")

	p.click("#frame-close")
	p.await(`!charges.checkVisibility()`)
	p.click(fmt.Sprint("#frame-", run(p, chromedp.Evaluate[int](`plotted.find(frame => frame.cleanUp >= 30e6).number`))))
	p.await(`charges.checkVisibility() && charges.rows[0].textContent.includes("guard #15 in keep")`)
}

func TestAHitchInTheGameIsNotBlamedOnATask(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		castle(s)
		s.BeginFrame(time.Second / 60)
		spin(600 * time.Millisecond)
		s.EndFrame()
	})
	p.awaitMatch("#worst tr", `^1\s+(collection )?the game\s`)
	p.click("#frame-1")
	p.awaitText("#charges tr", "the game")
	p.awaitMatch("#frame-note", `the game between BeginFrame and EndFrame \d+`)
	p.picture("game")
}

func TestAFrameWithACollectionIsMarked(t *testing.T) {
	p := open(t, castle)
	p.inLoop(func() { runtime.GC(); spin(600 * time.Millisecond) })
	p.awaitMatch("#worst tr", `^[\d,]+\s+collection .*inLoop`)
	p.click("#hold")
	p.await(`byID("plot-collection").getBBox().width > 0`)
	p.click("#worst button")
	p.awaitText("#frame-note", "A garbage collection fell in this frame")
	p.picture("collection")
}

// A slowRiddle takes a long time to describe.
type slowRiddle struct{}

func (slowRiddle) Begin(coroutine.Waiter) {}
func (slowRiddle) String() string         { spin(200 * time.Millisecond); return "a riddle" }

func TestThePagesOwnReadingIsNotMarkedAsAHitch(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		castle(s)
		s.Play(slowRiddle{})
	})
	p.await(`plotted.some(frame => frame.inspector >= 200e6) && plotted.length > 30`)
	p.click("#hold")
	p.await(`/hold=\d+/.test(download.href)`)
	// The marks are those of the same frames with the page's time taken out.
	p.await(`(marks => {
		const [frames, shown] = [plotted, marks()];
		showPlot(frames.map(frame => ({ ...frame, total: frame.total - (frame.inspector ?? 0), inspector: 0 })));
		return marks() === shown;
	})(() => byID("plot-over").getAttribute("d") + byID("plot-top").textContent + byID("plot-note").textContent)`)
	p.await(`worst.rows.length > 0 && !worst.textContent.includes("this page")`)
}
