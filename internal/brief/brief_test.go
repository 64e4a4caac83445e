package brief_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine/internal/brief"
)

type memory map[string]any

// A named has a String method, so what it holds does not matter.
type named struct{ seen memory }

func (named) String() string { return "the hunt" }

type hunt struct {
	Prey   string
	Name   named
	Leader *hunt
}

func endlessMemory() memory {
	seen := memory{}
	seen["self"] = seen
	return seen
}

func TestSmallValuesAreWrittenAsByFmt(t *testing.T) {
	pack := &hunt{Prey: "deer", Name: named{endlessMemory()}}
	pack.Leader = pack
	for _, value := range []any{
		nil, 3, "idle", time.Second, errors.New("jammed"), (*hunt)(nil), pack, *pack, pack.Name,
		[]any{nil, 1.5, [2]bool{}}, memory{"b": 2, "a": []byte("a")},
	} {
		if got, want := brief.Short(value), fmt.Sprint(value); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEndlessAndLargeValuesAreCutShort(t *testing.T) {
	ring, doubling := []any{nil}, []any{}
	ring[0] = ring
	for range 40 {
		doubling = []any{doubling, doubling}
	}
	for _, test := range []struct {
		reason string
		value  any
		want   string
	}{
		{"a map contains itself", endlessMemory(), "brief_test.memory{…}"},
		{"a slice contains itself", ring, "[]interface {}{…}"},
		{"a pointer leads to one", &ring, "*[]interface {}{…}"},
		{"fmt calls no method of an unexported field", struct{ n named }{named{endlessMemory()}}, "struct { n brief_test.named }{…}"},
		{"shared parts double it forty times", doubling, "[]interface {}{…}"},
		{"it is long", make([]int, 1000), "[]int{…}"},
		{"it holds a long text", hunt{Prey: strings.Repeat("a", 1000)}, "brief_test.hunt{…}"},
		{"it is a long text", "a" + strings.Repeat("é", 1000), "a" + strings.Repeat("é", 199) + "…"},
		{"its method gives a long text", errors.New(strings.Repeat("a", 401)), strings.Repeat("a", 400) + "…"},
	} {
		if got := brief.Short(test.value); got != test.want {
			t.Errorf("%s: got %q, want %q", test.reason, got, test.want)
		}
	}
}
