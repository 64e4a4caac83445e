package behaviourtest

import (
	"strings"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestScriptsAndGeneratorsCallEachOther(t *testing.T) {
	w := world.New(t)
	bow := coroutine.Script(func(co *coroutine.Co) {
		co.Wait(nil)
		w.Log("bow")
	})
	task := w.Start(coroutine.Script(func(co *coroutine.Co) {
		w.Log("enter")
		co.Wait(coroutine.WaitFor(2 * world.Step))
		co.Wait(w.Then(bow, "applause"))
		co.Wait(coroutine.WaitAll(bow, bow))
		w.Log("exit")
	}))
	w.Frames(5)
	w.Expect("0 enter", "3 bow", "3 applause", "4 bow", "4 bow", "4 exit")
	world.WantEnded(t, task, nil)
}

func TestWaitDoesNotReturnOnceStoppedOrFailed(t *testing.T) {
	w := world.New(t)
	start := func(in coroutine.Instruction) *coroutine.Task {
		script := coroutine.Script(func(co *coroutine.Co) {
			defer w.Log("script cleaned up")
			co.Wait(in)
			w.Log("went on")
		})
		return w.Start(func(yield coroutine.Yield) { w.Log("caller got %v", yield(script)) }, coroutine.Name("actor"))
	}
	stopped := start(coroutine.Forever)
	stopped.Stop()
	w.Expect("0 script cleaned up", "0 caller got false")
	world.WantEnded(t, stopped, coroutine.ErrStopped)

	world.WantEnded(t, start(coroutine.Fail(world.ErrJammed)), world.ErrJammed)
	w.Expect("0 script cleaned up", "0 caller got false", "0 actor failed: jammed")
}

func TestScriptThatRecoversIsUnwoundAtItsNextWait(t *testing.T) {
	w := world.New(t)
	task := w.Start(coroutine.Script(func(co *coroutine.Co) {
		defer w.Log("cleaned up")
		panicFrom(func() { co.Wait(nil) })
		w.Log("recovered")
		co.Wait(w.Say("begun"))
		w.Log("went on")
	}))
	task.Stop()
	w.Expect("0 recovered", "0 cleaned up")
	world.WantEnded(t, task, coroutine.ErrStopped)
}

func TestPanicInAStoppedScriptsCleanUpIsReportedWithItsLine(t *testing.T) {
	w := world.New(t)
	task := w.Start(coroutine.Script(func(co *coroutine.Co) {
		defer springTrap()
		co.Wait(nil)
	}), coroutine.Name("actor"))
	task.Stop()
	w.Expect("0 actor failed: coroutine: task stopped\npanic: trap")
	if stack := panicIn(t, task.Err()).Stack; !strings.Contains(string(stack), "springTrap") {
		t.Errorf("the stack lacks the function that panicked:\n%s", stack)
	}
}

func TestCoFrameIsTheScriptsOwnTime(t *testing.T) {
	w := world.New(t)
	slow := w.NewGroup()
	slow.SetTimeScale(0.5)
	script := coroutine.Script(func(co *coroutine.Co) {
		defer func() { w.Log("deferred at %v", co.Frame().Time) }()
		co.Wait(coroutine.WaitUntil(func() bool { return co.Frame().Time >= 2*world.Step }))
		w.Log("delta %v", co.Frame().Delta)
	})
	slow.Start(script)
	slow.Play(coroutine.Realtime(script))
	w.Frames(4)
	w.Expect("2 delta 10ms", "2 deferred at 20ms", "4 delta 5ms", "4 deferred at 20ms")
	world.WantSame(t, "frame of a zero Co", new(coroutine.Co).Frame(), coroutine.Frame{})
}

func TestScriptIsAPlainIterator(t *testing.T) {
	var events []string
	for in := range coroutine.Script(func(co *coroutine.Co) {
		defer func() { events = append(events, "cleaned up") }()
		co.Wait(coroutine.LateUpdate)
		events = append(events, "went on")
		co.Wait(coroutine.EndOfFrame)
		events = append(events, "went on after the break")
	}) {
		if in == coroutine.EndOfFrame {
			break
		}
	}
	world.WantSame(t, "events", events, []string{"went on", "cleaned up"})
}
