package coroutine_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/pprof"
	"strings"
	"time"

	"github.com/coroutine/coroutine"
)

func ExampleNew() {
	s := coroutine.New()
	defer s.Close()

	s.Play(coroutine.WaitFor(time.Second))
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	fmt.Println("one second is", s.Frame().Number, "frames")
	// Output: one second is 60 frames
}

// Tasks that are due in one Update resume by kind of wait, whichever was
// started first.
func ExampleScheduler() {
	s := coroutine.New()
	defer s.Close()
	after := func(wait coroutine.Instruction, text string) {
		s.Play(coroutine.Sequence(wait, coroutine.Do(func() { fmt.Println(text) })))
	}

	after(coroutine.WaitRealtime(time.Millisecond), "real time")
	after(coroutine.WaitFor(9*time.Millisecond), "game time, later deadline")
	after(coroutine.WaitFor(5*time.Millisecond), "game time, earlier deadline")
	after(coroutine.WaitUntil(func() bool { return true }), "condition")
	after(coroutine.NextFrame, "frame wait")
	s.Tick(10 * time.Millisecond)
	// Output:
	// frame wait
	// condition
	// game time, earlier deadline
	// game time, later deadline
	// real time
}

func ExampleScheduler_Attach() {
	s := coroutine.New()
	defer s.Close()

	s.Start(func(coroutine.Yield) { fmt.Println("the music begins") })
	fmt.Println("queued")
	s.Attach()
	s.Start(func(coroutine.Yield) { fmt.Println("the title appears") })
	fmt.Println("started")
	// Output:
	// queued
	// the music begins
	// the title appears
	// started
}

// A loop that draws between BeginFrame and EndFrame lets a routine take a
// screenshot of the finished picture.
func ExampleScheduler_BeginFrame() {
	s := coroutine.New()
	defer s.Close()
	screen, showHUD := "", true

	s.Start(func(yield coroutine.Yield) {
		showHUD = false
		defer func() { showHUD = true }()
		if yield(coroutine.EndOfFrame) {
			fmt.Println("screenshot:", screen)
		}
	})
	for range 2 {
		s.BeginFrame(time.Second / 60)
		screen = fmt.Sprint("a castle, HUD shown: ", showHUD) // draw
		s.EndFrame()
	}
	fmt.Println("next frame:", screen)
	// Output:
	// screenshot: a castle, HUD shown: false
	// next frame: a castle, HUD shown: true
}

func ExampleScheduler_Post() {
	s := coroutine.New()
	defer s.Close()

	posted := make(chan struct{})
	go func() { // the network's goroutine
		s.Post(func() { fmt.Println("a player joins in frame", s.Frame().Number) })
		close(posted)
	}()
	<-posted
	s.Tick(time.Second / 60)
	// Output: a player joins in frame 1
}

func ExampleScheduler_Run() {
	s := coroutine.New()
	defer s.Close()

	s.Start(func(yield coroutine.Yield) {
		for count := 3; count > 0; count-- {
			fmt.Println(count)
			if !yield(coroutine.NextFrame) {
				return
			}
		}
		fmt.Println("fight!")
	})
	if err := s.Run(context.Background(), time.Millisecond); err != nil {
		fmt.Println(err)
	}
	// Output:
	// 3
	// 2
	// 1
	// fight!
}

// An entity owns its tasks through a group. Here one is disabled, enabled and
// destroyed.
func ExampleGroup() {
	s := coroutine.New()
	defer s.Close()

	turret := s.NewGroup()
	turret.Start(func(yield coroutine.Yield) {
		defer fmt.Println("the turret powers down")
		for yield(coroutine.WaitFor(time.Second)) {
			fmt.Println("the turret fires in frame", s.Frame().Number)
		}
	})
	s.Tick(time.Second)

	turret.Pause() // disabled
	s.Tick(time.Second)
	turret.Resume() // enabled
	s.Tick(time.Second)
	turret.Close() // destroyed
	s.Tick(time.Second)

	late := turret.Play(coroutine.NextFrame)
	fmt.Println("closed:", errors.Is(late.Err(), coroutine.ErrClosed))
	// Output:
	// the turret fires in frame 1
	// the turret fires in frame 3
	// the turret powers down
	// closed: true
}

// Time scales multiply down the tree of groups.
func ExampleGroup_SetTimeScale() {
	s := coroutine.New()
	defer s.Close()

	level, menu := s.NewGroup(), s.NewGroup()
	hero := level.NewGroup()
	level.SetTimeScale(0.25) // bullet time
	hero.SetTimeScale(2)
	s.Tick(time.Second)
	fmt.Println(level.Frame().Delta, hero.Frame().Delta, menu.Frame().Delta)
	// Output: 250ms 500ms 1s
}

// A group runs only when nothing holds it. A snapshot counts the holds.
func ExampleGroup_Hold() {
	s := coroutine.New()
	defer s.Close()

	level := s.NewGroup()
	level.Play(coroutine.Forever)
	step := func() {
		s.Tick(time.Second)
		fmt.Println("holds:", s.Snapshot().Root.Groups[0].Holds, "time:", level.Frame().Time)
	}
	closeMap, closeChat := level.Hold(), level.Hold()
	step()
	closeMap()
	step()
	closeChat()
	step()
	// Output:
	// holds: 2 time: 0s
	// holds: 1 time: 0s
	// holds: 0 time: 1s
}

// Yielding a group waits until it has no task left.
func ExampleGroup_wave() {
	s := coroutine.New()
	defer s.Close()

	s.Start(func(yield coroutine.Yield) {
		wave := s.NewGroup()
		defer wave.Close()
		wave.Play(coroutine.WaitFor(time.Second))     // a bat
		wave.Play(coroutine.WaitFor(3 * time.Second)) // an ogre
		if yield(wave) {
			fmt.Println("wave cleared at", s.Frame().Time)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output: wave cleared at 3s
}

// Each group has its own game time. Real time is the same for all.
func ExampleFrame() {
	s := coroutine.New()
	defer s.Close()

	swamp := s.NewGroup()
	swamp.SetTimeScale(0.5)
	s.Tick(time.Second)
	s.Tick(time.Second)

	frame := swamp.Frame()
	fmt.Println("frame", frame.Number)
	fmt.Println("game:", frame.Delta, frame.Time)
	fmt.Println("real:", frame.RealDelta, frame.RealTime)
	// Output:
	// frame 2
	// game: 500ms 1s
	// real: 1s 2s
}

// Yielding a task waits for it to end, however it does.
func ExampleTask() {
	s := coroutine.New()
	defer s.Close()

	ritual := s.Play(coroutine.WaitFor(time.Minute))
	s.Start(func(yield coroutine.Yield) {
		if yield(ritual) && errors.Is(ritual.Err(), coroutine.ErrStopped) {
			fmt.Println("the boss is furious")
		}
	})
	s.Tick(time.Second)
	ritual.Stop()
	s.Tick(time.Second)
	// Output: the boss is furious
}

// Names may repeat, so the ID is what finds a task in a snapshot.
func ExampleTask_ID() {
	s := coroutine.New()
	defer s.Close()

	s.Play(coroutine.WaitFor(5*time.Second), coroutine.Name("bat"))
	selected := s.Play(coroutine.WaitFor(9*time.Second), coroutine.Name("bat"))
	s.Tick(time.Second)
	selected.Pause()
	for _, task := range s.Snapshot().Root.Tasks {
		if task.ID == selected.ID() {
			fmt.Println("the selected", task.Name, "is", task.State)
		}
	}
	// Output: the selected bat is paused
}

// When one task of an entity fails, this handler removes the whole entity.
func ExampleTask_Group() {
	s := coroutine.New(coroutine.WithErrorHandler(func(task *coroutine.Task, err error) {
		fmt.Println(err)
		if task != nil {
			task.Group().Close()
		}
	}))
	defer s.Close()

	ogre := s.NewGroup()
	ogre.Start(func(yield coroutine.Yield) {
		defer fmt.Println("the ogre's sprite is freed")
		yield(coroutine.Forever)
	})
	ogre.Play(coroutine.Fail(errors.New("no path to the hero")))
	s.Tick(time.Second / 60)
	// Output:
	// no path to the hero
	// the ogre's sprite is freed
}

func ExampleName() {
	s := coroutine.New()
	defer s.Close()

	task := s.Play(coroutine.Forever, coroutine.Name("waterfall"))
	fmt.Println(task.Name())
	// Output: waterfall
}

func ExampleStartOption() {
	s := coroutine.New()
	defer s.Close()

	// A function that starts tasks for others can hand their options on.
	after := func(d time.Duration, f func(), opts ...coroutine.StartOption) *coroutine.Task {
		return s.Play(coroutine.Sequence(coroutine.WaitFor(d), coroutine.Do(f)), opts...)
	}
	fuse := after(time.Second, func() { fmt.Println("boom") }, coroutine.Name("fuse"))
	fmt.Println(fuse)
	s.Tick(time.Second)
	// Output:
	// task "fuse"
	// boom
}

// Together these options keep a stall from causing a burst of physics steps.
func ExampleOption() {
	s := coroutine.New(
		coroutine.WithFixedStep(10*time.Millisecond),
		coroutine.WithMaxDelta(50*time.Millisecond),
	)
	defer s.Close()

	steps := 0
	s.Start(func(yield coroutine.Yield) {
		for yield(coroutine.FixedUpdate) {
			steps++
		}
	})
	s.Tick(time.Minute)
	fmt.Println(steps, "steps")
	// Output: 5 steps
}

func ExampleWithFixedStep() {
	s := coroutine.New(coroutine.WithFixedStep(10 * time.Millisecond))
	defer s.Close()

	s.Start(func(yield coroutine.Yield) {
		for yield(coroutine.FixedUpdate) {
			fmt.Println("frame", s.Frame().Number, "steps physics by", s.Frame().Delta)
		}
	})
	s.Tick(15 * time.Millisecond)
	s.Tick(15 * time.Millisecond)
	// Output:
	// frame 1 steps physics by 10ms
	// frame 2 steps physics by 10ms
	// frame 2 steps physics by 10ms
}

// The slow job was begun first, so its result arrives first, in every run.
func ExampleWithAsyncWait() {
	s := coroutine.New(coroutine.WithAsyncWait(time.Minute))
	defer s.Close()

	load := func(name string, read func()) {
		job := coroutine.Async(func(context.Context) (string, error) {
			read()
			return name, nil
		})
		s.Play(coroutine.Sequence(job, coroutine.Do(func() {
			if loaded, err := job.Result(); err == nil {
				fmt.Println("frame", s.Frame().Number, loaded)
			}
		})))
	}
	s.Attach()
	iconRead := make(chan struct{})
	load("world map", func() { <-iconRead }) // stands in for a large file
	load("icon", func() { close(iconRead) })
	s.Tick(time.Second / 60)
	// Output:
	// frame 1 world map
	// frame 1 icon
}

// Even in one long frame, the tasks' events come in order, each at its own time.
func ExampleWithExactTime() {
	s := coroutine.New(coroutine.WithExactTime())
	defer s.Close()

	beat := func(sound string, gap time.Duration) coroutine.Routine {
		return coroutine.Script(func(co *coroutine.Co) {
			for {
				co.Wait(coroutine.WaitFor(gap))
				fmt.Println(co.Frame().Time, sound)
			}
		})
	}
	s.Start(beat("drum", 300*time.Millisecond))
	s.Start(beat("bell", 500*time.Millisecond))
	s.Tick(time.Second)
	// Output:
	// 300ms drum
	// 500ms bell
	// 600ms drum
	// 900ms drum
	// 1s bell
}

func ExampleWithMaxDelta() {
	s := coroutine.New(coroutine.WithMaxDelta(100 * time.Millisecond))
	defer s.Close()

	s.Tick(5 * time.Second) // the window was being dragged
	fmt.Println("game:", s.Frame().Delta, "real:", s.Frame().RealDelta)
	// Output: game: 100ms real: 5s
}

func ExampleWithRunawayLimit() {
	s := coroutine.New(coroutine.WithRunawayLimit(10_000), coroutine.WithErrorHandler(func(task *coroutine.Task, err error) {
		fmt.Println(task, "ran away:", errors.Is(err, coroutine.ErrRunaway))
	}))
	defer s.Close()

	shots, cooldown := 0, 0 // upgrades have left the gun with no cooldown
	s.Start(func(yield coroutine.Yield) {
		for yield(coroutine.WaitFrames(cooldown)) {
			shots++
		}
	}, coroutine.Name("gun"))
	s.Tick(time.Second / 60)
	fmt.Println("stopped early:", shots < 12_000)
	// Output:
	// task "gun" ran away: true
	// stopped early: true
}

func ExampleWithResumeLimit() {
	s := coroutine.New(coroutine.WithResumeLimit(2))
	defer s.Close()

	for _, name := range []string{"orc", "troll", "imp"} {
		s.Start(func(yield coroutine.Yield) {
			for yield(coroutine.NextFrame) {
				fmt.Println("frame", s.Frame().Number, name, "thinks")
			}
		})
	}
	s.Tick(time.Second / 60)
	s.Tick(time.Second / 60)
	// Output:
	// frame 1 orc thinks
	// frame 1 troll thinks
	// frame 2 imp thinks
	// frame 2 orc thinks
}

// One task fails, and the others go on.
func ExampleWithErrorHandler() {
	s := coroutine.New(coroutine.WithErrorHandler(func(task *coroutine.Task, err error) {
		fmt.Println(task.Name(), "failed:", err)
	}))
	defer s.Close()

	s.Play(coroutine.Fail(errors.New("no path to the market")), coroutine.Name("merchant"))
	s.Play(coroutine.Do(func() { fmt.Println("the smith works on") }))
	s.Tick(time.Second / 60)
	// Output:
	// merchant failed: no path to the market
	// the smith works on
}

func ExamplePanicError() {
	s := coroutine.New(coroutine.WithErrorHandler(func(_ *coroutine.Task, err error) {
		var crash *coroutine.PanicError
		if errors.As(err, &crash) {
			fmt.Println("value:", crash.Value)
			fmt.Println("stack has the routine:", strings.Contains(string(crash.Stack), "ExamplePanicError"))
		}
	}))
	defer s.Close()

	s.Start(func(coroutine.Yield) { panic("the quiver is empty") })
	s.Tick(time.Second / 60)
	// Output:
	// value: the quiver is empty
	// stack has the routine: true
}

func ExampleScheduler_Dump() {
	s := coroutine.New()
	defer s.Close()

	boss := s.NewGroup()
	boss.SetName("boss")
	boss.Play(coroutine.WaitFor(5*time.Second), coroutine.Name("enrage"))
	boss.Play(coroutine.Timeout(coroutine.Repeat(3, coroutine.WaitFrames(10)), time.Minute), coroutine.Name("volley"))
	s.Tick(2 * time.Second)

	if err := s.Dump(os.Stdout); err != nil {
		fmt.Println(err)
	}
	// Output:
	// frame 1, game time 2s, real time 2s
	// group "root", age 2s
	//   group "boss", age 2s
	//     task "enrage", age 2s, waiting: WaitFor(5s): 3s left
	//     task "volley", age 2s, waiting: Timeout
	//         Repeat(3): round 1
	//           WaitFrames(10): 9 left
	//         WaitFor(1m0s): 58s left
}

func ExampleSnapshot() {
	s := coroutine.New()
	defer s.Close()

	s.Play(coroutine.Forever, coroutine.Name("rain"))
	s.Tick(time.Second)
	snapshot := s.Snapshot()
	s.StopAll() // the snapshot is a copy, so it does not change

	fmt.Println("frame", snapshot.Frame.Number, "had", snapshot.Root.Tasks[0].Name)
	// Output: frame 1 had rain
}

// A survey reads a few tasks in each frame, so a crowd causes no hitch.
func ExampleSurvey() {
	s := coroutine.New()
	defer s.Close()
	for range 5000 {
		s.Play(coroutine.Forever, coroutine.Name("bat"))
	}

	survey := s.Survey()
	for survey.Advance(time.Millisecond) < 1 {
		s.Tick(time.Second / 60)
	}
	fmt.Println(len(survey.Snapshot().Root.Tasks), "bats")
	// Output: 5000 bats
}

func ExampleGroupSnapshot() {
	s := coroutine.New()
	defer s.Close()

	for name, size := range map[string]int{"bats": 3, "ghosts": 0} {
		group := s.NewGroup()
		group.SetName(name)
		for range size {
			group.Play(coroutine.Forever)
		}
	}
	for _, group := range s.Snapshot().Root.Groups { // empty groups are left out
		fmt.Println(len(group.Tasks), group.Name)
	}
	// Output: 3 bats
}

// Two tasks that wait for each other will never go on.
func ExampleTaskSnapshot() {
	s := coroutine.New()
	defer s.Close()

	var gate, bridge *coroutine.Task
	gate = s.Start(func(yield coroutine.Yield) { yield(bridge) }, coroutine.Name("gate"))
	bridge = s.Start(func(yield coroutine.Yield) { yield(gate) }, coroutine.Name("bridge"))
	s.Tick(time.Second)

	for _, task := range s.Snapshot().Root.Tasks {
		if task.InCircle {
			fmt.Println(task.Name, "is stuck after", task.Age)
		}
	}
	// Output:
	// gate is stuck after 1s
	// bridge is stuck after 1s
}

func ExampleTaskState() {
	s := coroutine.New()
	defer s.Close()
	show := func() { fmt.Println(s.Snapshot().Root.Tasks[0].State) }

	windmill := s.Play(coroutine.Forever)
	show()
	s.Tick(time.Second / 60)
	show()
	windmill.Pause()
	show()
	// Output:
	// queued
	// waiting
	// paused
}

func ExampleLocation() {
	s := coroutine.New()
	defer s.Close()

	s.Start(func(yield coroutine.Yield) { yield(coroutine.Forever) })
	s.Tick(time.Second / 60)

	innermost := s.Snapshot().Root.Tasks[0].Stacks[0][0]
	fmt.Println("waiting in", filepath.Base(innermost.File))
	// Output: waiting in example_scheduler_test.go
}

func ExampleWithObserver() {
	s := coroutine.New(coroutine.WithObserver(func(event coroutine.Event) {
		fmt.Println(event.Kind)
	}))
	defer s.Close()
	s.Attach()

	s.Start(func(yield coroutine.Yield) { yield(coroutine.NextFrame) })
	s.Tick(time.Second / 60)
	// Output:
	// TaskStarted
	// TaskResumed
	// FrameBegan
	// TaskResumed
	// TaskEnded
	// FrameEnded
}

// An observer keeps a log of when each task ends, and why.
func ExampleEvent() {
	s := coroutine.New(coroutine.WithObserver(func(event coroutine.Event) {
		if event.Kind == coroutine.TaskEnded {
			fmt.Println(event.Scheduler.Frame().Time, event.Task.Name(), event.Task.Err())
		}
	}))
	defer s.Close()

	s.Play(coroutine.WaitFor(time.Second), coroutine.Name("shield"))
	poison := s.Play(coroutine.Forever, coroutine.Name("poison"))
	s.Tick(time.Second)
	s.Tick(time.Second)
	poison.Stop()
	// Output:
	// 1s shield <nil>
	// 2s poison coroutine: task stopped
}

// A tracer is also told as each turn begins, and of clean-up.
func ExampleWithTracer() {
	s := coroutine.New(coroutine.WithTracer(func(event coroutine.Event) {
		fmt.Println(event.Kind, event.Task.Name())
	}))
	defer s.Close()
	s.Attach()

	s.Play(coroutine.Forever, coroutine.Name("torch")).Stop()
	// Output:
	// TaskStarted torch
	// TurnBegan torch
	// TaskResumed torch
	// TurnBegan torch
	// TaskCleanedUp torch
	// TaskEnded torch
}

// An observer learns the line at which a task failed, even if it did not panic.
func ExampleFailure() {
	observe := func(event coroutine.Event) {
		if failure := event.Failure; failure != nil {
			fmt.Println(failure.Err, "in", filepath.Base(failure.Stack[0].File))
		}
	}
	s := coroutine.New(coroutine.WithObserver(observe), coroutine.WithErrorHandler(func(*coroutine.Task, error) {}))
	defer s.Close()

	s.Start(func(yield coroutine.Yield) { yield(coroutine.Fail(errors.New("the gate is jammed"))) })
	s.Tick(time.Second / 60)
	// Output: the gate is jammed in example_scheduler_test.go
}

// A condition costs a turn in every frame. A sleeping task costs none.
func ExampleEventKind() {
	polls := map[string]int{}
	s := coroutine.New(coroutine.WithObserver(func(event coroutine.Event) {
		if event.Kind == coroutine.TaskPolled {
			polls[event.Task.Name()]++
		}
	}))
	defer s.Close()

	s.Play(coroutine.WaitUntil(func() bool { return false }), coroutine.Name("sentry"))
	s.Play(coroutine.WaitFor(time.Hour), coroutine.Name("dragon"))
	for range 60 {
		s.Tick(time.Second / 60)
	}
	fmt.Println("sentry:", polls["sentry"], "dragon:", polls["dragon"])
	// Output: sentry: 60 dragon: 0
}

func ExampleWithProfileLabels() {
	s := coroutine.New(coroutine.WithProfileLabels())
	defer s.Close()

	s.Start(func(yield coroutine.Yield) { yield(coroutine.Forever) }, coroutine.Name("pathfinder"))
	s.Tick(time.Second / 60)

	// A CPU profile has the same labels.
	var profile strings.Builder
	if err := pprof.Lookup("goroutine").WriteTo(&profile, 1); err != nil {
		fmt.Println(err)
	}
	fmt.Println("labelled:", strings.Contains(profile.String(), `"task":"pathfinder"`))
	// Output: labelled: true
}

func ExampleWithProfileContext() {
	level := pprof.WithLabels(context.Background(), pprof.Labels("level", "crypt"))
	s := coroutine.New(coroutine.WithProfileContext(level))
	defer s.Close()

	s.Start(func(yield coroutine.Yield) { yield(coroutine.Forever) }, coroutine.Name("ghoul"))
	s.Tick(time.Second / 60)

	var profile strings.Builder
	if err := pprof.Lookup("goroutine").WriteTo(&profile, 1); err != nil {
		fmt.Println(err)
	}
	fmt.Println("both labels:", strings.Contains(profile.String(), `"level":"crypt", "task":"ghoul"`))
	// Output: both labels: true
}
