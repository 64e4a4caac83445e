package prooftest

import (
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/engine"
)

// A frameCheck is a rule for a wait that is under way and not paused.
type frameCheck struct {
	waiter coroutine.Waiter
	check  func()
}

// runFrame makes the checks before and after the EndOfFrame phase. A wait that is paused
// before that is not checked after it: a PauseWhile may let it go only as the frame ends.
func (t *trial) runFrame(dt time.Duration) {
	t.s.BeginFrame(dt)
	checked := checkRunning(t.frameChecks)
	t.s.EndFrame()
	checkRunning(checked)
}

func checkRunning(checks []frameCheck) (checked []frameCheck) {
	for _, c := range checks {
		if isRunning(c.waiter) {
			c.check()
			checked = append(checked, c)
		}
	}
	return checked
}

// afterEachFrame has check called after each frame in which w runs, unless the stage at
// is in a FastForward. The next frame of that may be far off.
func (t *trial) afterEachFrame(at *stage, w coroutine.Waiter, check func()) {
	for around := range at.outward {
		if around.step != nil && around.step.verb.name == "FastForward" {
			return
		}
	}
	t.frameChecks = append(t.frameChecks, frameCheck{w, check})
}

// isRunning reports whether w is under way and not paused. It asks the engine, since a
// Waiter does not tell of a pause. The tests of package modeltest check the pauses.
func isRunning(w coroutine.Waiter) bool { return w.Active() && !engine.Handle(w).Wait().Frozen() }

func isExact(w coroutine.Waiter) bool { return engine.Handle(w).Wait().Exact() }

// eachFrame calls atStart as each frame of w begins, and inUpdate among its conditions.
// Neither is called in a pause, and neither gives the task a turn.
func eachFrame(w coroutine.Waiter, atStart, inUpdate func()) {
	begun := false
	w.Sub(coroutine.PauseWhile(func() bool {
		if begun {
			atStart()
		}
		return false
	}, coroutine.WaitWhile(func() bool {
		inUpdate()
		return true
	})), nil)
	begun = true
}
