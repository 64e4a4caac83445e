package scenetest

import (
	"flag"
	"runtime"
	"testing"

	"github.com/coroutine/coroutine/internal/test/world"
)

var slow = flag.Bool("slow", false, "run the slow scenes too, and run every scene at its full size")

func TestMain(m *testing.M) { world.Main(m) }

// slowScenes reports whether this run has time for the slow scenes.
func slowScenes() bool { return *slow && !testing.Short() && !world.RaceEnabled }

// fullSize reports whether this run can also take the largest scenes, which are too
// much for js/wasm.
func fullSize() bool { return slowScenes() && runtime.GOOS != "js" }

func skipIfSlow(t *testing.T) {
	t.Helper()
	if !fullSize() {
		t.Skip("runs only with -slow, and not with -short, with the race detector or on js/wasm")
	}
}
