package scenetest

import (
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A runawayShape is one way to cause a runaway: a loop that would never let the
// frame end.
type runawayShape struct {
	name string
	dt   time.Duration
	// stacks is set if the loop ends by nesting too deep. It then holds thousands of
	// coroutines or a deep stack, which is too much for the race detector.
	stacks bool
	huge   bool // it takes more memory than js/wasm can spare
	start  func(*runawayScene)
}

type runawayScene struct {
	*coroutine.Scheduler
	onFailure func()
}

func loopForEver(in coroutine.Instruction) coroutine.Routine {
	return func(yield coroutine.Yield) {
		for yield(in) {
		}
	}
}

// recursion returns a routine that yields wrap(itself).
func recursion(wrap func(coroutine.Instruction) coroutine.Instruction) coroutine.Routine {
	var self coroutine.Routine
	self = func(yield coroutine.Yield) { yield(wrap(self)) }
	return self
}

// signalRing starts n tasks, each of which wakes the next.
func signalRing(s *runawayScene, n int) {
	signals := make([]coroutine.Signal[int], n)
	for i := range signals {
		s.Start(func(yield coroutine.Yield) {
			for yield(&signals[i]) {
				signals[(i+1)%n].Emit(0)
			}
		})
	}
	signals[0].Emit(0)
}

// breeder starts a task that, once woken, starts copies of itself and wakes them.
func breeder(s *runawayScene, copies int) {
	var breed func()
	breed = func() {
		wake := new(coroutine.Signal[int])
		s.Play(coroutine.Sequence(wake, coroutine.Do(func() {
			for range copies {
				breed()
			}
		})))
		wake.Emit(0)
	}
	breed()
}

const century = 100 * 365 * 24 * time.Hour

var runawayShapes = func() []runawayShape {
	free := coroutine.WaitFrames(0)
	same := func(in coroutine.Instruction) coroutine.Instruction { return in }
	play := func(in coroutine.Instruction) func(*runawayScene) {
		return func(s *runawayScene) { s.Play(in) }
	}
	many := func(in coroutine.Instruction) func(*runawayScene) {
		return func(s *runawayScene) {
			for range 1000 {
				s.Play(in)
			}
		}
	}
	return []runawayShape{
		{name: "loop of free waits", start: play(loopForEver(free))},
		{name: "loop of ReadFrame", start: play(loopForEver(coroutine.ReadFrame(new(coroutine.Frame))))},
		{name: "loop of empty routines", start: play(loopForEver(coroutine.Routine(func(coroutine.Yield) {})))},
		{name: "Repeat", start: play(coroutine.Repeat(-1, free))},
		{name: "loop inside Try", start: play(coroutine.Try(coroutine.Repeat(-1, free)))},
		{name: "loop of Try", start: play(coroutine.Repeat(-1, coroutine.Try(coroutine.Fail(errors.New("jammed")))))},
		{name: "loop of Try round a panic", start: play(coroutine.Repeat(-1, coroutine.Try(coroutine.Do(func() { panic("jammed") }))))},
		{name: "30 enemies spin", start: func(s *runawayScene) {
			for range 30 {
				s.Play(loopForEver(free))
			}
		}},
		{name: "exact gun with no cooldown", huge: true, start: func(s *runawayScene) {
			fire := coroutine.Do(func() { s.Start(func(yield coroutine.Yield) { yield(coroutine.WaitFor(time.Second)) }) })
			s.Play(coroutine.Exact(coroutine.Repeat(-1, coroutine.Sequence(fire, coroutine.WaitFor(0)))))
		}},
		{name: "loop in a Scope inside Try", start: play(coroutine.Try(coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction {
			g.Play(coroutine.Repeat(-1, free))
			return g
		})))},
		{name: "Script that recovers", start: play(coroutine.Script(func(co *coroutine.Co) {
			for {
				func() {
					defer func() { _ = recover() }()
					co.Wait(free)
				}()
			}
		}))},
		{name: "loop of Start", start: func(s *runawayScene) {
			s.Start(func(coroutine.Yield) {
				for {
					s.Play(free)
				}
			})
		}},
		{name: "loop that starts runaways", start: func(s *runawayScene) {
			s.Play(coroutine.Repeat(-1, coroutine.Do(func() { s.Play(coroutine.Repeat(-1, free)) })))
		}},
		{name: "Every after a huge dt", dt: century, start: play(coroutine.Every(time.Millisecond, func() bool { return true }))},
		{name: "fixed steps after a huge dt", dt: century, start: play(loopForEver(coroutine.FixedUpdate))},
		{name: "1,000 of Every after a huge dt", dt: century, start: many(coroutine.Every(time.Millisecond, func() bool { return true }))},
		{name: "1,000 fixed loops after a huge dt", dt: century, start: many(coroutine.Repeat(-1, coroutine.FixedUpdate))},
		{name: "1,000 exact loops after a huge dt", dt: century, start: many(coroutine.Exact(loopForEver(coroutine.WaitFor(time.Millisecond))))},
		{name: "ten copies through a signal", huge: true, start: func(s *runawayScene) { breeder(s, 10) }},
		{name: "a task and its new workers wake each other", start: func(s *runawayScene) {
			s.Play(coroutine.Repeat(-1, coroutine.Lazy(func() coroutine.Instruction {
				var wake coroutine.Signal[int]
				defer wake.Emit(0)
				return s.Play(&wake)
			})))
		}},
		{name: "a task wakes itself and 1,000 listeners", start: func(s *runawayScene) {
			var bell coroutine.Signal[int]
			many(coroutine.Repeat(-1, &bell))(s)
			s.Play(coroutine.Repeat(-1, coroutine.WaitAll(&bell, coroutine.Do(func() { bell.Emit(0) }))))
		}},
		{name: "100 pairs wake each other", start: func(s *runawayScene) {
			for range 100 {
				signalRing(s, 2)
			}
		}},
		{name: "two tasks wake each other", start: func(s *runawayScene) { signalRing(s, 2) }},
		{name: "1,000 tasks wake each other", start: func(s *runawayScene) { signalRing(s, 1000) }},
		{name: "respawn through a signal", start: func(s *runawayScene) { breeder(s, 1) }},
		{name: "two copies through a signal", start: func(s *runawayScene) { breeder(s, 2) }},
		{name: "handler restarts a runaway", start: func(s *runawayScene) {
			s.onFailure = func() { s.Play(coroutine.Repeat(-1, free)) }
			s.onFailure()
		}},
		{name: "handler restarts a task that is woken to fail", start: func(s *runawayScene) {
			s.onFailure = func() {
				var wake coroutine.Signal[int]
				s.Play(coroutine.Sequence(&wake, coroutine.Fail(errors.New("jammed"))))
				wake.Emit(0)
			}
			s.onFailure()
		}},

		{name: "nested routines", stacks: true, start: play(recursion(same))},
		{name: "nested through WaitAll, twice", stacks: true, start: play(recursion(func(in coroutine.Instruction) coroutine.Instruction {
			return coroutine.WaitAll(in, in)
		}))},
		{name: "nested through Try, in a loop", stacks: true, start: play(recursion(func(in coroutine.Instruction) coroutine.Instruction {
			return coroutine.Repeat(-1, coroutine.Try(in))
		}))},
		{name: "nested through Scope", stacks: true, start: play(recursion(func(in coroutine.Instruction) coroutine.Instruction {
			return coroutine.Scope(func(g *coroutine.Group) coroutine.Instruction { return g.Play(in) })
		}))},
		{name: "Lazy returns itself", stacks: true, start: func(s *runawayScene) {
			var self coroutine.Instruction
			self = coroutine.Lazy(func() coroutine.Instruction { return self })
			s.Play(self)
		}},
		{name: "Sub from its own done", stacks: true, start: play(coroutine.InstructionFunc(func(w coroutine.Waiter) {
			var again func(error)
			again = func(error) { w.Sub(free, again) }
			again(nil)
		}))},
		{name: "starts two copies of itself", stacks: true, start: func(s *runawayScene) {
			var self func(coroutine.Yield)
			self = func(coroutine.Yield) {
				s.Start(self)
				s.Start(self)
			}
			s.Start(self)
		}},
		{name: "starts itself in a loop", stacks: true, start: func(s *runawayScene) {
			var self func(coroutine.Yield)
			self = func(coroutine.Yield) {
				for {
					s.Start(self)
				}
			}
			s.Start(self)
		}},
		{name: "restarts itself in clean-up", stacks: true, start: func(s *runawayScene) {
			var self func(coroutine.Yield)
			self = func(coroutine.Yield) { defer s.Start(self) }
			s.Start(self)
		}},
		{name: "handler restarts twice", stacks: true, start: func(s *runawayScene) {
			s.onFailure = func() {
				s.Play(coroutine.Fail(errors.New("jammed")))
				s.Play(coroutine.Fail(errors.New("jammed")))
			}
			s.onFailure()
		}},
	}
}()

// run plays the frame of the runaway and the next one. It checks that the runaway
// is reported, and that another task is not harmed.
func (shape runawayShape) run(t testing.TB, opts ...coroutine.Option) {
	if shape.stacks {
		prepareForStacks(t)
	}
	if shape.huge && runtime.GOOS == "js" {
		t.Skip("too large for this build")
	}
	var runaways, steps int
	scene := &runawayScene{onFailure: func() {}}
	scene.Scheduler = coroutine.New(append(opts, coroutine.WithErrorHandler(func(_ *coroutine.Task, err error) {
		if errors.Is(err, coroutine.ErrRunaway) {
			runaways++
		}
		scene.onFailure()
	}))...)
	defer scene.Close()
	bystander := scene.Start(func(yield coroutine.Yield) {
		for yield(coroutine.Sequence(nil, scene.Play(coroutine.WaitFrames(0)))) {
			steps++
		}
	})
	scene.Attach()
	shape.start(scene)
	scene.Tick(max(shape.dt, world.Step))
	if runaways == 0 {
		t.Error("the handler was not given ErrRunaway")
	}
	runaways = 0
	scene.Tick(world.Step)
	if runaways != 0 || steps != 2 || bystander.Done() {
		t.Errorf("next frame: %d runaways; the bystander took %d steps, and has error %v", runaways, steps, bystander.Err())
	}
}

func TestRunawayEndsAndTheNextFrameIsNormal(t *testing.T) {
	shapes := runawayShapes
	if !slowScenes() {
		shapes = shapes[:4]
	}
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) { shape.run(t) })
	}
}

// BenchmarkRunaway shows how long each shape holds up its frame.
func BenchmarkRunaway(b *testing.B) {
	for _, shape := range runawayShapes {
		b.Run(shape.name, func(b *testing.B) {
			for range b.N {
				shape.run(b)
			}
		})
	}
}

func TestWorkUnderTheLimitsIsNoRunaway(t *testing.T) {
	if world.RaceEnabled || runtime.GOOS == "js" {
		t.Skip("too large for this build")
	}
	w := world.New(t)
	free := coroutine.WaitFrames(0)
	for range 5 {
		w.Play(coroutine.Repeat(2, coroutine.Sequence(coroutine.Repeat(999_000, free), nil)))
	}
	var descend func(depth int) coroutine.Routine
	descend = func(depth int) coroutine.Routine {
		return func(yield coroutine.Yield) {
			if depth < 9_990 {
				yield(descend(depth + 1))
			}
		}
	}
	w.After(descend(0), "deep")
	w.After(coroutine.Repeat(400_000, coroutine.Do(func() { w.Play(coroutine.Sequence(free, free)) })), "spawner")
	w.Frames(2)
	w.Expect("0 deep", "0 spawner")
	if w.Len() != 0 {
		t.Errorf("%d tasks are left", w.Len())
	}
}

func TestFreeTimeSliceYieldsBeforeTheLimit(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.Repeat(1_200_000, coroutine.TimeSlice(time.Hour)), "done")
	w.Frames(3)
	w.Expect("2 done")
}

func TestManyBusyChildrenAreNoRunaway(t *testing.T) {
	if world.RaceEnabled || runtime.GOOS == "js" {
		t.Skip("too large for this build")
	}
	w := world.New(t)
	free := coroutine.WaitFrames(0)
	w.After(coroutine.Repeat(10_000, coroutine.Do(func() { w.Play(coroutine.Repeat(500, free)) })), "spawned")
	// A task that another task started has a lower limit on its work in one frame.
	// TimeSlice must end the slice before that limit too.
	load := coroutine.Sequence(coroutine.Do(func() { w.Play(free); w.Play(free) }), coroutine.TimeSlice(time.Hour))
	w.Play(coroutine.Do(func() { w.After(coroutine.Repeat(150_000, load), "loaded") }))
	w.Frames(2)
	w.Expect("0 spawned", "1 loaded")
}
