package engine

import (
	"slices"
	"time"

	"github.com/coroutine/coroutine/internal/engine/state"
	"github.com/coroutine/coroutine/internal/source"
	"github.com/coroutine/coroutine/internal/thread"
)

// A Reader reads groups and tasks for a snapshot, which may take several frames. Its
// times count up to the frame in which it was made.
//
// Reading changes nothing that a routine can see. But to learn where a routine is
// parked, a Reader switches to its coroutine, so it needs the loop's thread locks.
type Reader struct {
	s          *Scheduler
	now        time.Duration // in real time
	lastTicket uint64        // waits with later ones began after the reader was made
	own        []uintptr     // the stack of the routine that called Visit
}

// NewReader returns a reader of s.
func (s *Scheduler) NewReader() *Reader {
	return &Reader{s: s, now: s.timeline.frame.RealTime, lastTicket: uint64(s.tickets)}
}

// Visit calls read, which may call [Reader.Callers]. That may be on another goroutine.
func (r *Reader) Visit(read func()) {
	if current := r.s.current; current != nil && current.state.Is(state.Running) {
		r.own = thread.Callers(nil)
	}
	r.s.doWithLocks(read)
}

func (r *Reader) since(then time.Duration) time.Duration { return max(0, r.now-then) }

// A GroupReading is a copy of what is known of a group. Its fields are those of
// coroutine.GroupSnapshot, which says what they mean.
type GroupReading struct {
	ID                    uint64
	Name                  string
	Holds                 int
	TimeScale             float64
	Age                   time.Duration
	Paused, InFastForward bool
}

// ReadGroup reads g.
func (r *Reader) ReadGroup(g *Group) GroupReading {
	return GroupReading{
		ID: g.id, Name: g.name, Holds: g.holds, TimeScale: g.scale, Age: r.since(g.born),
		Paused: g.paused, InFastForward: g.timeline != &r.s.timeline,
	}
}

// Members returns copies of the lists of g's tasks and of its occupied subgroups, in no order.
func (g *Group) Members() ([]*Task, []*Group) {
	return slices.Clone(g.tasks), slices.Clone(g.subgroups)
}

// A TaskReading is what the methods of a [Task] do not tell.
type TaskReading struct {
	Root        *Wait         // good only until the user's code next runs
	Age, Waited time.Duration // in real time; Waited is known only with an observer
	Origin      *source.Line  // likewise, but it is never nil
}

// ReadTask reads a task that is not done.
func (r *Reader) ReadTask(t *Task) TaskReading {
	read := TaskReading{Root: t.root, Age: r.since(t.born), Origin: unknownLine}
	if history := t.history; history != nil {
		read.Waited, read.Origin = r.since(history.wentOn), history.origin
	}
	return read
}

// Watched returns the task or group that w waits for. It returns nil if there is none, or
// if w began after the reader was made.
func (r *Reader) Watched(w *Wait) *Watchers {
	if w.state.Asleep() || w.id > r.lastTicket {
		return nil
	}
	return (*Watchers)(w.holder.Heap())
}

// Callers returns the stack of w's routine, which is good until the next call. It returns
// nil if w has no stack, or if that cannot be read now.
func (r *Reader) Callers(w *Wait) []uintptr {
	switch running := w.state.Is(state.Running); {
	case w.pair == nil || w.pair.Stackless:
	case running && w.IsCurrent():
		return r.own
	case !running && !r.s.loop.away():
		return w.pair.Callers()
	}
	return nil
}

// Ready reports whether w's turn is to come, and no pause keeps it back.
func (w *Wait) Ready() bool { return w.hasTurn() && !w.frozen }

// IsBeneath reports whether w is a descendant of other.
func (w *Wait) IsBeneath(other *Wait) bool {
	for w = w.parent; w != nil && w.depth > other.depth; {
		w = w.parent
	}
	return w == other
}

// Listener returns what was given to [Wait.Listen], or nil.
func (w *Wait) Listener() Listener {
	if w.extra == nil {
		return nil
	}
	return w.extra.listener
}

// Following returns the next wait of w's task, taking parents before their
// children. After the last it returns nil.
func (w *Wait) Following() *Wait {
	if w.first != nil {
		return w.first
	}
	for w.next == nil && w.parent != nil {
		w = w.parent
	}
	return w.next
}

// A Standing says how far a wait has got, for a description of it.
type Standing int8

// The standings. A wait has the first that fits.
const (
	NotBegun       Standing = iota // its Begin is postponed
	OnlyATurn                      // it has no instruction, and is there to give its parent a turn
	Over                           // it has ended, or its turn is to come
	Running                        // its routine is on the stack
	CountingFrames                 // Elapsed is in frames
	Sleeping                       // Elapsed is the time since its deadline
	Waiting                        // for anything else
)

// Standing returns how far w has got.
func (w *Wait) Standing() Standing {
	switch {
	case w.state.Is(state.Postponed):
		return NotBegun
	case w.isOwnTurn() || w.onlyLooks():
		return OnlyATurn
	case w.Ended() || w.hasTurn():
		return Over
	case w.state.Is(state.Running):
		return Running
	case w.state.Is(state.Frames):
		return CountingFrames
	case w.state.Asleep():
		return Sleeping
	}
	return Waiting
}

// Busy reports whether w's routine, or one of its callbacks, is on the stack.
func (w *Wait) Busy() bool { return w.inCallback() || w.state.Is(state.Running) }

// HasRoutine reports whether w has a routine under way. If all the children of such a
// wait are [Wait.FromSub], it waits in place: it is [Sleeping], or it waits for the next frame.
func (w *Wait) HasRoutine() bool { return w.pair != nil }

// FromSub reports whether [Handle.Sub] began w. Its parent's routine or combinator is
// then not told of its end.
func (w *Wait) FromSub() bool { return w.extra != nil && w.extra.done != nil }

// Children yields w's children in the order begun, each with the index that it was given.
func (w *Wait) Children(yield func(index int, child *Wait) bool) {
	for child := w.first; child != nil && yield(int(child.index), child); child = child.next {
	}
}
