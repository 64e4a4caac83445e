package engine

import (
	"container/list"
	"time"

	"github.com/coroutine/coroutine/internal/source"
)

// A Hold is one reason for which a group is paused. It is open until it is released.
type Hold struct {
	group        *Group        // nil once it is released
	task         *Task         // whose code took it, or nil
	taken        time.Duration // in real time
	older, newer *Hold         // among the group's open holds

	// These are of use only if the scheduler has observers.
	line   *source.Line  // never nil while it is open
	listed *list.Element // in observers.holds
}

// Hold pauses g until the result is released.
func (g *Group) Hold() *Hold {
	s := g.s
	h := &Hold{group: g, taken: s.timeline.frame.RealTime, older: g.newestHold, line: unknownLine}
	if w := s.running(); w != nil {
		h.task = w.task
	}
	if h.older != nil {
		h.older.newer = h
	}
	g.newestHold = h
	g.holds++
	if s.observers != nil {
		h.line = s.observers.callersLine()
		h.setListed(g.Occupied())
	}
	g.applyPause()
	return h
}

// Release undoes the hold. A second call does nothing.
func (h *Hold) Release() {
	g := h.group
	if g == nil {
		return
	}
	h.setListed(false)
	if h.older != nil {
		h.older.newer = h.newer
	}
	if h.newer != nil {
		h.newer.older = h.older
	} else {
		g.newestHold = h.older
	}
	*h = Hold{}
	g.holds--
	g.applyPause()
}

// listHolds is called as g becomes occupied, or stops being so. A group with no task must
// not stay on the observers' list, since it may be dropped with its holds open.
func (g *Group) listHolds(listed bool) {
	if g.newestHold != nil && g.s.observers != nil {
		for h := range g.openHolds {
			h.setListed(listed)
		}
	}
}

func (h *Hold) setListed(listed bool) {
	if listed {
		h.listed = h.group.s.observers.holds.PushBack(h)
	} else if h.listed != nil {
		h.group.s.observers.holds.Remove(h.listed)
		h.listed = nil
	}
}

// openHolds yields g's holds, oldest first.
func (g *Group) openHolds(yield func(*Hold) bool) {
	h := g.newestHold
	for h != nil && h.older != nil {
		h = h.older
	}
	for h != nil && yield(h) {
		h = h.newer
	}
}

// A HoldReading is a copy of what is known of an open hold.
type HoldReading struct {
	GroupID, TaskID     uint64 // TaskID is 0 if no task's code took it
	GroupName, TaskName string
	TaskEnded           bool
	Age                 time.Duration // in real time
	Line                source.Line   // known only with an observer
}

func (h *Hold) read() HoldReading {
	g := h.group
	read := HoldReading{GroupID: g.id, GroupName: g.name, Age: g.s.timeline.frame.RealTime - h.taken, Line: *h.line}
	if task := h.task; task != nil {
		read.TaskID, read.TaskName, read.TaskEnded = task.id, task.Name(), task.Done()
	}
	return read
}

// ReadHolds returns g's open holds, oldest first.
func (g *Group) ReadHolds() (holds []HoldReading) {
	for h := range g.openHolds {
		holds = append(holds, h.read())
	}
	return holds
}

// ReadHoldsInto is for a scheduler that has observers. It returns how many open holds
// there are on groups that have tasks, and fills room with those that have kept tasks
// paused for longest.
func (s *Scheduler) ReadHoldsInto(room []HoldReading) (total int) {
	holds := &s.observers.holds
	for index, listed := 0, holds.Front(); index < len(room) && listed != nil; index, listed = index+1, listed.Next() {
		room[index] = listed.Value.(*Hold).read()
	}
	return holds.Len()
}
