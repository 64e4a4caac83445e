package inspect

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/coroutine/coroutine"
)

func TestServesUnderAnyPrefix(t *testing.T) {
	g := newGame(t)
	g.poll("")
	mux := http.NewServeMux()
	mux.Handle("/debug/coroutine/", g.inspector)
	mux.Handle("/exact", g.inspector)
	mux.Handle("/stripped/", http.StripPrefix("/stripped/", g.inspector))
	mux.Handle("/{$}", g.inspector)
	for _, path := range []string{"/debug/coroutine/", "/exact", "/stripped/", "/"} {
		page := get(mux, path)
		expectText(t, page.Body.String(), "<title>coroutine inspector</title>")
		expectText(t, page.Header().Get("Content-Security-Policy"), "default-src 'none'")
		expect(t, path+" frame", decode[state](t, get(mux, path+"?view=state&hold")).Frame, g.Frame().Number)
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		method, target string
		status         int
		text           string
	}{
		{"POST", "/", http.StatusMethodNotAllowed, "read-only"},
		{"DELETE", "/?view=state", http.StatusMethodNotAllowed, "read-only"},
		{"GET", "/?view=map", http.StatusNotFound, "Unknown view"},
		{"GET", "/?view=state", http.StatusServiceUnavailable, "Option"},
		{"GET", "/?view=recording", http.StatusServiceUnavailable, "Option"},
	} {
		response := httptest.NewRecorder()
		New().ServeHTTP(response, httptest.NewRequest(test.method, test.target, nil))
		expect(t, test.method+" "+test.target, response.Code, test.status)
		expectText(t, response.Body.String(), test.text)
	}
}

func TestRequestsBesideARunningLoop(t *testing.T) {
	inspector := New()
	s := coroutine.New(inspector.Option())
	defer s.Close()
	s.Start(func(yield coroutine.Yield) {
		for yield(nil) {
		}
	}, coroutine.Name("patrol"))
	s.Tick(step)

	responses := make([]*httptest.ResponseRecorder, 8)
	var requests sync.WaitGroup
	for i := range responses {
		requests.Add(1)
		go func() {
			defer requests.Done()
			get(inspector, "/?view=recording")
			for responses[i] == nil || !strings.Contains(responses[i].Body.String(), `"tree"`) {
				responses[i] = get(inspector, "/?view=state&refresh")
				runtime.Gosched() // on js/wasm nothing else lets the loop run
			}
		}()
	}
	answered := make(chan struct{})
	go func() { requests.Wait(); close(answered) }()
	for ended := s.Play(coroutine.Receive(answered), coroutine.Name("server")); !ended.Done(); runtime.Gosched() {
		s.Tick(step)
	}
	for _, response := range responses {
		tree := decode[state](t, response).Tree
		if tree == nil {
			t.Fatalf("no tree in %s", response.Body)
		}
		expect(t, "tree", outline(tree), []string{"root/2", " patrol", " server"})
	}
}

func TestANewOptionReplacesTheScheduler(t *testing.T) {
	g := &game{t: t, inspector: New()}
	g.Scheduler = coroutine.New(g.inspector.Option())
	defer g.Close()
	next := coroutine.New(g.inspector.Option())
	defer next.Close()
	next.Tick(step)
	g.Tick(step)
	g.Tick(step)
	expect(t, "frames", len(g.peek("").Frames), 1)
}

func TestASharedOptionWatchesTheFirstSchedulerToRun(t *testing.T) {
	g := &game{t: t, inspector: New()}
	option := g.inspector.Option()
	first, second := coroutine.New(option), coroutine.New(option)
	defer first.Close()
	defer second.Close()
	first.Tick(step)
	second.Tick(step)
	second.Tick(step)
	expect(t, "frames", len(g.peek("").Frames), 1)
}

func TestLocalAnswersOnlyToALocalName(t *testing.T) {
	g := newGame(t)
	g.Start(springTrap)
	g.poll("")
	for host, want := range map[string]int{
		"localhost": 200, "localhost:6060": 200, "LocalHost:6060": 200, "127.0.0.1:6060": 200, "127.8.0.3": 200,
		"[::1]:6060": 200, "[::1]": 200, "[::ffff:127.0.0.1]:80": 200,

		"": 403, "game.example:6060": 403, "localhost.example": 403, "127.0.0.1.example:6060": 403, "example.localhost": 403,
		"localhost:6060.example": 403, "0.0.0.0:6060": 403, "192.0.2.1": 403, "[::]:6060": 403,
	} {
		for _, target := range []string{"/", "/?view=state&hold", "/?view=frame&frame=1", "/?view=recording"} {
			request, local, plain := httptest.NewRequest("GET", target, nil), httptest.NewRecorder(), httptest.NewRecorder()
			request.Host = host
			g.inspector.Local().ServeHTTP(local, request)
			g.inspector.ServeHTTP(plain, request)
			expect(t, "with Local and without, "+host+target, []int{local.Code, plain.Code}, []int{want, 200})
			if want == 403 && strings.Contains(local.Body.String(), "spikes") {
				t.Errorf("the refusal of %s%s tells of a failure", host, target)
			}
		}
	}
}

func TestEachRunHasANumberOfItsOwnEvenInARefusal(t *testing.T) {
	g := newGame(t)
	first := get(g.inspector, "/?view=recording").Header().Get(runHeader)
	refusal := get(g.inspector, "/?view=state&hold=1")
	expect(t, "the refusal", fmt.Sprint(refusal.Code, " ", refusal.Header().Get(runHeader)), "410 "+first)
	g.inspector.Option()
	if next := get(g.inspector, "/?view=recording").Header().Get(runHeader); next == first || next == "" {
		t.Errorf("the runs have the numbers %q and %q", first, next)
	}
}
