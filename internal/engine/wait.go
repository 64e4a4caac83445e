package engine

import (
	"time"

	"github.com/coroutine/coroutine/internal/clock"
	"github.com/coroutine/coroutine/internal/dense"
	"github.com/coroutine/coroutine/internal/engine/state"
	"github.com/coroutine/coroutine/internal/ticket"
)

// A Wait is one use of an instruction, in its task's tree. It passes through four
// stages.
//
//	begin    calls the instruction's Begin, which queues the wait or gives it children
//	end      marks it over and its descendants cancelled; runs none of the user's code
//	cleanUp  unwinds routines and runs deferred functions, innermost first
//	release  returns the wait to the pool; the parent then learns the outcome
//
// The user's code can end any wait at any moment. One rule makes that safe: a
// wait is not released while code of its own or of a descendant is on the stack.
// Whoever called that code calls settle afterwards, which takes the remaining
// stages as far up the tree as they can go. If it is not the task's turn, the
// wait is queued for one.
//
// An instruction gets its Wait from [Handle.Claim]. It may use it in its Begin and in
// the methods that the engine calls with it. For any other moment it keeps a [Handle].
type Wait struct {
	s *Scheduler // never changes, so that Handle.Post can read it from any goroutine
	waitFields
}

// waitFields is all that is cleared when a wait is released. With s it fills an
// allocation of 256 bytes, so a new field belongs in waitExtra. What the frame's loops
// read comes first, so that it shares one cache line.
type waitFields struct {
	busy  int16 // callbacks of this wait that are on the stack; budget.MaxDepth bounds it
	depth int16 // in the tree, nested routines included
	state state.State

	cleaning     bool // cleanUp is on the stack
	frozen       bool // paused, by its task, by a group or by a gate above it
	gateShut     bool // it is a gate, and keeps its children frozen
	exact        bool // it keeps exact time
	guarded      bool // there is a guard above it
	hadFrameTime bool // the time of frame changedIn counts towards mark

	pair   *Pair // if it has a routine under way
	poller Poller
	holder ticket.Holder[*Wait] // its place in queues, and on a clock or among watchers
	clock  *waitClock           // game time, or real time beneath AddRealtimeChild
	mark   clock.Time           // the moment it measures time from; pauses move it later

	id       uint64 // what a Handle must match; 0 once released
	task     *Task
	timeline *timeline
	in       Instruction
	seen     time.Duration // in exact time: the latest reading of clock at which it went on
	progress int64         // see Progress
	place    pollPlace     // if it is asked once a frame

	parent, first *Wait
	prev, next    *Wait // siblings; the first one's prev is the last
	index         int32 // chosen by the parent, to tell its children apart
	changedIn     int32 // the last frame in which it froze or thawed
	combinator    Combinator
	extra         *waitExtra
}

// waitExtra is what few waits need.
type waitExtra struct {
	failure  *failure    // a stop is not one
	done     func(error) // from Handle.Sub; told of the end in place of the parent's combinator
	deferred []func()
	listener Listener
	subs     int        // calls of Handle.Sub so far
	posts    int        // functions from Handle.Post that are waiting for a turn
	inner    *timeline  // from AddChildWithOwnFrames
	scope    *Group     // from OpenScope
	closing  bool       // scope has been told to close
	lastStep dense.Step // see LastStep
	guardFields
}

type (
	waitClock = clock.Clock[*Wait]
	instant   = clock.Instant[*Wait]
	waitList  = ticket.List[*Wait]
	waitQueue = ticket.Queue[*Wait]
)

// Instruction returns what w is for.
func (w *Wait) Instruction() Instruction { return w.in }

// Task returns the task that w belongs to.
func (w *Wait) Task() *Task { return w.task }

// Driver returns the driver of w's scheduler.
func (w *Wait) Driver() Driver { return w.s.driver }

// Ended reports whether w is over, by itself or because it was cancelled.
func (w *Wait) Ended() bool { return !w.state.Is(state.Open) }

// Cancelled reports whether w was ended from outside.
func (w *Wait) Cancelled() bool { return w.state.Is(state.Cancelled) }

// Frozen reports whether w is paused, by its task, by a group or by a gate above it.
func (w *Wait) Frozen() bool { return w.frozen }

// Exact reports whether w keeps exact time.
func (w *Wait) Exact() bool { return w.exact }

// Progress returns a number that the instruction which claimed w keeps there, such as
// a count of rounds. It begins at 0. The engine itself sets it only in the wait of a
// routine that sleeps in place, to the length of that sleep.
func (w *Wait) Progress() int64 { return w.progress }

// SetProgress sets the number that [Wait.Progress] returns.
func (w *Wait) SetProgress(progress int64) { w.progress = progress }

// takeTicket takes w out of every queue, and returns its entry for the next one.
func (w *Wait) takeTicket() ticket.Entry[*Wait] { return w.holder.Renew(&w.s.tickets) }

// dropTicket takes w out of every queue.
func (w *Wait) dropTicket() { w.holder.Ticket = 0 }
