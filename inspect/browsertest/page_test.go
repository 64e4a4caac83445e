package browsertest

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

const names = "#tree .title"

func TestTreeIsShownAndLive(t *testing.T) {
	p := open(t, castle)
	p.expectTexts(names, "root", "pathfinder", "autosave", "gatehouse", "gate", "lever", "lair", "boss", "lava", "menu", "fade")
	p.expectTexts("#tree .badge.circle", "in a circle", "in a circle")
	p.awaitMatch("#tree", `WaitAny\n  Signal\[string\]\n  WaitFor\(10m0s\): `)
	p.awaitMatch("#tree", `at castle_test.go:\d+ browsertest.slumber\s+from castle_test.go:\d+ browsertest.boss`)
	p.awaitText("#tree", "2 tasks, time scale 0.5")
	p.awaitText("#tree", `task "lever" #4`)

	p.game.Post(func() { p.game.Play(coroutine.Forever, coroutine.Name("drawbridge")) })
	p.awaitText("#tree", "drawbridge")
}

func TestCostsAndPlot(t *testing.T) {
	p := open(t, castle)
	p.awaitText("#costs", "pathfinder")
	p.await(`document.querySelector("#costs .bar").offsetWidth > 50`)
	p.await(`["plot-whole", "plot-tasks"].map(id => document.getElementById(id).getBBox()).every(box => box.width > 10 && box.height > 0)`)
}

func TestFilter(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		castle(s)
		s.Play(coroutine.Forever, coroutine.Name("circle the moat"))
	})
	p.click("#group-1")
	p.click("#group-0")
	p.awaitText("#tree-note", "Showing 0 of 8")
	p.typeFilter("LAIR tween")
	p.awaitText("#tree-note", "of which 1 matches")
	p.expectTexts(names, "root", "lair", "lava")

	p.click("#circles")
	p.awaitText("#tree", "gatehouse")
	p.expectTexts(names, "root", "gatehouse", "gate", "lever")
	p.awaitText("#circle-note", "signal")
}

func TestFilterMatchesEveryStateThatIsShown(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		castle(s)
		cellar := namedGroup(s, "cellar")
		cellar.Play(coroutine.Forever, coroutine.Name("rat"))
		_ = cellar.Hold()
	})
	p.await(`[...new Set([...tree.querySelectorAll(".badge")].map(e => e.textContent))].sort().join() === "held,in a circle,paused,waiting"`)
	for state, want := range map[string]string{
		"circle": "root,gatehouse,gate,lever", "in a circle": "root,gatehouse,gate,lever",
		"held": "root,cellar,rat", "paused": "root,menu,fade,cellar,rat",
	} {
		p.do(execute(`filter.value = ""`))
		p.typeFilter(state)
		p.await(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join() === %q`, names, want))
	}
}

func TestFoldingAGroup(t *testing.T) {
	p := open(t, castle)
	p.click("#group-1")
	p.awaitText("#tree-note", "Showing 5 of 7")
	p.expectTexts(names, "root", "pathfinder", "autosave", "gatehouse", "lair", "boss", "lava", "menu", "fade")
	p.do(execute(`document.getElementById("group-1").focus()`),
		chromedp.KeyEvent("\r"))
	p.awaitText("#tree-note", "Showing 7 of 7")
}

func TestHoldHoldsEverythingUntilRefresh(t *testing.T) {
	p := open(t, castle)
	p.awaitText("#costs", "pathfinder")
	p.click("#hold")
	const others = `[byID("summary"), document.querySelector("aside"), document.getElementById("failures-panel")].map(e => e.innerHTML).join()`
	held, recording := run(p, chromedp.Evaluate[string](others)), p.downloadText()

	p.inLoop(func() {
		p.game.StopAll()
		p.game.Start(turnWinch)
		p.game.Play(coroutine.Forever, coroutine.Name("gatekeeper"))
	})
	p.click("#group-2")
	p.awaitText("#tree-note", "Showing 5 of 7")
	p.typeFilter("gate")
	p.awaitText("#tree-note", "7 tasks, of which 2 match")
	if run(p, chromedp.Evaluate[string](others)) != held || p.downloadText() != recording {
		t.Error("the page or its recording changed while it was held")
	}

	p.click("#refresh")
	p.awaitText("#tree", "gatekeeper")
	p.awaitText("#failures", "snapped")
	p.await(`/hold=\d+/.test(download.href)`)
	p.click("#hold")
	p.awaitPolls(2)
}

func TestAnotherControlDoesNotCancelRefresh(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		for range 6000 { // so the tree is read again only on request
			s.Play(coroutine.Forever)
		}
	})
	p.inLoop(func() { p.game.Play(coroutine.Forever, coroutine.Name("latecomer")) })
	p.do(execute(`byID("refresh").click(); filter.value = "latecomer"; filter.dispatchEvent(new Event("input"))`))
	p.awaitText("#tree", "latecomer")
	p.awaitText("#stale-note", "press Refresh") // which it says only once the readings have stopped
}

func TestARestartIsToldAndTheOldRunIsDropped(t *testing.T) {
	for _, held := range []bool{false, true} {
		p := open(t, castle)
		p.click("#group-1")
		p.awaitText("#tree-note", "Showing 5 of 7")
		p.click("#hold") // so that the row stays where it is
		p.await(`worst.rows.length > 0`)
		p.click("#worst button")
		p.await(`charges.checkVisibility() && !restart.checkVisibility()`)
		if !held {
			p.click("#hold")
		}

		p.launch(time.Second/60, func(s *coroutine.Scheduler) {
			namedGroup(s, "camp").Play(coroutine.Forever, coroutine.Name("fire"))
		})
		if held {
			p.click("#worst button") // a page that is held asks nothing until it is used
		}
		p.awaitText("#restart", "The program has restarted")
		p.awaitText("#tree", "fire")
		p.await(`restart.checkVisibility() && !charges.checkVisibility() && !notice.checkVisibility()`)
		p.await(`byID("hold").ariaPressed === "false" && byID("plot-chosen").getAttribute("d") === ""`)
		p.do(chromedp.EmulateViewport(360, 900))
		p.await(`byID("restart-close").offsetHeight === byID("refresh").offsetHeight`) // its word is not broken
		p.picture("restart")
		p.click("#restart-close")
		p.awaitPolls(2)
		p.await(`!restart.checkVisibility()`)
	}
}

func TestAnotherSitesNameIsRefused(t *testing.T) {
	p := open(t, troubledCastle)
	for host, want := range map[string]string{"localhost": "the chain has snapped", otherSite: "answers only at localhost"} {
		visitor := newTab(t)
		visitor.do(chromedp.Navigate(strings.Replace(p.server.URL, "127.0.0.1", host, 1) + mountPoint + "?view=state"))
		visitor.awaitText("body", want)
	}
}

// A riddle is an instruction that is described by its own text.
type riddle string

func (riddle) Begin(coroutine.Waiter) {}
func (r riddle) String() string       { return string(r) }

func TestNamesStayText(t *testing.T) {
	const markup = `</script></td><img src="/portrait" onerror="window.ran=1"><b>boss</b> &amp; "'`
	p := open(t, func(s *coroutine.Scheduler) {
		namedGroup(s, markup).Play(coroutine.WaitAll(riddle(markup), coroutine.WaitWhile(func() bool { return true })), coroutine.Name(markup))
		namedGroup(s, markup).Play(coroutine.Fail(errors.New(markup)), coroutine.Name(markup))
	})
	p.expectTexts(names, "root", markup, markup)
	p.expectTexts("#failures .title, #failures .error", markup, markup)
	p.awaitText("#tree .wait + .wait", markup)
	p.awaitText("#costs", markup)
	p.click("#worst button")
	p.awaitText("#charges", markup)
	p.expectTexts("img, b")
	p.await(`window.ran === undefined`)
}

func TestAStallNamesItsTaskThoughThePageIsOpenedAfterwards(t *testing.T) {
	p := serve(t, time.Second/60, castle)
	stalled, blocked := make(chan struct{}), make(chan struct{})
	unblock := sync.OnceFunc(func() { close(blocked) })
	defer unblock()
	p.game.Post(func() {
		namedGroup(p.game, "vault").Start(func(coroutine.Yield) { close(stalled); <-blocked }, coroutine.Name("loader"))
	})
	<-stalled
	p.visit()
	p.awaitMatch("#notice", `stalled inside frame \d+: task "loader" #8 of vault, started at page_test.go:\d+`)
	p.await(`notice.checkVisibility()`)
	p.picture("stall")

	unblock()
	p.awaitText("#tree", "boss")
	p.await(`!notice.checkVisibility()`)
	p.server.Close()
	p.awaitText("#notice", "The program does not answer")
}

func TestASlowLoopIsNoStall(t *testing.T) {
	p := serve(t, 2*time.Second, castle)
	p.visit()
	p.do(execute(`new MutationObserver(() => { window.noticed ||= notice.textContent }).observe(notice, {childList: true})`))
	p.awaitMatch("#summary", `frame [3-9]`)
	p.await(`!window.noticed`)
}

func TestTextCanBeSelectedWhileThePageIsLive(t *testing.T) {
	p := open(t, castle)
	box := run(p, chromedp.Evaluate[[]float64](`(box => [box.left, box.right, box.y + box.height/2])(
		tree.rows[1].querySelector(".title").getBoundingClientRect())`))
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, box[0], box[2], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.awaitPolls(2) // the page is drawn again in the middle of the drag
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, box[1], box[2], chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, box[1], box[2], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.awaitPolls(3)
	p.await(`getSelection().toString() === "pathfinder"`)
	p.inLoop(func() { p.game.Play(coroutine.Forever, coroutine.Name("drawbridge")) })
	p.click("h1")
	p.awaitText("#tree", "drawbridge")
}

func TestNoticesAndButtonsStayInView(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		castle(s)
		for range 150 {
			s.Play(coroutine.Forever)
		}
	})
	p.server.Close()
	p.awaitText("#notice", "does not answer")
	const inView = `(id => (box => document.getElementById(id).contains(document.elementFromPoint(box.x + 5, box.y + 5)))(
		document.getElementById(id).getBoundingClientRect()))`
	for width, ids := range map[int64]string{1280: `"notice", "hold", "download", "circles", "filter"`, 700: `"notice", "hold", "download"`} {
		p.do(chromedp.EmulateViewport(width, 600), execute(`tree.lastChild.scrollIntoView()`))
		p.await(`[` + ids + `].every(` + inView + `)`)
	}
}

func TestWaitsStayReadableInANarrowWindow(t *testing.T) {
	p := open(t, func(s *coroutine.Scheduler) {
		castle(s)
		namedGroup(s, "moat").Start(raiseBridge, coroutine.Name("bridge"))
	})
	p.awaitText("#failures", "snapped")
	for _, width := range []int64{360, 600, 820, 1010, 1280} {
		p.do(chromedp.EmulateViewport(width, 900))
		// A line of 36 characters, which is as long as most waits are, needs no break.
		p.await(`[...document.querySelectorAll(".wait, .error")].every(line => line.offsetWidth >= 36 * 7.3)`)
		p.await(`document.documentElement.scrollWidth <= innerWidth`)
		p.await(`[...document.querySelectorAll("[data-sort]")].every(heading => heading.getBoundingClientRect().right <= innerWidth)`)
		p.picture(fmt.Sprint("width-", width))
	}
}

func TestDeepNamesHoldsAndFastForward(t *testing.T) {
	const name = "castle.(*Dragon).breathe"
	p := open(t, func(s *coroutine.Scheduler) {
		s.Play(coroutine.FastForward(func() int { return 4 }, coroutine.Scope(func(cast *coroutine.Group) coroutine.Instruction {
			cast.SetName("cast")
			cast.Start(boss, coroutine.Name("herald"))
			return coroutine.WaitAll(cast, coroutine.ConditionOrTimeout(func() bool { return false }, time.Hour))
		})), coroutine.Name("intro"))
		cellar := namedGroup(s, "cellar")
		_ = cellar.Hold()
		_ = cellar.Hold()
		for range 30 {
			cellar = cellar.NewGroup()
		}
		cellar.Play(coroutine.Forever, coroutine.Name(name))
	})
	p.awaitMatch("#tree", `FastForward\(.*\): \d+ frames so far\n  Scope\(.*\): owns group "cast"\n    WaitAll\n      group "cast"\n      ConditionOrTimeout\n`)
	p.awaitMatch("#tree", `cast\s[^]*1 task, in a FastForward\s+herald`)
	p.awaitMatch("#tree", `cellar\s+held\s[^]*1 task, 2 holds`)
	p.await(`tree.lastChild.querySelector(".title").getClientRects().length === 1`)
	p.picture("deep")
}

var picture = flag.String("picture", "", "the `file` to save a picture of the page in")

func TestPicture(t *testing.T) {
	if *picture == "" {
		t.Skip("no -picture file given")
	}
	p := open(t, func(s *coroutine.Scheduler) {
		castle(s)
		namedGroup(s, "moat").Start(raiseBridge, coroutine.Name("bridge"))
		yard, well := namedGroup(s, "yard"), flow.NewSemaphore(1)
		yard.Play(well.Use(coroutine.Forever), coroutine.Name("maid"))
		yard.Play(well.Use(nil), coroutine.Name("cook"))
		s.Start(func(coroutine.Yield) { _ = yard.Hold() }, coroutine.Name("stun"))
		s.Start(spawn, coroutine.Name("spawner"))
	})
	p.do(chromedp.EmulateViewport(1280, 940))
	p.click("#group-2") // to make room for the yard
	p.awaitText("#tree-note", "Showing 8 of 10")
	p.click("#group-3")
	p.awaitText("#plot-note", "Last 300 frames")
	p.click("#worst button")
	p.awaitText("#charges", "spawner")
	p.screenshot(*picture)
}

func spawn(yield coroutine.Yield) {
	for yield(coroutine.WaitFor(4 * time.Second)) {
		spin(30 * time.Millisecond)
	}
}
