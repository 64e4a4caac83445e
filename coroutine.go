/*
Package coroutine runs game logic that spans frames, written top to bottom.

A routine is an [iter.Seq] of instructions. Each value it yields says what to
wait for before it goes on:

	func (d *Door) Cycle(yield coroutine.Yield) {
		d.Open()
		defer d.Close()
		yield(coroutine.WaitFor(3 * time.Second))
	}

A [Scheduler] steps routines from the game loop:

	s := coroutine.New()
	defer s.Close()
	s.Start(door.Cycle)
	s.Tick(time.Second / 60) // once a frame

# Routines

As in any iterator, yield returns false when the routine must end: it was
stopped, or what it waited for failed. The routine then returns, and its
deferred calls run. One that yields again is unwound. Write

	if !yield(wait) {
		return
	}

wherever more code follows, or write the routine as a [Script], which needs no
such check. Deferred calls of a stopped routine cannot wait: a wait there skips
the rest of that call, and can hide a panic.

Yielding nil waits for the next frame. Yielding a [Routine] calls it; convert a
method or an iter.Seq first, as in Routine(door.Cycle).

For a crowd of thousands, or an actor that must be copied or saved, [Steps] does the
work of a routine with no stack.

Routines run one at a time, as a part of the loop, so they need no locks. One that
blocks, in time.Sleep or on a channel, blocks the frame.

# Instructions

An [Instruction] describes a wait: for time ([WaitFor], [Tween], [Every]), for a
condition ([WaitUntil], [StableCondition]), for an event ([Signal], [Queue],
[Receive]) or for background work ([Async], [Future]). Combinators such as
[WaitAll], [WaitAny], [Sequence], [Timeout] and [OnlyWhile] build larger waits from
smaller ones, routines among them. New kinds are written with a [Waiter]. Package flow
has state machines, priorities and semaphores, and package ease has curves for tweens.

A script can also range over time, with [Co.Over], and over every emit of a signal,
with [Signal.Each].

Counters and deadlines belong to each wait, not to the instruction, so one value
can be stored, yielded again and shared by many routines. The exceptions carry a
result: a [Race], [Deadline], [Attempt], [Received] or [Job] serves one wait at
a time, as does whatever contains one. Wrap it in [Lazy] to share it.

# Time and order

Time is the sum of the steps given to [Scheduler.Tick], never the wall clock.
Game time is scaled by [Group.SetTimeScale]; real time is not. Waits use game
time unless they say otherwise. Although time.Second/60 is rounded down, sixty
such ticks make exactly one second, and so for other frame rates. Time ends where
a [time.Duration] does, at 292 years, and no later deadline is ever reached. A
very large scale can use that up.

By default a timed wait counts from the time of its frame, so a series of them
runs longer at a low frame rate. Inside [Exact] each counts from the deadline of
the one before, and a script means the same at any frame rate. [FastForward]
hurries or skips a scene, and leaves nothing out.

A frame runs, in this order:

  - functions given to [Scheduler.Post]
  - the conditions of [PauseWhile] and [OnlyWhile]
  - tasks woken since the last frame
  - a [FixedUpdate] for each fixed step of game time that has passed
  - [Update]: frame waits, then conditions, each in the order begun; then
    game-time waits, then real-time waits, each by deadline; then exact tweens
  - [LateUpdate]
  - tasks woken since [Scheduler.BeginFrame] returned, then [EndOfFrame]

A turn is a stretch in which one task runs: from the end of one of its waits
until it has to wait again. A task whose wait ends takes its turn before the next
wait is looked at. A task woken by another takes its turn after that one's, in
the same frame.

Outside exact time, a wait on frames, time or a condition first looks in the next
frame, so a loop around one cannot spin. Everything else costs no frame: calling a
routine, a combinator, a task that has already ended.

The same calls give the same order of events on every run and platform. Only
[Scheduler.Post], [Async], futures, channels, contexts and [TimeSlice] let the
outside in.

# Ownership

A started routine is a [Task]. Tasks belong to a [Group], such as an entity or a
scene, which stops, pauses and scales them together. A routine or [Job] inside a
combinator belongs to that wait, and is stopped if the wait is cancelled. A
task, group or future that is waited for is only watched, and runs on. A task that
a routine starts outlives that routine, unless it is started in a [Scope].

# Failure

A panic in a routine, condition or callback, or a [Fail], fails that task alone.
The failure spreads up through calling routines and combinators, cancels their
other waits, and reaches the handler set by [WithErrorHandler], unless [Co.WaitErr]
or [Try] catches it. The frame goes on. A loop that never waits for a later frame ends in
[ErrRunaway]. [runtime.Goexit], and so t.Fatal, passes on to the caller of Tick.

Misuse, such as a nil function or a negative step, panics with a message that
starts "coroutine:" and says what to do.

# Goroutines and threads

A scheduler belongs to one loop and takes no locks: it and its groups, tasks and
signals must be used by one goroutine at a time. Only [Scheduler.Post],
[Waiter.Post] and the methods of [Future] are safe from others. Schedulers share
nothing, so many can run side by side.

It does not matter whether the loop is locked to an OS thread, or whether main,
which may start and stop tasks, is. In a locked loop routines run on the loop's
thread, so they may call OpenGL. See [Scheduler.Attach].
*/
package coroutine

import (
	"fmt"
	"iter"
	"time"

	"github.com/coroutine/coroutine/internal/engine"
)

// An Instruction describes something to wait for. A nil Instruction is
// [NextFrame].
//
// An Instruction that is a [fmt.Stringer] is shown that way by [Scheduler.Dump].
// The texts of this package's instructions are for people, and may change.
type Instruction interface {
	// Begin starts one wait, and must not block. The scheduler calls it each
	// time the instruction is yielded. It may hand its Waiter on to the Begin
	// of another instruction, whose end then ends the wait.
	Begin(Waiter)
}

// Yield is the function that a routine calls to wait. It reports whether the
// routine should go on. It is valid only in the routine that it was given to,
// and only until that returns. Most calls that break this rule panic, but not all:
// a yield kept from a nested routine that has returned works again in a later one
// that is nested equally deep.
type Yield = func(Instruction) bool

// A Routine is a generator that is also an [Instruction]: yield it to call it,
// or pass it to a combinator. Entering and leaving it cost no frame.
// Routine(seq) and iter.Seq[Instruction](r) convert between the two types.
type Routine iter.Seq[Instruction]

// A Frame is the time as one [Group] sees it. Its Time stands still while the
// group is paused, but not while a single task is.
type Frame struct {
	Number              int64         // 0 before the first frame
	Phase               Phase         // the last to begin; 0 until one has in this frame
	Delta, Time         time.Duration // game time: scaled. In FixedUpdate, Delta is the step. In [Exact] code, Time is the instant.
	RealDelta, RealTime time.Duration // unscaled: the dt given to Tick, never the wall clock
}

func frameFrom(f engine.Frame) Frame {
	return Frame{f.Number, Phase(f.Phase), f.Delta, f.Time, f.RealDelta, f.RealTime}
}

// A Phase is a part of a frame. As an [Instruction] it waits for the next start
// of that phase, which is in this frame if the phase is still to come.
type Phase int

// The phases, in the order they run.
const (
	FixedUpdate Phase = iota + 1 // once per fixed step of the task's game time: see [WithFixedStep]
	Update                       // where frame waits, conditions and timers end
	LateUpdate                   // after every Update, for cameras and the like
	EndOfFrame                   // in [Scheduler.EndFrame], after the loop has drawn
)

// Begin implements [Instruction].
func (p Phase) Begin(waiter Waiter) {
	if p < FixedUpdate || p > EndOfFrame {
		misuse("%v is not a phase; yield FixedUpdate, Update, LateUpdate or EndOfFrame", p)
	}
	if w := claim(waiter, p); w != nil {
		w.AwaitPhase(engine.Phase(p))
	}
}

func (p Phase) kind() string { return p.String() }

// String returns the phase's name.
func (p Phase) String() string {
	if p < FixedUpdate || p > EndOfFrame {
		return fmt.Sprintf("Phase(%d)", int(p))
	}
	return [...]string{"FixedUpdate", "Update", "LateUpdate", "EndOfFrame"}[p-FixedUpdate]
}
