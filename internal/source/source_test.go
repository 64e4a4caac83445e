package source_test

import (
	"testing"

	"github.com/coroutine/coroutine/internal/source"
	"github.com/google/go-cmp/cmp"
)

type door struct{}

func (*door) Open() {}

func TestNameString(t *testing.T) {
	for want, name := range map[string]source.Name{
		"boss":                     {Text: "boss", Entry: source.Entry(TestNameString)},
		"nil":                      {Entry: source.Entry[func()](nil)},
		"source_test.(*door).Open": {Entry: source.Entry(new(door).Open)},
	} {
		if got := name.String(); got != want {
			t.Errorf("the name is %q, want %q", got, want)
		}
	}
}

// The stack ends with an ancestor's calls, as it does under GODEBUG=tracebackancestors=5.
func TestParseStackKeepsOnlyTheUsersLines(t *testing.T) {
	const stack = `goroutine 7 [running]:
runtime/debug.Stack()
	/go/src/runtime/debug/stack.go:26 +0x5e
panic({0x5a1b20?, 0x6123a0?})
	/go/src/runtime/panic.go:791 +0x132
example.com/game/level.(*Door).Open(0xc000012345)
	C:/my game/door.go:12 +0x25
github.com/coroutine/coroutine.do.Begin(...)
	/coroutine/compose.go:220
github.com/coroutine/coroutine/internal/engine.(*Wait).run(0xc0001, 0x0)
	/coroutine/internal/engine/begin.go:58 +0x9a
main.main()
	/game/main.go:30 +0x1d
created by main.init in goroutine 1
	/game/main.go:9 +0x11
[originating from goroutine 1]:
main.loadLevel(...)
	/game/level.go:20 +0x31
`
	want := []source.Line{
		{Function: "level.(*Door).Open", File: "C:/my game/door.go", Line: 12},
		{Function: "main.main", File: "/game/main.go", Line: 30},
	}
	if diff := cmp.Diff(want, source.ParseStack(stack)); diff != "" {
		t.Errorf("lines (-want +got):\n%s", diff)
	}
}
