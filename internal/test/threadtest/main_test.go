package main

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// TestMain turns the test binary into the program when a scene is asked for, so
// scenes run with the same toolchain, tags and race detector as the tests.
func TestMain(m *testing.M) {
	if os.Getenv(sceneVariable) == "" {
		os.Exit(m.Run())
	}
	main()
}

// play runs a scene in a process of its own.
func play(t *testing.T, scene string) (lines []string, stderr string, err error) {
	t.Helper()
	if runtime.GOARCH == "wasm" {
		t.Skip("wasm cannot start a process")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, self)
	// The race detector would otherwise sleep for a second at each exit.
	command.Env = append(os.Environ(), sceneVariable+"="+scene, "GORACE=atexit_sleep_ms=0")
	var errorOutput strings.Builder
	command.Stderr = &errorOutput
	output, err := command.Output()
	return strings.Split(strings.TrimSpace(string(output)), "\n"), errorOutput.String(), err
}

// expect checks that a scene prints exactly want, and exits cleanly.
func expect(t *testing.T, scene string, want ...string) {
	t.Helper()
	t.Run(scene, func(t *testing.T) {
		got, stderr, err := play(t, scene)
		if err != nil {
			t.Errorf("%v\n%s", err, stderr)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("output (-want +got):\n%s", diff)
		}
	})
}

func expectInBothLoops(t *testing.T, scene string, want ...string) {
	t.Helper()
	expect(t, scene+"/locked", want...)
	expect(t, scene+"/unlocked", want...)
}

// expectFatal checks that the runtime kills each scene in lastCall.
func expectFatal(t *testing.T, scenes ...string) {
	t.Helper()
	for _, scene := range scenes {
		t.Run(scene, func(t *testing.T) {
			got, stderr, err := play(t, scene)
			output := strings.Join(got, "\n")
			if err == nil || !strings.Contains(output, "about to die") || strings.Contains(output, "recovered") ||
				!strings.Contains(stderr, "fatal error: coro: OS thread locking must match") {
				t.Errorf("docs/engines.md calls this fatal, but it ended with %v:\n%s\n%s", err, output, stderr)
			}
		})
	}
}

const (
	movedTick = "recovered: coroutine: Tick called away from the locked OS thread"
	movedCall = "recovered: coroutine: Start, Stop or Close called away from the locked OS thread"
)
