package floatduration

import (
	"math"
	"math/rand/v2"
	"time"

	"game/commands"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
)

const (
	windUp = 2.0
	none   = 0.0
)

type spell struct {
	cooldown float64
	casting  float64
	delayNs  float64
	turns    float64
}

var fireball = spell{cooldown: 1.5, casting: float64(time.Second)}

func frameTime() float32 { return 1.0 / 60 }
func jitter() float64    { return rand.Float64() * float64(time.Second) }

func mistakes(s *coroutine.Scheduler, actor *commands.Actor, seconds float64, d time.Duration, x *float64) {
	s.Play(coroutine.WaitFor(time.Duration(seconds)))                      // want `time\.Duration\(seconds\) takes a float as nanoseconds`
	s.Play(coroutine.WaitRealtime(time.Duration(fireball.cooldown)))       // want "as nanoseconds"
	s.Play(coroutine.WaitFor(time.Duration(fireball.turns)))               // want "as nanoseconds"
	s.Play(coroutine.Timeout(nil, time.Duration(1+rand.Float64()*2)))      // want "as nanoseconds"
	s.Play(coroutine.WaitFor(time.Duration(d.Seconds() / 2)))              // want "as nanoseconds"
	s.Play(coroutine.WaitFor(time.Duration(seconds * 1000)))               // want "as nanoseconds"
	s.Play(coroutine.WaitFor(time.Duration(windUp)))                       // want "as nanoseconds"
	s.Play(coroutine.WaitFor(time.Second + time.Duration(seconds)))        // want "as nanoseconds"
	s.Play(coroutine.TweenTo(x, 1, time.Duration(seconds), ease.OutCubic)) // want "as nanoseconds"
	s.Play(commands.After(time.Duration(seconds), func() {}))              // want "as nanoseconds"
	s.Tick(time.Duration(frameTime()))                                     // want "as nanoseconds"
	actor.Rest(time.Duration(seconds))                                     // want "as nanoseconds"

	pause := time.Duration(seconds) // want "as nanoseconds"
	s.Play(coroutine.Sequence(coroutine.WaitFor(pause), coroutine.WaitFor(pause)))

	s.Play(coroutine.WaitFor(time.Duration(seconds) * time.Second)) // want "loses the float's fraction"
	s.Play(coroutine.WaitFor(time.Minute * time.Duration(seconds))) // want "loses the float's fraction"
}

func correct(s *coroutine.Scheduler, seconds, nanoseconds, ns float64, d time.Duration, frames int, fast bool) {
	s.Play(coroutine.WaitSeconds(seconds))
	s.Tick(time.Duration(seconds * float64(time.Second)))
	s.Tick(time.Duration(seconds * 1e9))
	s.Tick(time.Duration(seconds * 1000 * 1000 * 1000))
	s.Tick(time.Duration(float64(d) * ease.InQuad(seconds)))
	s.Tick(time.Duration(math.Round(float64(d.Nanoseconds()) / 3)))
	s.Tick(time.Duration(seconds*1000) * time.Millisecond)
	s.Tick(time.Duration(math.Ceil(seconds)) * time.Second)
	s.Tick(time.Duration(windUp) * time.Second)
	s.Tick(time.Duration(none))
	s.Tick(time.Duration(frames))
	s.Tick(time.Duration(int64(seconds)))
	s.Tick(time.Duration(nanoseconds) + time.Duration(ns) + time.Duration(fireball.delayNs))
	s.Tick(time.Duration(fireball.casting))
	s.Tick(time.Duration(jitter()))

	length := seconds
	if fast {
		length /= 2
	}
	length *= float64(time.Second)
	s.Tick(time.Duration(length))

	count := time.Duration(seconds)
	count *= time.Millisecond
	s.Tick(count)

	time.Sleep(time.Duration(seconds)) // wrong, but no wait of this library
}

type trap struct{ rearm float64 }

var traps = []*trap{{2e9}}

func rearm(s *coroutine.Scheduler) { s.Tick(time.Duration(traps[0].rearm)) }

func short(s *coroutine.Scheduler, micro float64) {
	s.Tick(time.Duration(micro * float64(time.Microsecond)))
}

// Its callers pass nanoseconds.
func rest(s *coroutine.Scheduler, length float64) { s.Play(coroutine.WaitFor(time.Duration(length))) }

func restHalf(s *coroutine.Scheduler, d time.Duration) { rest(s, float64(d)/2) }

func loops(co *coroutine.Co, length float64) {
	for range co.Over(time.Duration(length), nil) { // want "as nanoseconds"
	}
	for range co.Over(time.Duration(length*float64(time.Second)), nil) {
	}
}
