package coroutine_test

import (
	"errors"
	"fmt"
	"time"

	"github.com/coroutine/coroutine"
)

// The loser is cleaned up before the task goes on.
func ExampleWaitAny() {
	s := coroutine.New()
	defer s.Close()

	var fish coroutine.Routine = func(yield coroutine.Yield) {
		defer fmt.Println("the line is reeled in")
		yield(coroutine.WaitFor(time.Minute))
	}
	dusk := coroutine.WaitFor(time.Second)
	s.Start(func(yield coroutine.Yield) {
		if yield(coroutine.WaitAny(fish, dusk)) {
			fmt.Println("time to go home")
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// the line is reeled in
	// time to go home
}

func ExampleRace() {
	s := coroutine.New()
	defer s.Close()

	var parried, dodged coroutine.Signal[struct{}]
	s.Start(func(yield coroutine.Yield) {
		race := coroutine.WaitAny(&parried, &dodged, coroutine.WaitFor(time.Second))
		if yield(race) {
			fmt.Println([]string{"clang", "whoosh", "ouch"}[race.Winner()])
		}
	})
	s.Tick(time.Second / 60)
	dodged.Emit(struct{}{})
	s.Tick(time.Second / 60)
	// Output:
	// whoosh
}

func ExampleSequence() {
	s := coroutine.New()
	defer s.Close()

	s.Play(coroutine.Sequence(
		coroutine.Do(func() { fmt.Println("the door opens") }),
		coroutine.WaitFor(3*time.Second),
		coroutine.Do(func() { fmt.Println("the door shuts at", s.Frame().Time) }),
	))
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// the door opens
	// the door shuts at 3s
}

func ExampleRepeat() {
	s := coroutine.New()
	defer s.Close()

	shoot := coroutine.Do(func() { fmt.Println("shot in frame", s.Frame().Number) })
	s.Play(coroutine.Repeat(3, coroutine.Sequence(coroutine.WaitFrames(5), shoot)))
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// shot in frame 5
	// shot in frame 10
	// shot in frame 15
}

func ExampleDuring() {
	s := coroutine.New()
	defer s.Close()

	walk := coroutine.WaitFor(2500 * time.Millisecond)
	footsteps := coroutine.Every(time.Second, func() bool {
		fmt.Println("crunch")
		return true
	})
	s.Start(func(yield coroutine.Yield) {
		if yield(coroutine.During(walk, footsteps)) {
			fmt.Println("arrived at", s.Frame().Time)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// crunch
	// crunch
	// arrived at 2.5s
}

// A timeout with its fallback.
func ExampleTimeout() {
	s := coroutine.New()
	defer s.Close()

	var walkHome coroutine.Routine = func(yield coroutine.Yield) {
		defer fmt.Println("the dog stops walking")
		yield(coroutine.Forever) // stuck behind a fence
	}
	s.Start(func(yield coroutine.Yield) {
		walk := coroutine.Timeout(walkHome, 5*time.Second)
		if yield(walk) && walk.TimedOut() {
			fmt.Println("the dog is teleported at", s.Frame().Time)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// the dog stops walking
	// the dog is teleported at 5s
}

// A Deadline can be yielded again, and each wait starts afresh.
func ExampleDeadline() {
	s := coroutine.New()
	defer s.Close()

	moved := func() bool { return s.Frame().Time >= 5*time.Second }
	s.Start(func(yield coroutine.Yield) {
		idle := coroutine.Timeout(coroutine.WaitUntil(moved), 2*time.Second)
		for yield(idle) && idle.TimedOut() {
			fmt.Println("the hero yawns at", s.Frame().Time)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// the hero yawns at 2s
	// the hero yawns at 4s
}

func ExampleRealtime() {
	s := coroutine.New()
	defer s.Close()

	s.SetTimeScale(0)
	slideIn := coroutine.Tween(-200, 0, time.Second, nil, func(x int) { fmt.Println("menu at", x) })
	s.Play(coroutine.Realtime(slideIn))
	for s.Len() > 0 {
		s.Tick(time.Second / 2)
	}
	// Output:
	// menu at -200
	// menu at -100
	// menu at 0
}

// At 30 frames a second, a plain wait of 50 ms is rounded up to two frames.
func ExampleExact() {
	s := coroutine.New()
	defer s.Close()

	volley := coroutine.Repeat(60, coroutine.WaitFor(50*time.Millisecond))
	report := func(name string) coroutine.Instruction {
		return coroutine.Do(func() { fmt.Println("the", name, "volley ends at", s.Frame().Time) })
	}
	s.Play(coroutine.Sequence(volley, report("plain")))
	s.Play(coroutine.Sequence(coroutine.Exact(volley), report("exact")))
	for s.Len() > 0 {
		s.Tick(time.Second / 30)
	}
	// Output:
	// the exact volley ends at 3s
	// the plain volley ends at 4s
}

// A shot that was due earlier in the frame starts a little way along its path.
func ExampleExact_late() {
	s := coroutine.New()
	defer s.Close()

	const speed = 1000 // pixels a second
	s.Play(coroutine.Exact(coroutine.Script(func(co *coroutine.Co) {
		for {
			co.Wait(coroutine.WaitFor(30 * time.Millisecond))
			late := s.Frame().Time - co.Frame().Time
			fmt.Printf("the shot of %v starts at %.0f\n", co.Frame().Time, speed*late.Seconds())
		}
	})))
	s.Tick(100 * time.Millisecond)
	// Output:
	// the shot of 30ms starts at 70
	// the shot of 60ms starts at 40
	// the shot of 90ms starts at 10
}

// While a key is held, the credits get four frames for each of the game's.
func ExampleFastForward() {
	s := coroutine.New()
	defer s.Close()

	held, scroll := false, 0
	speed := func() int {
		if held {
			return 4
		}
		return 1
	}
	s.Play(coroutine.FastForward(speed, coroutine.TweenTo(&scroll, 600, time.Minute, nil)))
	for _, held = range []bool{false, true, true, false} {
		s.Tick(time.Second)
		fmt.Println("the credits are at", scroll)
	}
	// Output:
	// the credits are at 10
	// the credits are at 50
	// the credits are at 90
	// the credits are at 100
}

// A scene that is being skipped still gives the player five real seconds to answer.
func ExampleUnhurried() {
	s := coroutine.New()
	defer s.Close()

	var answered coroutine.Signal[struct{}]
	scene := coroutine.Script(func(co *coroutine.Co) {
		co.Wait(coroutine.WaitFor(time.Minute))
		fmt.Println(s.Frame().Time, "will you help?")
		question := coroutine.Timeout(&answered, 5*time.Second)
		co.Wait(coroutine.Unhurried(question))
		co.Wait(coroutine.WaitFor(time.Minute))
		fmt.Println(s.Frame().Time, "the end; answered:", !question.TimedOut())
	})
	s.Play(coroutine.FastForward(func() int { return 1000 }, scene))
	for range 3 {
		s.Tick(time.Second)
	}
	answered.Emit(struct{}{})
	s.Tick(time.Second)
	// Output:
	// 1s will you help?
	// 4s the end; answered: true
}

// A stun of one second delays an attack by as much.
func ExamplePauseWhile() {
	s := coroutine.New()
	defer s.Close()

	stunned := func() bool { return s.Frame().Number == 2 }
	attack := coroutine.Sequence(
		coroutine.WaitFor(3*time.Second),
		coroutine.Do(func() { fmt.Println("the ogre strikes at", s.Frame().Time) }),
	)
	s.Play(coroutine.PauseWhile(stunned, attack))
	for s.Len() > 0 {
		s.Tick(time.Second)
	}
	// Output:
	// the ogre strikes at 4s
}

// The hunter and the wolf are due in the same frame. The hunter is first, so the bite
// never comes.
func ExampleOnlyWhile() {
	s := coroutine.New()
	defer s.Close()

	health := 1
	alive := func() bool { return health > 0 }
	s.Start(coroutine.Script(func(co *coroutine.Co) {
		co.Wait(coroutine.NextFrame)
		fmt.Println("the hunter shoots")
		health--
	}))
	bite := coroutine.Script(func(co *coroutine.Co) {
		fmt.Println("the wolf leaps")
		co.Wait(coroutine.NextFrame)
		fmt.Println("the wolf bites")
	})
	s.Start(coroutine.Script(func(co *coroutine.Co) {
		co.Wait(coroutine.OnlyWhile(alive, bite))
		if !alive() {
			fmt.Println("the wolf falls")
		}
	}))
	s.Tick(time.Second / 60)
	// Output:
	// the wolf leaps
	// the hunter shoots
	// the wolf falls
}

// The minions last as long as the wait that summoned them.
func ExampleScope() {
	s := coroutine.New()
	defer s.Close()

	s.Play(coroutine.Scope(func(minions *coroutine.Group) coroutine.Instruction {
		for _, name := range []string{"skeleton", "zombie"} {
			minions.Start(func(yield coroutine.Yield) {
				defer func() { fmt.Println("the", name, "crumbles at", s.Frame().Time) }()
				yield(coroutine.Forever)
			})
		}
		return coroutine.WaitFor(8 * time.Second)
	}))
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// the skeleton crumbles at 8s
	// the zombie crumbles at 8s
}

func ExampleDo() {
	s := coroutine.New()
	defer s.Close()

	explode := coroutine.Do(func() { fmt.Println("boom at", s.Frame().Time) })
	s.Play(coroutine.Sequence(coroutine.WaitFor(2*time.Second), explode))
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// boom at 2s
}

// Without Lazy, every hop would start from where the frog was at first.
func ExampleLazy() {
	s := coroutine.New()
	defer s.Close()

	frog := 0
	hop := coroutine.Lazy(func() coroutine.Instruction {
		return coroutine.Tween(frog, frog+10, time.Second, nil, func(x int) { frog = x })
	})
	s.Play(coroutine.Repeat(3, hop))
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	fmt.Println("the frog is at", frog)
	// Output:
	// the frog is at 30
}

// A failure spreads to the calling routine, whose yield returns false.
func ExampleFail() {
	s := coroutine.New(coroutine.WithErrorHandler(func(_ *coroutine.Task, err error) {
		fmt.Println("failed:", err)
	}))
	defer s.Close()

	var unlock coroutine.Routine = func(yield coroutine.Yield) {
		yield(coroutine.Fail(errors.New("wrong key")))
	}
	s.Start(func(yield coroutine.Yield) {
		defer fmt.Println("the thief leaves")
		if yield(unlock) {
			fmt.Println("the chest opens")
		}
	})
	s.Tick(time.Second / 60)
	// Output:
	// the thief leaves
	// failed: wrong key
}

func ExampleTry() {
	s := coroutine.New()
	defer s.Close()

	pickLock := coroutine.Fail(errors.New("the pick snaps"))
	s.Start(func(yield coroutine.Yield) {
		attempt := coroutine.Try(pickLock)
		if yield(attempt) && attempt.Err() != nil {
			fmt.Println(attempt.Err(), "so the door is kicked in")
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// the pick snaps so the door is kicked in
}

// A failure that was planned for is returned. A bug is still reported.
func ExampleCo_WaitErr() {
	s := coroutine.New(coroutine.WithErrorHandler(func(_ *coroutine.Task, err error) {
		fmt.Println("reported:", err)
	}))
	defer s.Close()

	pickLock := coroutine.Fail(errors.New("the pick snaps"))
	kickDoor := coroutine.Do(func() { panic("the thief has no boots") })
	s.Start(coroutine.Script(func(co *coroutine.Co) {
		if err := co.WaitErr(pickLock); err != nil {
			fmt.Println(err, "so the door is kicked")
			co.Wait(coroutine.WaitFor(time.Second))
		}
		if err := co.WaitErr(kickDoor); err != nil {
			fmt.Println("the thief gives up")
		}
	}))
	s.Tick(time.Second)
	// Output:
	// the pick snaps so the door is kicked
	// reported: panic: the thief has no boots
}

// An Attempt holds a panic too, as a *PanicError.
func ExampleAttempt() {
	s := coroutine.New()
	defer s.Close()

	var mod coroutine.Routine = func(coroutine.Yield) { panic("no such sprite") }
	s.Start(func(yield coroutine.Yield) {
		attempt := coroutine.Try(mod)
		var crash *coroutine.PanicError
		if yield(attempt) && errors.As(attempt.Err(), &crash) {
			fmt.Println("the mod is turned off:", crash.Value)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// the mod is turned off: no such sprite
}

// buttonMash waits for a number of presses.
type buttonMash struct {
	pressed func() bool
	times   int
}

func (m buttonMash) Begin(w coroutine.Waiter) {
	left := m.times // each wait has its own count
	w.Poll(func(coroutine.Frame) bool {
		if m.pressed() {
			left--
		}
		return left > 0
	})
}

func (m buttonMash) String() string { return fmt.Sprintf("buttonMash(%d)", m.times) }

func ExampleInstruction() {
	s := coroutine.New()
	defer s.Close()
	struggle := buttonMash{times: 3, pressed: func() bool { return s.Frame().Number%2 == 0 }}

	s.Start(func(yield coroutine.Yield) {
		for _, trap := range []string{"web", "net"} {
			if !yield(struggle) {
				return
			}
			fmt.Println("out of the", trap, "in frame", s.Frame().Number)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// out of the web in frame 6
	// out of the net in frame 12
}

// firstFew ends when n of its children have, and cancels the rest.
func firstFew(n int, children ...coroutine.Instruction) coroutine.Instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		left := min(n, len(children))
		if left <= 0 {
			w.Finish(nil)
			return
		}
		for _, child := range children {
			w.Sub(child, func(err error) {
				if left--; left == 0 || err != nil {
					w.Finish(err)
				}
			})
		}
	})
}

// A combinator of your own.
func ExampleWaiter() {
	s := coroutine.New()
	defer s.Close()
	kart := func(name string, lap time.Duration) coroutine.Routine {
		return func(yield coroutine.Yield) {
			if !yield(coroutine.WaitFor(lap)) {
				fmt.Println(name, "is out")
				return
			}
			fmt.Println(name, "qualifies")
		}
	}

	s.Play(firstFew(2, kart("red", 3*time.Second), kart("blue", time.Second), kart("green", 2*time.Second)))
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// blue qualifies
	// green qualifies
	// red is out
}

// A Waiter ignores a late callback, but the rest of the callback would still run.
func ExampleWaiter_Active() {
	s := coroutine.New()
	defer s.Close()

	var onHit func() // the engine calls this, and has no way to unsubscribe
	parry := coroutine.InstructionFunc(func(w coroutine.Waiter) {
		onHit = func() {
			if !w.Active() {
				fmt.Println("too late to parry")
				return
			}
			fmt.Println("parried")
			w.Finish(nil)
		}
	})
	s.Play(coroutine.Timeout(parry, 200*time.Millisecond))
	s.Tick(time.Second)
	onHit()
	// Output: too late to parry
}
