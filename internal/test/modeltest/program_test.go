package modeltest

import (
	"fmt"
	"strings"
	"time"
)

// A program is a game, as data that either scheduler can run.
type program struct {
	resumeLimit int
	maxDelta    time.Duration
	exactTime   bool
	timed       bool    // routines and Waiters read the time whenever they go on
	observed    bool    // there is an observer, which turns off the scheduler's fast paths
	unattached  bool    // Attach is not called before the first frame
	parents     []int   // the parent of each group but the root, which is group 0
	maxStarts   int     // the most tasks to start, as tasks may start each other for ever
	maxEvents   int     // if not 0, no frame is run once the timeline is this long
	plays       []*node // the instructions that an action can start as a task
	onFailure   []action
	frames      []frame
}

func (p *program) endsAfter(timeline []event) bool {
	return p.maxEvents > 0 && len(timeline) >= p.maxEvents
}

const (
	fixedStep   = 8 * time.Millisecond
	signalCount = 2
	doorWidth   = 1000 // the door is the one value that every TweenTo moves, from 0 to this
)

type frame struct {
	before  []action
	dt      time.Duration
	split   bool     // the frame is run by BeginFrame and EndFrame, not by Tick
	drawing []action // the calls made after BeginFrame
	open    bool     // EndFrame is left out
}

// A node describes an instruction. Its children are the instructions inside it.
type node struct {
	id       int
	kind     kind
	n        int // a count, a phase, a place for the door, or which signal, group or task
	d        time.Duration
	pattern  uint8    // for a condition: bit i is its answer in frames i, i+8, …
	actions  []action // what its callback does, or for a routine its deferred call
	children []*node
}

// answer returns the result of n's condition in a frame. The alarm is a flag that
// any task may flip, and while it is set every answer is the opposite. So an
// answer depends on which tasks ran before it, and a wrong order shows in the
// timeline.
func (n *node) answer(frame int64, alarm bool) bool {
	return (n.pattern>>(frame%8)&1 == 1) != alarm
}

// framesWanted returns what the function of a FastForward does, given the answer
// of its condition.
func (n *node) framesWanted(answer bool) int {
	if answer {
		return n.n
	}
	return 1
}

type kind string

const (
	nextFrame     kind = "NextFrame"
	waitFrames    kind = "WaitFrames"
	waitFor       kind = "WaitFor"
	waitRealtime  kind = "WaitRealtime"
	waitUntilTime kind = "WaitUntilTime"
	waitUntil     kind = "WaitUntil"
	stable        kind = "StableCondition"
	stableFor     kind = "StableFor"
	every         kind = "Every"
	tween         kind = "Tween"
	tweenTo       kind = "TweenTo"
	phase         kind = "Phase"
	signal        kind = "Signal"
	nextSignal    kind = "Signal.Next"
	nextValue     kind = "Queue.Next"
	awaitTask     kind = "Task"
	awaitGroup    kind = "Group"
	forever       kind = "Forever"
	do            kind = "Do"
	fail          kind = "Fail"
	readFrame     kind = "ReadFrame"

	waitAll     kind = "WaitAll"
	waitAny     kind = "WaitAny"
	sequence    kind = "Sequence"
	repeat      kind = "Repeat"
	during      kind = "During"
	timeout     kind = "Timeout" // its second child is a WaitFor
	realtime    kind = "Realtime"
	exact       kind = "Exact"
	fastForward kind = "FastForward"
	pauseWhile  kind = "PauseWhile"
	try         kind = "Try"
	lazy        kind = "Lazy"
	routine     kind = "Routine"
	script      kind = "Script"
	statement   kind = "statement" // code that a routine runs between two yields
	scope       kind = "Scope"
	custom      kind = "InstructionFunc" // keeps its Waiter, for any action to use
	poll        kind = "Waiter.Poll"     // made by an action, and never part of a program

	// The model does not have this one.
	stubborn kind = "stubborn Routine" // goes on when yield returns false
)

// An action is a call into the scheduler.
type action struct {
	verb   verb
	target int      // which group, task, signal, hold or Waiter
	n      int      // which of the program's plays to start, or twice the time scale
	then   []action // for a call that takes a function: what that function does
}

const (
	self   = -1 // as a target, the task whose code is running
	newest = -1 // as a target, the group that was made last
)

type verb string

const (
	start       verb = "Start"
	stopTask    verb = "Task.Stop"
	pauseTask   verb = "Task.Pause"
	resumeTask  verb = "Task.Resume"
	stopGroup   verb = "Group.StopAll"
	closeGroup  verb = "Group.Close"
	pauseGroup  verb = "Group.Pause"
	resumeGroup verb = "Group.Resume"
	setScale    verb = "Group.SetTimeScale"
	newGroup    verb = "NewGroup"
	hold        verb = "Group.Hold"
	release     verb = "release"
	push        verb = "Queue.Push"
	snapshot    verb = "Snapshot"
	emit        verb = "Emit"
	post        verb = "Post"
	flipAlarm   verb = "flip the alarm"
	explode     verb = "panic"

	finishWaiter verb = "Waiter.Finish"
	subWaiter    verb = "Waiter.Sub"
	cancelSub    verb = "cancel"
	deferWaiter  verb = "Waiter.Defer"
	postWaiter   verb = "Waiter.Post"
	pollWaiter   verb = "Waiter.Poll"
)

// pickTask returns which of count tasks an action means, or -1 for none. Targets
// count back from the newest task, which is the most likely to be still running.
func pickTask(target, running, count int) int {
	switch {
	case target == self:
		return running
	case count == 0:
		return -1
	}
	return count - 1 - target%count
}

// pickGroup returns which of count groups an action means.
func pickGroup(target, count int) int { return (count + target) % count }

func (a action) String() string {
	text := fmt.Sprintf("%s(%d, %d)", a.verb, a.target, a.n)
	if len(a.then) > 0 {
		text += fmt.Sprint(a.then)
	}
	return text
}

func (p *program) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "resume limit %d, max delta %v, exact time %t, observed %t, unattached %t\n",
		p.resumeLimit, p.maxDelta, p.exactTime, p.observed, p.unattached)
	fmt.Fprintf(&out, "parents %v, on failure %v\n", p.parents, p.onFailure)
	for index, play := range p.plays {
		fmt.Fprintf(&out, "play %d:\n", index)
		play.print(&out, "  ")
	}
	for index, f := range p.frames {
		fmt.Fprintf(&out, "%v, then frame %d of %v", f.before, index+1, f.dt)
		if f.split {
			fmt.Fprintf(&out, ", drawing %v, left open %t", f.drawing, f.open)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func (n *node) print(out *strings.Builder, indent string) {
	fmt.Fprintf(out, "%s#%d %s n=%d d=%v pattern=%08b %v\n", indent, n.id, n.kind, n.n, n.d, n.pattern, n.actions)
	for _, child := range n.children {
		child.print(out, indent+"  ")
	}
}
