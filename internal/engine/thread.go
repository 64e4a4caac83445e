package engine

import "github.com/coroutine/coroutine/internal/thread"

// A coroutine must be resumed under the thread locks it was made under, or the
// process dies. So all of a scheduler's are made and resumed under the loop's.
//
// A frame has those locks. Any other call, even one from a routine, may come from
// a callback from C or from another goroutine. Finding out is slow, so it is put off
// until a coroutine is needed. That work then runs
//
//   - where it is, if that turns out to have the loop's locks;
//   - on a new goroutine, if the loop has none;
//   - or away from the loop: it is postponed until the loop is back.
//
// A wait that needs no coroutine may still call OpenGL. So between the frames of a locked
// loop, a call first asks which thread it is on. On another one, it is away too.

// A loop is what a scheduler knows of the game loop that runs it.
type loop struct {
	call
	attached  bool
	home      thread.Home
	postponed waitQueue // to begin or clean up at the loop's next call

	// What the outermost call must pass on to its caller, once its work is done.
	exiting  bool // a routine or callback called runtime.Goexit
	panicked any  // the error handler or an observer panicked with this
}

// call describes the call into the scheduler that is under way.
type call struct {
	active    bool
	anyThread bool // the loop is locked, and nothing has asked yet whether this call is on its thread
	locks     locks
	stamp     thread.Stamp
}

// locks says whether the code that is running has the loop's thread locks.
type locks int8

const (
	locksUnknown locks = iota
	locksRight
	locksWrong // the call is away from the loop
)

func rightLocks() call { return call{active: true, locks: locksRight, stamp: thread.NewStamp()} }

func (l *loop) away() bool { return l.locks == locksWrong }

// locksKnown reports whether it is known that the caller is, or is not, away.
func (l *loop) locksKnown() bool { return l.locks != locksUnknown || l.stamp.Fresh() }

// Attach makes the caller the loop, if there is none yet, and does the work that has
// been postponed. Inside another call into the scheduler it does nothing.
func (s *Scheduler) Attach() {
	if !s.loop.active {
		s.inLoop("Attach", func() {})
	}
}

// inLoop runs f as a call from the loop itself.
func (s *Scheduler) inLoop(caller string, f func()) {
	l := &s.loop
	if l.active {
		panic("coroutine: " + caller + " called from inside a routine or callback; only the game loop runs frames, " +
			"so yield to wait for the next one")
	}
	if !l.attached {
		l.attached, l.home = true, thread.NewHome()
	} else if l.home.Moved() {
		if s.root.closed && s.Len() == 0 {
			return
		}
		movedLoop(caller)
	}
	l.home.Forget()
	s.outermost(rightLocks(), func() {
		l.runPostponed()
		f()
	})
}

func movedLoop(caller string) {
	panic("coroutine: " + caller + " called away from the locked OS thread that the loop was attached on, or under " +
		"other locks (init, a callback from C); run every frame from one place, and use Post from anywhere else")
}

// do runs f as a call from the user's code, which could be anywhere. Every exported
// method that a user can reach, and that may run the user's code, goes through here.
func (s *Scheduler) do(f func()) {
	switch l := &s.loop; {
	case !l.attached && !l.active:
		s.outermost(call{active: true, locks: locksWrong}, f)
	case !l.active:
		s.outermost(call{active: true, anyThread: l.home.Locked()}, f)
	case l.locks == locksRight:
		l.locks = locksUnknown // if f does not return, that only costs a check
		f()
		l.locks = locksRight
	default:
		f()
	}
}

// doWithLocks is do for work that is sure to need a coroutine. The function that it is
// given is allocated on the heap. So hot paths first ask whether the call's stamp is
// fresh, and if it is they do the work themselves.
func (s *Scheduler) doWithLocks(f func()) {
	s.do(func() {
		if s.loop.locksKnown() {
			f()
		} else {
			s.withLocks(mayRefuse, f)
		}
	})
}

// A refusal says whether a call from the wrong goroutine may panic. It may only if
// it has changed nothing yet. Otherwise its work is postponed.
type refusal int8

const (
	mustNotRefuse refusal = iota
	mayRefuse
)

// withLocks runs f, which needs a coroutine, when the locks are not known.
func (s *Scheduler) withLocks(refuse refusal, f func()) {
	l := &s.loop
	switch where := l.home.Locate(l.stamp); {
	case where == thread.Same:
		// Renewing the stamp spares the rest of this call another check. A call that has no
		// stamp gets one only for f, because it may go on under other locks. For example, the
		// loop runs in callbacks from C, and main plays a Do that calls C. A Start in the
		// callback has the loop's locks, but the Do no longer has them once C has returned.
		if l.stamp.Given() {
			l.stamp = thread.NewStamp()
		}
		l.runAs(rightLocks(), f)
	case !l.home.Locked():
		thread.Unlocked(func() { l.runAs(rightLocks(), f) })
	case where == thread.Elsewhere && refuse == mayRefuse && s.census.routines+s.driver.Idle() > 0:
		movedLoop("Start, Stop or Close")
	default:
		l.runAs(call{active: true, locks: locksWrong}, f)
	}
}

func (l *loop) runAs(inner call, f func()) {
	outer := l.call
	defer func() { l.call = outer }()
	l.call = inner
	f()
}
