package engine

import "github.com/coroutine/coroutine/internal/thread"

// A guard is a wait, such as that of OnlyWhile, that has a condition. Nothing beneath
// it may run once the condition is false. Every wait beneath a guard is marked as
// guarded, and so are the tasks of a scope there. Other waits pay only for a look at
// that mark.
//
// A guarded wait asks its guards at each point where the user's code could run next.
// A guard whose condition is false, or panics, is broken: it ends, and so cancels all
// that is beneath it. What happens next depends on who asked.
//
//   - Before a turn, a poll or a posted function, no code of the wait is on the stack.
//     The guard is then cleaned up from the top, as by a stop. See settleBrokenGuard.
//   - In the middle of a turn, it is as if the wait's own code had finished the guard.
//     The caller goes on as it does for any wait that has ended. See obeyGuards.

// guardFields is what a guard keeps in its waitExtra.
type guardFields struct {
	condition  func() bool // nil if the wait is no guard
	outerGuard *Wait       // the nearest guard above it
	broken     bool
}

// AddGuardedChild makes w a guard, and begins its only child. Besides what the child
// asks, condition is asked at the start of each frame in which w is not frozen.
func (w *Wait) AddGuardedChild(condition func() bool, in Instruction) {
	w.extras().guardFields = guardFields{condition: condition, outerGuard: w.nearestGuard()}
	w.BecomeGate(guardPoller{})
	child := w.newChild(in, 0)
	child.guarded = true
	child.beginAndDeliver()
}

// A guardPoller asks a guard's own condition at the start of a frame.
type guardPoller struct{}

// KeepWaiting never returns false, as no task takes a turn among the gates. A guard that
// has ended is woken instead.
func (guardPoller) KeepWaiting(guard *Wait) bool {
	guard.askCondition()
	return true
}

func (w *Wait) isGuard() bool { return w.extra != nil && w.extra.condition != nil }

// nearestGuard returns the first guard above w, or nil.
func (w *Wait) nearestGuard() *Wait {
	for w.guarded {
		if w = w.above(); w.isGuard() {
			return w
		}
	}
	return nil
}

// above returns the parent of w. For the root of a task in a scope, it returns the
// scope's wait.
func (w *Wait) above() *Wait {
	if w.parent != nil {
		return w.parent
	}
	return w.task.group.scopeOwner()
}

// askCondition reports whether the condition of the guard w is true, and ends w if not.
func (w *Wait) askCondition() (holds bool) {
	if !w.extra.broken {
		w.run(func() { holds = w.extra.condition() })
	}
	if !holds {
		w.extra.broken = true
		w.End()
	}
	return holds
}

// askInward asks the guards above the guard w, outermost first, and then w itself.
func (w *Wait) askInward() bool {
	if outer := w.extra.outerGuard; outer != nil {
		if thread.SpareHostStack(int32(w.depth)); !outer.askInward() {
			return false
		}
	}
	return w.askCondition()
}

// askGuards reports whether every guard above the guarded wait w holds. It ends a guard
// that does not, but cleans nothing up.
func (w *Wait) askGuards() bool {
	w.busy++ // a condition is the user's code, and may stop the task
	defer func() { w.busy-- }()
	return w.nearestGuard().askInward()
}

// brokenGuard returns the outermost broken guard above w, or nil.
func (w *Wait) brokenGuard() (broken *Wait) {
	for guard := w.nearestGuard(); guard != nil; guard = guard.extra.outerGuard {
		if guard.extra.broken {
			broken = guard
		}
	}
	return broken
}

// settleBrokenGuard reports whether a guard above w is broken, and if so cleans that
// up, which releases w. If the guard's task is the one that has the turn, it goes on at
// once. Any other is woken.
func (w *Wait) settleBrokenGuard(hasTurn *Task) bool {
	guard, asker := w.brokenGuard(), w.Handle()
	switch {
	case guard == nil:
		return false
	case guard.task == hasTurn:
		guard.settle()
	default:
		guard.settleOutOfTurn()
	}
	if asker.unreleased() { // a condition has closed its scope, while w could not be released
		w.settleOutOfTurn()
	}
	return true
}

// isCutOff asks the guards of w when none of its code is on the stack. If it returns
// true, the caller must not use w again. If not, a condition may still have ended w.
func (w *Wait) isCutOff(hasTurn *Task) bool {
	return w.guarded && !w.askGuards() && w.settleBrokenGuard(hasTurn)
}

// obeyGuards asks the guards of w in the middle of a turn, and reports whether w is still
// under way. If a guard breaks, all of it that is not on the stack is cleaned up.
func (w *Wait) obeyGuards() bool {
	if !w.askGuards() {
		w.busy++
		defer func() { w.busy-- }()
		w.brokenGuard().settleOutOfTurn()
	}
	return !w.Ended()
}

// PassesGuards asks the guards of a wait that has not ended, and reports whether it may
// go on. The engine asks them before it calls an instruction. So this is for a yield, and
// for an instruction that calls the user's code more than once in a row.
func (w *Wait) PassesGuards() bool { return !w.guarded || w.obeyGuards() }

// GuardsHold asks the guards of a wait that has ended, and reports whether all hold.
func (w *Wait) GuardsHold() bool {
	w.PassesGuards()
	return w.brokenGuard() == nil
}

// KeepOutcome is for a wait that ends now, having taken something that cannot be put
// back. Its parent is told without asking the guards again. They held just before, so
// only the taking can have changed their answer.
//
// That is not so if the user's Begin has handed its Waiter on, and has given the wait
// clean-up or children. Their code is still to run, so the wait stays guarded.
func (w *Wait) KeepOutcome() {
	if w.extra == nil || len(w.extra.deferred) == 0 && w.extra.subs == 0 {
		w.guarded = false
	}
}
