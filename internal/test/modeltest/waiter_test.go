package modeltest

import (
	"errors"

	"github.com/coroutine/coroutine"
)

// A lentWaiter is a Waiter that the game keeps, so that any action can use it,
// even after its wait has ended.
type lentWaiter struct {
	coroutine.Waiter
	at    place
	node  *node
	clock *watch
}

// A sub is one call of Waiter.Sub.
type sub struct {
	cancel func() // nil until Sub has returned
	over   bool   // cancelled, or done has run
}

func (g *game) buildCustom(outer place, n *node) coroutine.Instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		at := outer
		g.goOn(at, n, "begins", 0)
		at.owner = g.newOwner(at.owner)
		lent := &lentWaiter{w, at, n, &watch{game: g, at: at, node: n, read: w.Frame}}
		lent.clock.look(0)
		w.Defer(func() {
			if w.Active() {
				g.complain("#%d is active in its deferred function", n.id)
			}
			lent.clock.look(0)
			g.cleanUp(at, n)
		})
		g.waiters = append(g.waiters, lent)
		g.beginSub(lent, n.children[0], n.n == 0, false)
	})
}

func (g *game) beginSub(w *lentWaiter, n *node, finishes, outOfTurn bool) {
	s := &sub{}
	g.subs = append(g.subs, s)
	s.cancel = w.Sub(g.build(w.at, n), func(err error) {
		if s.over {
			g.complain("done of #%d ran twice, or after cancel", n.id)
		}
		s.over = true
		g.goOn(w.at, n, "is done", 0)
		w.clock.look(0)
		if outOfTurn && s.cancel == nil {
			g.noteQueued(err)
		}
		if finishes || err != nil {
			w.Finish(err)
		}
	})
}

// noteQueued notes that err may never be reported. It is about to be given to a
// Finish that takes effect only in the task's next turn. If the wait is cancelled
// before then, the error is dropped, unless it holds a panic.
func (g *game) noteQueued(err error) {
	if panicked := (*coroutine.PanicError)(nil); errors.As(err, &panicked) {
		return
	}
	causes(err, func(cause error) {
		if f, ok := cause.(fault); ok {
			g.faults[f].mayBeLost = true
		}
	})
}

func (g *game) actOnWaiter(a action) {
	if len(g.waiters) == 0 {
		return
	}
	w := g.waiters[pickTask(a.target, 0, len(g.waiters))]
	callback := func() {
		g.goOn(w.at, w.node, "is called", 0)
		g.perform(w.at, a.then)
	}
	switch a.verb {
	case finishWaiter:
		if a.n == 0 {
			w.Finish(g.raise(place{guarded: true})) // lost if the wait has ended
		} else {
			w.Finish(nil)
		}
	case subWaiter:
		if g.mayStart() {
			g.beginSub(w, g.program.plays[a.n], a.target == 0, true)
		}
	case cancelSub:
		if s := g.subs[pickTask(a.target, 0, len(g.subs))]; s.cancel != nil {
			s.over = true
			s.cancel()
		}
	case deferWaiter:
		ran := g.newOwner(nil)
		w.Defer(func() {
			g.closeOwner(ran, w.node)
			g.perform(w.at, a.then)
		})
	case postWaiter:
		w.Post(callback)
	case pollWaiter:
		w.Poll(func(coroutine.Frame) bool { callback(); return false })
	}
}
