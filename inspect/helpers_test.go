package inspect

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/stack"
	"github.com/coroutine/coroutine/internal/test/world"
	"github.com/google/go-cmp/cmp"
)

func TestMain(m *testing.M) { world.Main(m) }

const step = 10 * time.Millisecond

// A game is a scheduler with an inspector. The inspector's clock moves only when a
// test calls pass.
type game struct {
	*coroutine.Scheduler
	t         *testing.T
	inspector *Inspector
	recorder  *recorder
	elapsed   atomic.Int64
	collected atomic.Bool // a test sets it, in place of a real collection
	turns     []time.Time // when those under way began
}

func newGame(t *testing.T) *game {
	g := &game{t: t, inspector: New()}
	g.recorder = newRecorder(func() time.Time { return time.Unix(1, g.elapsed.Load()) })
	g.recorder.pieceLimit = time.Hour // so that a survey takes one frame on any machine
	g.recorder.collectorRan = func() bool { return g.collected.Swap(false) }
	g.inspector.current.Store(g.recorder)
	g.Scheduler = coroutine.New(coroutine.WithTracer(g.retime), coroutine.WithErrorHandler(func(*coroutine.Task, error) {}))
	g.Attach()
	t.Cleanup(g.Close)
	return g
}

// retime hands an event on, with its times on the inspector's clock.
func (g *game) retime(event coroutine.Event) {
	event.At = g.recorder.now()
	switch event.Kind {
	case coroutine.TurnBegan:
		g.turns = append(g.turns, event.At)
	case coroutine.TaskResumed, coroutine.TaskPolled, coroutine.TaskCleanedUp, coroutine.PostRan:
		event.At = stack.Pop(&g.turns)
		event.Spent = g.recorder.now().Sub(event.At)
	}
	g.recorder.observe(event)
}

func (g *game) pass(d time.Duration) { g.elapsed.Add(int64(d)) }

// poll asks the inspector for a new tree, runs frames until it is read, and returns the state.
func (g *game) poll(rawQuery string) state {
	g.t.Helper()
	values, err := url.ParseQuery(rawQuery)
	if err != nil {
		g.t.Fatal(err)
	}
	g.recorder.askForSurvey(parseQuery(values))
	for g.Tick(step); g.recorder.surveys.due(); {
		g.Tick(step)
	}
	values.Del("refresh")
	return g.peek(values.Encode() + "&hold")
}

// peek returns the inspector's state without running a frame.
func (g *game) peek(rawQuery string) state {
	g.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	response := httptest.NewRecorder()
	g.inspector.ServeHTTP(response, httptest.NewRequestWithContext(ctx, "GET", "/?view=state&"+rawQuery, nil))
	return decode[state](g.t, response)
}

func get(handler http.Handler, target string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest("GET", target, nil))
	return response
}

func decode[Body state | frameDetail | recording](t *testing.T, response *httptest.ResponseRecorder) (body Body) {
	t.Helper()
	if err := json.Unmarshal(response.Body.Bytes(), &body); err != nil {
		t.Fatalf("status %d, body %q: %v", response.Code, response.Body, err)
	}
	return body
}

// outline returns a line for each row: its indented name, and for a group its count.
func outline(l *listing) (lines []string) {
	for _, r := range l.Rows {
		text := r.Name
		if r.Kind == "group" {
			text = fmt.Sprintf("%s/%d", r.Name, r.Count)
		}
		lines = append(lines, strings.Repeat(" ", r.Depth)+text)
	}
	return lines
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.Exporter(func(reflect.Type) bool { return true })); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func expectText(t *testing.T, got, part string) {
	t.Helper()
	if !strings.Contains(got, part) {
		t.Errorf("got %q, want it to contain %q", got, part)
	}
}

// A described is an instruction that waits for ever. Its function is called each
// time a snapshot asks for its text.
type described func()

func (described) Begin(coroutine.Waiter) {}
func (d described) String() string       { d(); return "described" }
