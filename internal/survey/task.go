package survey

import (
	"fmt"
	"time"

	"github.com/coroutine/coroutine/internal/brief"
	"github.com/coroutine/coroutine/internal/engine"
	"github.com/coroutine/coroutine/internal/source"
)

// A Task is a task as the loop read it. Its fields are those of coroutine.TaskSnapshot,
// and its spots.
type Task struct {
	ID          uint64
	Name, Wait  string
	Age, Waited time.Duration
	Origin      *source.Line // never nil
	Stacks      []*Stack
	Spots       []Spot
	State       State
	InCircle    bool

	party   party
	watches []party
}

// A State says why a task is or is not going on.
type State int8

// The states. A task has the first that fits.
const (
	Stopping State = iota
	Running
	Queued
	Paused
	Ready
	Waiting
)

// String returns the value of the coroutine.TaskState.
func (s State) String() string {
	return [...]string{"stopping", "running", "queued", "paused", "ready", "waiting"}[s]
}

func (v *Survey) readTask(task *engine.Task) *Task {
	reading := v.reader.ReadTask(task)
	read := &Task{
		ID: task.ID(), Name: task.Name(), Age: reading.Age, Waited: reading.Waited, Origin: reading.Origin,
		State: stateOfRoot(reading.Root), party: task.Watchers(),
	}
	var spots spotFinder
	for w, count := reading.Root, 0; w != nil && count < v.options.MostWaits; w, count = w.Following(), count+1 {
		read.State = min(read.State, stateOfWait(w))
		if watched := v.reader.Watched(w); watched != nil {
			read.watches = append(read.watches, watched)
		}
		spots.visit(w, v.readStack(read, w))
	}
	read.Spots, read.Wait = spots.found, v.options.Describe(reading.Root)
	return read
}

// readStack adds the stack of w's routine to task, and returns it. It returns nil if
// there is none, or no room for it.
func (v *Survey) readStack(task *Task, w *engine.Wait) *Stack {
	if len(task.Stacks) == v.options.MostStacks {
		return nil
	}
	callers := v.reader.Callers(w)
	if callers == nil {
		return nil
	}
	stack := v.stacks.find(callers)
	task.Stacks = append(task.Stacks, stack)
	return stack
}

func stateOfRoot(root *engine.Wait) State {
	switch {
	case root.Cancelled():
		return Stopping
	case root.Standing() == engine.NotBegun:
		return Queued
	case root.Frozen():
		return Paused
	}
	return Waiting
}

func stateOfWait(w *engine.Wait) State {
	switch {
	case w.Busy():
		return Running
	case w.Ready():
		return Ready
	}
	return Waiting
}

// TaskTitle names a task so that it can be told from others that have its name.
func TaskTitle(name string, id uint64) string {
	return fmt.Sprintf("task %q #%d", brief.Short(name), id)
}
