package prooftest

import (
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
)

// A watchedMachine goes to states 1, 2, 3 and so on, and checks each as it begins.
type watchedMachine struct {
	*crowd
	machine flow.Machine[int]
	run     coroutine.Waiter // around the last Run
	gotos   int
	want    int  // the state that the last call to be heard asked for
	begun   int  // the last state to begin in that Run, or -1
	alive   bool // that state has not finished its clean-up
	left    bool // a Goto has cancelled it
}

// goToNext asks for the next state in one of four ways. If it is called while a state that
// has been left is still alive, the caller is that state, and so has been cancelled.
func (m *watchedMachine) goToNext() {
	switch m.IntN(6) {
	case 0:
		m.change("Interrupt", m.machine.Interrupt, true)
	case 1:
		m.s.Play(coroutine.Do(func() { m.change("Goto from a live task", m.machine.Goto, true) }))
	case 2:
		m.s.Play(coroutine.InstructionFunc(func(w coroutine.Waiter) {
			w.Defer(func() { m.change("Goto from a stopped task", m.machine.Goto, false) })
		})).Stop()
	default:
		m.change("Goto", m.machine.Goto, false)
	}
}

// change checks that the last call to be heard wins. That may be one from the clean-up
// which this call sets off.
func (m *watchedMachine) change(name string, call func(int), alwaysHeard bool) {
	m.gotos++
	if alwaysHeard || !m.alive || !m.left { // cancelled code cannot overrule the change that cancelled it
		m.want = m.gotos
	}
	m.note("%s(%d)", name, m.gotos)
	m.left = m.left || m.run.Active()
	call(m.gotos)
	m.require(m.machine.State() == m.want, "the state is %d, not %d", m.machine.State(), m.want)
}

func (m *watchedMachine) runBy(who *worker) instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		m.note("Run begins")
		m.run, m.begun = w, -1
		w.Sub(m.machine.Run(func(state int) instruction {
			return m.chore(func() { m.enter(who, state) }, func() {
				m.note("state %d has cleaned up", state)
				m.alive = false
			})
		}), w.Finish)
	})
}

func (m *watchedMachine) enter(who *worker, state int) {
	m.note("state %d begins", state)
	m.require(!m.alive, "the state before it is still alive")
	m.require(state == m.machine.State(), "the machine is in state %d", m.machine.State())
	m.require(state != m.begun, "it has begun once already")
	m.require(m.begun < 0 || !who.paused(), "the task is paused")
	m.begun, m.alive, m.left = state, true, false
}

func TestMachineHasOneStateAlive(t *testing.T) {
	forEachSeed(t, func(seed uint64) string {
		m := &watchedMachine{crowd: newCrowd(seed, 1)}
		defer m.s.Close()
		m.job, m.trick = m.runBy, m.goToNext
		m.play(func() {
			if m.run.Active() && m.running(m.workers[0]) {
				m.require(m.begun == m.machine.State(), "state %d has not begun by the frame's end", m.machine.State())
			}
		})
		m.require(!m.alive, "a state outlives its task")
		return m.report()
	})
}
