package behaviourtest

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// wantMisuse checks that value is a message of the form "coroutine: mistake; remedy".
func wantMisuse(t *testing.T, value any, mistake, remedy string) {
	t.Helper()
	message, _ := value.(string)
	before, after, _ := strings.Cut(message, "; ")
	if !strings.HasPrefix(before, "coroutine: ") || !strings.Contains(before, mistake) || !strings.Contains(after, remedy) {
		t.Errorf("panic = %v\nwant coroutine: …%s…; …%s…", value, mistake, remedy)
	}
}

// wantTaskMisuse plays in, and checks that its task fails with a message as for
// wantMisuse. It also checks that another task is not delayed.
func wantTaskMisuse(t *testing.T, w *world.World, in coroutine.Instruction, mistake, remedy string) {
	t.Helper()
	task := w.Play(in)
	bystander := w.Start(func(yield coroutine.Yield) { yield(coroutine.Repeat(3, coroutine.WaitFor(world.Step))) })
	world.WantSame(t, "the bystander's frames", w.TicksUntilDone(bystander, world.Step, 10), 3)
	world.WantEnded(t, bystander, nil)
	world.WantSame(t, "failures", len(w.Failures), 1)
	wantMisuse(t, panicIn(t, task.Err()).Value, mistake, remedy)
}

func TestBadArgumentPanicsAtTheCall(t *testing.T) {
	nan, half := math.NaN(), func() float64 { return 0.5 }
	var noContext context.Context
	var waiter coroutine.Waiter
	var noCo *coroutine.Co
	for _, test := range []struct {
		mistake, remedy string
		call            func(*world.World)
	}{
		{"Start called with a nil function", "pass the routine", func(w *world.World) { w.Start(nil) }},
		{"Post called with a nil function", "pass the function", func(w *world.World) { w.Post(nil) }},
		{"WithRunawayLimit called with 999", "1000 or more", func(*world.World) { coroutine.WithRunawayLimit(999) }},
		{"Script called with a nil function", "pass the body", func(*world.World) { coroutine.Script(nil) }},
		{"WaitUntil called with a nil function", "reports the condition", func(*world.World) { coroutine.WaitUntil(nil) }},
		{"WaitWhile called with a nil function", "reports the condition", func(*world.World) { coroutine.WaitWhile(nil) }},
		{"StableCondition called with a nil function", "reports the condition", func(*world.World) { coroutine.StableCondition(nil, 1) }},
		{"StableFor called with a nil function", "reports the condition", func(*world.World) { coroutine.StableFor(nil, world.Step) }},
		{"ConditionOrTimeout called with a nil function", "reports the condition", func(*world.World) { coroutine.ConditionOrTimeout(nil, world.Step) }},
		{"PauseWhile called with a nil function", "reports the condition", func(*world.World) { coroutine.PauseWhile(nil, nil) }},
		{"OnlyWhile called with a nil function", "reports the condition", func(*world.World) { coroutine.OnlyWhile(nil, nil) }},
		{"FastForward called with a nil function", "how many frames to run", func(*world.World) { coroutine.FastForward(nil, nil) }},
		{"Every called with a nil function", "whether to go on", func(*world.World) { coroutine.Every(world.Step, nil) }},
		{"Tween called with a nil function", "pass a set function", func(*world.World) { coroutine.Tween(0, 1, world.Step, nil, nil) }},
		{"Progress called with a nil function", "pass a done function", func(*world.World) { coroutine.Progress(nil, half, nil) }},
		{"Progress called with a nil function", "pass a progress function", func(*world.World) { coroutine.Progress[float64](world.AlwaysTrue, nil, nil) }},
		{"Do called with a nil function", "pass the function", func(*world.World) { coroutine.Do(nil) }},
		{"Steps called with a nil function", "the next instruction", func(*world.World) { coroutine.Steps(nil) }},
		{"Lazy called with a nil function", "returns the instruction", func(*world.World) { coroutine.Lazy(nil) }},
		{"Scope called with a nil function", "starts the group's tasks", func(*world.World) { coroutine.Scope(nil) }},
		{"Async called with a nil function", "pass", func(*world.World) { coroutine.Async[int](nil) }},
		{"Waiter.Poll called with a nil function", "whether to go on waiting", func(*world.World) { waiter.Poll(nil) }},
		{"Waiter.Defer called with a nil function", "pass the clean-up", func(*world.World) { waiter.Defer(nil) }},
		{"Waiter.Post called with a nil function", "pass the function", func(*world.World) { waiter.Post(nil) }},
		{"WithObserver called with a nil function", "pass the function", func(*world.World) { coroutine.WithObserver(nil) }},
		{"WithErrorHandler called with a nil function", "leave the option out", func(*world.World) { coroutine.WithErrorHandler(nil) }},

		{"Tick called with a negative dt, -10ms", "time since the last frame", func(w *world.World) { w.Tick(-world.Step) }},
		{"BeginFrame called with a negative dt", "time since the last frame", func(w *world.World) { w.BeginFrame(-1) }},
		{"SetTimeScale called with -1", "0 or more", func(w *world.World) { w.SetTimeScale(-1) }},
		{"SetTimeScale called with NaN", "finite", func(w *world.World) { w.SetTimeScale(nan) }},
		{"SetTimeScale called with +Inf", "finite", func(w *world.World) { w.NewGroup().SetTimeScale(math.Inf(1)) }},
		{"WaitSeconds called with NaN", "number of seconds", func(*world.World) { coroutine.WaitSeconds(nan) }},
		{"Tween called with NaN", "pass numbers", func(*world.World) { coroutine.Tween(nan, 1, world.Step, nil, func(float64) {}) }},
		{"Tween called with NaN", "pass numbers", func(*world.World) { coroutine.Tween(0, nan, world.Step, nil, func(float64) {}) }},
		{"TweenTo called with NaN", "pass a number", func(*world.World) { coroutine.TweenTo(new(float64), nan, world.Step, nil) }},
		{"WithFixedStep called with 0s", "positive step", func(*world.World) { coroutine.WithFixedStep(0) }},
		{"WithMaxDelta called with 0s", "positive limit", func(*world.World) { coroutine.WithMaxDelta(0) }},
		{"WithResumeLimit called with -1", "0 for no limit", func(*world.World) { coroutine.WithResumeLimit(-1) }},
		{"Run called with an interval of 0s", "a frame's length", func(w *world.World) { _ = w.Run(context.Background(), 0) }},

		{"Run called with a nil context", "context.Background", func(w *world.World) { _ = w.Run(noContext, world.Step) }},
		{"WaitContext called with a nil context", "pass the context", func(*world.World) { coroutine.WaitContext(noContext) }},
		{"ReadFrame called with a nil pointer", "address of a Frame", func(*world.World) { coroutine.ReadFrame(nil) }},
		{"TweenTo called with a nil pointer", "address of the value", func(*world.World) { coroutine.TweenTo(nil, 1, world.Step, nil) }},
		{"Dump called with a nil writer", "os.Stderr", func(w *world.World) { _ = w.Dump(nil) }},
		{"zero Option", "With functions", func(*world.World) { coroutine.New(coroutine.Option{}) }},
		{"zero Scheduler", "New", func(*world.World) { new(coroutine.Scheduler).Tick(world.Step) }},
		{"zero Scheduler", "New", func(*world.World) { new(coroutine.Scheduler).Play(nil) }},
		{"nil or zero Group", "NewGroup", func(*world.World) { new(coroutine.Group).Play(nil) }},
		{"nil or zero Group", "NewGroup", func(*world.World) { (*coroutine.Group)(nil).Close() }},
		{"nil *Signal", "declare a Signal", func(*world.World) { (*coroutine.Signal[int])(nil).Next() }},
		{"nil *Queue", "declare a Queue", func(*world.World) { (*coroutine.Queue[int])(nil).Next() }},
		{"nil *Queue", "declare a Queue", func(*world.World) { (*coroutine.Queue[int])(nil).Push(1) }},
		{"nil *Queue", "declare a Queue", func(*world.World) { (*coroutine.Queue[int])(nil).Len() }},
		{"nil or zero Group", "NewGroup", func(*world.World) { new(coroutine.Group).Hold() }},
		{"nil *Signal", "declare a Signal", func(*world.World) { (*coroutine.Signal[int])(nil).Emit(1) }},
		{"nil *Queue", "declare a Queue", func(*world.World) { (*coroutine.Queue[int])(nil).Clear() }},
		{"Co.Over called with a nil or zero Co", "the one that Script passes", func(*world.World) { noCo.Over(world.Step, nil) }},
		{"Co.WaitErr called with a nil or zero Co", "the one that Script passes", func(*world.World) { _ = new(coroutine.Co).WaitErr(nil) }},
		{"Signal.Each called with a nil or zero Co", "the one that Script passes", func(*world.World) { new(coroutine.Signal[int]).Each(noCo) }},
		{"Queue.Take called with a nil or zero Co", "the one that Script passes", func(*world.World) { new(coroutine.Queue[int]).Take(noCo) }},
		{"zero Co", "the one that Script passes", func(*world.World) { new(coroutine.Co).Wait(nil) }},
	} {
		t.Run(test.mistake, func(t *testing.T) {
			w := world.New(t)
			w.After(coroutine.WaitFor(2*world.Step), "bystander")
			wantMisuse(t, panicFrom(func() { test.call(w) }), test.mistake, test.remedy)
			wantTaskMisuse(t, w, coroutine.Routine(func(coroutine.Yield) { test.call(w) }), test.mistake, test.remedy)
			world.WantSame(t, "last event", w.Timeline[len(w.Timeline)-1], "2 bystander")
		})
	}
}

func TestBadInstructionFailsItsTask(t *testing.T) {
	twice := func(in coroutine.Instruction) coroutine.Instruction { return coroutine.WaitAll(in, in) }
	notANumber := func(float64) float64 { return math.NaN() }
	nan := math.NaN()
	for _, test := range []struct {
		mistake, remedy string
		in              coroutine.Instruction
	}{
		{"nil Routine", "a plain nil to wait a frame", coroutine.Routine(nil)},
		{"nil *Task", "start the task", (*coroutine.Task)(nil)},
		{"nil or zero Group", "NewGroup", (*coroutine.Group)(nil)},
		{"nil *Race", "WaitAny", (*coroutine.Race)(nil)},
		{"nil *Deadline", "Timeout", (*coroutine.Deadline)(nil)},
		{"nil *Attempt", "Try", (*coroutine.Attempt)(nil)},
		{"nil *Received", "Receive", (*coroutine.Received[int])(nil)},
		{"nil *Job", "Async", (*coroutine.Job[int])(nil)},
		{"nil *Signal", "declare a Signal", (*coroutine.Signal[int])(nil)},
		{"nil *Future", "declare a Future", (*coroutine.Future[int])(nil)},
		{"KeepWaiting.Begin called with a nil function", "whether to go on waiting", coroutine.KeepWaiting(nil)},
		{"InstructionFunc.Begin called with a nil function", "begins the wait", coroutine.InstructionFunc(nil)},
		{"Phase(0) is not a phase", "yield FixedUpdate", coroutine.Phase(0)},
		{"Phase(5) is not a phase", "yield FixedUpdate", coroutine.EndOfFrame + 1},
		{"ease function returned NaN", "return a number", coroutine.Tween(0, 1, 2*world.Step, notANumber, func(int) {})},
		{"ease function returned NaN", "return a number", coroutine.Exact(coroutine.TweenTo(new(int), 1, 2*world.Step, notANumber))},
		{"ease function returned NaN", "return a number", coroutine.Script(func(co *coroutine.Co) { _ = slices.Collect(co.Over(2*world.Step, notANumber)) })},
		{"nil *Signal", "declare a Signal", coroutine.Script(func(co *coroutine.Co) { (*coroutine.Signal[int])(nil).Each(co) })},
		{"nil *Queue", "declare a Queue", coroutine.Script(func(co *coroutine.Co) { (*coroutine.Queue[int])(nil).Take(co) })},
		{"TweenTo began with a value that is NaN", "set it to a number", coroutine.TweenTo(&nan, 1, world.Step, nil)},
		{"FastForward's function returned -1 frames", "return 0 to freeze", coroutine.FastForward(inTurn(-1), nil)},
		{"*Race was begun while already under way", "Lazy", twice(coroutine.WaitAny(nil))},
		{"*Race was begun while already under way", "Lazy", twice(coroutine.Sequence(coroutine.WaitAny(nil)))},
		{"*Deadline was begun while already under way", "Lazy", twice(coroutine.Timeout(nil, world.Step))},
		{"*Attempt was begun while already under way", "Lazy", twice(coroutine.Try(nil))},
		{"*Received was begun while already under way", "Lazy", twice(new(coroutine.Signal[int]).Next())},
		{"*Received was begun while already under way", "Lazy", twice(new(coroutine.Queue[int]).Next())},
		{"*Received was begun while already under way", "Lazy", twice(coroutine.Receive(make(chan int)))},
		{"*Job was begun while already under way", "Lazy", twice(coroutine.Async(func(context.Context) (int, error) { return 0, nil }))},
	} {
		t.Run(test.mistake, func(t *testing.T) {
			wantTaskMisuse(t, world.New(t), test.in, test.mistake, test.remedy)
			yielded := coroutine.Routine(func(yield coroutine.Yield) { yield(test.in) })
			wantTaskMisuse(t, world.New(t), yielded, test.mistake, test.remedy)
		})
	}
}

func TestSecondUseOfAResultLeavesTheFirstUnharmed(t *testing.T) {
	w := world.New(t)
	race := coroutine.WaitAny(coroutine.Forever, coroutine.WaitFrames(2))
	first := w.Play(race)
	wantTaskMisuse(t, w, race, "already under way", "make one for each wait")
	world.WantEnded(t, first, nil)
	world.WantSame(t, "Winner", race.Winner(), 1)
}

func TestOnlyTheLoopMayRunFrames(t *testing.T) {
	for caller, call := range map[string]func(*world.World){
		"Tick":       func(w *world.World) { w.Tick(world.Step) },
		"BeginFrame": func(w *world.World) { w.BeginFrame(world.Step) },
		"EndFrame":   func(w *world.World) { w.EndFrame() },
		"Run":        func(w *world.World) { _ = w.Run(context.Background(), world.Step) },
	} {
		for place, build := range callbackPlaces() {
			t.Run(caller+" in "+place, func(t *testing.T) {
				w := world.New(t)
				wantTaskMisuse(t, w, build(func() { call(w) }), caller+" called from inside a routine or callback", "yield to wait")
			})
		}
	}
}

func TestYieldIsValidOnlyInItsOwnRoutine(t *testing.T) {
	const mistake, remedy = "yield called outside the routine it was given to", "each routine's own yield"
	type instruction = coroutine.Instruction
	// lend returns the yield of a routine that waits for in.
	lend := func(w *world.World, in instruction) (lent coroutine.Yield) {
		w.Start(func(yield coroutine.Yield) { lent = yield; yield(in) })
		return lent
	}
	through := func(yield coroutine.Yield) coroutine.Routine { return func(coroutine.Yield) { yield(nil) } }
	for name, routine := range map[string]func(*world.World, coroutine.Yield){
		"its caller's":          func(_ *world.World, yield coroutine.Yield) { yield(through(yield)) },
		"through a combinator":  func(_ *world.World, yield coroutine.Yield) { yield(coroutine.WaitAll(through(yield))) },
		"another task's":        func(w *world.World, _ coroutine.Yield) { lend(w, coroutine.Forever)(nil) },
		"that of an ended task": func(w *world.World, _ coroutine.Yield) { lend(w, coroutine.WaitAll())(nil) },
		"one whose stack it reuses": func(w *world.World, yield coroutine.Yield) {
			yield(coroutine.WaitAll(through(lend(w, coroutine.WaitAll()))))
		},
		"that of a routine it called": func(_ *world.World, yield coroutine.Yield) {
			var kept coroutine.Yield
			yield(coroutine.Routine(func(inner coroutine.Yield) { kept = inner }))
			kept(nil)
		},
		"from a condition": func(_ *world.World, yield coroutine.Yield) {
			yield(coroutine.WaitUntil(func() bool { return yield(nil) }))
		},
		"from Do": func(_ *world.World, yield coroutine.Yield) { yield(coroutine.Do(func() { yield(nil) })) },
		"an outer script's Co": func(_ *world.World, yield coroutine.Yield) {
			yield(coroutine.Script(func(outer *coroutine.Co) {
				outer.Wait(coroutine.Script(func(*coroutine.Co) { outer.Wait(nil) }))
			}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			wantTaskMisuse(t, w, coroutine.Routine(func(yield coroutine.Yield) { routine(w, yield) }), mistake, remedy)
		})
	}
	t.Run("from the loop", func(t *testing.T) {
		w := world.New(t)
		lent := lend(w, w.Then(nil, "the owner went on"))
		wantMisuse(t, panicFrom(func() { lent(nil) }), mistake, remedy)
		parked := lend(w, nil)
		wantMisuse(t, panicFrom(func() { parked(nil) }), mistake, remedy)
		w.Frames(1)
		w.Expect("1 the owner went on")
		world.WantSame(t, "Len", w.Len(), 0)
	})
}

func TestAnotherRoutinesCoIsMisuseInEveryFunctionThatWaits(t *testing.T) {
	var orders coroutine.Queue[int]
	orders.Push(1)
	for name, wait := range map[string]func(*coroutine.Co){
		"Over":    func(co *coroutine.Co) { _ = slices.Collect(co.Over(0, nil)) },
		"Each":    func(co *coroutine.Co) { _ = slices.Collect(new(coroutine.Signal[int]).Each(co)) },
		"Take":    func(co *coroutine.Co) { orders.Take(co) },
		"WaitErr": func(co *coroutine.Co) { _ = co.WaitErr(nil) },
	} {
		t.Run(name, func(t *testing.T) {
			wantTaskMisuse(t, world.New(t), coroutine.Script(func(outer *coroutine.Co) {
				outer.Wait(coroutine.WaitAll(coroutine.Script(func(*coroutine.Co) { wait(outer) })))
			}), "yield called outside the routine it was given to", "each routine's own yield or *Co")
		})
	}
}
