package behaviourtest

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// snapshotsByName returns every task of a snapshot.
func snapshotsByName(s *coroutine.Scheduler) map[string]coroutine.TaskSnapshot {
	tasks := map[string]coroutine.TaskSnapshot{}
	var add func(coroutine.GroupSnapshot)
	add = func(group coroutine.GroupSnapshot) {
		for _, task := range group.Tasks {
			tasks[task.Name] = task
		}
		for _, inner := range group.Groups {
			add(inner)
		}
	}
	add(s.Snapshot().Root)
	return tasks
}

func TestSnapshotSaysWhatATaskWaitsFor(t *testing.T) {
	short, long := coroutine.WaitFor(world.Step), coroutine.WaitFor(2*time.Second)
	var many []coroutine.Instruction
	for range 100 {
		many = append(many, coroutine.WaitFrames(7))
	}
	for want, in := range map[string]coroutine.Instruction{
		"WaitFor(2s): 1.2s left":       long,
		"WaitRealtime(1s): 200ms left": coroutine.WaitRealtime(time.Second),
		"WaitFrames(100): 20 left":     coroutine.WaitFrames(100),
		"WaitUntil(gateIsOpen)":        coroutine.WaitUntil(gateIsOpen),
		"Signal[int].Next":             new(coroutine.Signal[int]).Next(),
		"the bell":                     spokenCue{},
		"muteCue":                      muteCue{},

		"WaitAll\n  gateRoutine\n    Forever\n  WaitFor(10ms): done":            coroutine.WaitAll(coroutine.Routine(gateRoutine), short),
		"Sequence\n  WaitFor(10ms): done\n  WaitFor(2s): 1.21s left\n  Forever": coroutine.Sequence(short, long, coroutine.Forever),
		"Timeout\n  the bell\n  WaitFor(2s): 1.2s left":                         coroutine.Timeout(spokenCue{}, 2*time.Second),
		"Repeat(5): round 2\n  WaitFrames(50): 20 left":                         coroutine.Repeat(5, coroutine.WaitFrames(50)),
		"Steps(gateSteps)\n  WaitFor(2s): 1.2s left":                            coroutine.Steps(gateSteps),
		"Lazy(gateWait)\n  Forever":                                             coroutine.Lazy(gateWait),

		"Sequence\n  Realtime: done\n  Forever\n  Repeat(2)\n    WaitFor(2s)":         coroutine.Sequence(coroutine.Realtime(short), coroutine.Forever, coroutine.Repeat(2, long)),
		"ConditionOrTimeout\n  WaitUntil(gateIsOpen)\n  WaitRealtime(1s): 200ms left": coroutine.ConditionOrTimeout(gateIsOpen, time.Second),

		"Sequence\n  11 done\n  WaitFrames(7): 4 left\n" + strings.Repeat("  WaitFrames(7)\n", 7) + "  81 more": coroutine.Sequence(many...),
	} {
		// The words are the same whether a routine yields it or it is played.
		for _, start := range []func(*world.World){
			func(w *world.World) { w.After(in, "guard") },
			func(w *world.World) { w.Play(in, coroutine.Name("guard")) },
		} {
			w := world.New(t)
			start(w)
			w.Frames(80)
			world.WantSame(t, "Wait", unqualified(snapshotsByName(w.Scheduler)["guard"].Wait), want)
			w.Close()
		}
	}
}

func TestSnapshotSurvivesAwkwardInstructions(t *testing.T) {
	w := world.New(t)
	w.After(brokenCue{}, "broken")
	w.After(embeddedCue{coroutine.WaitAny(coroutine.Forever)}, "embedded")
	tasks := snapshotsByName(w.Scheduler)
	for name, part := range map[string]string{"broken": "cracked", "embedded": "either bell"} {
		if got := tasks[name].Wait; !strings.Contains(got, part) {
			t.Errorf("%s waits for %q, want it to mention %q", name, got, part)
		}
	}
	w.Frames(1)
	w.Expect()
}

// A monologue is an instruction that is its own text, and never ends.
type monologue string

func (monologue) Begin(coroutine.Waiter) {}
func (m monologue) String() string       { return string(m) }

func TestNoTextOfDumpIsAsLongAsTheUsersData(t *testing.T) {
	long := strings.Repeat("and then ", 100_000)
	w := world.New(t)
	w.Root().SetName(long)
	talker := w.Play(monologue(long), coroutine.Name(long))
	w.Play(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.SetName(long)
		return coroutine.Sequence(talker, g, coroutine.Fail(errors.New(long)))
	}))
	var dump strings.Builder
	if err := w.Dump(&dump); err != nil || dump.Len() > 4000 || strings.Count(dump.String(), "…") != 7 {
		t.Errorf("Dump returned %v, and wrote %d bytes:\n%.4000s", err, dump.Len(), &dump)
	}
}

func TestSnapshotOfGroups(t *testing.T) {
	w := world.New(t)
	w.NewGroup() // empty, so left out
	w.Frames(1)
	lair, menu := w.NewGroup(), w.NewGroup()
	lair.SetName("lair")
	lair.SetTimeScale(0.5)
	menu.Play(coroutine.Forever, coroutine.Name("fade"))
	menu.Pause()
	first := lair.Play(coroutine.Forever)
	lair.Play(coroutine.Forever, coroutine.Name("boss"))
	w.Frames(1)
	lair.Play(coroutine.Forever, coroutine.Name("bat"))
	first.Stop()
	w.Frames(2)

	got, frame := w.Snapshot(), w.Frame()
	w.Close() // a snapshot is a copy
	world.WantSame(t, "Frame", got.Frame, frame)
	world.WantSame(t, "Groups", got.Root.Groups, []coroutine.GroupSnapshot{
		{ID: 2, Name: "lair", TimeScale: 0.5, Age: 3 * world.Step, Tasks: []coroutine.TaskSnapshot{
			{ID: 3, Name: "boss", State: coroutine.StateWaiting, Age: 3 * world.Step, Wait: "Forever"},
			{ID: 4, Name: "bat", State: coroutine.StateWaiting, Age: 2 * world.Step, Wait: "Forever"},
		}},
		{ID: 3, Paused: true, TimeScale: 1, Age: 3 * world.Step, Tasks: []coroutine.TaskSnapshot{
			{ID: 1, Name: "fade", State: coroutine.StatePaused, Age: 3 * world.Step, Wait: "Forever"},
		}},
	})
	world.WantSame(t, "tasks after Close", len(snapshotsByName(w.Scheduler)), 0)
}

func TestSnapshotStates(t *testing.T) {
	s := coroutine.New()
	defer s.Close()
	var states []coroutine.TaskState
	look := func() { states = append(states, snapshotsByName(s)["guard"].State) }
	var alarm coroutine.Signal[int]
	guard := s.Start(func(yield coroutine.Yield) {
		defer look()
		look()
		if yield(&alarm) {
			yield(coroutine.Forever)
		}
	}, coroutine.Name("guard"))
	look()
	s.Attach()
	look()
	guard.Pause()
	look()
	guard.Resume()
	alarm.Emit(1)
	look()
	guard.Stop()
	world.WantSame(t, "states", states, []coroutine.TaskState{
		coroutine.StateQueued, coroutine.StateRunning, coroutine.StateWaiting,
		coroutine.StatePaused, coroutine.StateReady, coroutine.StateStopping,
	})
}

// A lineMarks notes the lines at which routines wait.
type lineMarks map[string]coroutine.Location

// at notes its caller's line under name, and returns in unchanged.
func (marks lineMarks) at(name string, in coroutine.Instruction) coroutine.Instruction {
	callers := make([]uintptr, 1)
	runtime.Callers(2, callers)
	frame, _ := runtime.CallersFrames(callers).Next()
	function := frame.Function[strings.LastIndex(frame.Function, "/")+1:]
	marks[name] = coroutine.Location{Function: function, File: frame.File, Line: frame.Line}
	return in
}

func TestSnapshotGivesTheLinesOfNestedRoutines(t *testing.T) {
	w, marks := world.New(t), lineMarks{}
	roar := coroutine.Routine(func(yield coroutine.Yield) {
		yield(marks.at("roar", coroutine.Forever))
	})
	charge := coroutine.Script(func(co *coroutine.Co) {
		co.Wait(nil)
		co.Wait(marks.at("charge", coroutine.WaitFor(time.Hour)))
	})
	attack := coroutine.Routine(func(yield coroutine.Yield) {
		yield(marks.at("attack", coroutine.WaitAll(roar, charge)))
	})
	w.Start(func(yield coroutine.Yield) {
		yield(marks.at("boss", attack))
	}, coroutine.Name("boss"))
	w.Frames(1)
	world.WantSame(t, "Stacks", snapshotsByName(w.Scheduler)["boss"].Stacks, [][]coroutine.Location{
		{marks["attack"], marks["boss"]}, {marks["roar"]}, {marks["charge"]},
	})
}

func TestSnapshotFromInsideARoutine(t *testing.T) {
	w, marks := world.New(t), lineMarks{}
	w.Start(func(yield coroutine.Yield) {
		yield(marks.at("guard", coroutine.WaitFrames(2)))
		w.Log("guard went on")
	}, coroutine.Name("guard"))
	var seen coroutine.Snapshot
	w.Start(func(yield coroutine.Yield) {
		if yield(nil) {
			seen, _ = w.Snapshot(), marks.at("spy", nil)
			w.Log("spy went on")
		}
	}, coroutine.Name("spy"))
	w.Frames(2)
	w.Expect("1 spy went on", "2 guard went on")
	guard, spy := seen.Root.Tasks[0], seen.Root.Tasks[1]
	world.WantSame(t, "the guard's Stacks", guard.Stacks, [][]coroutine.Location{{marks["guard"]}})
	world.WantSame(t, "the spy's Stacks", spy.Stacks, [][]coroutine.Location{{marks["spy"]}})
	world.WantSame(t, "the spy's State", spy.State, coroutine.StateRunning)
}

func TestSnapshotMarksCircles(t *testing.T) {
	w := world.New(t)
	tasks := map[string]*coroutine.Task{}
	waitsFor := func(name, other string) {
		tasks[name] = w.Play(coroutine.Sequence(nil, coroutine.Lazy(func() coroutine.Instruction {
			return coroutine.WaitAll(coroutine.Routine(func(yield coroutine.Yield) { yield(tasks[other]) }))
		})), coroutine.Name(name))
	}
	waitsFor("gate", "lever")
	waitsFor("lever", "chain")
	waitsFor("chain", "gate")
	waitsFor("onlooker", "gate")
	waitsFor("mirror", "mirror")
	lair := w.NewGroup()
	lair.Play(coroutine.Forever, coroutine.Name("bat"))
	lair.NewGroup().Play(coroutine.Sequence(nil, lair), coroutine.Name("exit"))
	w.Frames(1)

	inCircles := func() map[string]bool {
		names := map[string]bool{}
		for name, task := range snapshotsByName(w.Scheduler) {
			if task.InCircle {
				names[name] = true
			}
		}
		return names
	}
	world.WantSame(t, "in circles", inCircles(), map[string]bool{"gate": true, "lever": true, "chain": true, "mirror": true, "exit": true})
	tasks["lever"].Stop()
	world.WantSame(t, "in circles after a stop", inCircles(), map[string]bool{"mirror": true, "exit": true})
	w.Expect()
}

// playSiege plays a busy scene, calling look from every kind of place that a
// game's code runs in, and returns the timeline.
func playSiege(t *testing.T, look func(*coroutine.Scheduler), opts ...coroutine.Option) []string {
	w := world.New(t, opts...)
	note := func(text string) { look(w.Scheduler); w.Log("%s", text) }
	var horn coroutine.Signal[int]
	archer := coroutine.Script(func(co *coroutine.Co) {
		defer note("archer leaves")
		for {
			co.Wait(coroutine.WaitFor(2 * world.Step))
			note("archer shoots")
		}
	})
	breached := func() bool { note("breached?"); return w.Frame().Number == 5 }
	w.Play(coroutine.Sequence(coroutine.WaitAny(archer, coroutine.WaitUntil(breached)), coroutine.Do(func() {
		horn.Emit(1)
		note("horn blown")
	})))
	w.Start(func(yield coroutine.Yield) {
		defer note("captain leaves")
		if yield(&horn) {
			w.Start(func(coroutine.Yield) { note("runner sent") })
			yield(coroutine.Tween(0, 2, 2*world.Step, nil, func(n int) { note(fmt.Sprint("gate at ", n)) }))
		}
	})
	w.Play(coroutine.Sequence(coroutine.LateUpdate, coroutine.Fail(errors.New("jammed"))), coroutine.Name("catapult"))
	w.Start(archer)
	for range 8 {
		w.Post(func() { note("posted") })
		w.BeginFrame(world.Step)
		note("drawn")
		w.EndFrame()
	}
	w.Close()
	return w.Timeline
}

func TestSnapshotChangesNoBehaviour(t *testing.T) {
	want := playSiege(t, func(*coroutine.Scheduler) {})
	look := func(s *coroutine.Scheduler) { s.Snapshot(); s.Survey().Advance(0) }
	world.WantSame(t, "timeline", playSiege(t, look), want)
	world.WantSame(t, "observed timeline", playSiege(t, look, coroutine.WithObserver(func(event coroutine.Event) { look(event.Scheduler) })), want)
	world.WantSame(t, "traced timeline", playSiege(t, look, coroutine.WithTracer(func(event coroutine.Event) { look(event.Scheduler) })), want)
}

func TestDump(t *testing.T) {
	w, marks := world.New(t), lineMarks{}
	door := w.Play(nil, coroutine.Name("door"))
	enter := coroutine.Routine(func(yield coroutine.Yield) {
		yield(marks.at("enter", coroutine.WaitAll(coroutine.WaitFor(2*time.Second), door)))
	})
	w.Start(func(yield coroutine.Yield) {
		yield(marks.at("hero", enter))
	}, coroutine.Name("hero"))
	lair := w.NewGroup()
	lair.SetName("lair")
	lair.SetTimeScale(0.5)
	lair.Play(lair, coroutine.Name("boss\n2"))
	w.Frames(80)
	lair.Pause()

	var out strings.Builder
	if err := w.Dump(&out); err != nil {
		t.Fatal(err)
	}
	place := func(name string) string {
		return fmt.Sprintf("%s (%s:%d)", marks[name].Function, marks[name].File, marks[name].Line)
	}
	world.WantSame(t, "dump", strings.Split(out.String(), "\n"), []string{
		`frame 80, game time 800ms, real time 800ms`,
		`group "root", age 800ms`,
		`  task "hero", age 800ms, waiting: WaitAll`,
		`      WaitFor(2s): 1.2s left`,
		`      task "door" #1: done`,
		`    at ` + place("enter"),
		`      from ` + place("hero"),
		`  group "lair", age 800ms, time scale 0.5, paused`,
		`    task "boss\n2", age 800ms, paused IN A CIRCLE: group "lair"`,
		``,
	})
}

type fullDisk struct{ err error }

func (d fullDisk) Write([]byte) (int, error) { return 0, d.err }

func TestDumpReturnsTheWritersError(t *testing.T) {
	full := errors.New("disk full")
	if err := world.New(t).Dump(fullDisk{full}); !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
}

func TestAnObservedSchedulerKnowsHowLongATaskHasWaitedAndWhereItStarted(t *testing.T) {
	w, marks := world.New(t, coroutine.WithObserver(func(coroutine.Event) {})), lineMarks{}
	w.Play(marks.at("door", coroutine.Sequence(coroutine.WaitFrames(2), coroutine.WaitUntil(gateIsOpen))), coroutine.Name("door"))
	w.Scheduler.Start(marks.at("guard", coroutine.Routine(gateRoutine)).(coroutine.Routine), coroutine.Name("guard"))
	w.Play(coroutine.Repeat(-1, coroutine.WaitFrames(3)), coroutine.Name("bat"))
	w.Play(coroutine.Every(4*world.Step, func() bool { return true }), coroutine.Name("drip"))
	w.Frames(10)

	tasks := snapshotsByName(w.Scheduler)
	for name, frames := range map[string]time.Duration{"guard": 10, "door": 8, "bat": 1, "drip": 2} {
		world.WantSame(t, name+" has waited", tasks[name].Waited, frames*world.Step)
	}
	world.WantSame(t, "origins", []coroutine.Location{tasks["door"].Origin, tasks["guard"].Origin},
		[]coroutine.Location{marks["door"], marks["guard"]})
	var dump strings.Builder
	if err := w.Dump(&dump); err != nil || !strings.Contains(dump.String(), "waiting for 80ms: Sequence") ||
		!strings.Contains(dump.String(), "started by "+marks["door"].Function) {
		t.Errorf("Dump returned %v, and wrote:\n%s", err, &dump)
	}
}

func TestASurveyInPiecesEqualsASnapshot(t *testing.T) {
	w := world.New(t)
	for range 3 {
		lair := w.NewGroup()
		lair.Start(gateRoutine)
		lair.NewGroup().Play(lair)
	}
	survey := w.Survey()
	var pieces int
	for last := 0.0; last < 1; pieces++ {
		progress := survey.Advance(0)
		if progress <= last {
			t.Fatalf("the progress went from %v to %v", last, progress)
		}
		last = progress
	}
	world.WantSame(t, "pieces: one for each task, and the end", pieces, 7)
	world.WantSame(t, "snapshot", survey.Snapshot(), w.Snapshot())
	world.WantSame(t, "progress afterwards", survey.Advance(0), 1)
}

func TestASurveyMissesNoTaskThatOutlivesIt(t *testing.T) {
	w := world.New(t)
	var bats []*coroutine.Task
	for i := range 40 {
		cave := w.Root()
		if i%4 < 2 {
			cave = w.NewGroup()
		}
		bats = append(bats, cave.Start(gateRoutine))
	}
	survey := w.Survey()
	for i := 0; survey.Advance(0) < 1; i += 2 {
		bats[i%len(bats)].Stop()
		w.NewGroup().Start(gateRoutine)
		w.Frames(1)
	}
	root, times := survey.Snapshot().Root, map[uint64]int{}
	for _, group := range append(root.Groups, root) {
		for _, task := range group.Tasks {
			times[task.ID]++
			world.WantSame(t, "age in the survey's first frame", task.Age, 0)
		}
	}
	for _, bat := range bats {
		if n := times[bat.ID()]; n > 1 || n == 0 && !bat.Done() {
			t.Errorf("task %d is listed %d times", bat.ID(), n)
		}
	}
}

func TestASurveyMakesNoCircleOfWaitsFromDifferentFrames(t *testing.T) {
	w := world.New(t)
	var lever *coroutine.Task
	gate := w.Play(coroutine.Sequence(coroutine.WaitFrames(2), coroutine.Lazy(func() coroutine.Instruction { return lever })))
	lever = w.Play(coroutine.Sequence(coroutine.WaitAny(gate, nil), coroutine.Forever))
	survey := w.Survey()
	survey.Advance(0)
	w.Frames(2)
	survey.Advance(time.Hour)
	tasks := survey.Snapshot().Root.Tasks
	if !strings.Contains(tasks[0].Wait, `task "`) || !strings.Contains(tasks[1].Wait, `task "`) {
		t.Fatalf("the survey did not see each wait for the other: %v", tasks)
	}
	world.WantSame(t, "in a circle", tasks[0].InCircle || tasks[1].InCircle, false)
}

func TestASurveyReadsOnlyTheStartOfAVastTask(t *testing.T) {
	w := world.New(t)
	w.Play(coroutine.WaitAll(slices.Repeat([]coroutine.Instruction{coroutine.Routine(gateRoutine)}, 50)...))
	survey := w.Survey()
	survey.Advance(time.Hour)
	world.WantSame(t, "stacks", []int{len(survey.Snapshot().Root.Tasks[0].Stacks), len(w.Snapshot().Root.Tasks[0].Stacks)}, []int{16, 50})
}
