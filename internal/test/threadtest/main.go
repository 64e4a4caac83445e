// Threadtest plays one scene about OS threads, and prints what happens in it.
//
// The tests give each scene a process, because a scene needs an init and a main
// of its own, and a mistake in it is a fatal error. To play one yourself:
//
//	THREADTEST_SCENE=init-and-main/locked go run ./internal/test/threadtest
package main

import (
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/coroutine/coroutine/internal/engine/state"
)

const sceneVariable = "THREADTEST_SCENE"

// A scene is a small program. Its init may be nil.
type scene struct{ init, main func() }

// scenes is filled by variable declarations, which all run before any init.
var scenes = map[string]scene{}

func register(more map[string]scene) struct{} {
	maps.Copy(scenes, more)
	return struct{}{}
}

func init() {
	chosen, ok := scenes[os.Getenv(sceneVariable)]
	if !ok {
		return
	}
	runtime.LockOSThread() // as every windowing library does, to keep main on the first thread
	if chosen.init != nil {
		chosen.init()
	}
}

func main() {
	chosen, ok := scenes[os.Getenv(sceneVariable)]
	if !ok {
		names := strings.Join(slices.Sorted(maps.Keys(scenes)), "\n\t")
		fmt.Fprintf(os.Stderr, "set %s to one of:\n\t%s\n", sceneVariable, names)
		os.Exit(2)
	}
	chosen.main()
	if err := state.Refused(); err != nil {
		panic(err)
	}
}
