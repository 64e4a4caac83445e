package modeltest

import "slices"

// A model is a scheduler that is slow and plain on purpose. A routine is only the
// index of its next step, and a timer counts down. Each question, such as who is
// paused or who is next, is answered by looking through one list. The model takes
// nothing from the real scheduler but the names of the phases.
type model struct {
	program *program
	main    *loop
	groups  []*modelGroup
	tasks   []*modelTask
	waits   []*wait // in the order begun
	posted  []func()
	turns   int // how many times a wait has joined a line

	waiters []*wait // the custom waits, which actions can use
	subs    []*modelSub
	holds   []*modelHold

	alarm         bool
	emitted       int
	pushed, taken int  // the queue holds the numbers from taken+1 to pushed
	arrivals      int  // how many waiters the queue has had
	lastCalled    int  // the place of the last one that it called
	outOfOrder    bool // it has called an older one after a younger one, who is still called
	door          int64
	faults        fault
	rounded       bool
	timeline      []event
}

// predict returns the timeline that p should have. It reports false if it cannot
// be sure, because times may have been rounded.
func predict(p *program) (timeline []event, sure bool) {
	m := &model{program: p, timeline: make([]event, 0, 128)}
	m.main = &loop{model: m, limit: p.resumeLimit}
	m.addGroup(nil, m.main, &m.main.game).exact = p.exactTime
	for _, parent := range p.parents {
		m.addSubgroup(m.groups[parent])
	}
	for _, f := range p.frames {
		if p.endsAfter(m.timeline) {
			break
		}
		m.perform(-1, f.before)
		m.beginFrame(f.dt)
		if f.split {
			m.perform(-1, f.drawing)
		}
		if !f.split || !f.open {
			m.main.endFrame()
		}
		m.noteEnds()
	}
	m.perform(-1, []action{{verb: closeGroup}})
	m.noteEnds()
	return m.timeline, !m.rounded
}

func (m *model) log(task, node int, what string, value int64) {
	m.timeline = append(m.timeline, event{m.main.frame, m.main.phase, task, node, what, value})
}

func (m *model) noteEnds() {
	for _, task := range m.tasks {
		if task.done && !task.noted {
			task.noted = true
			m.log(task.index, 0, "has ended", task.outcome.visible())
		}
	}
	m.lookAtDoor(-1)
}

func (m *model) lookAtDoor(task int) {
	if m.door != 0 {
		m.log(task, 0, "sees the door at", m.door)
	}
}

// byPanic marks an outcome that holds a panic. The timeline does not show it.
const byPanic outcome = 1 << 62

func (o outcome) visible() int64 { return int64(o &^ byPanic) }

func (m *model) raise() outcome {
	m.faults++
	return (m.faults - 1).bit()
}

// perform does the actions in order. It stops at a panic, and returns that
// failure.
func (m *model) perform(running int, actions []action) (failure outcome) {
	for _, a := range actions {
		if a.verb == explode {
			return m.raise() | byPanic
		}
		m.act(running, a)
		m.log(running, 0, string(a.verb), int64(m.live(m.groups[0])))
	}
	return 0
}

func (m *model) act(running int, a action) {
	switch a.verb {
	case stopTask, pauseTask, resumeTask:
		if index := pickTask(a.target, running, len(m.tasks)); index >= 0 && m.tasks[index].known {
			m.actOnTask(m.tasks[index], a.verb)
		}
	case start, stopGroup, closeGroup, pauseGroup, resumeGroup, setScale, newGroup, hold:
		m.actOnGroup(m.groups[pickGroup(a.target, len(m.groups))], a)
	case release:
		if index := pickTask(a.target, 0, len(m.holds)); index >= 0 {
			m.release(m.holds[index])
		}
	case emit:
		m.emit(a.target)
	case push:
		m.pushed++
		m.callWaiters()
	case post:
		m.posted = append(m.posted, func() {
			if failure := m.perform(-1, a.then); failure != 0 {
				m.report(-1, failure)
			}
		})
	case flipAlarm:
		m.alarm = !m.alarm
	case snapshot:
	default:
		m.actOnWaiter(a)
	}
}

func (m *model) emit(which int) {
	m.emitted++
	for _, w := range m.waiting(signal, nextSignal) {
		if w.n == which {
			w.result = int64(m.emitted)
			m.wake(w)
		}
	}
}

func (m *model) report(task int, failure outcome) {
	m.log(task, 0, "is reported", failure.visible())
	m.perform(-1, m.program.onFailure)
}

// waiting returns the waits of these kinds that are still waiting, in the order in
// which they began.
func (m *model) waiting(kinds ...kind) []*wait {
	return m.find(func(w *wait) bool { return w.isWaiting() && slices.Contains(kinds, w.kind) })
}

func (m *model) find(matches func(*wait) bool) (list []*wait) {
	for _, w := range m.waits {
		if matches(w) {
			list = append(list, w)
		}
	}
	return list
}
