// Package commands is correct code that the other test packages import. The checks
// must see through it, as they do through a package's own functions.
package commands

import (
	"context"
	"iter"
	"time"

	"github.com/coroutine/coroutine"
)

func FadeOut(co *coroutine.Co) { co.Wait(coroutine.WaitFor(time.Second)) }

func Blink(times int, yield coroutine.Yield) bool { return yield(coroutine.WaitFrames(times)) }

// Age takes a *Co, but does not wait.
func Age(co *coroutine.Co) time.Duration { return co.Frame().Time }

func After(d time.Duration, f func()) coroutine.Instruction {
	return coroutine.Sequence(coroutine.WaitFor(d), coroutine.Do(f))
}

func Spawn(g *coroutine.Group, body func(*coroutine.Co)) { g.Start(coroutine.Script(body)) }

// Twice runs body as a part of its caller's routine.
func Twice(co *coroutine.Co, body func(*coroutine.Co)) {
	body(co)
	body(co)
}

func Freeze(g *coroutine.Group) func() { return g.Hold() }

type Actor struct{ Co *coroutine.Co }

func (a *Actor) Bow() { a.Rest(time.Second) }

func (a *Actor) Rest(d time.Duration) { a.Co.Wait(coroutine.WaitFor(d)) }

// Fading does not wait, but a loop over its result does.
func Fading(co *coroutine.Co, d time.Duration) iter.Seq[float64] { return co.Over(d, nil) }

func (a *Actor) Turning(d time.Duration) iter.Seq[float64] { return Fading(a.Co, d) }

// Heavy returns the hits that do more damage than least.
func Heavy(least int, hits *coroutine.Signal[int], co *coroutine.Co) iter.Seq[int] {
	return func(yield func(int) bool) {
		for damage := range hits.Each(co) {
			if damage > least && !yield(damage) {
				return
			}
		}
	}
}

func Slide(co *coroutine.Co, x *float64, curve func(float64) float64) {
	for t := range co.Over(time.Second, curve) {
		*x = t
	}
}

func Load(asset string) *coroutine.Job[string] {
	return coroutine.Async(func(context.Context) (string, error) { return asset, nil })
}
