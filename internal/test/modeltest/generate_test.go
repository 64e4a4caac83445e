package modeltest

import (
	"slices"
	"time"
)

// A chooser returns a number from 0 to n-1. Choosing 0 always gives the simplest
// program, which is what lets rapid shrink one.
type chooser func(n int) int

// seeded returns a chooser that gives the same numbers in every Go version. It
// uses the SplitMix64 generator.
func seeded(state uint64) chooser {
	return func(n int) int {
		state += 0x9e3779b97f4a7c15
		z := (state ^ state>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return int((z ^ z>>31) % uint64(n))
	}
}

// spelled is a chooser that reads a fuzzer's bytes, and then zeros.
func spelled(data []byte) chooser {
	return func(n int) (choice int) {
		if len(data) > 0 {
			choice, data = int(data[0])%n, data[1:]
		}
		return choice
	}
}

func oneOf[T any](choose chooser, options []T) T { return options[choose(len(options))] }

// few chooses five of the options. In a program made of so few things, the same
// ones meet again and again.
func few[T any](choose chooser, options []T) (list []T) {
	for range 5 {
		list = append(list, oneOf(choose, options))
	}
	return list
}

// An entry that is repeated in these tables is chosen more often.
var (
	// Durations are whole milliseconds and time scales are multiples of a half, so
	// nothing is rounded, even inside four nested groups. There are few values, so
	// that many deadlines are equal.
	milliseconds = []time.Duration{0, 4, 4, 8, 8, 12, 16, 16, 20, 5, 33}
	scaleHalves  = []int{2, 0, 1, 1, 4}
)

// A vocabulary is a set of things for the generator to choose from.
type vocabulary struct {
	leaves, branches []kind
	verbs            []verb
}

func (v *vocabulary) add(more vocabulary) {
	v.leaves = slices.Concat(v.leaves, more.leaves)
	v.branches = slices.Concat(v.branches, more.branches)
	v.verbs = slices.Concat(v.verbs, more.verbs)
}

// basics is what every program may use. The recorded scene is made of it, so a
// change here would change that scene. Add to extras instead.
var basics = vocabulary{
	leaves: []kind{
		nextFrame, nextFrame, waitFrames, waitFrames, waitFor, waitFor, waitFor, waitRealtime, waitUntilTime,
		waitUntil, waitUntil, stable, stableFor, every, tween, phase, phase, phase, signal, signal, nextSignal,
		awaitTask, awaitGroup, forever, do, do, fail, readFrame,
	},
	branches: []kind{
		routine, routine, routine, routine, script, script, waitAll, waitAll, waitAny, waitAny, sequence,
		repeat, repeat, during, timeout, realtime, pauseWhile, pauseWhile, try, lazy,
	},
	verbs: []verb{
		emit, emit, emit, emit, start, start, start, start, stopTask, stopTask, pauseTask, pauseTask,
		resumeTask, resumeTask, resumeTask, stopGroup, closeGroup, pauseGroup, resumeGroup, resumeGroup,
		resumeGroup, setScale, setScale, post, post, flipAlarm, explode,
	},
}

// Each program uses only some of the extras. If it used them all, each would be
// too rare to meet another of its kind.
var extras = []vocabulary{
	{branches: []kind{scope, scope, scope, scope}, verbs: []verb{newGroup, snapshot}},
	{
		branches: []kind{custom, custom, custom, custom},
		verbs: []verb{
			finishWaiter, finishWaiter, subWaiter, subWaiter, cancelSub, cancelSub, deferWaiter, postWaiter,
			pollWaiter, explode,
		},
	},
	{leaves: slices.Repeat([]kind{nextValue}, 10), verbs: slices.Repeat([]verb{push}, 6)},
	{verbs: []verb{hold, hold, release, release, release, release}},
	{
		leaves:   slices.Repeat([]kind{waitFor, waitFor, waitFor, waitRealtime, tween, tweenTo}, 3),
		branches: []kind{exact, exact, exact, script},
	},
	{branches: []kind{fastForward, fastForward, fastForward, fastForward}, verbs: []verb{snapshot}},
	{branches: []kind{pauseWhile, pauseWhile}, verbs: slices.Repeat([]verb{pauseTask, resumeTask, post}, 3)},
}

// A site is a kind of place from which a program makes calls.
type site int

const (
	inLoop    site = iota // the game loop, where nothing would catch a panic
	inTask                // a task's code, or a posted function
	inCleanUp             // a deferred call
	inHandler
)

type generator struct {
	vocabulary
	choose   chooser
	recorded bool // make only the choices that the recorded scene was made with
	groups   int
	plays    int
	nodes    int
}

// generate makes a program. A wild one also uses what the model does not have.
func generate(choose chooser, wild bool) *program {
	g := &generator{vocabulary: basics, choose: choose, groups: 1 + choose(4), plays: 1 + choose(5)}
	if g.oneIn(2) {
		g.vocabulary = vocabulary{few(choose, g.leaves), few(choose, g.branches), few(choose, g.verbs)}
		g.add(vocabulary{branches: []kind{script}, verbs: []verb{start, pauseTask, resumeTask, resumeTask}})
	}
	for _, extra := range extras {
		if g.oneIn(2) {
			g.add(extra)
		}
	}
	if wild {
		g.add(vocabulary{branches: []kind{stubborn}})
	}
	p := g.program(1 + choose(14))
	p.maxStarts, p.maxEvents = 24, 1000
	p.timed, p.exactTime, p.unattached = true, g.oneIn(3), wild && g.oneIn(4)
	for range 1 + choose(6) {
		p.frames[0].before = append(p.frames[0].before, g.actionOf(start, inLoop))
	}
	if g.oneIn(2) {
		p.plays = append(p.plays, g.director())
		p.frames[0].before = append(p.frames[0].before, action{verb: start, n: g.plays})
	}
	return p
}

// director returns a task that makes calls again and again, from timed waits. Few
// random trees live long enough to do so.
func (g *generator) director() *node {
	steps := g.node(sequence)
	for range 2 + g.choose(4) {
		sleep := g.leaf(oneOf(g.choose, []kind{waitFor, waitFor, waitFor, waitRealtime}))
		calls := g.node(do)
		calls.actions = g.actions(inLoop, 4)
		steps.children = append(steps.children, sleep, calls)
	}
	rounds := g.node(repeat, steps)
	rounds.n = 3
	return g.node(exact, rounds)
}

func (g *generator) program(frames int) *program {
	p := &program{
		resumeLimit: max(g.choose(7)-3, 0),
		observed:    g.oneIn(4),
		onFailure:   g.actions(inHandler, 2),
	}
	if g.oneIn(8) {
		p.maxDelta = 10 * time.Millisecond
	}
	for group := 1; group < g.groups; group++ {
		p.parents = append(p.parents, g.choose(group))
	}
	for range g.plays {
		p.plays = append(p.plays, g.tree(1+g.choose(4)))
	}
	for range frames {
		p.frames = append(p.frames, g.frame())
	}
	return p
}

func (g *generator) oneIn(n int) bool { return g.choose(n) == n-1 }

func (g *generator) duration() time.Duration { return oneOf(g.choose, milliseconds) * time.Millisecond }

func (g *generator) frame() frame {
	f := frame{before: g.actions(inLoop, 3), dt: g.duration(), split: g.oneIn(4)}
	if f.split {
		f.drawing, f.open = g.actions(inLoop, 2), g.oneIn(3)
	}
	return f
}

func (g *generator) node(k kind, children ...*node) *node {
	g.nodes++
	return &node{id: g.nodes, kind: k, children: children}
}

func (g *generator) tree(depth int) *node {
	if depth == 0 || g.choose(5) == 0 {
		return g.leaf(oneOf(g.choose, g.leaves))
	}
	return g.branch(oneOf(g.choose, g.branches), depth-1)
}

func (g *generator) leaf(k kind) *node {
	n := g.node(k)
	switch k {
	case nextFrame, signal, nextSignal:
		n.n = g.choose(signalCount)
	case waitFrames, awaitTask:
		n.n = g.choose(5)
	case phase:
		n.n = 1 + g.choose(4)
	case awaitGroup:
		n.n = g.choose(g.groups)
	case waitFor, waitRealtime, tween:
		n.d = g.duration()
	case tweenTo:
		n.n, n.d = g.choose(5)*doorWidth/4, g.duration()
	case waitUntilTime:
		n.d = 3 * g.duration()
	case waitUntil, stable, stableFor, every:
		n.n, n.d = 1+g.choose(2), max(g.duration(), 4*time.Millisecond)
		g.condition(n)
	case do, statement:
		n.actions = g.actions(inTask, 3)
	}
	return n
}

func (g *generator) condition(n *node) {
	n.pattern = uint8(g.choose(256))
	if g.oneIn(4) {
		n.actions = g.actions(inTask, 2)
	}
}

func (g *generator) branch(k kind, depth int) *node {
	n := g.node(k)
	switch k {
	case routine, script, stubborn:
		n.actions = g.actions(inCleanUp, 2)
		for range 1 + g.choose(4) {
			if g.oneIn(3) {
				n.children = append(n.children, g.leaf(statement))
			} else {
				n.children = append(n.children, g.tree(depth))
			}
		}
		return n
	case waitAll, waitAny, sequence:
		for range oneOf(g.choose, []int{0, 1, 2, 2, 2, 2, 3, 3, 3}) {
			n.children = append(n.children, g.tree(depth))
		}
		return n
	}
	n.children = []*node{g.tree(depth)}
	switch k {
	case during:
		n.children = append(n.children, g.tree(depth))
	case timeout:
		n.children = append(n.children, g.leaf(waitFor))
	case repeat:
		if n.n = oneOf(g.choose, []int{0, 2, 3, -1, -1}); n.n < 0 {
			// Each round of an endless Repeat must take a frame, or it would be a runaway.
			n.children[0] = g.node(sequence, n.children[0], g.leaf(nextFrame))
		}
	case pauseWhile:
		g.condition(n)
	case fastForward:
		n.n = oneOf(g.choose, []int{1, 0, 2, 3, 4})
		g.condition(n)
	case lazy, scope:
		n.n, n.actions = g.choose(2), g.actions(inTask, 1)
		if k == scope && g.oneIn(3) {
			n.actions = append(n.actions, action{verb: setScale, target: newest, n: oneOf(g.choose, scaleHalves)})
		}
	case custom:
		n.n, n.actions = g.choose(2), g.actions(inCleanUp, 2)
	}
	return n
}

func (g *generator) actions(at site, most int) (list []action) {
	for range g.choose(most + 1) {
		if v := oneOf(g.choose, g.verbs); g.allows(v, at) {
			list = append(list, g.actionOf(v, at))
		}
	}
	return list
}

func (g *generator) allows(v verb, at site) bool {
	switch v {
	case explode:
		return at == inTask || at == inCleanUp
	case stopGroup, closeGroup:
		return !g.recorded || at == inLoop || at == inTask
	}
	return true
}

func (g *generator) actionOf(v verb, at site) action {
	a := action{verb: v}
	switch v {
	case start:
		a.target, a.n = g.group(), g.choose(g.plays)
	case stopTask, pauseTask, resumeTask:
		a.target = g.choose(7) - 1
	case stopGroup, pauseGroup, resumeGroup, newGroup, hold:
		a.target = g.group()
	case closeGroup:
		// Nothing more happens once the root is closed, so that is chosen rarely.
		if a.target = g.group(); a.target == 0 && !g.oneIn(4) {
			a.verb = resumeGroup
		}
	case setScale:
		a.target, a.n = g.group(), oneOf(g.choose, scaleHalves)
	case emit:
		a.target = g.choose(signalCount)
	case post:
		// A function that the handler posts must not panic, or the handler would post it
		// again for ever.
		if at != inHandler {
			at = inTask
		}
		a.then = g.actions(at, 2)
	case finishWaiter, subWaiter, cancelSub, release:
		a.target, a.n = g.choose(3), g.choose(g.plays)
	case postWaiter, pollWaiter:
		a.target, a.then = g.choose(3), g.actions(inTask, 2)
	case deferWaiter:
		// Defer on an ended wait runs its function at once, perhaps in the loop, so the
		// function must not panic.
		a.target, a.then = g.choose(3), g.actions(inLoop, 2)
	}
	return a
}

// group chooses a group. A program with Scopes makes more as it runs.
func (g *generator) group() int {
	if slices.Contains(g.branches, scope) {
		return g.choose(g.groups+4) - 1 // -1 is the newest
	}
	return g.choose(g.groups)
}
