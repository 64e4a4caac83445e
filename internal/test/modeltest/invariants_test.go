package modeltest

import (
	"errors"
	"fmt"
	"strings"

	"github.com/coroutine/coroutine"
)

// brokenInvariants plays p, and describes what went wrong, if anything did.
func brokenInvariants(p *program) string { return play(p).verdict() }

func (g *game) verdict() string {
	if len(g.complaints) == 0 {
		return ""
	}
	return fmt.Sprintf("%s\nin this timeline\n%s", strings.Join(g.complaints, "\n"), lines(g.timeline))
}

// goOn logs that some of the program's code is running. It complains if that
// code's task was stopped, or if the wait around it has been cleaned up.
func (g *game) goOn(at place, n *node, what string, value int64) {
	g.log(at.task, n.id, what, value)
	task := g.tasks[at.task]
	if task.stopped || task.handle != nil && task.handle.Done() {
		g.complain("#%d went on after task %d was stopped", n.id, at.task)
	}
	g.checkOwnerOpen(at, n)
}

func (g *game) checkOwnerOpen(at place, n *node) {
	if at.owner != nil && at.owner.closed {
		g.complain("#%d went on after its owner's clean-up", n.id)
	}
}

// An owner is a routine or Waiter that has a deferred call.
type owner struct {
	outer  *owner
	open   int // how many owners directly inside it have not run their deferred call
	closed bool
}

func (g *game) newOwner(outer *owner) *owner {
	g.cleanUps++
	if outer != nil {
		outer.open++
	}
	return &owner{outer: outer}
}

func (g *game) closeOwner(o *owner, n *node) {
	if o.closed {
		g.complain("a deferred call of #%d ran twice", n.id)
	}
	g.checkNothingOpen(o, n)
	o.closed = true
	g.cleanUps--
	if o.outer != nil {
		o.outer.open--
	}
}

func (g *game) checkNothingOpen(o *owner, n *node) {
	if o.open != 0 {
		g.complain("#%d went on before %d deferred calls inside it", n.id, o.open)
	}
}

// cleanUp is the deferred call of a routine or Waiter.
func (g *game) cleanUp(at place, n *node) {
	g.log(at.task, n.id, "cleans up", 0)
	g.closeOwner(at.owner, n)
	if task := g.tasks[at.task].handle; task != nil && task.Done() {
		g.complain("task %d was done before the deferred call of #%d", at.task, n.id)
	}
	g.perform(at, n.actions)
}

type faultRecord struct {
	mayBeLost bool
	reports   int
}

const noFault fault = -1

func (g *game) raise(at place) fault {
	g.faults = append(g.faults, faultRecord{mayBeLost: at.guarded})
	return fault(len(g.faults) - 1)
}

// runStatement runs a routine's own code, and notes the fault it panics with.
func (g *game) runStatement(at place, n *node, panicking *fault) {
	for _, a := range n.actions {
		if a.verb == explode {
			*panicking = fault(len(g.faults))
		}
		g.perform(at, []action{a})
	}
}

// noteReplaced notes that the fault first may never be reported. That happens if a
// deferred call panics while first is unwinding the routine, as Go keeps only the
// second panic. The deferred call must itself defer noteReplaced.
func (g *game) noteReplaced(first fault) {
	if first == noFault {
		return
	}
	if second := recover(); second != nil {
		g.faults[first].mayBeLost = true
		panic(second)
	}
}

// causes calls visit with each error that err joins or wraps.
func causes(err error, visit func(error)) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			causes(part, visit)
		}
	} else if inner := errors.Unwrap(err); inner != nil {
		causes(inner, visit)
	} else if err != nil {
		visit(err)
	}
}

func (g *game) outcomeOf(err error) (result outcome) {
	causes(err, func(cause error) {
		switch f, isFault := cause.(fault); {
		case isFault:
			result |= f.bit()
		case cause == coroutine.ErrStopped:
			result |= wasStopped
		case cause == coroutine.ErrClosed:
			result |= wasClosed
		default:
			var stack []byte
			if panicked, ok := cause.(*coroutine.PanicError); ok {
				stack = panicked.Stack
			}
			g.complain("a failure that the program did not raise: %v\n%s", cause, stack)
		}
	})
	return result
}

func (g *game) checkReport(task *coroutine.Task, err error) {
	if task != nil && (!task.Done() || task.Err() != err) {
		g.complain("%v was reported with %v, but Done is %t and Err is %v", task, err, task.Done(), task.Err())
	}
	causes(err, func(cause error) {
		if f, ok := cause.(fault); ok {
			g.faults[f].reports++
		}
	})
}

func (g *game) checkSnapshot() {
	events := len(g.timeline)
	if count := countTasks(g.scheduler.Snapshot().Root); count != g.scheduler.Len() {
		g.complain("a snapshot has %d tasks, but Len is %d", count, g.scheduler.Len())
	}
	if len(g.timeline) != events {
		g.complain("a snapshot ran the program's code")
	}
}

func countTasks(group coroutine.GroupSnapshot) int {
	count := len(group.Tasks)
	for _, subgroup := range group.Groups {
		count += countTasks(subgroup)
	}
	return count
}

// take checks that the queue's values come out in order, each of them once.
func (g *game) take(at place, n *node, next *coroutine.Received[int]) {
	g.goOn(at, n, "takes", int64(next.Value()))
	if g.taken++; next.Value() != g.taken || !next.OK() {
		g.complain("#%d took %d in place of %d, and OK is %t", n.id, next.Value(), g.taken, next.OK())
	}
}

func (g *game) checkBetweenFrames() {
	if g.queue.Len() != g.pushed-g.taken {
		g.complain("%d values were pushed and %d taken, but Len is %d", g.pushed, g.taken, g.queue.Len())
	}
	live := 0
	for index, task := range g.tasks {
		if task.handle.Done() {
			continue
		}
		live++
		if task.stopped {
			g.complain("task %d was stopped, but is not done", index)
		}
	}
	if live != g.scheduler.Len() {
		g.complain("%d tasks are not done, but Len is %d", live, g.scheduler.Len())
	}
	g.checkLen(g.groups[len(g.timeline)%len(g.groups)])
}

// checkLen checks the count of one group. To ask for a count brings others up to
// date, so asking every group could hide a fault.
func (g *game) checkLen(group *gameGroup) {
	live := 0
	for _, task := range g.tasks {
		if !task.handle.Done() && task.group.within(group) {
			live++
		}
	}
	if live != group.Len() {
		g.complain("%v has %d live tasks, but Len is %d", group.Group, live, group.Len())
	}
}

func (g *game) checkAtTheEnd() {
	g.checkBetweenFrames()
	if g.scheduler.Len() != 0 || g.cleanUps != 0 {
		g.complain("Close left %d tasks and %d deferred calls", g.scheduler.Len(), g.cleanUps)
	}
	for index, task := range g.tasks {
		want := 0
		if failed := g.outcomeOf(task.handle.Err())&^(wasStopped|wasClosed) != 0; failed && !task.group.scoped {
			want = 1
		}
		if task.reports != want {
			g.complain("task %d ended with %v, and was reported %d times", index, task.handle.Err(), task.reports)
		}
	}
	for index, f := range g.faults {
		if f.reports > 1 || f.reports == 0 && !f.mayBeLost {
			g.complain("fault %d was reported %d times", index, f.reports)
		}
	}
}
