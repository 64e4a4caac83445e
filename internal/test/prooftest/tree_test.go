package prooftest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

// This file plays one actor twice: with Priority, and as a behaviour tree that is ticked
// by hand and uses nothing of the library. The verbs have no build functions.
var treeVerbs = []*verb{
	{name: "action"}, {name: "action"}, {name: "action that flips"}, {name: "action that flips as it ends"},
	{name: "action that may fail"},
	{name: "fallback", children: 4}, {name: "fallback", children: 3}, {name: "sequence", children: 3},
}

// An actor has the facts that conditions read, and a record of what its actions did.
type actor struct {
	facts  [3]bool
	record []string
	failed bool
}

func (a *actor) note(words ...any) { a.record = append(a.record, fmt.Sprint(words...)) }
func (a *actor) flip(fact int)     { a.facts[fact%3] = !a.facts[fact%3] }
func (a *actor) allows(s *step) bool {
	return s.number >= 9 || a.facts[s.number%3] == (s.number < 5)
}

// lastBeat is the number of frames that an action waits. It acts once more than that.
func lastBeat(s *step) int { return s.id % 4 }

func (a *actor) act(s *step, beat int) {
	a.note("#", s.id, " beat ", beat)
	if s.verb.name == "action that flips" && beat == s.number%2 {
		a.flip(s.id)
	}
	a.failed = s.verb.name == "action that may fail" && beat == 3
}

func (a *actor) cleanUp(s *step) {
	a.note("#", s.id, " cleans up")
	if s.verb.name == "action that flips as it ends" {
		a.flip(s.id)
	}
}

// A node is a step of the tree that has begun, and has not ended.
type node struct {
	*actor
	step    *step
	index   int   // the next beat of an action, or the child that is running
	running *node // that child, or nil
}

// tick reports whether the node has ended. It stops early once wanted is false.
func (n *node) tick(wanted func() bool) (ended bool) {
	switch n.step.verb.name {
	case "fallback", "program":
		n.tickFallback(wanted)
		return false
	case "sequence":
		return n.tickSequence(wanted)
	}
	n.act(n.step, n.index)
	n.index++
	return n.index > lastBeat(n.step)
}

func (n *node) tickSequence(wanted func() bool) (ended bool) {
	for ; n.index < len(n.step.children) && wanted(); n.index++ {
		if n.running == nil {
			n.running = &node{actor: n.actor, step: n.step.children[n.index]}
		}
		if !n.running.tick(wanted) {
			return false
		}
		n.haltChild()
	}
	return n.index == len(n.step.children)
}

// tickFallback is the reactive fallback. A common tree chooses once in a tick. This one
// chooses again when a child from an earlier tick ends, so that no frame is lost.
func (n *node) tickFallback(wanted func() bool) {
	first := func() int { return slices.IndexFunc(n.step.children, n.allows) }
	childWanted := func() bool { return wanted() && first() == n.index }
	if n.running != nil && (!childWanted() || n.running.tick(childWanted) || !childWanted()) {
		n.haltChild()
	}
	if n.running == nil && wanted() && first() >= 0 {
		n.index = first()
		n.running = &node{actor: n.actor, step: n.step.children[n.index]}
		if n.running.tick(childWanted) || !childWanted() {
			n.haltChild()
		}
	}
}

func (n *node) haltChild() {
	if child := n.running; child != nil {
		n.running = nil
		if child.haltChild(); child.step.verb.children == 0 {
			n.cleanUp(child.step)
		}
	}
}

// instruction is the same tree, written with Priority.
func (a *actor) instruction(s *step) instruction {
	var children []instruction
	var branches []flow.Branch
	for index, child := range s.children {
		children = append(children, a.instruction(child))
		branches = append(branches, flow.When(func() bool { return a.allows(child) }, children[index]))
	}
	switch s.verb.name {
	case "fallback", "program":
		return flow.Priority(branches...)
	case "sequence":
		return coroutine.Sequence(children...)
	}
	if s.id%5 == 0 {
		return coroutine.Scope(func(g *coroutine.Group) instruction { return g.Play(a.action(s)) })
	}
	return a.action(s)
}

func (a *actor) action(s *step) instruction {
	return coroutine.Script(func(co *coroutine.Co) {
		defer a.cleanUp(s)
		for beat := 0; ; beat++ {
			switch a.act(s, beat); {
			case a.failed && s.number%2 == 0:
				panic(world.ErrJammed)
			case a.failed:
				co.Wait(coroutine.Fail(world.ErrJammed))
			case beat == lastBeat(s):
				return
			}
			co.Wait(nil)
		}
	})
}

// live flips facts between frames, and has frame give the actor so many ticks: none for
// a pause, and more than one for a FastForward. In the end it stops the actor.
func (a *actor) live(seed uint64, frame func(ticks int), stop func()) []string {
	d := newDice(^seed)
	for range 30 {
		for d.oneIn(3) {
			a.flip(d.IntN(3))
		}
		a.note("a frame begins")
		if ticks := pick(d, 0, 1, 1, 1, 1, 3); seed%2 == 0 {
			frame(ticks)
		} else {
			frame(min(ticks, 1))
		}
	}
	stop()
	return a.record
}

func playByHand(seed uint64, program *step) []string {
	root := &node{actor: new(actor), step: program}
	alive := func() bool { return !root.failed }
	root.tick(alive)
	return root.live(seed, func(ticks int) {
		for range ticks {
			root.tick(alive)
		}
	}, root.haltChild)
}

func playWithPriority(seed uint64, program *step) []string {
	a, speed := new(actor), 0
	s := coroutine.New(coroutine.WithErrorHandler(func(*coroutine.Task, error) {}), coroutine.WithResumeLimit(int(seed%3)*2))
	s.Attach()
	brain := a.instruction(program)
	if seed%2 == 0 {
		brain = coroutine.FastForward(func() int { return speed }, brain)
	}
	if seed%5 < 2 {
		brain = coroutine.Exact(brain)
	}
	task := s.Play(brain)
	return a.live(seed, func(ticks int) {
		if speed = ticks; ticks == 0 {
			task.Pause()
		}
		s.Tick(world.Step)
		task.Resume()
	}, s.Close)
}

func TestPriorityFollowsABehaviourTree(t *testing.T) {
	forEachSeed(t, func(seed uint64) string {
		return smallestFailure(randomProgram(newDice(seed), treeVerbs, roundNumbers), func(program *step) string {
			return difference("tree", playByHand(seed, program), "Priority", playWithPriority(seed, program))
		})
	})
}
