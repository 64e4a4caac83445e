// Package survey reads the groups and tasks of a scheduler into a tree of plain data, a
// piece at a time. Package coroutine makes a Snapshot or a Dump of that tree. Package
// inspect lists it as it is, since a copy of a large one would be much garbage.
//
// The loop does as little as it can. All work that another goroutine can do is left to
// [Survey.Tree].
package survey

import (
	"sync"
	"time"

	"github.com/coroutine/coroutine/internal/engine"
	"github.com/coroutine/coroutine/internal/stack"
)

// Options say how a survey reads.
type Options struct {
	MostWaits, MostStacks int  // that are read of one task
	Holds                 bool // whether to read each hold, or only count them

	Describe  func(root *engine.Wait) string // says what a task waits for
	WallClock func() time.Time
}

// A Survey is a reading that may be under way. It is also the public type
// coroutine.Survey, so it must have no exported field.
type Survey struct {
	options        Options
	reader         *engine.Reader
	frame          engine.Frame
	expected, seen int // tasks
	stacks         stackSet

	root    *Group
	pending []*Group // the groups that are not finished; the last is being read

	arranging sync.Mutex // Tree may be called from several goroutines
	arranged  bool       // and nothing has been read since
}

// A Group is a group as the loop read it. Its fields are those of coroutine.GroupSnapshot,
// but it may be empty, if its tasks ended before the survey reached them.
type Group struct {
	engine.GroupReading
	Tasks     []*Task
	Groups    []*Group
	OpenHolds []engine.HoldReading // oldest first, if Options.Holds asked for them

	party        party
	unreadTasks  []*engine.Task
	unreadGroups []*engine.Group
}

// New begins a survey of s.
func New(s *engine.Scheduler, options Options) *Survey {
	v := &Survey{options: options, reader: s.NewReader(), frame: s.Root().Frame(), expected: s.Len()}
	v.root = v.readGroup(s.Root())
	return v
}

// Valid reports whether v came from [New].
func (v *Survey) Valid() bool { return v.root != nil }

// Frame returns the frame in which v began.
func (v *Survey) Frame() engine.Frame { return v.frame }

// Advance reads tasks for about limit, and at least one. It returns how far v has got,
// which is 1 only if it is complete.
func (v *Survey) Advance(limit time.Duration) (progress float64) {
	if now := v.options.WallClock; len(v.pending) > 0 {
		began := now()
		v.advance(func() bool { return now().Sub(began) < limit })
	}
	if len(v.pending) == 0 {
		return 1
	}
	return float64(v.seen) / float64(max(v.seen, v.expected)+1)
}

// Complete reads all that is left.
func (v *Survey) Complete() { v.advance(func() bool { return true }) }

func (v *Survey) advance(more func() bool) {
	v.arranged = false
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
			g.Tasks = append(g.Tasks, v.readTask(task))
		}
	} else if subgroup := stack.Pop(&g.unreadGroups); subgroup == nil {
		g.unreadTasks, g.unreadGroups = nil, nil
		stack.Pop(&v.pending)
	} else if subgroup.Occupied() {
		g.Groups = append(g.Groups, v.readGroup(subgroup))
	} else {
		v.seen++ // it had a task, and passing over many such groups takes time too
	}
}

func (v *Survey) readGroup(g *engine.Group) *Group {
	read := &Group{GroupReading: v.reader.ReadGroup(g), party: g.Watchers()}
	read.unreadTasks, read.unreadGroups = g.Members()
	read.Tasks, read.Groups = make([]*Task, 0, len(read.unreadTasks)), make([]*Group, 0, len(read.unreadGroups))
	if v.options.Holds {
		read.OpenHolds = g.ReadHolds()
	}
	v.pending = append(v.pending, read)
	return read
}
