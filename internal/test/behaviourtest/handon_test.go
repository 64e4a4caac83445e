package behaviourtest

import (
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A Begin may hand its Waiter on to a built-in instruction, and then add a part of its
// own with Sub. The built-in instruction must not take that part for one of its own.

// handOnOr waits for in by handing its Waiter on, and gives up when other ends.
func handOnOr(in, other coroutine.Instruction) coroutine.Instruction {
	return coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
		in.Begin(waiter)
		waiter.Sub(other, waiter.Finish)
	})
}

func TestQueueThatIsHandedAWaiterHearsASignalAfterAPause(t *testing.T) {
	w := world.New(t)
	var orders coroutine.Queue[string]
	var cancel coroutine.Signal[struct{}]
	task := w.After(handOnOr(orders.Next(), &cancel), "gives up")
	task.Pause()
	task.Resume()
	world.WantSame(t, "state", w.Snapshot().Root.Tasks[0].State, coroutine.StateWaiting)
	cancel.Emit(struct{}{})
	w.Frames(1)
	w.Expect("1 gives up")
}

func TestChannelThatIsHandedAWaiterDoesNotStarveUnderAResumeLimit(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	w.Play(coroutine.Repeat(-1, nil)) // takes the one turn of each frame, unless another is held back
	letters := make(chan string, 1)
	letters <- "first"
	mail := coroutine.Receive(letters)
	w.After(coroutine.Sequence(mail, handOnOr(mail, coroutine.Forever)), "reads")
	letters <- "second"
	w.Frames(2)
	w.Expect("2 reads")
}

func TestPartBesideAHandedOnWaitAllCountsAgainstAResumeLimit(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	guards := coroutine.WaitAll(coroutine.Forever, coroutine.Forever)
	w.After(handOnOr(guards, nil), "first gives up")
	w.After(handOnOr(guards, nil), "second gives up")
	w.Frames(2)
	w.Expect("1 first gives up", "2 second gives up")
}

func TestSnapshotShowsAHandedOnRoutineFromAPostedFunction(t *testing.T) {
	w := world.New(t)
	var text string
	w.Play(coroutine.InstructionFunc(func(waiter coroutine.Waiter) {
		w.Then(nil, "patrols").Begin(waiter)
		waiter.Post(func() { text = w.Snapshot().Root.Tasks[0].Wait })
	}))
	w.Frames(1)
	if !strings.HasSuffix(text, "\n  NextFrame") {
		t.Errorf("the wait is %q, want the routine's NextFrame beneath it", text)
	}
}

// endlessWaits has an endless wait of each kind that keeps its state in the engine.
func endlessWaits(w *world.World) map[string]coroutine.Instruction {
	return map[string]coroutine.Instruction{
		"Queue":       new(coroutine.Queue[int]).Next(),
		"Signal":      new(coroutine.Signal[int]),
		"Signal.Next": new(coroutine.Signal[int]).Next(),
		"Receive":     coroutine.Receive(make(chan int)),
		"Task":        w.Play(coroutine.Forever),
		"WaitFor":     coroutine.WaitFor(time.Hour),
		"WaitFrames":  coroutine.WaitFrames(1000),
		"WaitUntil":   coroutine.WaitUntil(world.AlwaysFalse),
		"Every":       coroutine.Every(world.Step, world.AlwaysTrue),
		"Tween":       coroutine.Tween(0, 1, time.Hour, nil, func(int) {}),
		"WaitAll":     coroutine.WaitAll(nil, coroutine.Forever, coroutine.Forever),
		"WaitAny":     coroutine.WaitAny(coroutine.Forever),
		"Sequence":    coroutine.Sequence(nil, nil, coroutine.Forever),
		"Repeat":      coroutine.Repeat(-1, nil),
		"Try":         coroutine.Try(coroutine.Forever),
		"Scope":       coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction { return g.Play(coroutine.Forever) }),
		"Exact":       coroutine.Exact(coroutine.Forever),
		"FastForward": coroutine.FastForward(func() int { return 3 }, coroutine.Forever),
		"PauseWhile":  coroutine.PauseWhile(world.AlwaysTrue, coroutine.Forever),
		"OnlyWhile":   coroutine.OnlyWhile(world.AlwaysTrue, coroutine.Forever),
		"Unhurried":   coroutine.Unhurried(coroutine.Forever),
		"During":      coroutine.During(coroutine.Forever, nil),
		"Lazy":        coroutine.Lazy(func() coroutine.Instruction { return coroutine.Forever }),
		"Steps":       coroutine.Steps(func() (coroutine.Instruction, bool) { return nil, true }),
		"Each":        listener(w, "nobody", new(coroutine.Signal[int]), nil),
		"Routine": coroutine.Routine(func(yield coroutine.Yield) {
			for yield(nil) && yield(coroutine.WaitFor(world.Step)) {
			}
		}),
	}
}

// An endOnCue is a wait that ends soon after cue is called, and not before.
type endOnCue func(w *world.World) (wait coroutine.Instruction, cue func())

var endsOnCue = map[string]endOnCue{
	"signal": func(*world.World) (coroutine.Instruction, func()) {
		var alarm coroutine.Signal[int]
		return &alarm, func() { alarm.Emit(1) }
	},
	"queue": func(*world.World) (coroutine.Instruction, func()) {
		var orders coroutine.Queue[int]
		return orders.Next(), func() { orders.Push(1) }
	},
	"task": func(w *world.World) (coroutine.Instruction, func()) {
		guard := w.Play(coroutine.Forever)
		return guard, guard.Stop
	},
	"condition": func(*world.World) (coroutine.Instruction, func()) {
		open := false
		return coroutine.WaitUntil(func() bool { return open }), func() { open = true }
	},
	"future": func(*world.World) (coroutine.Instruction, func()) {
		var level coroutine.Future[int]
		return &level, func() { level.Resolve(1, nil) }
	},
}

func TestPartBesideAHandedOnWaitEndsItAsInARace(t *testing.T) {
	settings := map[string][]coroutine.Option{
		"plain": nil, "exact": {coroutine.WithExactTime()}, "limit": {coroutine.WithResumeLimit(1)},
	}
	// In a story, p pauses the task, r resumes it, c is the cue and a dot is a frame.
	for _, story := range []string{"c", "prc", "p.r.c", ".pc.r", "..cpr", "p.rp.c.r"} {
		for setting, opts := range settings {
			for name := range endlessWaits(world.New(t)) {
				for part, build := range endsOnCue {
					frameOfEnd := func(join func(in, other coroutine.Instruction) coroutine.Instruction) int {
						w := world.New(t, opts...)
						defer w.Close()
						other, cue := build(w)
						return tell(w, story, w.Play(join(endlessWaits(w)[name], other)), cue)
					}
					want := frameOfEnd(func(in, other coroutine.Instruction) coroutine.Instruction {
						return coroutine.WaitAny(in, other)
					})
					if got := frameOfEnd(handOnOr); got != want || got < 1 {
						t.Errorf("%s and a %s, %s, story %q: it ends after %d more frames, and a race after %d",
							name, part, setting, story, got, want)
					}
				}
			}
		}
	}
}

// tell plays a story, and returns how many more frames the task then takes, or -1.
func tell(w *world.World, story string, task *coroutine.Task, cue func()) int {
	acts := map[rune]func(){'p': task.Pause, 'r': task.Resume, 'c': cue, '.': func() { w.Frames(1) }}
	for _, letter := range story {
		acts[letter]()
	}
	return w.TicksUntilDone(task, world.Step, 10)
}
