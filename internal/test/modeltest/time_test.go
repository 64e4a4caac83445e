package modeltest

import (
	"slices"
	"time"

	"github.com/coroutine/coroutine"
)

// This file has the invariants about time.

// A watch checks the times that one routine or Waiter reads.
type watch struct {
	game *game
	at   place
	node *node
	read func() coroutine.Frame
	last coroutine.Frame
}

// look reads the time, which must be at least wait later than the last reading.
// So with a wait of 0 it checks only that time does not run backwards.
func (w *watch) look(wait time.Duration) {
	g := w.game
	if !g.program.timed {
		return
	}
	now := w.read()
	g.log(w.at.task, w.node.id, "is in frame", now.Number)
	g.log(w.at.task, w.node.id, "is at", int64(now.Time))
	g.lookAtDoor(w.at.task)
	switch {
	case now.Time < w.last.Time || now.Number < w.last.Number:
		g.complain("time ran backwards for #%d, from %+v to %+v", w.node.id, w.last, now)
	case now.Time < w.last.Time+wait:
		g.complain("a wait of %v in #%d lasted only from %v to %v", wait, w.node.id, w.last.Time, now.Time)
	}
	w.last = now
	if !w.at.ownClock {
		g.checkInstant(w.at, w.node, now.Time)
	}
}

// checkInstant checks that code runs at its group's time, or in exact time at no
// later one.
func (g *game) checkInstant(at place, n *node, now time.Duration) {
	if frameTime := g.tasks[at.task].group.Frame().Time; now > frameTime || now < frameTime && !at.exact {
		g.complain("#%d ran at %v in a frame whose time is %v", n.id, now, frameTime)
	}
}

// shortest returns the least game time that n can take, if it ends by itself.
func (n *node) shortest() (least time.Duration) {
	switch n.kind {
	case waitFor, tween, tweenTo, every:
		return n.d
	case sequence, routine, script, stubborn:
		for _, child := range n.children {
			least += child.shortest()
		}
	case waitAll:
		for _, child := range n.children {
			least = max(least, child.shortest())
		}
	case pauseWhile, lazy, during:
		return n.children[0].shortest()
	}
	return least
}

// buildTween returns a tween whose value is the time that it has run for. That
// must never go back, except to 0 when the tween is used again.
func (g *game) buildTween(at place, n *node) coroutine.Instruction {
	var last time.Duration
	return coroutine.Tween(0, n.d, n.d, nil, func(value time.Duration) {
		if at.exact { // it is set once more as it is cancelled
			g.log(at.task, n.id, "is set to", int64(value))
			g.checkOwnerOpen(at, n)
		} else {
			g.goOn(at, n, "is set to", int64(value))
		}
		if value != 0 && value < last || value > n.d {
			g.complain("tween #%d went from %v to %v", n.id, last, value)
		}
		last = value
	})
}

// lookAtDoor logs the value that every TweenTo moves, once that has left 0.
func (g *game) lookAtDoor(task int) {
	if g.door != 0 {
		g.log(task, 0, "sees the door at", g.door)
	}
	if g.door < 0 || g.door > doorWidth {
		g.complain("the door is at %d, where no TweenTo sent it", g.door)
	}
}

// standingStill returns the groups that are paused or held. The next frame must
// take no time in them.
func (g *game) standingStill() (list []*gameGroup) {
	for _, group := range g.groups {
		if (group.paused || group.holds > 0) && !group.scoped {
			list = append(list, group)
		}
	}
	return list
}

// checkGroups is called after a frame, with the groups that were standing still
// when it began.
func (g *game) checkGroups(still []*gameGroup) {
	for index, group := range g.groups {
		now := group.Frame().Time
		if now < group.time || now > group.time && slices.Contains(still, group) {
			g.complain("the time of group %d went from %v to %v", index, group.time, now)
		}
		if group.time = now; group.Paused() != group.paused {
			g.complain("Paused is %t for group %d, which has %d holds", group.Paused(), index, group.holds)
		}
	}
}
