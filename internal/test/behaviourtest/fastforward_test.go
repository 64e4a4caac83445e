package behaviourtest

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func normalSpeed() int { return 1 }
func hurry() int       { return 4 }
func skip() int        { return math.MaxInt }

// countFrames is an endless wait that counts the frames it is given.
func countFrames(count *int) coroutine.Instruction {
	return coroutine.WaitWhile(func() bool { *count++; return true })
}

func TestFastForwardSpeeds(t *testing.T) {
	for speed, want := range map[int]int{1: 1400, 4: 350, 3: 467, math.MaxInt: 1} {
		t.Run(fmt.Sprint(speed), func(t *testing.T) {
			inPlainAndExactTime(t, func(t *testing.T, w *world.World) {
				var a ambush
				task := w.Play(coroutine.FastForward(inTurn(speed), a.scene()))
				world.WantSame(t, "frames", w.TicksUntilDone(task, world.Step, 2000), want)
				world.WantSame(t, "gold and guards", [2]int{a.gold, a.guards}, [2]int{100, 7})
			})
		})
	}
}

func TestFastForwardBeginsAtOnceAndFreezesAtZero(t *testing.T) {
	w := world.New(t)
	speed := 0
	frozen := func() int { return speed }
	world.WantEnded(t, w.Play(coroutine.FastForward(frozen, w.Say("a scene with no wait"))), nil)
	w.Play(coroutine.FastForward(frozen, coroutine.Sequence(w.Say("begins"), timed(w, coroutine.WaitRealtime(ms), "ends"))))
	w.Frames(5)
	speed = 1
	w.Frames(1)
	w.Expect("0 a scene with no wait", "0 begins", "6 ends at 10ms")
}

func TestFastForwardAsksBeforeEachFrameAndEndsWithItsScene(t *testing.T) {
	w := world.New(t)
	answers := inTurn(9, 9, 2, 9)
	ask := func() int { w.Log("asked"); return answers() }
	w.Play(timed(w, coroutine.FastForward(ask, coroutine.Repeat(3, timed(w, nil, "step"))), "the task goes on"))
	w.Frames(3)
	w.Expect(
		"1 asked", "1 step at 10ms", "1 asked", "1 step at 20ms", "1 asked",
		"2 asked", "2 step at 30ms", "2 the task goes on at 20ms",
	)
}

func TestFastForwardsFramesGoOnFromTheTasksAndAreAsLong(t *testing.T) {
	w := world.New(t)
	slow := w.NewGroup()
	slow.SetTimeScale(0.5)
	w.Frames(2)
	var frames []coroutine.Frame
	slow.Play(coroutine.FastForward(inTurn(2), coroutine.KeepWaiting(func(frame coroutine.Frame) bool {
		frames = append(frames, frame)
		return true
	})))
	w.Tick(40 * ms)
	world.WantSame(t, "frames", frames, []coroutine.Frame{
		{Number: 3, Phase: coroutine.Update, Delta: 20 * ms, Time: 30 * ms, RealDelta: 40 * ms, RealTime: 60 * ms},
		{Number: 4, Phase: coroutine.Update, Delta: 20 * ms, Time: 50 * ms, RealDelta: 40 * ms, RealTime: 100 * ms},
	})
}

func TestFastForwardHurriesEveryKindOfWait(t *testing.T) {
	for want, waits := range map[int]map[string]coroutine.Instruction{2: oneFrameWaits(), 6: threeFrameWaits()} {
		for name, in := range waits {
			w := world.New(t, coroutine.WithFixedStep(world.Step))
			task := w.Play(coroutine.FastForward(inTurn(3), coroutine.Repeat(6, in)))
			world.WantSame(t, name, w.TicksUntilDone(task, world.Step, 20), want)
		}
	}
}

func TestFastForwardRunsTheRestOfTheFrameInWhichItBegins(t *testing.T) {
	w := world.New(t)
	var cue coroutine.Signal[int]
	scene := coroutine.WaitAll(
		timed(w, coroutine.Sequence(&cue, coroutine.WaitFor(world.Step)), "cued"),
		timed(w, coroutine.Sequence(coroutine.LateUpdate, coroutine.WaitFor(world.Step)), "late"),
		coroutine.Do(func() { cue.Emit(0) }),
	)
	w.Play(coroutine.Sequence(nil, coroutine.FastForward(normalSpeed, scene)))
	w.Frames(3)
	w.Expect("2 cued at 20ms", "2 late at 20ms")
}

func TestFastForwardRunsAHundredThousandFramesAtMost(t *testing.T) {
	w := world.New(t)
	var single, nested int
	w.Play(coroutine.FastForward(skip, countFrames(&single)))
	w.Play(coroutine.FastForward(skip, coroutine.FastForward(skip, countFrames(&nested))))
	w.After(nil, "bystander")
	w.Frames(2)
	world.WantSame(t, "frames", [2]int{single, nested}, [2]int{200_000, 200_000})
	w.Expect("1 bystander")
}

func TestStopReachesInsideFastForward(t *testing.T) {
	for name, ownStop := range map[string]bool{"from outside": false, "from inside": true} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			var task *coroutine.Task
			frames := 0
			task = w.Play(coroutine.FastForward(hurry, w.Tidy("scene", coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
				g.Start(w.Tidy("actor", countFrames(&frames)))
				if ownStop {
					g.Play(after(2*world.Step, func() { task.Stop() }))
				}
				return g
			}))))
			w.Frames(1)
			task.Stop()
			w.Expect("1 actor cleaned up", "1 scene cleaned up")
			world.WantEnded(t, task, coroutine.ErrStopped)
			world.WantSame(t, "frames", frames, map[bool]int{false: 4, true: 2}[ownStop])
		})
	}
}

func TestPauseReachesInsideFastForward(t *testing.T) {
	w := world.New(t)
	var task *coroutine.Task
	task = w.Play(coroutine.FastForward(skip, coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.Play(after(time.Second, func() { task.Pause() }))
		g.Play(timed(w, coroutine.WaitFor(time.Second+ms), "curtain"))
		return g
	})))
	w.Frames(3)
	task.Resume()
	w.Frames(1)
	w.Expect("4 curtain at 1.01s")
}

func TestFailureLeavesFastForward(t *testing.T) {
	w := world.New(t)
	w.Play(coroutine.FastForward(skip, coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.Start(w.Tidy("actor", coroutine.Forever))
		g.Play(coroutine.Sequence(coroutine.WaitFor(time.Second), coroutine.Fail(world.ErrJammed)))
		return g
	})), coroutine.Name("intro"))
	w.Frames(1)
	w.Expect("1 actor cleaned up", "1 intro failed: jammed")
}

func TestRunawayInsideFastForwardFailsOnlyItsTask(t *testing.T) {
	w := world.New(t)
	endless := coroutine.Exact(coroutine.Repeat(-1, coroutine.WaitFor(0)))
	task := w.Play(coroutine.FastForward(skip, coroutine.Sequence(coroutine.WaitFrames(3), endless)))
	// It begins more waits than one frame allows, but in frames of its own.
	sound := w.Play(coroutine.FastForward(skip, coroutine.Repeat(1100, coroutine.Sequence(coroutine.Repeat(1000, coroutine.WaitAll()), nil))))
	w.Frames(1)
	world.WantEnded(t, task, coroutine.ErrRunaway)
	world.WantEnded(t, sound, nil)
}

func TestExactReachesInsideFastForward(t *testing.T) {
	w := world.New(t)
	scene := timed(w, coroutine.Repeat(11, coroutine.WaitFor(3*ms)), "scene")
	w.Play(coroutine.Exact(coroutine.Sequence(coroutine.WaitFor(4*ms), coroutine.FastForward(hurry, scene))))
	w.Frames(2)
	w.Expect("2 scene at 37ms")
}

func TestFastForwardDoesNotHurryTasksOutside(t *testing.T) {
	w := world.New(t)
	var beat coroutine.Signal[int]
	w.Play(coroutine.Repeat(-1, w.Then(&beat, "a beat is heard")))
	w.Play(coroutine.FastForward(skip, coroutine.Sequence(
		coroutine.Do(func() { w.After(coroutine.WaitFrames(3), "a task started from inside") }),
		coroutine.Repeat(5, after(time.Second, func() { beat.Emit(0) })),
	)))
	w.Frames(3)
	w.Expect("1 a beat is heard", "3 a task started from inside")
}

func TestFastForwardSeesEventsFromOutsideInItsNextOwnFrame(t *testing.T) {
	w := world.New(t)
	var bell coroutine.Signal[int]
	var mail coroutine.Queue[int]
	var future coroutine.Future[int]
	porter := w.Play(coroutine.Forever)
	w.Play(coroutine.FastForward(hurry, coroutine.WaitAll(
		timed(w, &bell, "signal"), timed(w, mail.Next(), "queue"), timed(w, porter, "task"), timed(w, &future, "future"),
	)))
	w.Play(after(world.Step, func() {
		bell.Emit(0)
		mail.Push(0)
		porter.Stop()
		future.Resolve(0, nil)
	}))
	w.Frames(2)
	w.Expect("2 signal at 50ms", "2 queue at 50ms", "2 task at 50ms", "2 future at 50ms")
}

func TestReturningOneAtAPromptLetsAKeyPressPassOnlyThatPrompt(t *testing.T) {
	for careful, want := range map[bool]int{true: 1, false: 3} {
		w := world.New(t)
		var pressed, prompting bool
		passed := 0
		speed := func() int {
			if careful && prompting {
				return 1
			}
			return 1000
		}
		w.Play(coroutine.FastForward(speed, coroutine.Repeat(3, coroutine.Sequence(
			after(time.Second, func() { prompting = true }),
			coroutine.WaitUntil(func() bool { return pressed }),
			coroutine.Do(func() { prompting = false; passed++ }),
		))))
		for _, pressed = range []bool{false, true, false, false} {
			w.Frames(1)
		}
		world.WantSame(t, "prompts passed", passed, want)
	}
}

func TestResumeLimitDoesNotApplyInsideFastForward(t *testing.T) {
	w := world.New(t, coroutine.WithResumeLimit(1))
	task := w.Play(coroutine.FastForward(normalSpeed, coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		for range 5 {
			g.Play(nil)
		}
		return g
	})))
	world.WantSame(t, "frames", w.TicksUntilDone(task, world.Step, 10), 1)
}

func gateCast(g *coroutine.Group) coroutine.Instruction {
	g.SetName("cast")
	g.Start(gateRoutine, coroutine.Name("porter"))
	g.Play(coroutine.WaitFor(time.Second), coroutine.Name("herald"))
	return g
}

func TestDumpShowsWhatIsInsideFastForward(t *testing.T) {
	w := world.New(t)
	w.Play(coroutine.FastForward(hurry, coroutine.Scope(gateCast)), coroutine.Name("intro"))
	w.Frames(2)
	wantInDump(t, w,
		`task "intro", age 20ms, waiting: FastForward(hurry): 8 frames so far`+"\n"+`      Scope(gateCast): owns group "cast"`,
		`group "cast", age 20ms, in a FastForward`,
		`task "porter", age 20ms, waiting: Forever`, "at gateRoutine (",
		`task "herald", age 20ms, waiting: WaitFor(1s): 920ms left`,
	)
	world.WantSame(t, "Len", w.Len(), 3)
}

// wantInDump checks that a dump has each of texts, in that order.
func wantInDump(t *testing.T, w *world.World, texts ...string) {
	t.Helper()
	var dump strings.Builder
	if err := w.Dump(&dump); err != nil {
		t.Fatal(err)
	}
	rest := unqualified(dump.String())
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("the dump lacks %s:\n%s", text, &dump)
		}
	}
}

func TestSnapshotMayBeTakenInsideFastForward(t *testing.T) {
	w := world.New(t)
	var tasks map[string]coroutine.TaskSnapshot
	w.Play(coroutine.FastForward(skip, coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.Start(coroutine.Script(func(co *coroutine.Co) {
			co.Wait(coroutine.WaitFrames(30))
			tasks = snapshotsByName(w.Scheduler)
			g.StopAll()
		}), coroutine.Name("camera"))
		return gateCast(g)
	})))
	w.Frames(1)
	world.WantSame(t, "the herald's wait", tasks["herald"].Wait, "WaitFor(1s): 700ms left")
	world.WantSame(t, "the camera's state", tasks["camera"].State, coroutine.StateRunning)
	world.WantSame(t, "stacks", [2]int{len(tasks["camera"].Stacks), len(tasks["porter"].Stacks)}, [2]int{1, 1})
}

func TestObserverSeesTheTurnsInsideFastForward(t *testing.T) {
	w := newObservedWorld(t)
	w.Play(coroutine.FastForward(hurry, coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
		g.Play(coroutine.Sequence(nil, coroutine.WaitUntil(world.AlwaysTrue)), coroutine.Name("actor"))
		return g
	})), coroutine.Name("intro"))
	w.Frames(1)
	w.Expect(
		"0 TaskStarted intro", "0 TaskStarted actor", "0 TaskResumed actor", "0 TaskResumed intro",
		"1 FrameBegan",
		"1 TaskResumed actor", "1 TaskPolled actor", "1 TaskResumed actor", "1 TaskEnded actor",
		"1 TaskResumed intro", "1 TaskPolled intro", "1 TaskResumed intro", "1 TaskEnded intro",
		"1 FrameEnded",
	)
}
