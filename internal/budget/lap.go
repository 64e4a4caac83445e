package budget

// A loop of wakes that has gone round fewer times than this may cost more, in
// proportion. A few rounds of heavy work are what a task that hands out jobs looks like.
const manyLaps = 32

// A suspect is a task, at the moment when it handed itself on.
type suspect struct {
	*Budget
	wakesThen int32
}

// Wake counts that waker's task has woken a task, which may be itself.
func (l *Ledger) Wake(waker, woken *Budget) {
	l.renew(waker)
	l.renew(woken)
	if woken.looping {
		return
	}
	if woken != waker {
		woken.waits = 0
	}
	woken.suspect = l.nextSuspect(waker)
	woken.wakes++
	l.charge(woken, wakeCost)
	// A task that set a loop off, and then only listens, is handed itself too. But
	// that is always the self from before its first lap.
	if woken.suspect.Budget != woken || woken.suspect.wakesThen < woken.lapBegan {
		return
	}
	woken.laps, woken.lapBegan = min(woken.laps+1, manyLaps), woken.wakes
	if int64(woken.laps)*woken.causedWork > manyLaps*l.loopLimit() {
		woken.looping, woken.waits = true, MaxWaits
	}
}

// loopLimit is what one loop of wakes may cost. It falls as such loops use up the
// frame, so that a hundred are stopped almost as soon as one.
func (l *Ledger) loopLimit() int64 {
	const mostHalvings = 10
	return maxWork >> min(max(l.loopWork/(maxWork/2)-1, 0), mostHalvings)
}

// nextSuspect returns the suspect that b hands on. That is b itself if the one it
// was handed had been woken far less often, and so only leads into a loop.
func (l *Ledger) nextSuspect(b *Budget) suspect {
	switch handed := b.suspect; {
	case handed.Budget == nil || handed.Budget == b:
	case handed.looping:
		// If the loop goes on without that task, a few more laps are proof enough.
		b.causedWork, b.laps, b.suspect = l.loopLimit(), manyLaps-4, suspect{}
	case b.wakes <= 2*handed.wakesThen:
		return handed
	}
	return suspect{b, b.wakes}
}
