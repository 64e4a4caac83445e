package bareduration

import (
	"math"
	"time"

	"game/commands"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
	"github.com/coroutine/coroutine/ease"
)

const (
	cooldown = 3
	sixtieth = 1 / 60
	noDelay  = 0
	frame    = time.Second / 60
)

type enemy struct{ co *coroutine.Co }

func (e enemy) Rest(d time.Duration) { e.co.Wait(coroutine.WaitFor(d)) }

func fade(d time.Duration) coroutine.Instruction { return coroutine.WaitFor(d) }

func mistakes(s *coroutine.Scheduler, test *coroutinetest.Scheduler, e enemy) {
	s.Play(coroutine.WaitFor(2))                       // want "2 as a duration is 2ns"
	s.Play(coroutine.WaitRealtime(2.0))                // want "is 2ns"
	s.Play(coroutine.Timeout(nil, cooldown*500))       // want `is 1\.5µs`
	s.Play(coroutine.Tween(0, 100, 5, nil, func(int) { // want "5 as a duration"
	}))
	s.Tick(1 / 60)                     // want "1 / 60 as a duration is 0s"
	s.Tick(sixtieth)                   // want "sixtieth as a duration is 0s"
	(*coroutine.Scheduler).Tick(s, 16) // want "is 16ns"
	test.Advance(10)                   // want "is 10ns"
	e.Rest(2)                          // want "is 2ns"
	s.Play(fade(1))                    // want "is 1ns"
}

func correct(s *coroutine.Scheduler, dt time.Duration) {
	s.Tick(0)
	s.Tick(noDelay)
	s.Tick(frame)
	s.Tick(2 * dt)
	s.Tick(1e9 / 50)
	s.Play(coroutine.WaitFor(0))
	s.Play(coroutine.WaitFor(-1))
	s.Play(coroutine.WaitFor(2 * time.Nanosecond))
	s.Play(coroutine.WaitFor(time.Duration(2)))
	s.Play(coroutine.WaitFor(math.MaxInt64))
	s.Play(coroutine.WaitFrames(2))
	s.Play(coroutine.WaitSeconds(2))
	s.Play(coroutine.Tween(1, dt, time.Second, nil, func(time.Duration) {}))
	s.Tick(dt.Round(10))
}

func tweens(s *coroutine.Scheduler, x *float64, delay *time.Duration) {
	s.Play(coroutine.Exact(coroutine.TweenTo(x, 100, 2, ease.OutQuad))) // want "2 as a duration"
	s.Play(coroutine.TweenTo(x, 100, time.Second, ease.CubicBezier(0, 0, 1, 1)))
	s.Play(coroutine.TweenTo(delay, 5, time.Second, nil))
}

func elsewhere(actor *commands.Actor, delays *coroutine.Queue[time.Duration]) {
	actor.Rest(2)              // want "is 2ns"
	coroutine.WithAsyncWait(5) // want "is 5ns"
	delays.Push(2)
}

func loops(co *coroutine.Co, actor *commands.Actor) {
	for range co.Over(2, nil) { // want "2 as a duration"
	}
	for range actor.Turning(3) { // want "3 as a duration"
	}
	for range co.Over(time.Second, ease.Reverse(ease.InQuad)) {
	}
}
