package engine

import (
	"time"

	"github.com/coroutine/coroutine/internal/budget"
	"github.com/coroutine/coroutine/internal/source"
)

// A Task is a tree of waits that was started in a group.
type Task struct {
	group *Group
	root  *Wait // nil once done, or if it was not allowed to start
	id    uint64
	name  source.Name
	born  time.Duration // in real time

	index           int32 // in group.tasks
	routines        int32 // how many of its waits have a coroutine
	resumedIn       int32 // the last frame in which it counted against the resume limit
	paused, ranAway bool
	stopped         error // why, if it was stopped before it could fail
	err             error
	watchers        Watchers

	budget    budget.Budget
	heldBack  waitList     // its waits whose turns the resume limit is holding back
	stopwatch *stopwatch   // once it has used TimeSlice
	history   *taskHistory // if the scheduler has observers
}

// Start starts a task in g that waits for in, and runs it up to its first wait. If in
// is a routine, say so: the thread locks are then checked before anything has changed.
func (g *Group) Start(in Instruction, isRoutine bool, name source.Name) *Task {
	s := g.s
	task := &Task{group: g, name: name, born: s.timeline.frame.RealTime}
	if s.observers != nil {
		task.history = &taskHistory{origin: s.observers.callersLine(), wentOn: task.born}
	}
	switch {
	case !isRoutine:
		s.do(func() { task.start(in) })
	case s.loop.stamp.Fresh():
		task.start(in)
	default:
		s.doWithLocks(func() { task.start(in) })
	}
	return task
}

// start is the first turn of t.
func (t *Task) start(in Instruction) {
	root := t.open(in)
	if root == nil {
		return
	}
	s := root.s
	root.busy++ // in case an observer stops it
	s.observers.notify(taskStarted, t)
	root.busy--
	if observers := s.observers; observers != nil && (root.Ended() || !s.loop.mustPostpone()) { // being postponed is no turn
		observers.beginTurn(t)
		defer observers.endTurn(taskResumed)
	}
	chainsCut := s.ledger.ChainsCut()
	if root.Ended() || root.begin() {
		root.settle()
	} else {
		s.ledger.Lives(&t.budget)
	}
	if s.ledger.ChainsCut() != chainsCut {
		t.chainWasCut()
	}
}

// open adds t to its group and returns its root, which is yet to begin. If t may
// not start, open ends it and returns nil.
func (t *Task) open(in Instruction) *Wait {
	g := t.group
	if g.isClosed() {
		t.err = g.s.config.Errors.Closed
		return nil
	}
	if !t.spendStart() {
		return nil
	}
	g.add(t)
	t.root = g.timeline.newWait(t, in)
	t.root.clock, t.root.exact, t.root.frozen = &g.clock, g.exact, g.frozen
	if owner := g.scopeOwner(); owner != nil {
		t.root.guarded = owner.guarded
	}
	return t.root
}

// Stop cancels all of t, and cleans up all of it whose code is not running.
func (t *Task) Stop() {
	switch {
	case t.Done():
	case t.routines == 0:
		t.group.s.do(t.stop)
	case t.group.s.loop.stamp.Fresh():
		t.stop()
	default:
		t.group.s.doWithLocks(t.stop)
	}
}

func (t *Task) stop() {
	if root := t.root; root != nil {
		t.abort(root.s.config.Errors.Stopped, nil)
		root.settleOutOfTurn()
	}
}

// exited is for a task whose code has called runtime.Goexit.
func (t *Task) exited() {
	s := t.group.s
	s.loop.exiting = true
	t.abort(s.config.Errors.Exited, nil)
}

// abort cancels all of t, because it is stopped or has a failure that nothing
// may catch. The clean-up is left to the caller.
func (t *Task) abort(stopped, failure error) {
	root := t.root
	// A root that has ended and has no turn to come is already on its way out.
	leaving := root.Cancelled() || root.Ended() && !root.hasTurn()
	if failing := root.cancel(); failing == NoFailure && !leaving {
		t.stopped = stopped
	}
	root.addFailure(failure)
}

// finish is called once t's last deferred call has run.
func (t *Task) finish(failure error) {
	g, s := t.group, t.group.s
	t.root, t.err = nil, join(t.stopped, failure)
	t.heldBack, t.stopwatch = nil, nil
	outer := s.ending
	s.ending = t // so that those it wakes are counted as woken by it
	t.watchers.WakeAll()
	g.remove(t)
	s.ending = outer
	s.observers.notifyEnded(t)
	if owner := g.scopeOwner(); owner != nil {
		owner.memberEnded(failure)
	} else if failure != nil {
		t.budget.Ended()
		s.report(t, t.err)
	}
}

// Done reports whether t is nil, or has ended and been cleaned up.
func (t *Task) Done() bool { return t == nil || t.root == nil }

// Err returns why t ended, or nil.
func (t *Task) Err() error { return t.err }

// ID returns t's number, which is 0 if it was not allowed to start.
func (t *Task) ID() uint64 { return t.id }

// Name returns the name that t was started with.
func (t *Task) Name() string { return t.name.String() }

// Group returns the group that t was started in.
func (t *Task) Group() *Group { return t.group }

// Watchers returns the waits that are woken when t is done.
func (t *Task) Watchers() *Watchers { return &t.watchers }
