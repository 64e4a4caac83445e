package browsertest

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/inspect"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// browser is the context of the one Chromium, in which each test opens a tab.
var browser context.Context

func TestMain(m *testing.M) {
	if err := runInBrowser(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// otherSite is a name that leads the browser to the tests' own servers.
const otherSite = "other-site.test"

func runInBrowser(m *testing.M) error {
	path, err := findChromium()
	if err != nil {
		return err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("host-resolver-rules", "MAP "+otherSite+" 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // as root it will not start otherwise
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	defer stop()
	browser, stop = chromedp.NewContext(allocator)
	defer stop()
	if err := chromedp.Do(browser); err != nil {
		return fmt.Errorf("starting %s: %w", path, err)
	}
	m.Run()
	return nil
}

func findChromium() (string, error) {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("none of %q is on PATH: install Chromium to run these tests", names)
}

// A tab shows the inspector of a running game.
type tab struct {
	t         *testing.T
	ctx       context.Context
	game      *coroutine.Scheduler
	inspector atomic.Pointer[inspect.Inspector]
	server    *httptest.Server

	mu         sync.Mutex
	requests   []string
	exceptions []string
}

const mountPoint = "/tools/routines/"

// open runs a game that setUp has filled, opens its page, and waits for the tree.
func open(t *testing.T, setUp func(*coroutine.Scheduler)) *tab {
	p := serve(t, time.Second/60, setUp)
	p.visit()
	p.await(`document.querySelector("#tree tr") !== null`)
	return p
}

// serve runs a game, with a tab that is still empty. The test fails if the page
// throws an exception, or asks for anything but its own address.
func serve(t *testing.T, interval time.Duration, setUp func(*coroutine.Scheduler)) *tab {
	p := newTab(t)
	mux := http.NewServeMux()
	mux.HandleFunc(mountPoint, func(w http.ResponseWriter, request *http.Request) {
		p.inspector.Load().Local().ServeHTTP(w, request)
	})
	p.launch(interval, setUp)
	p.server = httptest.NewServer(mux)
	t.Cleanup(p.server.Close)
	t.Cleanup(p.checkConduct)
	return p
}

// launch runs a game with a new inspector. To the page, a second call is a restart of the program.
func (p *tab) launch(interval time.Duration, setUp func(*coroutine.Scheduler)) {
	inspector := inspect.New()
	p.game = coroutine.New(inspector.Option(), coroutine.WithErrorHandler(func(*coroutine.Task, error) {}))
	setUp(p.game)
	runLoop(p.t, p.game, interval)
	p.inspector.Store(inspector)
}

func newTab(t *testing.T) *tab {
	p := &tab{t: t}
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithListener(p.note))
	t.Cleanup(closeTab)
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	t.Cleanup(cancel)
	p.ctx = ctx
	p.do(chromedp.EmulateViewport(1280, 720))
	return p
}

func (p *tab) visit() { p.do(chromedp.Navigate(p.server.URL + mountPoint)) }

func runLoop(t *testing.T, s *coroutine.Scheduler, interval time.Duration) {
	ctx, stop := context.WithCancel(context.Background())
	var loop sync.WaitGroup
	loop.Go(func() {
		defer s.Close()
		_ = s.Run(ctx, interval) // its only error is that ctx ended
	})
	t.Cleanup(func() { stop(); loop.Wait() })
}

// inLoop calls f as a part of the game, and waits for it.
func (p *tab) inLoop(f func()) {
	done := make(chan struct{})
	p.game.Post(func() { defer close(done); f() })
	<-done
}

func (p *tab) note(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		p.requests = append(p.requests, event.Request.URL)
	case *runtime.EventExceptionThrown:
		p.exceptions = append(p.exceptions, fmt.Sprintf("%+v", event.ExceptionDetails.Exception))
	}
}

func (p *tab) checkConduct() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.requests) < 2 {
		p.t.Errorf("saw only the requests %q, want the page and a poll", p.requests)
	}
	for _, url := range p.requests {
		if address, _, _ := strings.Cut(url, "?"); address != p.server.URL+mountPoint && address != "data:," {
			p.t.Errorf("the page asked for %s", url)
		}
	}
	for _, exception := range p.exceptions {
		p.t.Errorf("the page threw %s", exception)
	}
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func run[T any](p *tab, action chromedp.Action[T]) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func execute(script string) chromedp.Action[chromedp.Void] {
	return chromedp.Evaluate[chromedp.Void](script)
}

// await waits until a JavaScript condition is true.
func (p *tab) await(condition string) {
	p.t.Helper()
	poll := chromedp.Poll[bool](condition,
		chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(2*time.Minute))
	if _, err := chromedp.Run(p.ctx, poll); err != nil {
		p.t.Fatalf("%s: %v\nThe page says:\n%s", condition, err, run(p, chromedp.Evaluate[string](`document.body.innerText`)))
	}
}

func (p *tab) awaitText(selector, part string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`document.querySelector(%q)?.textContent.includes(%q)`, selector, part))
}

// awaitMatch waits until an element's text, as it is laid out, matches a pattern.
func (p *tab) awaitMatch(selector, pattern string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`new RegExp(%q).test(document.querySelector(%q)?.innerText.replaceAll("\u00a0", " "))`, pattern, selector))
}

// awaitPolls waits until the page has shown so many more answers.
func (p *tab) awaitPolls(n int) {
	p.t.Helper()
	for range n {
		p.await(fmt.Sprintf(`byID("summary").textContent !== %q`, run(p, chromedp.Evaluate[string](`byID("summary").textContent`))))
	}
}

func (p *tab) expectTexts(selector string, want ...string) {
	p.t.Helper()
	got := run(p, chromedp.Evaluate[[]string](fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent)`, selector)))
	if !slices.Equal(got, want) {
		p.t.Errorf("%s: got %q, want %q", selector, got, want)
	}
}

// click clicks at the position of an element, as the page may replace the element
// itself at any moment.
func (p *tab) click(selector string) {
	p.t.Helper()
	centre := run(p, chromedp.Evaluate[[]float64](fmt.Sprintf(
		`(box => [box.x + box.width/2, box.y + box.height/2])(document.querySelector(%q).getBoundingClientRect())`, selector)))
	p.clickAt(centre)
}

func (p *tab) clickAt(point []float64) { p.do(chromedp.MouseClickXY(point[0], point[1])) }

var pictures = flag.String("pictures", "", "a `directory` to save pictures of the tests' pages in")

func (p *tab) picture(name string) {
	if *pictures != "" {
		p.screenshot(filepath.Join(*pictures, name+".png"))
	}
}

func (p *tab) screenshot(file string) {
	if err := os.WriteFile(file, run(p, chromedp.CaptureScreenshot()), 0o644); err != nil {
		p.t.Fatal(err)
	}
}

func (p *tab) typeFilter(text string) {
	p.t.Helper()
	p.do(chromedp.SendKeys(chromedp.CSS("#filter"), text))
}
