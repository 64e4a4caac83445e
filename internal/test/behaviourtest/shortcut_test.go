package behaviourtest

import (
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

// From its second frame on, the engine steps a tween or a condition from a copy of it. These
// tests have the cases in which such a copy could be out of date.

func TestTweenFollowsTheFirstScaleOfAnyGroupAboveIt(t *testing.T) {
	for level := range 3 {
		for _, options := range [][]coroutine.Option{nil, {coroutine.WithExactTime()}} {
			w := world.New(t, options...)
			groups := []*coroutine.Group{w.Root(), w.NewGroup()}
			groups = append(groups, groups[1].NewGroup())
			groups[2].Play(loggedTween(w, "gate", time.Second))
			w.Frames(3)
			groups[level].SetTimeScale(0.5)
			w.Frames(2)
			w.Expect("0 gate 0", "1 gate 10", "2 gate 20", "3 gate 30", "4 gate 35", "5 gate 40")
		}
	}
}

func TestTweenInRealTimeFollowsTheFirstScaleOfItsScope(t *testing.T) {
	w := world.New(t)
	var menu *coroutine.Group
	w.Play(coroutine.Realtime(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		menu = g
		return g.Play(loggedTween(w, "fade", time.Second))
	})))
	w.Frames(2)
	menu.SetTimeScale(0.5)
	w.Frames(1)
	w.Expect("0 fade 0", "1 fade 10", "2 fade 20", "3 fade 25")
}

// A deadline on a fast clock can be due a nanosecond before that clock reaches it. When the task next
// has a turn, the rest of that frame is at its instant. The frames after that must not be.
func TestExactTweenIsSetForAnInstantPastTheFramesTime(t *testing.T) {
	for first, want := range map[time.Duration][]string{
		0: {"0 gate 0", "2 gate 1", "4 gate 40"},
		1: {"0 gate 0", "1 gate 4", "2 gate 5", "3 gate 4", "4 gate 44"},
	} {
		w := world.New(t, coroutine.WithExactTime())
		w.SetTimeScale(4)
		w.Play(coroutine.Tween(0, 1000, time.Microsecond, nil, func(value int) { w.Log("gate %d", value) }))
		w.Play(coroutine.Sequence(coroutine.WaitFor(4*first+1), coroutine.WaitUntil(world.AlwaysTrue)))
		for _, dt := range []time.Duration{first, 0, 0, 10} {
			w.Tick(dt)
		}
		w.Expect(want...)
	}
}

// later is a wait that calls f from the copy of its condition.
func later(f func()) coroutine.Instruction {
	call := secondTime(f)
	return coroutine.WaitUntil(func() bool { call(); return false })
}

func TestConditionAnswersForTheTasksThatItStarts(t *testing.T) {
	w := world.New(t, coroutine.WithRunawayLimit(1000))
	spawner := w.Play(later(func() {
		for range 2000 {
			w.Play(coroutine.WaitAll())
		}
	}))
	w.Frames(2)
	world.WantEnded(t, spawner, coroutine.ErrRunaway)
}

func TestGotoKnowsWhetherAConditionOrTheErrorHandlerCallsIt(t *testing.T) {
	for fromHandler, want := range map[bool]string{false: "fleeing", true: "hiding"} {
		var mood flow.Machine[string]
		w := world.New(t, coroutine.WithErrorHandler(func(*coroutine.Task, error) { mood.Goto("hiding") }))
		idle := later(func() {
			if mood.Goto("fleeing"); fromHandler {
				w.Play(coroutine.Fail(world.ErrJammed))
			} else {
				mood.Goto("hiding") // it has been cancelled, so this is ignored
			}
		})
		w.Play(mood.Run(func(state string) coroutine.Instruction {
			if state == "" {
				return idle
			}
			return coroutine.Forever
		}))
		w.Frames(2)
		world.WantSame(t, "the state", mood.State(), want)
	}
}

func TestPanicInOneOfManyTweensFailsOnlyThatOne(t *testing.T) {
	for _, at := range []int{10, 20, 30} { // its first step, one from its copy, and its last
		w := world.New(t)
		gate := w.Play(coroutine.TweenTo(new(float64), 1, time.Second, nil))
		trap := w.Play(coroutine.Tween(0, 30, 3*world.Step, nil, func(value int) {
			if value == at {
				panic(world.ErrJammed)
			}
		}))
		door := w.Play(coroutine.TweenTo(new(float64), 1, time.Second, nil))
		w.Frames(4)
		world.WantEnded(t, trap, world.ErrJammed)
		if gate.Done() || door.Done() {
			t.Errorf("after a panic at %d, the gate has %v and the door %v", at, gate.Err(), door.Err())
		}
	}
}

func TestExactTweenThatStopsItselfAtItsEndIsSetOnce(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime())
	var gate *coroutine.Task
	gate = w.Play(coroutine.Tween(0, 35, 35*ms, nil, func(value int) {
		if w.Log("gate %d", value); value == 35 {
			gate.Stop()
		}
	}))
	w.Frames(4)
	w.Expect("0 gate 0", "1 gate 10", "2 gate 20", "3 gate 30", "4 gate 35")
}

func TestLongExactTweenToKnowsWhatItLastWrote(t *testing.T) {
	for overwrite, want := range map[bool]float32{false: 35, true: -1} {
		w := world.New(t, coroutine.WithExactTime())
		var x float32
		walk := w.Play(coroutine.TweenTo(&x, 1000, time.Second, nil))
		w.Play(after(35*ms, func() {
			if overwrite {
				x = -1
			}
			walk.Stop()
		}))
		w.Frames(4)
		world.WantSame(t, "x", x, want)
	}
}

// The resume limit holds the failure back, so the tween is cancelled before it is cleaned up.
func TestExactTweenToKnowsWhatItWroteBeforeItsCurvePanicked(t *testing.T) {
	w := world.New(t, coroutine.WithExactTime(), coroutine.WithResumeLimit(1))
	x, trap := 0.0, secondTime(func() { panic(world.ErrJammed) })
	w.Play(coroutine.Repeat(-1, nil))
	walk := w.Play(coroutine.TweenTo(&x, 1000, time.Second, func(t float64) float64 { trap(); return t }))
	w.Frames(2)
	w.Post(walk.Stop)
	w.Frames(1)
	world.WantSame(t, "x", x, 30)
}

func TestOneTweenToBeginsEachWaitFromItsOwnValue(t *testing.T) {
	w := world.New(t)
	x := 0
	move := coroutine.TweenTo(&x, 100, 10*world.Step, nil)
	w.Play(move)
	w.Frames(3)
	x = -100
	second := w.Play(move)
	w.Frames(3)
	world.WantSame(t, "x, as the second sets it", x, -40)
	second.Stop()
	w.Frames(1)
	world.WantSame(t, "x, as the first sets it", x, 70)
}

func TestTaskIsRunningInEveryCallOfItsCondition(t *testing.T) {
	w := world.New(t)
	w.Play(coroutine.WaitUntil(func() bool {
		w.Log("%v", w.Snapshot().Root.Tasks[0].State)
		return false
	}))
	w.Frames(3)
	w.Expect("1 running", "2 running", "3 running")
}

// The conditions are asked in the order begun, while those around them come and go.
func TestConditionsKeepTheirOrderAsOthersEnd(t *testing.T) {
	w := world.New(t)
	var asked strings.Builder
	tasks := map[rune]*coroutine.Task{}
	begin := func(names string) {
		for _, name := range names {
			tasks[name] = w.Play(coroutine.WaitUntil(func() bool { asked.WriteRune(name); return false }))
		}
	}
	begin("abcdefgh")
	w.Frames(2)
	for _, name := range "aceg" {
		tasks[name].Stop()
	}
	begin("ij")
	w.Frames(1)
	tasks['d'].Stop()
	tasks['h'].Pause()
	w.Frames(1)
	tasks['h'].Resume()
	w.Frames(1)
	world.WantSame(t, "the order", asked.String(), "abcdefgh"+"abcdefgh"+"bdfhij"+"bfij"+"bfhij")
}
