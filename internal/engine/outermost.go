package engine

import "runtime"

// outermost runs f as a call that is not made from inside another. A runtime.Goexit,
// or a panic that is no task's fault, reaches the caller only after all the work is done.
func (s *Scheduler) outermost(as call, f func()) {
	s.runOutermost(as, f)
	s.loop.passOnInterruption()
}

func (s *Scheduler) runOutermost(as call, f func()) {
	l, returned := &s.loop, false
	defer func() {
		l.call = call{}
		l.exiting = l.exiting && returned // if f did not return, the Goexit is reaching the caller already
	}()
	l.call = as
	defer s.leave()
	f()
	returned = true
}

// leave is the last work of the outermost call, even if a Goexit is unwinding it.
func (s *Scheduler) leave() {
	l := &s.loop
	switch interrupted := l.exiting && !l.postponed.Empty(); {
	case !interrupted && !s.hasOnlyIdleCoroutines(), l.away():
	case !l.locksKnown():
		s.withLocks(mustNotRefuse, s.leave)
	default:
		defer func() {
			if s.hasOnlyIdleCoroutines() {
				s.driver.Trim(0)
			}
		}()
		if interrupted {
			despiteGoexit(l.runPostponed)
		}
	}
}

// hasOnlyIdleCoroutines reports whether s must end its idle coroutines now. Between
// frames, a scheduler with no task may be dropped without Close.
func (s *Scheduler) hasOnlyIdleCoroutines() bool {
	return s.Len() == 0 && s.driver.Idle() > 0 && (!s.timeline.open || s.root.closed)
}

// despiteGoexit calls work until it returns. If runtime.Goexit cuts it short, it is
// called again while the goroutine unwinds, so it must go on where it left off.
func despiteGoexit(work func()) {
	returned := false
	defer func() {
		if !returned {
			despiteGoexit(work)
		}
	}()
	work()
	returned = true
}

// savePanic keeps a panic that is no task's fault until the outermost call into
// the scheduler returns, so that the frame is finished first.
func (l *loop) savePanic(value any) {
	if l.panicked == nil {
		l.panicked = value
	}
}

// passOnInterruption raises, once the outermost call has done its work, a
// runtime.Goexit or a panic that was saved.
func (l *loop) passOnInterruption() {
	exiting, panicked := l.exiting, l.panicked
	l.exiting, l.panicked = false, nil
	if panicked != nil {
		panic(panicked)
	}
	if exiting {
		runtime.Goexit()
	}
}
