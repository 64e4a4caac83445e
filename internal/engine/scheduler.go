package engine

import (
	"time"

	"github.com/coroutine/coroutine/internal/budget"
	"github.com/coroutine/coroutine/internal/mailbox"
	"github.com/coroutine/coroutine/internal/ticket"
)

// A Scheduler holds all that the tasks of one game loop share.
type Scheduler struct {
	activity
	shortcuts     *pollList      // whose shortcuts are being taken, or nil
	tickets       ticket.Counter // for waits, and their places in queues
	observers     *observers     // nil if there are none
	madeStopwatch bool           // some task has used TimeSlice
	driver        Driver
	loop          loop
	timeline      timeline
	ledger        budget.Ledger

	config  Config
	root    *Group
	census  census
	sweeps  sweeps
	mailbox mailbox.Mailbox
	spare   waitPool
}

// A Config holds the settings of a scheduler.
type Config struct {
	FixedStep    time.Duration // the game time of one FixedUpdate
	MaxDelta     time.Duration // the most game time that one frame adds; 0 for no limit
	ResumeLimit  int           // the most tasks that one Update resumes; 0 for no limit
	RunawayLimit int           // the waits and tasks that one task may begin in a frame
	ExactTime    bool          // every task keeps exact time

	HandleError func(*Task, error) // is told of each failure; the task is nil for a posted function
	Observers   []Observer         // are told of frames, tasks and turns
	WallClock   func() time.Time   // times Run, turns and time slices
	Errors      Errors             // is what tasks end with
}

// Errors are those with which the engine itself ends a task. They come from package
// coroutine, because its users test for them.
type Errors struct {
	Stopped  error   // the task was stopped
	Exited   error   // its code called runtime.Goexit
	Closed   error   // its group was closed before it started
	Runaways []error // it passed a limit; the index is a budget.Excess
}

// activity says whose code is running.
type activity struct {
	current   *Wait // whose routine or callback it is, unless it is a shortcut's: see running
	ending    *Task // whose end is being handled
	nesting   int32 // how many callbacks are on the stack
	inHandler bool  // the error handler is on the stack
}

// actor returns the task that answers for the code now running, if any does.
func (s *Scheduler) actor() *Task {
	if w := s.running(); w != nil {
		return w.task
	}
	return s.ending
}

// New returns a scheduler with no tasks, at frame 0.
func New(driver Driver, config Config) *Scheduler {
	s := &Scheduler{driver: driver, config: config, ledger: budget.NewLedger(config.RunawayLimit)}
	s.observers = newObservers(s)
	s.timeline.init(s)
	s.timeline.limit.most = config.ResumeLimit
	s.root = s.timeline.newGroup(nil, &s.timeline.gameTime.Clock)
	s.root.name, s.root.exact = "root", config.ExactTime
	return s
}

// Root returns the group that every other is beneath. It is nil in a zero Scheduler.
func (s *Scheduler) Root() *Group { return s.root }

// Driver returns the driver that was given to [New].
func (s *Scheduler) Driver() Driver { return s.driver }

// Len returns the number of live tasks.
func (s *Scheduler) Len() int { return s.census.tasks }

// report gives a failure to the error handler.
func (s *Scheduler) report(task *Task, err error) {
	// A handler that restarts a failing task takes more stack for each level than other
	// callbacks do, so it counts as several.
	const levels = 4
	outer := s.activity
	s.activity = activity{ending: task, nesting: outer.nesting + levels, inHandler: true}
	defer func() {
		s.loop.savePanic(recover())
		s.activity = outer
	}()
	s.config.HandleError(task, err)
}
