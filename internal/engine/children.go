package engine

import "github.com/coroutine/coroutine/internal/engine/state"

// A Combinator is told each time a child of its wait ends without failing. A wait
// that has no combinator ends with its first child. A child's failure fails the wait.
type Combinator interface {
	// ChildDone is given the wait, and the index that the child was added with.
	ChildDone(w *Wait, index int)
}

// Combine has c told of the end of each child.
func (w *Wait) Combine(c Combinator) { w.combinator = c }

// AddChild begins a child, unless the wait has ended.
func (w *Wait) AddChild(in Instruction, index int) {
	if !w.Ended() && w.tryChild(in, index) {
		w.childDone(index)
	}
}

// AddRealtimeChild begins a child that has real time as its game time.
func (w *Wait) AddRealtimeChild(in Instruction) {
	child := w.newChild(in, 0)
	child.clock = &child.timeline.realTime.Clock
	child.beginAndDeliver()
}

// AddExactChild begins a child that keeps exact time.
func (w *Wait) AddExactChild(in Instruction) {
	child := w.newChild(in, 0)
	child.exact = true
	child.beginAndDeliver()
}

// TryOnlyChild begins a child of a wait that has one at a time. It reports whether
// that ended at once and the wait should go on; ChildDone is then not called. When
// ChildDone is called, it may not be given index.
//
// If all that in does is to call a function, pass that as call, and otherwise nil.
// Such a child, and one that waits for the next frame, are carried out in place. That
// is not done if w has clean-up, which would have to wait for the child.
func (w *Wait) TryOnlyChild(in Instruction, call func(), index int) bool {
	switch {
	case w.extra != nil || w.s.loop.mustPostpone():
	case in == nil:
		if w.Spend(1, 1) && w.PassesGuards() {
			w.state.Set(state.FrameInPlace)
			w.AwaitNextFrame()
		}
		return false
	case call != nil:
		if w.Spend(1, 1) && w.PassesGuards() {
			w.run(call)
		}
		return !w.Ended()
	}
	return w.tryChild(in, index)
}

// tryChild begins a child of w, and reports whether that ended at once and w
// should go on. In that case childDone is not called, so that a loop of
// children need not recurse.
func (w *Wait) tryChild(in Instruction, index int) bool {
	child := w.newChild(in, index)
	if !child.begin() {
		return false
	}
	if child.guarded && !child.Cancelled() {
		child.obeyGuards() // as in deliver
	}
	w.absorb(child.release())
	return !w.Ended()
}

// childDone tells w that a child has ended without failing.
func (w *Wait) childDone(index int) {
	switch {
	case w.pair != nil:
		w.state.Set(state.Resumable)
	case w.combinator != nil:
		w.combinator.ChildDone(w, index)
	default:
		w.End()
	}
}

// waitsInPlace reports whether w's own place in a queue stands for a child.
func (w *Wait) waitsInPlace() bool { return w.pair != nil || w.state.Is(state.FrameInPlace) }

// newChild adds a child to w, without beginning it. All that a child takes over from
// its parent is copied here.
func (w *Wait) newChild(in Instruction, index int) *Wait {
	child := w.timeline.newWait(w.task, in)
	child.parent, child.index, child.depth = w, int32(index), w.depth+1
	child.clock, child.exact, child.guarded, child.frozen = w.clock, w.exact, w.guarded, w.freezesChildren()
	if w.pair != nil {
		child.depth += w.pair.Level
	}
	w.endClaims()
	if w.first == nil {
		w.first = child
	} else {
		child.prev, w.first.prev.next = w.first.prev, child
	}
	w.first.prev = child
	return child
}

func (w *Wait) removeChild(child *Wait) {
	if child.next != nil {
		child.next.prev = child.prev
	} else {
		w.first.prev = child.prev
	}
	if child == w.first {
		w.first = child.next
	} else {
		child.prev.next = child.next
	}
}
