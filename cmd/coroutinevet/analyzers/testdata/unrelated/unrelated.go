// Package unrelated has look-alikes of everything that is checked.
package unrelated

import (
	"iter"
	"time"
)

type Instruction interface{ Begin() }

func WaitFor(time.Duration) Instruction { return nil }

func program(yield func(Instruction) bool) {
	WaitFor(2)
	yield(WaitFor(1 / 60))
	time.Sleep(time.Second)
}

type Co struct{}

func (*Co) Wait(Instruction) {}

type Group struct{}

func (*Group) Hold() func() { return nil }

func Do(func()) Instruction        { return nil }
func Script(func(*Co)) Instruction { return nil }

func script(co *Co, g *Group, seconds float64) {
	defer g.Hold()
	defer co.Wait(WaitFor(time.Duration(seconds)))
	co.Wait(Do(func() { co.Wait(nil) }))
	co.Wait(Script(func(*Co) { co.Wait(nil) }))
}

func (*Co) WaitErr(Instruction) error            { return nil }
func (*Co) Over(time.Duration) iter.Seq[float64] { return nil }

func loop(co *Co) {
	defer co.WaitErr(nil)
	co.Over(2)
}

type Attempt struct{ Instruction }

func Try(Instruction) *Attempt { return nil }

func attempt(co *Co) { co.Wait(Try(nil)) }
