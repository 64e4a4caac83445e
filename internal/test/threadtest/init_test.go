package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/google/go-cmp/cmp"
)

// The tests in this file need no second process, so they run on js/wasm too. On
// js/wasm, init is locked to its thread, but a stack trace does not show that.

var (
	startedInInit  = coroutine.New()
	attachedInInit = coroutine.New()
	timeline       []string
)

func init() {
	startedInInit.Start(recordedDoor)
	attachedInInit.Attach()
}

func recordedDoor(yield coroutine.Yield) {
	timeline = append(timeline, "opens")
	defer func() { timeline = append(timeline, "closes") }()
	for yield(nil) {
		timeline = append(timeline, "creaks")
	}
}

// Init runs only once. So with -count, the later runs of this test check the
// timeline of the first run.
func TestTaskStartedInInitRunsOnChangingGoroutines(t *testing.T) {
	for range 2 {
		unlocked(func() { startedInInit.Tick(step) })
	}
	startedInInit.Close()
	if diff := cmp.Diff([]string{"opens", "creaks", "creaks", "closes"}, timeline); diff != "" {
		t.Errorf("timeline (-want +got):\n%s", diff)
	}
}

func TestLoopAttachedInInitPanicsAfterwards(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "coroutine: Tick") || !strings.Contains(got, "init") {
			t.Errorf("Tick panicked with %q, want a message that names init", got)
		}
	}()
	attachedInInit.Tick(step)
}
