package modeltest

import (
	"fmt"
	"runtime/debug"
	"strconv"
	"sync"
	"time"

	"github.com/coroutine/coroutine"
)

// A game runs a program on the real scheduler. It records the timeline, and
// notes each broken invariant as it goes.
type game struct {
	program   *program
	scheduler *coroutine.Scheduler
	groups    []*gameGroup
	tasks     []*gameTask
	signals   [signalCount]coroutine.Signal[int]
	waiters   []*lentWaiter
	subs      []*sub
	holds     []func()
	queue     coroutine.Queue[int]

	alarm         bool
	emitted       int
	pushed, taken int
	door          int64

	unfinished bool // the next frame will first run queued tasks, or the rest of an open frame
	timeline   []event
	faults     []faultRecord
	cleanUps   int // how many deferred calls have not run yet
	complaints []string
}

type gameGroup struct {
	*coroutine.Group
	parent  *gameGroup
	scoped  bool // its tasks' failures go to a Scope, not to the error handler
	guarded bool // that Scope is inside a Try, which may catch them
	exact   bool
	paused  bool
	holds   int
	time    time.Duration // after the last frame
	closed  bool
	sweeps  int // calls of StopAll and Close that have not returned
}

func (g *gameGroup) within(outer *gameGroup) bool {
	return g != nil && (g == outer || g.parent.within(outer))
}

func (g *gameGroup) isClosed() bool { return g != nil && (g.closed || g.parent.isClosed()) }

type gameTask struct {
	handle  *coroutine.Task // nil until Start has returned
	group   *gameGroup
	stopped bool
	noted   bool // its end is on the timeline
	reports int
}

// A place says which task some code belongs to, and what is around the code.
type place struct {
	task     int
	guarded  bool // inside a Try
	exact    bool
	ownClock bool   // inside Realtime or FastForward, so its time is not its group's
	owner    *owner // the nearest routine or Waiter around it
}

var outside = place{task: -1}

func play(p *program) (g *game) {
	g = &game{program: p, unfinished: p.unattached, timeline: make([]event, 0, 128)}
	defer func() {
		if value := recover(); value != nil {
			g.complain("the scheduler panicked: %v\n%s", value, debug.Stack())
		}
	}()
	g.setUp()
	for _, f := range p.frames {
		if p.endsAfter(g.timeline) {
			break
		}
		g.runFrame(f)
	}
	g.perform(outside, []action{{verb: closeGroup}})
	if p.unattached {
		g.scheduler.Attach()
	}
	g.noteEnds()
	g.checkAtTheEnd()
	return g
}

func (g *game) setUp() {
	p := g.program
	options := []coroutine.Option{
		coroutine.WithFixedStep(fixedStep),
		coroutine.WithResumeLimit(p.resumeLimit),
		coroutine.WithErrorHandler(g.handleFailure),
	}
	if p.maxDelta > 0 {
		options = append(options, coroutine.WithMaxDelta(p.maxDelta))
	}
	if p.exactTime {
		options = append(options, coroutine.WithExactTime())
	}
	if p.observed {
		options = append(options, coroutine.WithObserver(func(coroutine.Event) {}))
	}
	g.scheduler = coroutine.New(options...)
	g.groups = []*gameGroup{{Group: g.scheduler.Root(), exact: p.exactTime}}
	for _, parent := range p.parents {
		g.addGroup(g.groups[parent])
	}
	if !p.unattached {
		g.scheduler.Attach()
	}
}

func (g *game) addGroup(parent *gameGroup) {
	g.groups = append(g.groups, &gameGroup{
		Group: parent.NewGroup(), parent: parent, scoped: parent.scoped, guarded: parent.guarded, exact: parent.exact,
	})
	if !parent.scoped { // until its gates have answered, a Scope's time in a frame is not settled
		g.groups[len(g.groups)-1].time = parent.Frame().Time
	}
}

func (g *game) runFrame(f frame) {
	g.perform(outside, f.before)
	var still []*gameGroup
	if !g.unfinished { // that code might resume them
		still = g.standingStill()
	}
	g.unfinished = f.split && f.open
	if f.split {
		g.scheduler.BeginFrame(f.dt)
		g.perform(outside, f.drawing)
		if !f.open {
			g.scheduler.EndFrame()
		}
	} else {
		g.scheduler.Tick(f.dt)
	}
	g.noteEnds()
	g.checkBetweenFrames()
	g.checkGroups(still)
}

func (g *game) log(task, node int, what string, value int64) {
	now := g.scheduler.Frame()
	g.timeline = append(g.timeline, event{now.Number, now.Phase, task, node, what, value})
}

func (g *game) complain(format string, args ...any) {
	g.complaints = append(g.complaints,
		fmt.Sprintf("after %d events: %s", len(g.timeline), fmt.Sprintf(format, args...)))
}

func (g *game) noteEnds() {
	for index, task := range g.tasks {
		if !task.noted && task.handle.Done() {
			task.noted = true
			g.log(index, 0, "has ended", int64(g.outcomeOf(task.handle.Err())))
		}
	}
	g.lookAtDoor(-1)
}

func (g *game) handleFailure(handle *coroutine.Task, err error) {
	index := -1
	if handle != nil {
		index, _ = strconv.Atoi(handle.Name())
		g.tasks[index].reports++
	}
	g.checkReport(handle, err)
	g.log(index, 0, "is reported", int64(g.outcomeOf(err)))
	g.perform(outside, g.program.onFailure)
}

func (g *game) perform(at place, actions []action) {
	for _, a := range actions {
		g.act(at, a)
		g.log(at.task, 0, string(a.verb), int64(g.scheduler.Len()))
	}
}

func (g *game) act(at place, a action) {
	switch a.verb {
	case stopTask, pauseTask, resumeTask:
		if index := pickTask(a.target, at.task, len(g.tasks)); index >= 0 && g.tasks[index].handle != nil {
			g.tasks[index].act(a.verb)
		}
	case start, stopGroup, closeGroup, pauseGroup, resumeGroup, setScale, newGroup, hold:
		g.actOnGroup(g.groups[pickGroup(a.target, len(g.groups))], a)
	case release:
		if index := pickTask(a.target, 0, len(g.holds)); index >= 0 {
			g.holds[index]()
		}
	case push:
		g.pushed++
		g.queue.Push(g.pushed)
	case emit:
		g.emitted++
		g.signals[a.target].Emit(g.emitted)
	case post:
		g.scheduler.Post(func() { g.perform(outside, a.then) })
	case flipAlarm:
		g.alarm = !g.alarm
	case explode:
		panic(g.raise(at))
	case snapshot:
		g.checkSnapshot()
	default:
		g.actOnWaiter(a)
	}
}

func (t *gameTask) act(v verb) {
	switch v {
	case stopTask:
		t.stopped = true
		t.handle.Stop()
	case pauseTask:
		t.handle.Pause()
	case resumeTask:
		t.handle.Resume()
	}
}

func (g *game) actOnGroup(group *gameGroup, a action) {
	switch a.verb {
	case start:
		g.start(group, g.program.plays[a.n])
	case stopGroup:
		g.sweep(group, group.StopAll)
	case closeGroup:
		group.closed = true
		g.sweep(group, group.Close)
	case pauseGroup:
		group.paused = true
		group.Pause()
	case resumeGroup:
		group.paused = false
		group.Resume()
	case hold:
		g.hold(group)
	case setScale:
		group.SetTimeScale(float64(a.n) / 2)
	case newGroup:
		g.addGroup(group)
	}
}

func (g *game) hold(group *gameGroup) {
	group.holds++
	release, count := group.Hold(), sync.OnceFunc(func() { group.holds-- })
	g.holds = append(g.holds, func() { count(); release() })
}

func (g *game) sweep(group *gameGroup, stop func()) {
	before := g.tasks
	group.sweeps++
	stop()
	if group.sweeps--; group.sweeps > 0 {
		// A call made from the group's own clean-up may leave some tasks for the outer
		// call to stop.
		return
	}
	for _, task := range before {
		task.stopped = task.stopped || task.group.within(group)
	}
}

func (g *game) mayStart() bool { return len(g.tasks)+len(g.subs) < g.program.maxStarts }

func (g *game) start(group *gameGroup, n *node) {
	if !g.mayStart() {
		return
	}
	at := place{task: len(g.tasks), guarded: group.guarded, exact: group.exact}
	task := &gameTask{group: group, stopped: group.isClosed()}
	g.tasks = append(g.tasks, task)
	name := coroutine.Name(strconv.Itoa(at.task))
	in := g.build(at, n)
	if body, ok := in.(coroutine.Routine); ok {
		task.handle = group.Start(body, name)
	} else {
		task.handle = group.Play(in, name)
	}
}
