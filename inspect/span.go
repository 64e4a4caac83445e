package inspect

import (
	"fmt"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/brief"
)

const maxName = 200 // bytes

// A span is a frame, a turn or a moment in a task's life.
type span struct {
	kind spanKind
	actor
	frame      int64
	start, end time.Duration // since the recorder's epoch
	spent      time.Duration // leaves out the turns within it
}

// A spanKind says what a span is. Its text is the span's category in a recording.
type spanKind uint8

const (
	resumed spanKind = iota
	polled
	cleanedUp
	posted
	inspected // the inspector read a piece of the tree
	inGame    // between BeginFrame and EndFrame
	wholeFrame

	// These take no time.

	started
	ended
	stopped
	failed
)

func (k spanKind) String() string {
	return [...]string{
		"resumed", "polled", "clean-up", "posted", "inspector", "game", "frame", "started", "ended", "stopped", "failed",
	}[k]
}

// work says what kind of work a turn was, unless it was a task's own or the game's.
func (k spanKind) work() string {
	if k == resumed || k == polled || k == inGame {
		return ""
	}
	return k.String()
}

// An actor is a task, a posted function, the inspector or the game. It does not refer to the
// task, which would keep that task's memory.
type actor struct {
	Task    uint64 `json:"task,omitempty"` // its ID, if it is a task
	Name    string `json:"name"`
	Group   string `json:"group,omitempty"`
	GroupID uint64 `json:"groupID,omitempty"`
}

var inspectorActor, gameActor = actor{Name: "this page"}, actor{Name: "the game"}

func actorOf(event *coroutine.Event) actor {
	task := event.Task
	if task == nil {
		return actor{Name: event.Origin.Function}
	}
	return actor{task.ID(), brief.Clip(task.Name(), maxName), brief.Clip(task.Group().Name(), maxName), task.Group().ID()}
}

// groupTitle gives a group that has no name its number, as Dump does.
func groupTitle(id uint64, name string) string {
	if name == "" {
		return fmt.Sprint("group ", id)
	}
	return brief.Clip(name, maxName)
}
