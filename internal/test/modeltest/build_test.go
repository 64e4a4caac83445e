package modeltest

import (
	"github.com/coroutine/coroutine"
)

// build turns a node into a real instruction.
func (g *game) build(at place, n *node) coroutine.Instruction {
	switch n.kind {
	case routine, stubborn:
		return coroutine.Routine(func(yield coroutine.Yield) {
			g.runRoutine(at, n, yield, func() (now coroutine.Frame) { yield(coroutine.ReadFrame(&now)); return now })
		})
	case script:
		return coroutine.Script(func(co *coroutine.Co) {
			g.runRoutine(at, n, func(in coroutine.Instruction) bool { co.Wait(in); return true }, co.Frame)
		})
	case waitAll:
		return coroutine.WaitAll(g.buildEach(at, n.children)...)
	case waitAny:
		return coroutine.WaitAny(g.buildEach(at, n.children)...)
	case sequence:
		return coroutine.Sequence(g.buildEach(at, n.children)...)
	case repeat:
		return coroutine.Repeat(n.n, g.build(at, n.children[0]))
	case during:
		return coroutine.During(g.build(at, n.children[0]), g.build(at, n.children[1]))
	case timeout:
		return coroutine.Timeout(g.build(at, n.children[0]), n.children[1].d)
	case realtime:
		at.ownClock = true
		return coroutine.Realtime(g.build(at, n.children[0]))
	case exact:
		at.exact = true
		return coroutine.Exact(g.build(at, n.children[0]))
	case fastForward:
		hurried := g.condition(at, n)
		frames := func() int {
			if g.program.endsAfter(g.timeline) {
				return 0 // those in nested Scopes multiply each other
			}
			return n.framesWanted(hurried())
		}
		at.ownClock = true
		return coroutine.FastForward(frames, g.build(at, n.children[0]))
	case pauseWhile:
		return coroutine.PauseWhile(g.condition(at, n), g.build(at, n.children[0]))
	case try:
		at.guarded = true
		return coroutine.Try(g.build(at, n.children[0]))
	case lazy:
		return g.buildLazy(at, n)
	case scope:
		return g.buildScope(at, n)
	case custom:
		return g.buildCustom(at, n)
	}
	return g.buildLeaf(at, n)
}

func (g *game) buildEach(at place, nodes []*node) []coroutine.Instruction {
	list := make([]coroutine.Instruction, len(nodes))
	for index, n := range nodes {
		list[index] = g.build(at, n)
	}
	return list
}

func (g *game) buildLazy(at place, n *node) coroutine.Instruction {
	return coroutine.Lazy(func() coroutine.Instruction {
		g.callBack(at, n)
		return g.build(at, n.children[0])
	})
}

func (g *game) buildLeaf(at place, n *node) coroutine.Instruction {
	switch n.kind {
	case nextFrame:
		if n.n == 0 {
			return nil
		}
		return coroutine.NextFrame
	case waitFrames:
		return coroutine.WaitFrames(n.n)
	case waitFor:
		return coroutine.WaitFor(n.d)
	case waitRealtime:
		return coroutine.WaitRealtime(n.d)
	case waitUntilTime:
		return coroutine.WaitUntilTime(n.d)
	case waitUntil:
		return coroutine.WaitUntil(g.condition(at, n))
	case stable:
		return coroutine.StableCondition(g.condition(at, n), n.n)
	case stableFor:
		return coroutine.StableFor(g.condition(at, n), n.d)
	case every:
		return coroutine.Every(n.d, g.condition(at, n))
	case tween:
		return g.buildTween(at, n)
	case tweenTo:
		return coroutine.TweenTo(&g.door, int64(n.n), n.d, nil)
	case phase:
		return coroutine.Phase(n.n)
	case signal:
		return &g.signals[n.n]
	case nextSignal:
		return g.signals[n.n].Next()
	case nextValue:
		next := g.queue.Next()
		return coroutine.Sequence(next, coroutine.Do(func() { g.take(at, n, next) }))
	case awaitTask:
		return coroutine.InstructionFunc(func(w coroutine.Waiter) {
			if task := g.tasks[pickTask(n.n, at.task, len(g.tasks))].handle; task != nil {
				task.Begin(w)
			} else {
				w.Finish(nil)
			}
		})
	case awaitGroup:
		return g.groups[n.n].Group
	case forever:
		return coroutine.Forever
	case do:
		return coroutine.Do(func() { g.callBack(at, n) })
	case fail:
		return coroutine.InstructionFunc(func(w coroutine.Waiter) { coroutine.Fail(g.raise(at)).Begin(w) })
	case readFrame:
		var now coroutine.Frame
		return coroutine.Sequence(coroutine.ReadFrame(&now), coroutine.Do(func() {
			g.goOn(at, n, "reads the time", int64(now.Time))
			g.goOn(at, n, "reads the delta", int64(now.Delta))
		}))
	}
	panic("no instruction for " + n.kind)
}

func (g *game) callBack(at place, n *node) {
	g.goOn(at, n, "is called", 0)
	g.perform(at, n.actions)
}

func (g *game) condition(at place, n *node) func() bool {
	return func() bool {
		g.callBack(at, n)
		return n.answer(g.scheduler.Frame().Number, g.alarm)
	}
}

func (g *game) runRoutine(at place, n *node, yield coroutine.Yield, read func() coroutine.Frame) {
	g.goOn(at, n, "begins", 0)
	clock := &watch{game: g, at: at, node: n, read: read}
	clock.look(0)
	at.owner = g.newOwner(at.owner)
	panicking := noFault
	defer func() {
		defer g.noteReplaced(panicking)
		if n.kind == script { // a generator cannot read the time once it is stopped
			clock.look(0)
		}
		g.cleanUp(at, n)
	}()
	for _, child := range n.children {
		if child.kind == statement {
			g.runStatement(at, child, &panicking)
			continue
		}
		in := g.build(at, child)
		if yield(in) {
			g.checkNothingOpen(at.owner, n)
			g.goOn(at, child, "is over", g.resultOf(in))
			clock.look(child.shortest())
		} else if n.kind != stubborn {
			return
		}
	}
}

func (g *game) resultOf(in coroutine.Instruction) int64 {
	switch in := in.(type) {
	case *coroutine.Race:
		return int64(in.Winner())
	case *coroutine.Deadline:
		if in.TimedOut() {
			return 1
		}
	case *coroutine.Attempt:
		return int64(g.outcomeOf(in.Err()))
	case *coroutine.Received[int]:
		return int64(in.Value())
	}
	return 0
}

// buildScope returns a Scope. It adds the Scope's group to the game's groups, so
// that any action can use it.
func (g *game) buildScope(at place, n *node) coroutine.Instruction {
	return coroutine.Scope(func(inner *coroutine.Group) coroutine.Instruction {
		group := &gameGroup{Group: inner, parent: g.tasks[at.task].group, scoped: true, guarded: at.guarded, exact: at.exact}
		g.groups = append(g.groups, group)
		g.callBack(at, n)
		g.start(group, n.children[0])
		if n.n == 0 {
			return inner
		}
		return g.build(at, n.children[0])
	})
}
