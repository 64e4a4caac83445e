package coroutine

import (
	"math"
	"slices"
	"time"

	"github.com/coroutine/coroutine/internal/source"
	"github.com/coroutine/coroutine/internal/survey"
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
func (s *Scheduler) Snapshot() Snapshot { return (*Survey)(s.readAll(survey.Options{})).Snapshot() }

// readAll reads every wait and stack of every task, at once.
func (s *Scheduler) readAll(options survey.Options) *survey.Survey {
	options.MostWaits, options.MostStacks = math.MaxInt, math.MaxInt
	read := s.newSurvey(options)
	read.Complete()
	return read
}

func (s *Scheduler) newSurvey(options survey.Options) *survey.Survey {
	core := s.checked()
	options.Describe, options.WallClock = describeTask, s.options().WallClock
	return survey.New(core, options)
}

// A Survey takes a [Snapshot] in small pieces, so that no frame is held up however
// many tasks there are. Make one with [Scheduler.Survey].
//
// Each task is shown as it was when the survey reached it, and one that starts or
// ends meanwhile may be left out. But Age and Waited count up to the frame in which
// the survey began, so that they can be compared, and a circle is marked only if it
// was there then. Of a task that has very many waits under way, a survey looks at
// the first 2,000, and gives the first 16 stacks.
type Survey survey.Survey

func (v *Survey) core() *survey.Survey { return (*survey.Survey)(v) }

// Survey begins a survey of the scheduler's groups and tasks.
func (s *Scheduler) Survey() *Survey {
	return (*Survey)(s.newSurvey(survey.Options{MostWaits: 2000, MostStacks: 16}))
}

// Advance reads tasks for about limit of wall-clock time, and at least one. It
// returns how far the survey has got, from 0 to 1. That is 1 only once the survey
// is complete, and Advance then does nothing. Like [Scheduler.Snapshot], it
// belongs to the loop, and changes nothing that a routine can see.
func (v *Survey) Advance(limit time.Duration) (progress float64) {
	if !v.core().Valid() {
		misuse("zero Survey used; make one with Scheduler.Survey")
	}
	return v.core().Advance(limit)
}

// Snapshot returns what the survey has read so far, with the frame in which it
// began. It sorts the tasks and finds the circles, which takes time, but it does
// not use the scheduler. So it may be called from any goroutine, though not during
// a call of Advance.
func (v *Survey) Snapshot() Snapshot {
	if !v.core().Valid() {
		return Snapshot{}
	}
	return Snapshot{Frame: frameFrom(v.core().Frame()), Root: groupSnapshot(v.core().Tree())}
}

func groupSnapshot(g *survey.Group) GroupSnapshot {
	snapshot := GroupSnapshot{
		ID: g.ID, Name: g.Name, Paused: g.Paused, Holds: g.Holds, TimeScale: g.TimeScale, Age: g.Age,
		InFastForward: g.InFastForward,
	}
	snapshot.Tasks = slices.Grow(snapshot.Tasks, len(g.Tasks))
	for _, task := range g.Tasks {
		snapshot.Tasks = append(snapshot.Tasks, taskSnapshot(task))
	}
	for _, read := range g.Groups {
		if subgroup := groupSnapshot(read); len(subgroup.Tasks)+len(subgroup.Groups) > 0 {
			snapshot.Groups = append(snapshot.Groups, subgroup)
		}
	}
	return snapshot
}

func taskSnapshot(task *survey.Task) TaskSnapshot {
	snapshot := TaskSnapshot{
		ID: task.ID, Name: task.Name, State: TaskState(task.State.String()), Age: task.Age, Wait: task.Wait,
		Waited: task.Waited, Origin: Location(*task.Origin), InCircle: task.InCircle,
	}
	for _, stack := range task.Stacks {
		snapshot.Stacks = append(snapshot.Stacks, locations(stack.Lines))
	}
	return snapshot
}
