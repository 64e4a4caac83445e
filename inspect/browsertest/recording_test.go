package browsertest

import (
	"encoding/json"
	"flag"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/chromedp/chromedp"
)

// A traceEvent has the fields that the Trace Event format requires, and some of ours.
type traceEvent struct {
	Name, Cat, Ph string
	Ts, Dur       *float64
	Pid, Tid      *int
	Args          struct {
		Group, Error string
		Frame        int
		Stack        []string
	}
}

// downloadText returns what the Download button would save.
func (p *tab) downloadText() string {
	return run(p, chromedp.Evaluate[string](`fetch(download.href).then(response => response.text())`, chromedp.EvalAwaitPromise))
}

func (p *tab) download() []traceEvent {
	var file struct{ TraceEvents []traceEvent }
	if err := json.Unmarshal([]byte(p.downloadText()), &file); err != nil {
		p.t.Fatal(err)
	}
	return file.TraceEvents
}

var speedscope = flag.String("speedscope", "", "the `directory` that has the index.html of speedscope")

func TestSpeedscopeFindsTheHitchInARecording(t *testing.T) {
	if *speedscope == "" {
		t.Skip("no -speedscope directory given: run .ci/inspector")
	}
	recording := open(t, troubledCastle).downloadText()
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(*speedscope)))
	mux.HandleFunc("/trace.json", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(recording)) })
	server := httptest.NewServer(mux)
	defer server.Close()

	// Its Sandwich view is a table of slices, by the time spent in each.
	reader := newTab(t)
	reader.do(chromedp.Navigate(server.URL + "/#profileURL=/trace.json&view=sandwich"))
	reader.awaitMatch("body", `\d{3}\.\d+ms.*\s+autosave\n`)
	// A thousand bats have each had 200 turns, and they are one row.
	reader.await(`["bat", "frame"].every(name => document.body.innerText.split("\n").filter(line => line.trim().startsWith(name)).length === 1)`)
	reader.picture("speedscope")
}

func TestRecordingIsWellNestedTraceEvents(t *testing.T) {
	p := open(t, castle)
	p.game.Post(func() {
		p.game.Start(func(coroutine.Yield) {
			work(1000)
			p.game.Start(func(coroutine.Yield) { work(50_000) }, coroutine.Name("minion"))
		}, coroutine.Name("summon"))
		p.game.Play(coroutine.Forever, coroutine.Name("portal"))
	})
	p.awaitText("#tree", "portal")

	parents := nesting(t, p.download())
	for name, want := range map[string]string{"minion": "summon", "summon": "browsertest.TestRecordingIsWellNestedTraceEvents.func1", "pathfinder": "frame", "frame": ""} {
		if got, found := parents[name]; !found || got != want {
			t.Errorf("slice %q (found: %v) is within %q, want %q", name, found, got, want)
		}
	}
}

// nesting maps the name of each slice of a trace to the name of the slice around
// it. Slices must nest, as a viewer may drop those that overlap in any other way.
func nesting(t *testing.T, events []traceEvent) map[string]string {
	const rounding = 1e-4 // µs
	end := func(event traceEvent) float64 { return *event.Ts + *event.Dur }
	parents := map[string]string{}
	var enclosing []traceEvent
	for _, event := range events {
		if event.Name == "" || event.Ts == nil || event.Pid == nil || event.Tid == nil {
			t.Fatalf("a field is missing from %+v", event)
		}
		if event.Ph == "M" || event.Ph == "i" {
			continue
		}
		if event.Ph != "X" || event.Dur == nil || *event.Dur < 0 {
			t.Fatalf("%+v is not a slice", event)
		}
		for len(enclosing) > 0 && end(enclosing[len(enclosing)-1]) <= *event.Ts+rounding {
			enclosing = enclosing[:len(enclosing)-1]
		}
		parents[event.Name] = ""
		if len(enclosing) > 0 {
			parent := enclosing[len(enclosing)-1]
			if *event.Ts < *parent.Ts || end(event) > end(parent)+rounding {
				t.Fatalf("%q at %v µs overlaps %q", event.Name, *event.Ts, parent.Name)
			}
			parents[event.Name] = parent.Name
		}
		enclosing = append(enclosing, event)
	}
	return parents
}
