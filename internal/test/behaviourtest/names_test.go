package behaviourtest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// Functions whose names show up in descriptions.
func gateIsOpen() bool                                 { return false }
func gateProgress() float64                            { return 0 }
func gateIsShut(coroutine.Frame) bool                  { return true }
func gateCreaks()                                      {}
func gateSteps() (coroutine.Instruction, bool)         { return coroutine.WaitFor(2 * time.Second), true }
func gateWait() coroutine.Instruction                  { return coroutine.Forever }
func gateScope(*coroutine.Group) coroutine.Instruction { return coroutine.Forever }
func gateLoad(context.Context) (int, error)            { return 0, nil }
func gateBegin(coroutine.Waiter)                       {}
func gateRoutine(yield coroutine.Yield)                { yield(coroutine.Forever) }
func gateScript(co *coroutine.Co)                      { co.Wait(coroutine.Forever) }

type portcullis struct{}

func (*portcullis) Lower(yield coroutine.Yield) { yield(coroutine.Forever) }
func (*portcullis) Begin(w coroutine.Waiter)    { w.Finish(nil) }

// These are instructions as a user might write them. The first has no String
// method, and the second has one. The third's panics, and the fourth's replaces
// that of a built-in instruction.
type (
	muteCue     struct{}
	spokenCue   struct{ muteCue }
	brokenCue   struct{ muteCue }
	embeddedCue struct{ *coroutine.Race }
)

func (muteCue) Begin(coroutine.Waiter) {}
func (spokenCue) String() string       { return "the bell" }
func (brokenCue) String() string       { panic("cracked") }
func (embeddedCue) String() string     { return "either bell" }

// A namedCue chooses the name of a task that plays it.
type namedCue struct {
	muteCue
	name string
}

func (cue namedCue) TaskName() string { return cue.name }

// unqualified drops the test package's name from descriptions.
func unqualified(text string) string { return strings.ReplaceAll(text, "behaviourtest.", "") }

func TestStringOfEveryInstruction(t *testing.T) {
	w := world.New(t)
	lair := w.NewGroup()
	lair.SetName("lair")
	var signal coroutine.Signal[int]
	second, forever := coroutine.WaitFor(time.Second), coroutine.Forever
	for want, in := range map[string]coroutine.Instruction{
		"NextFrame":   coroutine.NextFrame,
		"Forever":     forever,
		"FixedUpdate": coroutine.FixedUpdate,
		"Update":      coroutine.Update,
		"LateUpdate":  coroutine.LateUpdate,
		"EndOfFrame":  coroutine.EndOfFrame,
		"Phase(9)":    coroutine.Phase(9),

		"WaitFrames(3)":                  coroutine.WaitFrames(3),
		"WaitFor(1s)":                    second,
		"WaitFor(1.5s)":                  coroutine.WaitSeconds(1.5),
		"WaitRealtime(1s)":               coroutine.WaitRealtime(time.Second),
		"WaitUntilTime(1m0s)":            coroutine.WaitUntilTime(time.Minute),
		"WaitUntil(gateIsOpen)":          coroutine.WaitUntil(gateIsOpen),
		"WaitWhile(gateIsOpen)":          coroutine.WaitWhile(gateIsOpen),
		"KeepWaiting(gateIsShut)":        coroutine.KeepWaiting(gateIsShut),
		"Every(1s, gateIsOpen)":          coroutine.Every(time.Second, gateIsOpen),
		"Every(0, gateIsOpen)":           coroutine.Every(0, gateIsOpen),
		"Tween(0, 2.5, 1s)":              coroutine.Tween(0, 2.5, time.Second, nil, func(float64) {}),
		"TweenTo(2.5, 1s)":               coroutine.TweenTo(new(float64), 2.5, time.Second, nil),
		"TimeSlice(2ms)":                 coroutine.TimeSlice(2 * time.Millisecond),
		"ReadFrame":                      coroutine.ReadFrame(new(coroutine.Frame)),
		"StableCondition(gateIsOpen, 3)": coroutine.StableCondition(gateIsOpen, 3),
		"StableFor(gateIsOpen, 1s)":      coroutine.StableFor(gateIsOpen, time.Second),
		"Progress(gateIsOpen)":           coroutine.Progress(gateIsOpen, gateProgress, nil),

		"WaitAll()":                       coroutine.WaitAll(),
		"WaitAll(WaitFor(1s), NextFrame)": coroutine.WaitAll(second, nil),
		"WaitAny(the bell, muteCue)":      coroutine.WaitAny(spokenCue{}, muteCue{}),
		"Sequence(Update, Try(Forever))":  coroutine.Sequence(coroutine.Update, coroutine.Try(forever)),
		"Repeat(3, WaitFor(1s))":          coroutine.Repeat(3, second),
		"During(WaitFor(1s), Forever)":    coroutine.During(second, forever),
		"Timeout(Forever, WaitFor(1s))":   coroutine.Timeout(forever, time.Second),
		"Realtime(WaitFor(1s))":           coroutine.Realtime(second),
		"Exact(WaitFor(1s))":              coroutine.Exact(second),
		"FastForward(hurry, Forever)":     coroutine.FastForward(hurry, forever),
		"PauseWhile(gateIsOpen, Forever)": coroutine.PauseWhile(gateIsOpen, forever),
		"OnlyWhile(gateIsOpen, Forever)":  coroutine.OnlyWhile(gateIsOpen, forever),
		"Unhurried(Forever)":              coroutine.Unhurried(forever),
		"Scope(gateScope)":                coroutine.Scope(gateScope),
		"Do(gateCreaks)":                  coroutine.Do(gateCreaks),
		"Lazy(gateWait)":                  coroutine.Lazy(gateWait),
		"Steps(gateSteps)":                coroutine.Steps(gateSteps),
		"Fail(jammed)":                    coroutine.Fail(errors.New("jammed")),

		"ConditionOrTimeout(WaitUntil(gateIsOpen), WaitRealtime(1s))": coroutine.ConditionOrTimeout(gateIsOpen, time.Second),

		"Signal[int]":          &signal,
		"Signal[int].Next":     signal.Next(),
		"Queue[int].Next":      new(coroutine.Queue[int]).Next(),
		"Receive(chan string)": coroutine.Receive(make(chan string)),
		"WaitContext":          coroutine.WaitContext(context.Background()),
		"Async(gateLoad)":      coroutine.Async(gateLoad),
		"Future[bool]":         new(coroutine.Future[bool]),

		"gateBegin":    coroutine.InstructionFunc(gateBegin),
		"gateRoutine":  coroutine.Routine(gateRoutine),
		"gateScript":   coroutine.Script(gateScript),
		`task "door"`:  w.Play(forever, coroutine.Name("door")),
		`group "lair"`: lair,
		"group 2":      w.NewGroup(),
	} {
		if stringer, ok := in.(fmt.Stringer); !ok {
			t.Errorf("%s has no String method", want)
		} else if got := unqualified(stringer.String()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTaskIsNamedAfterWhatItRuns(t *testing.T) {
	for moment, before := range map[string]func(*world.World){
		"just after the start": func(*world.World) {},
		"after the end":        (*world.World).Close,
	} {
		t.Run(moment, func(t *testing.T) {
			w := world.New(t)
			tasks := map[string]*coroutine.Task{
				"door": w.Start(gateRoutine, coroutine.Name("door")),
				"":     nil,

				"behaviourtest.gateRoutine":         w.Start(gateRoutine),
				"behaviourtest.gateScript":          w.Start(coroutine.Script(gateScript)),
				"behaviourtest.(*portcullis).Lower": w.Start(new(portcullis).Lower),
				"behaviourtest.gateBegin":           w.Play(coroutine.InstructionFunc(gateBegin)),
				"behaviourtest.gateSteps":           w.Play(coroutine.Steps(gateSteps)),
				"behaviourtest.muteCue":             w.Play(&muteCue{}),
				"behaviourtest.portcullis":          w.Play(new(portcullis)),

				"NextFrame":          w.Play(nil),
				"LateUpdate":         w.Play(coroutine.LateUpdate),
				"WaitFor":            w.Play(coroutine.WaitFor(time.Second)),
				"Tween":              w.Play(coroutine.Tween(0, 1, time.Second, nil, func(int) {})),
				"WaitAll":            w.Play(coroutine.WaitAll()),
				"WaitAny":            w.Play(coroutine.WaitAny()),
				"Timeout":            w.Play(coroutine.Timeout(nil, world.Step)),
				"Every":              w.Play(coroutine.Every(0, gateIsOpen)),
				"ConditionOrTimeout": w.Play(coroutine.ConditionOrTimeout(gateIsOpen, world.Step)),
				"Try":                w.Play(coroutine.Try(nil)),
				"Receive":            w.Play(coroutine.Receive(make(chan int))),

				"TweenTo":     w.Play(coroutine.TweenTo(new(int), 1, time.Second, nil)),
				"Exact":       w.Play(coroutine.Exact(nil)),
				"OnlyWhile":   w.Play(coroutine.OnlyWhile(gateIsOpen, nil)),
				"Unhurried":   w.Play(coroutine.Unhurried(nil)),
				"FastForward": w.Play(coroutine.FastForward(hurry, nil)),

				"fanfare":                w.Play(namedCue{name: "fanfare"}),
				"finale":                 w.Play(namedCue{name: "fanfare"}, coroutine.Name("finale")),
				"behaviourtest.namedCue": w.Play(namedCue{}),
			}
			before(w)
			for want, task := range tasks {
				world.WantSame(t, "Name", task.Name(), want)
			}
		})
	}
}

func TestTaskOfAFunctionLiteralIsNamedAfterTheFunctionAroundIt(t *testing.T) {
	name := world.New(t).Start(func(coroutine.Yield) {}).Name()
	if want := "behaviourtest." + t.Name() + ".func"; !strings.HasPrefix(name, want) {
		t.Errorf("the name is %q, want it to begin with %q", name, want)
	}
}

func TestDescriptionOfAVastTreeIsCutShort(t *testing.T) {
	volley := coroutine.WaitFrames(2)
	for range 40 {
		volley = coroutine.Sequence(volley, volley)
	}
	w := world.New(t)
	w.Play(volley)
	for _, text := range []string{fmt.Sprint(volley), w.Snapshot().Root.Tasks[0].Wait} {
		if len(text) > 2000 || !strings.HasPrefix(text, "Sequence") || !strings.Contains(text, "…") {
			t.Errorf("the text is %d bytes, and begins %.40s", len(text), text)
		}
	}
}
