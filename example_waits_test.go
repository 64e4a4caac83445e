package coroutine_test

import (
	"fmt"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
)

// Yielding a Routine calls it.
func ExampleRoutine() {
	ring := func(times int) coroutine.Routine {
		return func(yield coroutine.Yield) {
			for range times {
				fmt.Println("dong")
				if !yield(coroutine.WaitFor(time.Second)) {
					return
				}
			}
		}
	}

	s := coroutine.New()
	defer s.Close()
	s.Start(func(yield coroutine.Yield) {
		if !yield(ring(2)) {
			return
		}
		fmt.Println("the gate opens at", s.Frame().Time)
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// dong
	// dong
	// the gate opens at 2s
}

// Once the task is stopped, yield returns false. Deferred calls run either way.
func ExampleYield() {
	s := coroutine.New()
	defer s.Close()

	spell := s.Start(func(yield coroutine.Yield) {
		fmt.Println("the staff glows")
		defer fmt.Println("the glow fades")
		if !yield(coroutine.WaitFor(3 * time.Second)) {
			return
		}
		fmt.Println("fireball")
	})
	s.Tick(time.Second)
	spell.Stop()
	fmt.Println(spell.Err())
	// Output:
	// the staff glows
	// the glow fades
	// coroutine: task stopped
}

// A goblin's commands return instructions, and it stores no *Co. So any routine can
// wait for them, alone or several at once.
type goblin struct {
	x    int
	died coroutine.Signal[struct{}]
}

func (g *goblin) MoveTo(x int) coroutine.Instruction {
	return coroutine.TweenTo(&g.x, x, time.Second, nil)
}

func (g *goblin) Throw() coroutine.Routine {
	return coroutine.Script(func(co *coroutine.Co) {
		co.Wait(coroutine.WaitFor(time.Second / 2)) // it takes aim
		fmt.Println(co.Frame().Time, "throws a rock from", g.x)
	})
}

func ExampleScript() {
	s := coroutine.New()
	defer s.Close()

	g := new(goblin)
	s.Start(coroutine.Script(func(co *coroutine.Co) {
		for {
			co.Wait(g.MoveTo(10))
			co.Wait(g.Throw())
			co.Wait(coroutine.WaitAll(g.MoveTo(-10), g.Throw()))
		}
	}))
	for range 4 * 60 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// 1.5s throws a rock from 10
	// 2s throws a rock from 0
	// 4s throws a rock from 10
}

// A deferred call also runs when the level unloads, so it only cleans up. What a
// death sets off comes after the wait for that death.
func ExampleScript_cleanUp() {
	s := coroutine.New()
	defer s.Close()

	live := func(g *goblin) coroutine.Routine {
		return coroutine.Script(func(co *coroutine.Co) {
			defer fmt.Println("its sprite is freed")
			patrol := coroutine.Repeat(-1, coroutine.Sequence(g.MoveTo(10), g.MoveTo(-10)))
			co.Wait(coroutine.During(&g.died, patrol))
			fmt.Println("it drops a coin")
		})
	}
	level := s.NewGroup()
	slain, spared := new(goblin), new(goblin)
	level.Start(live(slain))
	level.Start(live(spared))
	s.Tick(time.Second)

	slain.died.Emit(struct{}{})
	s.Tick(time.Second)
	fmt.Println("the level unloads")
	level.Close()
	// Output:
	// it drops a coin
	// its sprite is freed
	// the level unloads
	// its sprite is freed
}

// Do not wait in a deferred call. Once the routine is stopped, that wait skips the
// rest of the call, and replaces any panic that is on its way out.
func ExampleScript_waitInDeferredCall() {
	s := coroutine.New()
	defer s.Close()

	ghost := s.Start(coroutine.Script(func(co *coroutine.Co) {
		defer fmt.Println("an earlier defer still runs")
		defer func() {
			co.Wait(coroutine.WaitFor(time.Second)) // wrong: a fade-out
			fmt.Println("the ghost is removed")     // never reached
		}()
		defer func() { panic("nobody hears of this") }()
		co.Wait(coroutine.Forever)
	}))
	s.Tick(time.Second)
	ghost.Stop()
	fmt.Println(ghost.Err())
	// Output:
	// an earlier defer still runs
	// coroutine: task stopped
}

func ExampleCo() {
	s := coroutine.New()
	defer s.Close()

	s.Start(coroutine.Script(func(co *coroutine.Co) {
		for fuel := time.Second; fuel > 0; fuel -= co.Frame().Delta {
			fmt.Println("fuel left:", fuel)
			co.Wait(coroutine.NextFrame)
		}
		fmt.Println("the torch goes out")
	}))
	for s.Len() > 0 {
		s.Tick(time.Second / 2)
	}
	// Output:
	// fuel left: 1s
	// fuel left: 500ms
	// the torch goes out
}

// A phase that is still to come is reached in the same frame.
func ExamplePhase() {
	s := coroutine.New()
	defer s.Close()

	s.Start(func(yield coroutine.Yield) {
		for _, phase := range []coroutine.Phase{
			coroutine.FixedUpdate, coroutine.Update, coroutine.LateUpdate, coroutine.EndOfFrame, coroutine.Update,
		} {
			if !yield(phase) {
				return
			}
			fmt.Println("frame", s.Frame().Number, s.Frame().Phase)
		}
	})
	for s.Len() > 0 {
		s.Tick(20 * time.Millisecond)
	}
	// Output:
	// frame 1 FixedUpdate
	// frame 1 Update
	// frame 1 LateUpdate
	// frame 1 EndOfFrame
	// frame 2 Update
}

func ExampleWaitFrames() {
	s := coroutine.New()
	defer s.Close()

	s.SetTimeScale(0) // a heavy blow freezes the action
	s.Start(func(yield coroutine.Yield) {
		defer s.SetTimeScale(1)
		if yield(coroutine.WaitFrames(4)) {
			fmt.Println("the fight goes on after frame", s.Frame().Number)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// the fight goes on after frame 4
}

// A timed wait ends in the first frame that reaches its deadline.
func ExampleWaitFor() {
	s := coroutine.New()
	defer s.Close()

	s.Start(func(yield coroutine.Yield) {
		if yield(coroutine.WaitFor(250 * time.Millisecond)) {
			fmt.Println("the trap springs at", s.Frame().Time)
		}
	})
	for s.Len() > 0 {
		s.Tick(100 * time.Millisecond)
	}
	// Output:
	// the trap springs at 300ms
}

func ExampleWaitSeconds() {
	s := coroutine.New()
	defer s.Close()

	s.Start(func(yield coroutine.Yield) {
		if yield(coroutine.WaitSeconds(1.5)) {
			fmt.Println("reloaded in frame", s.Frame().Number)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// reloaded in frame 90
}

func ExampleWaitRealtime() {
	s := coroutine.New()
	defer s.Close()

	s.Start(func(yield coroutine.Yield) {
		s.SetTimeScale(0.25)
		defer s.SetTimeScale(1)
		if yield(coroutine.WaitRealtime(2 * time.Second)) {
			fmt.Println("slow motion ends after", s.Frame().Time, "of game time")
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// slow motion ends after 500ms of game time
}

// Each note may be late by part of a frame, but that does not add up.
func ExampleWaitUntilTime() {
	s := coroutine.New()
	defer s.Close()

	const beat = 250 * time.Millisecond
	s.Start(func(yield coroutine.Yield) {
		for at := beat; at <= 4*beat; at += beat {
			if !yield(coroutine.WaitUntilTime(at)) {
				return
			}
			fmt.Println("the note for", at, "plays at", s.Frame().Time)
		}
	})
	for s.Len() > 0 {
		s.Tick(100 * time.Millisecond)
	}
	// Output:
	// the note for 250ms plays at 300ms
	// the note for 500ms plays at 500ms
	// the note for 750ms plays at 800ms
	// the note for 1s plays at 1s
}

func ExampleWaitUntil() {
	s := coroutine.New()
	defer s.Close()

	keys := 0
	s.Start(func(yield coroutine.Yield) {
		if yield(coroutine.WaitUntil(func() bool { return keys == 3 })) {
			fmt.Println("the vault opens with", keys, "keys")
		}
	})
	for s.Len() > 0 {
		keys++
		s.Tick(time.Second / 60)
	}
	// Output:
	// the vault opens with 3 keys
}

func ExampleWaitWhile() {
	s := coroutine.New()
	defer s.Close()

	height := 30
	s.Start(func(yield coroutine.Yield) {
		if yield(coroutine.WaitWhile(func() bool { return height > 0 })) {
			fmt.Println("landed in frame", s.Frame().Number)
		}
	})
	for s.Len() > 0 {
		height -= 10
		s.Tick(time.Second / 60)
	}
	// Output:
	// landed in frame 3
}

func ExampleKeepWaiting() {
	s := coroutine.New()
	defer s.Close()

	altitude := 100.0
	s.Start(func(yield coroutine.Yield) {
		glide := coroutine.KeepWaiting(func(frame coroutine.Frame) bool {
			altitude -= 40 * frame.Delta.Seconds()
			return altitude > 0
		})
		if yield(glide) {
			fmt.Println("touchdown at", s.Frame().Time)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 4)
	}
	// Output:
	// touchdown at 2.5s
}

// chargedShot has state that its routine reads after the wait, as a
// CustomYieldInstruction in Unity may. It serves one wait.
type chargedShot struct {
	held   func() bool
	charge time.Duration
}

func (c *chargedShot) KeepWaiting(frame coroutine.Frame) bool {
	if !c.held() {
		return false
	}
	c.charge += frame.Delta
	return true
}

func ExampleKeepWaiting_state() {
	s := coroutine.New()
	defer s.Close()
	held := func() bool { return s.Frame().Number <= 3 }

	s.Start(func(yield coroutine.Yield) {
		shot := &chargedShot{held: held}
		if yield(coroutine.KeepWaiting(shot.KeepWaiting)) {
			fmt.Println("fired with a charge of", shot.charge)
		}
	})
	for s.Len() > 0 {
		s.Tick(100 * time.Millisecond)
	}
	// Output: fired with a charge of 300ms
}

func ExampleStableFor() {
	s := coroutine.New()
	defer s.Close()

	onHill := func() bool { return s.Frame().Time != 2*time.Second } // pushed off once
	s.Start(func(yield coroutine.Yield) {
		if yield(coroutine.StableFor(onHill, 3*time.Second)) {
			fmt.Println("the hill is captured at", s.Frame().Time)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second)
	}
	// Output:
	// the hill is captured at 5s
}

// A long frame makes up the calls that it missed.
func ExampleEvery() {
	s := coroutine.New()
	defer s.Close()

	health := 30
	s.Play(coroutine.Every(time.Second, func() bool {
		health -= 10
		fmt.Println("frame", s.Frame().Number, "poison leaves", health)
		return health > 0
	}))
	s.Tick(time.Second)
	s.Tick(2 * time.Second)
	// Output:
	// frame 1 poison leaves 20
	// frame 2 poison leaves 10
	// frame 2 poison leaves 0
}

// A fade-out.
func ExampleTween() {
	s := coroutine.New()
	defer s.Close()

	s.Play(coroutine.Tween(1.0, 0.0, time.Second, nil, func(alpha float64) {
		fmt.Printf("alpha %.2f\n", alpha)
	}))
	for s.Len() > 0 {
		s.Tick(time.Second / 4)
	}
	// Output:
	// alpha 1.00
	// alpha 0.75
	// alpha 0.50
	// alpha 0.25
	// alpha 0.00
}

// Each tween starts from wherever the value is when its turn comes.
func ExampleTweenTo() {
	s := coroutine.New()
	defer s.Close()

	lift := 0
	s.Play(coroutine.Sequence(
		coroutine.TweenTo(&lift, 100, time.Second, ease.InQuad),
		coroutine.TweenTo(&lift, 60, time.Second, nil),
	))
	for s.Len() > 0 {
		s.Tick(time.Second / 2)
		fmt.Println("the lift is at", lift)
	}
	// Output:
	// the lift is at 25
	// the lift is at 100
	// the lift is at 80
	// the lift is at 60
}

// A ghost fades out and rises. The loop waits by itself.
func ExampleCo_Over() {
	s := coroutine.New()
	defer s.Close()

	s.Start(coroutine.Script(func(co *coroutine.Co) {
		for t := range co.Over(time.Second, nil) {
			fmt.Println("alpha", 1-t, "height", 20*t)
		}
		fmt.Println("the ghost is gone at", co.Frame().Time)
	}))
	for s.Len() > 0 {
		s.Tick(time.Second / 4)
	}
	// Output:
	// alpha 1 height 0
	// alpha 0.75 height 5
	// alpha 0.5 height 10
	// alpha 0.25 height 15
	// alpha 0 height 20
	// the ghost is gone at 1s
}

func ExampleReadFrame() {
	s := coroutine.New()
	defer s.Close()

	const speed = 100
	arrow := 0.0
	s.Start(func(yield coroutine.Yield) {
		var frame coroutine.Frame
		for yield(coroutine.NextFrame) && yield(coroutine.ReadFrame(&frame)) {
			arrow += speed * frame.Delta.Seconds()
		}
	})
	s.Tick(time.Second / 4)
	s.Tick(time.Second / 2)
	fmt.Println("the arrow has flown", arrow)
	// Output:
	// the arrow has flown 75
}

// How many frames this takes depends on the machine.
func ExampleTimeSlice() {
	s := coroutine.New()
	defer s.Close()

	s.Start(func(yield coroutine.Yield) {
		heights := make([]int, 1000)
		for tile := range heights {
			heights[tile] = tile * tile % 7
			if !yield(coroutine.TimeSlice(2 * time.Millisecond)) {
				return
			}
		}
		fmt.Println("generated", len(heights), "tiles")
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// generated 1000 tiles
}
