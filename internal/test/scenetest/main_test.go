package scenetest

import (
	"testing"

	"github.com/coroutine/coroutine/internal/test/world"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction(world.JSEventHandler))
}
