package budget

// manyLaps is the number of laps from which a loop of wakes may cost no more than
// loopLimit. With fewer laps it may cost more: twice as much at 16 laps, and 32 times
// as much at the first. A few heavy laps are often no endless loop. For example, a
// task may hand out a large job to workers, wait for them, and then hand out another.
const manyLaps = 32

// A suspect is a task that may be in a loop of wakes, as the package doc explains.
// The zero suspect means that there is none.
type suspect struct {
	*Budget
	wakesWhenNamed int32 // the task's wakes at the moment when it named itself
}

// Wake counts that waker's task has woken woken's task. The two may be the same.
// If they differ, the woken task begins a new row of waits.
//
// Wake itself never fails. If the wake completes a lap of a loop that has cost too
// much, the woken task is marked as looping, and its next Spend or Start returns Loop.
// Later wakes in the frame do not remove that mark.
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
	// The wake completes a lap only if the woken task is its own suspect, and has
	// named itself since its last lap. The second condition spares a task that only
	// began the loop. For example, a lever wakes two guards who then keep waking each
	// other, and the lever listens to them. The guards pass the lever on as their
	// suspect, so it receives itself again and again. But the lever named itself only
	// once, so only the first of these wakes counts as a lap.
	if woken.suspect.Budget != woken || woken.suspect.wakesWhenNamed < woken.wakesAtLastLap {
		return
	}
	woken.laps, woken.wakesAtLastLap = min(woken.laps+1, manyLaps), woken.wakes
	if int64(woken.laps)*woken.causedWork > manyLaps*l.loopLimit() {
		woken.looping, woken.waits = true, l.maxWaits
	}
}

// loopLimit returns how much work one loop of wakes may cause. That is maxWork until
// all such loops together have done maxWork in this frame. Then the limit is halved,
// and it is halved again for each further maxWork/2. So a frame with a hundred loops
// takes only a few times as long as a frame with one.
func (l *Ledger) loopLimit() int64 {
	const mostHalvings = 10
	return l.maxWork() >> min(max(l.loopWork/(l.maxWork()/2)-1, 0), mostHalvings)
}

// nextSuspect returns the suspect that b's task passes on when it starts or wakes a
// task. That is the suspect which b received, unless b names itself. It does so if:
//
//   - it has no suspect, or is its own suspect;
//   - its suspect is already marked as looping; or
//   - it has been woken more than twice as often as its suspect had been when named.
//
// The last rule drops a suspect that is outside the loop. For example, a lever that
// was woken once wakes two guards, who then keep waking each other. The first guard
// passes the lever on after its first and second wakes, and names itself after its third.
func (l *Ledger) nextSuspect(b *Budget) suspect {
	switch received := b.suspect; {
	case received.Budget == nil || received.Budget == b:
	case received.looping:
		// The suspect is about to fail, but the loop may go on without it. So b takes
		// its place with the limit already used up: if b is in the loop, it fails
		// after four more laps. If b only listens, it completes no lap and goes on.
		b.causedWork, b.laps, b.suspect = l.loopLimit(), manyLaps-4, suspect{}
	case b.wakes <= 2*received.wakesWhenNamed:
		return received
	}
	return suspect{b, b.wakes}
}
