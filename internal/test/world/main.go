package world

import (
	"fmt"
	"os"
	"testing"

	"github.com/coroutine/coroutine/internal/engine/state"
	"go.uber.org/goleak"
)

// JSEventHandler names a function that the runtime of js/wasm keeps running on a
// goroutine of its own. A check for leaked goroutines must ignore it.
const JSEventHandler = "runtime.handleEvent"

// Main is the TestMain of every suite. It runs the tests, and then fails if they left
// a goroutine, or made the engine try a change of state that is not in its table.
func Main(m *testing.M, ignore ...goleak.Option) {
	goleak.VerifyTestMain(checkingStates{m}, append(ignore, goleak.IgnoreAnyFunction(JSEventHandler))...)
}

type checkingStates struct{ tests *testing.M }

func (c checkingStates) Run() (exitCode int) {
	exitCode = c.tests.Run()
	if err := state.Refused(); err != nil {
		fmt.Fprintln(os.Stderr, "FAIL:", err)
		return 1
	}
	return exitCode
}
