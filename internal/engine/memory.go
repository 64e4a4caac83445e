package engine

import "github.com/coroutine/coroutine/internal/stack"

// A waitPool keeps the waits that have been released, for use again.
type waitPool struct {
	waits  []*Wait
	extras []*waitExtra
}

func (t *timeline) newWait(task *Task, in Instruction) *Wait {
	w := stack.Pop(&t.s.spare.waits)
	if w == nil {
		w = &Wait{s: t.s}
	}
	w.id, w.task, w.timeline, w.in, w.holder.Value = t.s.tickets.Next(), task, t, in, w
	return w
}

// extras returns w.extra, which it makes if there is none.
func (w *Wait) extras() *waitExtra {
	if w.extra == nil {
		if w.extra = stack.Pop(&w.s.spare.extras); w.extra == nil {
			w.extra = new(waitExtra)
		}
	}
	return w.extra
}

func (p *waitPool) put(w *Wait) {
	if extra := w.extra; extra != nil {
		*extra = waitExtra{deferred: stack.Shrink(extra.deferred)}
		p.extras = append(p.extras, extra)
	}
	w.waitFields = waitFields{}
	p.waits = append(p.waits, w)
}

// spareRoom returns for how many more tasks the scheduler keeps memory ready.
func (s *Scheduler) spareRoom() int { return 1024 + s.census.tasks/4 }

// trim gives back what a burst of tasks left behind, keeping enough for the
// usual coming and going.
func (s *Scheduler) trim() {
	spare := s.spareRoom()
	// Ending a coroutine is slow, so a frame ends only a part of those that are spare.
	s.driver.Trim(max(spare, s.driver.Idle()*63/64-64))
	stack.Trim(&s.spare.waits, 4*spare)
	stack.Trim(&s.spare.extras, 4*spare)
	s.timeline.trim(spare)
	s.loop.postponed.Trim(16 * spare)
}

// trim gives back the memory of the queues that a burst has made long.
func (t *timeline) trim(spare int) {
	for phase := range t.phases {
		t.phases[phase].Trim(16 * spare)
	}
	for kind := range t.polls {
		t.polls[kind].Trim(4 * spare) // a slot is larger than a queue's entry
	}
	t.woken.Trim(16 * spare)
	t.limit.heldBack.Trim(16 * spare)
}

func (s *Scheduler) dropSpare() { s.spare = waitPool{} }
