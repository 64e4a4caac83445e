package engine

// OpenScope makes a group that belongs to w, and calls body with it. The group pauses
// with w, and is closed when w ends. The failure of a task in it fails w.
func (w *Wait) OpenScope(body func(*Group)) {
	g := w.timeline.newGroup(w.task.group, w.clock)
	g.scope, g.owner, g.exact, w.extras().scope = g, w, w.exact, g
	g.clock.SetScale(g.clockScale())
	g.opening = true
	defer func() { g.opening = false }()
	body(g)
}

// Scope returns the group that [Wait.OpenScope] made for w, or nil.
func (w *Wait) Scope() *Group {
	if w.extra == nil {
		return nil
	}
	return w.extra.scope
}

// scopeOwner returns the wait of the nearest scope that g is in, or nil.
func (g *Group) scopeOwner() *Wait {
	if g.scope == nil {
		return nil
	}
	return g.scope.owner
}

// closeScope closes w's group, if it has one, and reports whether no task is
// left there. A task whose code is on the stack stays until that code returns.
func (w *Wait) closeScope() bool {
	scope := w.Scope()
	if scope == nil {
		return true
	}
	if !w.extra.closing {
		w.extra.closing = true
		w.stopMembers()
	}
	return !scope.Occupied()
}

// stopMembers closes w's group. If the clean-up of a task there calls runtime.Goexit, the calls
// that would settle w are unwound too. The outermost call then settles it on its way out.
func (w *Wait) stopMembers() {
	returned := false
	defer func() {
		if !returned {
			w.postpone()
		}
	}()
	w.extra.scope.close()
	returned = true
}

// memberEnded tells a scope's wait that a task in its group has ended.
func (w *Wait) memberEnded(failure error) {
	if failure != nil {
		w.fail(failure)
	}
	w.settleOutOfTurn()
}
