package coroutine

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/coroutine/coroutine/internal/brief"
	"github.com/coroutine/coroutine/internal/engine"
	"github.com/coroutine/coroutine/internal/graph"
	"github.com/coroutine/coroutine/internal/source"
	"github.com/coroutine/coroutine/internal/stack"
)

// A Snapshot is a copy of what a scheduler was doing at one moment. It refers to
// nothing live, so it may be kept, or handed to another goroutine. Its texts are
// for people: their wording may change.
type Snapshot struct {
	Frame Frame
	Root  GroupSnapshot
}

// A GroupSnapshot is a group in a [Snapshot]. Groups with no task are left out.
type GroupSnapshot struct {
	ID        uint64 // unique among the scheduler's groups, in order of making
	Name      string // empty unless set
	Paused    bool
	Holds     int // from [Group.Hold], and not yet released
	TimeScale float64
	Age       time.Duration   // in real time
	Tasks     []TaskSnapshot  // in the order started
	Groups    []GroupSnapshot // in the order made

	// InFastForward is set if the group's tasks run in the frames of a [FastForward].
	InFastForward bool
}

// A TaskSnapshot is a live task in a [Snapshot].
type TaskSnapshot struct {
	ID    uint64 // unique among the scheduler's tasks, in order of starting
	Name  string
	State TaskState
	Age   time.Duration // in real time

	// Wait says what it waits for, in words. A wait that has others inside it is
	// a tree, with a line for each, indented by two spaces for each level.
	Wait string

	// Waited is the real time since it last went on: since one of its waits, or a
	// period of [Every], ended. Origin is the line that started it. Both are known
	// only to a scheduler that has an observer, and are zero otherwise.
	Waited time.Duration
	Origin Location

	// Stacks has an entry for each routine that runs by itself: the task's own,
	// then those inside combinators. Each gives the innermost call first. There
	// is none for a routine that is in the middle of a call to another task.
	Stacks [][]Location

	// InCircle is set if the task waits, through others or not, for itself.
	// Unless another wait of theirs ends, such as a timeout, none will go on.
	// Only waits for a task or a group are followed. Nothing says who will end any
	// other wait, so a circle through a signal, a queue or a condition is not seen.
	InCircle bool
}

// A TaskState says why a task is or is not going on.
type TaskState string

// The states of a task.
const (
	StateQueued   TaskState = "queued"   // its first step is yet to run: see [Scheduler.Attach]
	StateRunning  TaskState = "running"  // its code is on the stack
	StateWaiting  TaskState = "waiting"  // for what Wait says
	StateReady    TaskState = "ready"    // a wait is over, and its turn is to come
	StatePaused   TaskState = "paused"   // itself, or by a group above it
	StateStopping TaskState = "stopping" // its clean-up is not over
)

// A Location is a line of the program.
type Location struct {
	Function, File string
	Line           int
}

func locations(lines []source.Line) (converted []Location) {
	converted = slices.Grow(converted, len(lines))
	for _, line := range lines {
		converted = append(converted, Location(line))
	}
	return converted
}

// Snapshot returns the tree of groups and tasks, with what each task waits for
// and where. It changes nothing that a routine can see, and may be called from
// one. It calls the String methods of instructions, and takes a few microseconds
// for each task. To spread that over frames, use a [Survey].
func (s *Scheduler) Snapshot() Snapshot {
	survey := s.Survey()
	survey.mostWaits, survey.mostStacks = math.MaxInt, math.MaxInt
	survey.advance(func() bool { return true })
	return survey.Snapshot()
}

// A Survey takes a [Snapshot] in small pieces, so that no frame is held up however
// many tasks there are. Make one with [Scheduler.Survey].
//
// Each task is shown as it was when the survey reached it, and one that starts or
// ends meanwhile may be left out. But Age and Waited count up to the frame in which
// the survey began, so that they can be compared, and a circle is marked only if it
// was there then. Of a task that has very many waits under way, a survey looks at
// the first 2,000, and gives the first 16 stacks.
type Survey struct {
	reader                *engine.Reader
	wallClock             func() time.Time
	frame                 Frame
	expected, seen        int // tasks
	mostWaits, mostStacks int // for one task

	root    *surveyedGroup
	pending []*surveyedGroup // the groups that are not finished; the last is being read
}

// A party is a task or a group, known by the waits that watch it.
type party = *engine.Watchers

// A surveyedGroup is a group as the loop read it. All work that can be done on
// another goroutine is left to Survey.Snapshot.
type surveyedGroup struct {
	GroupSnapshot
	party        party
	tasks        []*surveyedTask
	groups       []*surveyedGroup
	unreadTasks  []*engine.Task
	unreadGroups []*engine.Group
}

type surveyedTask struct {
	TaskSnapshot
	party   party
	watches []party
	callers [][]uintptr
}

// Survey begins a survey of the scheduler's groups and tasks.
func (s *Scheduler) Survey() *Survey {
	v := &Survey{
		reader: s.checked().NewReader(), wallClock: s.options().WallClock,
		frame: s.Frame(), expected: s.Len(), mostWaits: 2000, mostStacks: 16,
	}
	v.root = v.readGroup(s.core().Root())
	return v
}

// Advance reads tasks for about limit of wall-clock time, and at least one. It
// returns how far the survey has got, from 0 to 1. That is 1 only once the survey
// is complete, and Advance then does nothing. Like [Scheduler.Snapshot], it
// belongs to the loop, and changes nothing that a routine can see.
func (v *Survey) Advance(limit time.Duration) (progress float64) {
	if v.reader == nil {
		misuse("zero Survey used; make one with Scheduler.Survey")
	}
	if now := v.wallClock; len(v.pending) > 0 {
		began := now()
		v.advance(func() bool { return now().Sub(began) < limit })
	}
	if len(v.pending) == 0 {
		return 1
	}
	return float64(v.seen) / float64(max(v.seen, v.expected)+1)
}

func (v *Survey) advance(more func() bool) {
	v.reader.Visit(func() {
		for seen := v.seen; len(v.pending) > 0 && (v.seen == seen || more()); {
			v.step()
		}
	})
}

// step reads one task or one group.
func (v *Survey) step() {
	g := v.pending[len(v.pending)-1]
	if task := stack.Pop(&g.unreadTasks); task != nil {
		if v.seen++; !task.Done() {
			g.tasks = append(g.tasks, v.readTask(task))
		}
	} else if subgroup := stack.Pop(&g.unreadGroups); subgroup == nil {
		stack.Pop(&v.pending)
	} else if subgroup.Occupied() {
		g.groups = append(g.groups, v.readGroup(subgroup))
	} else {
		v.seen++ // it had a task, and passing over many such groups takes time too
	}
}

func (v *Survey) readGroup(g *engine.Group) *surveyedGroup {
	reading := v.reader.ReadGroup(g)
	read := &surveyedGroup{
		GroupSnapshot: GroupSnapshot{
			ID: g.ID(), Name: g.Name(), Paused: g.Paused(), Holds: reading.Holds, TimeScale: g.TimeScale(),
			Age: reading.Age, InFastForward: reading.OwnFrames,
		},
		party: g.Watchers(), unreadTasks: reading.Tasks, unreadGroups: reading.Subgroups,
	}
	v.pending = append(v.pending, read)
	return read
}

func (v *Survey) readTask(task *engine.Task) *surveyedTask {
	reading := v.reader.ReadTask(task, v.mostWaits, v.mostStacks)
	return &surveyedTask{
		TaskSnapshot: TaskSnapshot{
			ID: task.ID(), Name: task.Name(), State: stateOf(reading), Age: reading.Age,
			Wait: describeTask(reading.Root), Waited: reading.Waited, Origin: Location(reading.Origin),
		},
		party: task.Watchers(), watches: reading.Watches, callers: reading.Callers,
	}
}

func stateOf(task engine.TaskReading) TaskState {
	switch {
	case task.Root.Cancelled():
		return StateStopping
	case task.Running:
		return StateRunning
	case task.Root.Standing() == engine.NotBegun:
		return StateQueued
	case task.Root.Frozen():
		return StatePaused
	case task.Ready:
		return StateReady
	}
	return StateWaiting
}

// Snapshot returns what the survey has read so far, with the frame in which it
// began. It sorts the tasks and finds the circles, which takes time, but it does
// not use the scheduler. So it may be called from any goroutine, though not during
// a call of Advance.
func (v *Survey) Snapshot() Snapshot {
	if v.root == nil {
		return Snapshot{}
	}
	return Snapshot{Frame: v.frame, Root: v.root.snapshot(v.root.circles(), source.Cache{})}
}

// circles returns a set that holds each task in or beneath g that waits for itself.
func (g *surveyedGroup) circles() map[party]bool {
	needs := map[party][]party{} // what each cannot end before
	var waiting []party
	for toVisit := []*surveyedGroup{g}; len(toVisit) > 0; {
		group := stack.Pop(&toVisit)
		for _, task := range group.tasks {
			if task.watches != nil {
				needs[task.party], waiting = task.watches, append(waiting, task.party)
				needs[group.party] = append(needs[group.party], task.party)
			}
		}
		for _, subgroup := range group.groups {
			needs[group.party] = append(needs[group.party], subgroup.party)
		}
		toVisit = append(toVisit, group.groups...)
	}
	return graph.OnCycles(waiting, func(p party) []party { return needs[p] })
}

func (g *surveyedGroup) snapshot(circles map[party]bool, lines source.Cache) GroupSnapshot {
	snapshot := g.GroupSnapshot
	snapshot.Tasks = slices.Grow(snapshot.Tasks, len(g.tasks))
	for _, read := range slices.Backward(g.tasks) {
		task := read.TaskSnapshot
		task.InCircle = circles[read.party]
		for _, callers := range read.callers {
			task.Stacks = append(task.Stacks, locations(lines.Stack(callers)))
		}
		snapshot.Tasks = append(snapshot.Tasks, task)
	}
	for _, read := range slices.Backward(g.groups) {
		if subgroup := read.snapshot(circles, lines); len(subgroup.Tasks)+len(subgroup.Groups) > 0 {
			snapshot.Groups = append(snapshot.Groups, subgroup)
		}
	}
	slices.SortFunc(snapshot.Tasks, func(a, b TaskSnapshot) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(snapshot.Groups, func(a, b GroupSnapshot) int { return cmp.Compare(a.ID, b.ID) })
	return snapshot
}

// Dump writes a [Scheduler.Snapshot] to w as an indented tree, for people to
// read: its wording and layout may change. It returns the first error from w.
func (s *Scheduler) Dump(w io.Writer) error {
	if w == nil {
		misuse("Dump called with a nil writer; pass one such as os.Stderr")
	}
	snapshot := s.Snapshot()
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	fmt.Fprintf(out, "frame %d, game time %s, real time %s\n",
		snapshot.Frame.Number, roughly(snapshot.Frame.Time), roughly(snapshot.Frame.RealTime))
	dumpGroup(out, snapshot.Root, 0)
	return out.Flush()
}

// indent stops growing at some depth, or a long chain of groups would write a
// quadratic number of spaces.
func indent(depth int) string { return strings.Repeat("  ", min(depth, 40)) }

func dumpGroup(out io.Writer, g GroupSnapshot, depth int) {
	fmt.Fprintf(out, "%s%s, age %s", indent(depth), groupTitle(g.ID, brief.Short(g.Name)), roughly(g.Age))
	if g.TimeScale != 1 {
		fmt.Fprintf(out, ", time scale %v", g.TimeScale)
	}
	if g.Paused {
		fmt.Fprint(out, ", paused")
	}
	if g.Holds > 0 {
		fmt.Fprint(out, ", held by ", g.Holds)
	}
	if g.InFastForward {
		fmt.Fprint(out, ", in a FastForward")
	}
	fmt.Fprintln(out)
	for _, task := range g.Tasks {
		dumpTask(out, task, depth+1)
	}
	for _, subgroup := range g.Groups {
		dumpGroup(out, subgroup, depth+1)
	}
}

func dumpTask(out io.Writer, task TaskSnapshot, depth int) {
	fmt.Fprintf(out, "%stask %q, age %s, %s", indent(depth), brief.Short(task.Name), roughly(task.Age), task.State)
	if task.Waited > 0 {
		fmt.Fprint(out, " for ", roughly(task.Waited))
	}
	if task.InCircle {
		fmt.Fprint(out, " IN A CIRCLE")
	}
	if task.Wait != "" {
		fmt.Fprint(out, ": ", strings.ReplaceAll(task.Wait, "\n", "\n"+indent(depth+1)))
	}
	fmt.Fprintln(out)
	dumpLine := func(word string, line Location) {
		fmt.Fprintf(out, "%s%s %s (%s:%d)\n", indent(depth+1), word, line.Function, line.File, line.Line)
	}
	for _, stack := range task.Stacks {
		word := "at"
		for _, line := range stack {
			dumpLine(word, line)
			word = "  from"
		}
	}
	if task.Origin.File != "" {
		dumpLine("started by", task.Origin)
	}
}
