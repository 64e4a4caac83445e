package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A test binary on js/wasm has no main of its own to start tasks in, and cannot
// start a process, so this test builds the program and runs it from the host.
func TestStartInInitAndMainOnWasm(t *testing.T) {
	expectOnWasm(t, map[string][]string{"init-and-main": initAndMainOutput})
}

// expectOnWasm checks what each scene prints, in both loops. A test binary on js/wasm
// has no main of its own to start tasks in, and cannot start a process, so this
// builds the program and runs it from the host.
func expectOnWasm(t *testing.T, outputs map[string][]string) {
	node, err := exec.LookPath("node")
	if err != nil || testing.Short() {
		t.Skip("needs node, and time for a build")
	}
	runner, program := nodeRunner(t), filepath.Join(t.TempDir(), "threadtest.wasm")
	build := exec.Command("go", "build", "-o", program, ".")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOFLAGS=")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	for name, want := range outputs {
		for _, scene := range []string{name + "/locked", name + "/unlocked"} {
			run := exec.Command(node, runner, program)
			run.Env = []string{sceneVariable + "=" + scene} // js/wasm allows only a small environment
			output, err := run.CombinedOutput()
			got := strings.Split(strings.TrimSpace(string(output)), "\n")
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%s ended with %v; output (-want +got):\n%s", scene, err, diff)
			}
		}
	}
}

// nodeRunner returns the toolchain's script for node, which moved in Go 1.24.
func nodeRunner(t *testing.T) string {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Skipf("needs the go command: %v", err)
	}
	for _, directory := range []string{"lib", "misc"} {
		script := filepath.Join(strings.TrimSpace(string(root)), directory, "wasm", "wasm_exec_node.js")
		if _, err := os.Stat(script); err == nil {
			return script
		}
	}
	t.Skip("this toolchain has no wasm_exec_node.js")
	return ""
}
