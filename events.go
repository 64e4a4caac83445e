package coroutine

import (
	"fmt"
	"reflect"

	"github.com/coroutine/coroutine/internal/engine"
	"github.com/coroutine/coroutine/internal/fifo"
	"github.com/coroutine/coroutine/internal/ticket"
)

// A Signal is an event that tasks can wait for. As an [Instruction], a *Signal
// waits for the next [Signal.Emit]. The zero Signal is ready to use, and must
// not be copied afterwards.
//
// A signal has no memory: an Emit that nobody is waiting for is lost. So a task that
// waits for it again and again hears only the first of several emits in a row. To hear
// them all, range over [Signal.Each]. To hand each event to just one task, use a [Queue].
// A paused task is still waiting, and gets the first Emit when it resumes.
//
// A signal belongs to its waiters' loop; from another goroutine, emit through
// [Scheduler.Post].
type Signal[T any] struct {
	watchers  engine.Watchers
	receivers ticket.Heap[*Received[T]] // the waits from Next, which want the value too
	feeds     *eachFeed[T]              // a list, with one for each loop over Each
}

// Emit wakes those who are waiting now, in the order they began to. They resume
// in this frame, once the caller has yielded or returned. Between frames, they
// resume in the next.
func (s *Signal[T]) Emit(value T) {
	s.check()
	for feed := s.feeds; feed != nil; feed = feed.next {
		feed.backlog.Push(value)
	}
	for receiver := s.receivers.Pop(); receiver != nil; receiver = s.receivers.Pop() {
		receiver.Value.emitted = value
	}
	s.watchers.WakeAll()
}

// Next waits for the next [Signal.Emit], and keeps its value.
func (s *Signal[T]) Next() *Received[T] {
	s.check()
	return &Received[T]{signal: s}
}

// Begin implements [Instruction].
func (s *Signal[T]) Begin(waiter Waiter) {
	s.check()
	if w := claim(waiter, s); w != nil {
		w.Watch(&s.watchers)
	}
}

func (s *Signal[T]) check() {
	if s == nil {
		misuse("nil *Signal used; declare a Signal, whose zero value is ready, and use its address")
	}
}

// String returns the signal's type.
func (s *Signal[T]) String() string { return fmt.Sprintf("%s[%v]", s.kind(), reflect.TypeFor[T]()) }
func (*Signal[T]) kind() string     { return "Signal" }

// A signalWaiter is a Received that waits for a Signal.
type signalWaiter[T any] Received[T]

func (r *signalWaiter[T]) begin(w *engine.Wait) {
	r.signal.receivers.Push(&r.place, 0)
	w.Listen(r)
	w.Combine(r)
	w.AddChild(r.signal, 0)
}

func (r *signalWaiter[T]) ChildDone(w *engine.Wait, _ int) {
	r.value, r.ok = r.emitted, true
	w.End()
}

func (r *signalWaiter[T]) WaitEnded(w *engine.Wait) {
	if r.sole.is(w) {
		r.place.Leave()
	}
}

// A Queue holds events that must all be seen. It has no bound. Values go out in
// order, each to one waiter, and the one that has waited longest goes first. A
// paused waiter is passed over, but keeps its place. If several tasks must each see
// every event, use [Signal.Each].
//
// The zero Queue is ready to use, and must not be copied afterwards. It belongs to
// its waiters' loop; from another goroutine, push through [Scheduler.Post].
type Queue[T any] struct {
	values   fifo.Queue[T]
	line     ticket.Heap[*Received[T]] // the waiters that are neither paused nor called
	arrivals ticket.Counter
	waiters  int
	called   int // waiters that have been woken for a value, and have not taken it yet
}

// Push adds a value. If that wakes a waiter, it resumes as after [Signal.Emit].
func (q *Queue[T]) Push(value T) {
	q.checked().values.Push(value)
	q.callWaiters()
}

// Next waits for a value, at no cost per frame. It ends at once if there is one
// and nobody is before it in line. It takes the value only as it ends, so a wait
// that is cancelled takes none: [Received.OK] tells which happened.
func (q *Queue[T]) Next() *Received[T] { return &Received[T]{queue: q.checked()} }

// Take has the script wait for [Queue.Next], and returns the value. Like [Co.Wait], it
// does not return once the script is stopped, and then it has taken nothing.
//
// It returns a value that was pushed long ago as readily as a new one. To wait for a new
// one, such as a click on a menu that has just opened, call [Queue.Clear] first. The
// second half of a double click may come some frames later, so wait a moment before that.
func (q *Queue[T]) Take(co *Co) T {
	co.check("Queue.Take")
	next := &queueTake[T]{Received[T]{queue: q.checked()}}
	co.Wait(next)
	return next.value
}

// A queueTake is a Queue.Next that Dump shows under the name that the user wrote.
type queueTake[T any] struct{ Received[T] }

func (*queueTake[T]) String() string { return fmt.Sprintf("Queue[%v].Take", reflect.TypeFor[T]()) }

// Clear drops the values that have not been taken. That includes one for which a waiter
// has been woken, if its turn is still to come. It waits on, in its old place in line.
func (q *Queue[T]) Clear() { q.checked().values = fifo.Queue[T]{} }

// Len returns the number of values that have not been taken.
func (q *Queue[T]) Len() int { return q.checked().values.Len() }

func (q *Queue[T]) checked() *Queue[T] {
	if q == nil {
		misuse("nil *Queue used; declare a Queue, whose zero value is ready, and use its address")
	}
	return q
}

// callWaiters wakes one waiter for each value that none has been woken for.
func (q *Queue[T]) callWaiters() {
	for q.called < q.values.Len() && q.line.First() != nil {
		r := q.line.Pop().Value
		if w := r.sole.wait(); !w.Ended() {
			r.called = true
			q.called++
			w.SetProgress(w.Progress() + 1) // numbers the call, as a pause may take it back
			w.RequestTurn(int(w.Progress()))
		}
	}
}

// A queueWaiter is a Received that waits for a Queue.
type queueWaiter[T any] Received[T]

var _ engine.PauseListener = (*queueWaiter[int])(nil)

func (r *queueWaiter[T]) begin(w *engine.Wait) {
	q := r.queue
	if q.Len() > 0 && q.called == 0 && !w.Frozen() {
		r.takeValue(w)
		return
	}
	r.place.Renew(&q.arrivals)
	q.waiters++
	w.Listen(r)
	w.Combine(r)
	r.PauseChanged(w)
	q.callWaiters()
}

// ChildDone is the turn that callWaiters asked for.
func (r *queueWaiter[T]) ChildDone(w *engine.Wait, call int) {
	if !r.called || int64(call) != w.Progress() {
		return
	}
	r.stepOut()
	// Meanwhile one that has waited longer may have resumed. Or a Clear may have left too few
	// values for all who were called, and then they must go by their places in line.
	if first := r.queue.line.First(); r.queue.Len() <= r.queue.called || first != nil && first.Ticket < r.place.Ticket {
		r.PauseChanged(w)
		r.queue.callWaiters()
	} else {
		r.takeValue(w)
	}
}

func (r *queueWaiter[T]) takeValue(w *engine.Wait) {
	r.value, r.ok = r.queue.values.Pop(), true
	w.KeepOutcome()
	w.End()
}

// stepOut leaves the line, and gives up any value that the waiter was called for.
func (r *queueWaiter[T]) stepOut() {
	r.place.Leave()
	if r.called {
		r.called = false
		r.queue.called--
	}
}

func (r *queueWaiter[T]) PauseChanged(w *engine.Wait) {
	if r.stepOut(); !w.Frozen() {
		r.queue.line.Push(&r.place, 0)
	}
}

func (r *queueWaiter[T]) PausesSettled() { r.queue.callWaiters() }

func (r *queueWaiter[T]) WaitEnded(w *engine.Wait) {
	r.queue.waiters--
	if r.sole.is(w) {
		r.stepOut()
	}
	r.queue.callWaiters()
}

// Receive waits for a value from ch, without blocking the frame. If one is ready
// it ends at once; if not, it looks once a frame, as [WaitUntil] does. It takes a
// value only as it ends: never while paused, and never once cancelled.
//
// It also ends if ch is closed, so a loop around it must check [Received.OK].
func Receive[T any](ch <-chan T) *Received[T] { return &Received[T]{channel: ch} }

// A channelWaiter is a Received that waits for a channel. It takes a value only
// when its task can go on at once, since a value cannot be put back. If the resume
// limit does not allow that, it waits in line for a turn in which to look.
type channelWaiter[T any] Received[T]

// The indexes of that turn say what the channel showed when the waiter joined the line.
const (
	mayHaveValue = iota
	hadNoValue   // so the turn can only find that it is closed
)

func (r *channelWaiter[T]) begin(w *engine.Wait) {
	if w.Frozen() || !r.take(w) {
		w.Combine(r)
		w.Poll(r)
	} else {
		w.End()
	}
}

func (r *channelWaiter[T]) KeepWaiting(w *engine.Wait) bool {
	switch {
	case w.MayGoOnNow():
		return !r.take(w)
	case cap(r.channel) > 0 && len(r.channel) == 0:
		w.QueueToLook(hadNoValue)
	default:
		w.QueueToLook(mayHaveValue)
	}
	return true
}

func (r *channelWaiter[T]) ChildDone(w *engine.Wait, showed int) {
	// A value that came later must not overtake the task's other turns, such as a timeout.
	if cameLater := showed == hadNoValue && len(r.channel) > 0; !cameLater && r.take(w) {
		w.CountAgainstLimit()
		w.End()
	}
}

func (r *channelWaiter[T]) take(w *engine.Wait) bool {
	select {
	case r.value, r.ok = <-r.channel:
		w.KeepOutcome()
		return true
	default:
		return false
	}
}

// A Received is the [Instruction] that [Signal.Next], [Queue.Next] and [Receive]
// return. It serves one wait at a time.
type Received[T any] struct {
	sole    soleUser
	signal  *Signal[T]
	queue   *Queue[T]
	channel <-chan T
	place   ticket.Holder[*Received[T]] // among the signal's receivers, or in the queue's line
	called  bool                        // the queue has woken it for a value
	emitted T                           // not yet the value: the wait may be cancelled before its turn
	value   T
	ok      bool
}

// Value returns what the last wait received, or the zero value.
func (r *Received[T]) Value() T { return r.value }

// OK reports whether the last wait received a value. It did not if it was
// cancelled, or the channel was closed.
func (r *Received[T]) OK() bool { return r.ok }

// Begin implements [Instruction].
func (r *Received[T]) Begin(waiter Waiter) {
	needValue(r, "*Received", "Receive, Signal.Next or Queue.Next")
	w := claim(waiter, r)
	if w == nil {
		return
	}
	r.sole.take(w, "*Received")
	(*queueWaiter[T])(r).stepOut() // a wait that was cancelled may not be cleaned up yet
	*r = Received[T]{sole: r.sole, signal: r.signal, queue: r.queue, channel: r.channel}
	r.place.Value = r
	switch {
	case r.queue != nil:
		(*queueWaiter[T])(r).begin(w)
	case r.signal != nil:
		(*signalWaiter[T])(r).begin(w)
	default:
		(*channelWaiter[T])(r).begin(w)
	}
}

// status also keeps Dump from naming the wait's children, which say nothing new.
func (r *Received[T]) status(*engine.Wait) string {
	if r.queue == nil {
		return ""
	}
	return fmt.Sprint(r.queue.waiters, " in line")
}

// String says what is received from.
func (r *Received[T]) String() string {
	switch {
	case r.signal != nil:
		return r.signal.String() + ".Next"
	case r.queue != nil:
		return fmt.Sprintf("Queue[%v].Next", reflect.TypeFor[T]())
	}
	return asCall(r, reflect.TypeFor[chan T]())
}

func (*Received[T]) kind() string { return "Receive" }
