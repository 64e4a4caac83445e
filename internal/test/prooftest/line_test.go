package prooftest

import (
	"slices"
	"sync"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
)

// A line is the test's own record of who waits for a value or a permit.
type line struct {
	*crowd
	places []place // oldest first
}

type place struct {
	worker  *worker
	waiter  coroutine.Waiter
	resumes int // the crowd's count, when the worker joined
}

func (l *line) join(who *worker, waiter coroutine.Waiter) {
	l.note("%s joins the line", who.name)
	l.places = append(l.places, place{who, waiter, l.resumes})
}

// ready returns the places, of the first n, whose workers are waiting and not paused.
func (l *line) ready(n int) (ready []place) {
	for _, p := range l.places[:n] {
		if p.waiter.Active() && l.running(p.worker) {
			ready = append(ready, p)
		}
	}
	return ready
}

// serve checks that it is the worker's turn. It may go before one that was passed
// over during a pause, but only if enough is left for that one too.
func (l *line) serve(who *worker, waiter coroutine.Waiter, left int) {
	l.note("%s is served", who.name)
	l.require(!who.paused(), "it is paused")
	index := slices.IndexFunc(l.places, func(p place) bool { return p.waiter == waiter })
	for count, older := range l.ready(index) {
		wasPaused := older.worker.gated || older.resumes != l.resumes
		l.require(wasPaused && count < left, "it went before %s", older.worker.name)
	}
	l.places = slices.Delete(l.places, index, index+1)
}

func (l *line) requireNobodyLeftWaiting(available int) {
	for _, p := range l.ready(len(l.places)) {
		l.require(available == 0, "%s is left waiting, though %d could be given out", p.worker.name, available)
	}
}

func sometimesGuarded(d dice, cond func() bool, in instruction) instruction {
	return pick(d, in, in, coroutine.OnlyWhile(cond, in))
}

func TestQueueGivesEachValueOnceAndInOrder(t *testing.T) {
	forEachSeed(t, func(seed uint64) string {
		var queue coroutine.Queue[int]
		var pushed, handled int
		l := line{crowd: newCrowd(seed, 6)}
		defer l.s.Close()
		l.trick = func() {
			if l.oneIn(6) {
				l.note("the queue is cleared")
				queue.Clear()
				handled = pushed
				return
			}
			pushed++
			l.note("%d is pushed", pushed)
			queue.Push(pushed)
		}
		l.job = func(who *worker) instruction {
			// Taking the last value makes this false, and must not lose that value.
			stocked := func() bool { return queue.Len() > 0 }
			return sometimesGuarded(l.dice, stocked, coroutine.InstructionFunc(func(w coroutine.Waiter) {
				next, served := queue.Next(), false
				l.join(who, w)
				w.Defer(func() { l.require(next.OK() == served, "OK is %t for %s", next.OK(), who.name) })
				w.Sub(next, func(err error) {
					served = true
					handled++
					l.serve(who, w, queue.Len())
					l.require(next.Value() == handled, "it got %d, not %d", next.Value(), handled)
					w.Finish(err)
				})
			}))
		}
		check := func() {
			l.require(queue.Len() == pushed-handled, "Len is %d, not %d", queue.Len(), pushed-handled)
			l.requireNobodyLeftWaiting(queue.Len())
		}
		l.play(check)
		check()
		return l.report()
	})
}

// A visit is one wait for a Use or a UseOr.
type visit struct {
	*line
	waiter     coroutine.Waiter
	getsPermit func()

	patient, gaveUp, served bool // patient lasts until the clean-up of giveUp is over
}

func (v *visit) use(semaphore *flow.Semaphore, service instruction) {
	if v.oneIn(2) {
		v.waiter.Sub(semaphore.Use(service), v.waiter.Finish)
		return
	}
	race := semaphore.UseOr(service, coroutine.Script(v.losePatience))
	v.waiter.Sub(race, func(err error) {
		if err == nil {
			v.require(v.served != v.gaveUp && v.served == (race.Winner() == 0),
				"the winner is %d, but served is %t and gave up is %t", race.Winner(), v.served, v.gaveUp)
		}
		v.waiter.Finish(err)
	})
}

func (v *visit) losePatience(co *coroutine.Co) {
	v.require(!v.served, "giveUp begins, though the permit came at once")
	v.patient = true
	defer func() {
		if !v.gaveUp && v.waiter.Active() { // only a permit can have cancelled it
			v.getsPermit()
		}
		v.mischief()
		v.patient = false
	}()
	co.Wait(v.rest())
	v.gaveUp = true
}

func (v *visit) beginService() {
	v.require(!v.patient && !v.gaveUp, "the service begins, but giveUp is under way or has won")
	v.getsPermit()
	v.served = true
}

func TestSemaphoreKeepsItsPermits(t *testing.T) {
	forEachSeed(t, func(seed uint64) string {
		l := line{crowd: newCrowd(seed, 6)}
		defer l.s.Close()
		size, holders := 1+l.IntN(3), 0
		semaphore := flow.NewSemaphore(size)
		l.trick = func() {}
		l.job = func(who *worker) instruction {
			return coroutine.InstructionFunc(func(w coroutine.Waiter) {
				l.join(who, w)
				v := &visit{line: &l, waiter: w, getsPermit: sync.OnceFunc(func() { l.serve(who, w, size-holders-1) })}
				v.use(semaphore, l.chore(func() {
					v.beginService()
					holders++
					l.require(holders <= size, "there are %d holders of %d permits", holders, size)
				}, func() {
					l.note("%s has cleaned up", who.name)
					holders--
				}))
			})
		}
		l.play(func() { l.requireNobodyLeftWaiting(size - holders) })
		for range size + 2 {
			l.s.Play(semaphore.Use(coroutine.Sequence(coroutine.Do(func() { holders++ }), coroutine.Forever)))
		}
		l.s.Tick(0)
		l.require(holders == size, "%d of %d permits are there in the end", holders, size)
		return l.report()
	})
}
