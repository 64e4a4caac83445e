package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestMain(m *testing.M) { world.Main(m) }

// logged is a routine that waits for in, and logs its beginning and its clean-up.
func logged(w *world.World, name string, in coroutine.Instruction) coroutine.Instruction {
	return w.Tidy(name, coroutine.Sequence(w.Say(name+" begins"), in))
}

// sayTime logs text with the time, as its wait sees it.
func sayTime(w *world.World, text string) coroutine.Instruction {
	return coroutine.Script(func(co *coroutine.Co) { w.Log("%s at %v", text, co.Frame().Time) })
}

func wantInDump(t *testing.T, w *world.World, want string) {
	t.Helper()
	var dump strings.Builder
	if err := w.Dump(&dump); err != nil || !strings.Contains(dump.String(), want) {
		t.Errorf("Dump returned %v, and lacks %s:\n%s", err, want, &dump)
	}
}

func TestMisusePanicsWithTheRemedy(t *testing.T) {
	state := func(int) coroutine.Instruction { return nil }
	var noMachine *flow.Machine[int]
	for _, test := range []struct {
		mistake, remedy string
		call            func()
	}{
		{"NewSemaphore called with 0", "1 or more", func() { flow.NewSemaphore(0) }},
		{"NewSemaphore called with -1", "1 or more", func() { flow.NewSemaphore(-1) }},
		{"nil or zero Semaphore", "NewSemaphore", func() { new(flow.Semaphore).Use(nil) }},
		{"nil or zero Semaphore", "NewSemaphore", func() { (*flow.Semaphore)(nil).Use(nil) }},
		{"nil *Machine", "declare a Machine", func() { noMachine.Run(state) }},
		{"nil *Machine", "declare a Machine", func() { noMachine.Goto(1) }},
		{"nil *Machine", "declare a Machine", func() { noMachine.Interrupt(1) }},
		{"nil *Machine", "declare a Machine", func() { noMachine.State() }},
		{"nil or zero Semaphore", "NewSemaphore", func() { (*flow.Semaphore)(nil).UseOr(nil, nil) }},
		{"Run called with a nil function", "each state's instruction", func() { new(flow.Machine[int]).Run(nil) }},
	} {
		t.Run(test.mistake, func(t *testing.T) {
			defer func() {
				message := fmt.Sprint(recover())
				mistake, remedy, _ := strings.Cut(message, "; ")
				if !strings.HasPrefix(mistake, "flow: ") || !strings.Contains(mistake, test.mistake) || !strings.Contains(remedy, test.remedy) {
					t.Errorf("panic = %s\nwant flow: …%s…; …%s…", message, test.mistake, test.remedy)
				}
			}()
			test.call()
		})
	}
}
