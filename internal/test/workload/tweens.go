package workload

import (
	"time"

	"github.com/coroutine/coroutine"
)

const tweenCrowd = 10_000

// TweenCosts are those of tweens and conditions. The baseline is a plain tween library.
var TweenCosts = []Cost{
	{"TweenTo", "`TweenTo`, played", crowd(playTweenTo[float64]), plainTweens(tweenLength), 0},
	{"TweenTo32", "The same of a `float32`", crowd(playTweenTo[float32]), plainTweens(tweenLength), 0},
	{"TweenToInt", "The same of an `int`", crowd(playTweenTo[int]), plainTweens(tweenLength), 0},
	{"Tween", "`Tween` with a setter, played", crowd(playTween), plainTweens(tweenLength), 0},
	{"ExactTweenTo", "`TweenTo` in exact time, yielded by a routine in its own group", movingActors(1), plainTweens(tweenLength), 0},
	{"ScaledTweenTo", "The same, if each group has a scale", movingActors(0.75), plainTweens(tweenLength), 0},
	{"ShortTweenTo", "Routines that loop a new `TweenTo` of 20 frames", pacingActors(), plainTweens(shortTween), 1.0 / shortFrames},
	{"ExactShortTweenTo", "The same in exact time", pacingActors(coroutine.WithExactTime()), plainTweens(shortTween), 1.0 / shortFrames},
	{"Condition", "A false `WaitUntil`", crowd(awaitAlarm), plainTweens(tweenLength), 0},
	{"KeepWaiting", "A `KeepWaiting` that adds up `Delta`", crowd(addUpTime), plainTweens(tweenLength), 0},
}

const (
	tweenLength = 1000 * time.Hour // outlasts any measurement
	shortFrames = 20
	shortTween  = shortFrames * Frame
)

func smooth(t float64) float64 { return t * t * (3 - 2*t) }

// crowd calls start for each of a crowd. The calls are spread over many frames, as a game's are.
func crowd(start func(*coroutine.Scheduler), options ...coroutine.Option) func() Work {
	const frames = 10 * shortFrames
	return func() Work {
		work := Scheduled(1, func(s *coroutine.Scheduler) {
			arrive := coroutine.Repeat(tweenCrowd/frames, coroutine.Do(func() { start(s) }))
			s.Play(coroutine.Repeat(frames, coroutine.Sequence(arrive, nil)))
		}, options...)()
		run(work, 2*frames)
		work.Units = tweenCrowd
		return work
	}
}

func playTweenTo[T float64 | float32 | int](s *coroutine.Scheduler) {
	s.Play(coroutine.TweenTo(new(T), 100, tweenLength, smooth))
}

func playTween(s *coroutine.Scheduler) {
	x := new(float64)
	s.Play(coroutine.Tween(0, 100, tweenLength, smooth, func(value float64) { *x = value }))
}

// movingActors has the set-up that the guide advises: exact time, and a group for each actor.
func movingActors(scale float64) func() Work {
	return crowd(func(s *coroutine.Scheduler) {
		group := s.NewGroup()
		group.SetTimeScale(scale)
		group.Start(loopOn(coroutine.TweenTo(new(float64), 100, tweenLength, smooth)))
	}, coroutine.WithExactTime())
}

// pacingActors move to and fro. As many turn round in each frame.
func pacingActors(options ...coroutine.Option) func() Work {
	return crowd(func(s *coroutine.Scheduler) {
		x := new(float64)
		s.Start(func(yield coroutine.Yield) {
			for yield(coroutine.TweenTo(x, 100-*x, shortTween, smooth)) {
			}
		})
	}, options...)
}

func awaitAlarm(s *coroutine.Scheduler) {
	alarmed := new(bool)
	s.Start(loopOn(coroutine.WaitUntil(func() bool { return *alarmed })))
}

func addUpTime(s *coroutine.Scheduler) {
	var age time.Duration
	s.Play(coroutine.KeepWaiting(func(frame coroutine.Frame) bool {
		age += frame.Delta
		return true
	}))
}

// A plainTween stands in for a tween of github.com/tanema/gween, and has its shape: the game
// keeps a pointer to each, and updates it in every frame. It has no pause, order or owner.
type plainTween struct {
	elapsed, length float32 // in seconds
	from, distance  float32
	excess          float32 // the time by which the last update passed the end
	ease            func(elapsed, from, distance, length float32) float32
}

// The real one is too long to be inlined.
//
//go:noinline
func (t *plainTween) update(seconds float32) (value float32, over bool) {
	switch elapsed := t.elapsed + seconds; {
	case elapsed <= 0:
		t.elapsed, t.excess, value = 0, elapsed, t.from
	case elapsed >= t.length:
		t.elapsed, t.excess, value = t.length, elapsed-t.length, t.from+t.distance
	default:
		t.elapsed, t.excess = elapsed, 0
		value = t.ease(elapsed, t.from, t.distance, t.length)
	}
	return value, t.elapsed >= t.length
}

func plainSmooth(elapsed, from, distance, length float32) float32 {
	t := elapsed / length
	return from + distance*t*t*(3-2*t)
}

// plainTweens is a crowd of plainTweens. One that is over is replaced by one that goes back.
func plainTweens(length time.Duration) func() Work {
	newTween := func(from float32) *plainTween {
		return &plainTween{length: float32(length.Seconds()), from: from, distance: 100 - 2*from, ease: plainSmooth}
	}
	return func() Work {
		tweens, values, seconds := make([]*plainTween, tweenCrowd), make([]float32, tweenCrowd), float32(Frame.Seconds())
		for index := range tweens {
			tweens[index] = newTween(0)
			tweens[index].elapsed = float32(index%shortFrames) * seconds
		}
		return Work{func() {
			for index, tween := range tweens {
				value, over := tween.update(seconds)
				if values[index] = value; over {
					tweens[index] = newTween(value)
				}
			}
		}, tweenCrowd, func() {}}
	}
}
