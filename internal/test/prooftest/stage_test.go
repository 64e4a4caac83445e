package prooftest

import (
	"fmt"
	"slices"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/google/go-cmp/cmp"
)

// A stage holds what the tasks of one play of a program share, and the timeline.
type stage struct {
	timeline []string
	stamp    func(coroutine.Frame) string // what a line of the timeline says about its time
	wrap     func(coroutine.Instruction) coroutine.Instruction

	groups  [3]*coroutine.Group
	tasks   [4]*coroutine.Task
	signals [2]coroutine.Signal[int]
	flags   [2]bool
	queue   coroutine.Queue[int]
	machine flow.Machine[int]
	gotos   int
	turns   *flow.Semaphore
}

func newStage(stamp func(coroutine.Frame) string) *stage {
	return &stage{stamp: stamp, wrap: unchanged, turns: flow.NewSemaphore(2)}
}

func unchanged(in coroutine.Instruction) coroutine.Instruction { return in }

func gameTime(frame coroutine.Frame) string { return frame.Time.String() }

// open starts the program's tasks in home and in two nested groups beneath it.
func (st *stage) open(home *coroutine.Group, program *step) {
	st.groups[0] = home.NewGroup()
	st.groups[1] = home.NewGroup()
	st.groups[1].SetTimeScale(program.scale)
	st.groups[2] = st.groups[1].NewGroup()
	st.groups[2].SetTimeScale(program.scale)
	for _, s := range program.children {
		st.start(s, st.build(s))
	}
}

func (st *stage) start(s *step, in coroutine.Instruction) {
	st.tasks[s.id%len(st.tasks)] = st.group(s).Play(st.wrap(in), coroutine.Name(fmt.Sprint("#", s.id)))
}

func (st *stage) group(s *step) *coroutine.Group { return st.groups[s.number%len(st.groups)] }
func (st *stage) task(s *step) *coroutine.Task   { return st.tasks[s.number%len(st.tasks)] }
func (st *stage) flag(s *step) *bool             { return &st.flags[s.number%len(st.flags)] }

func (st *stage) signal(s *step) *coroutine.Signal[int] {
	return &st.signals[s.number%len(st.signals)]
}

func (st *stage) log(frame coroutine.Frame, s *step, words ...any) {
	st.timeline = append(st.timeline, fmt.Sprintf("%s %s #%d %v", st.stamp(frame), s.verb.name, s.id, words))
}

func (st *stage) logFailure(task *coroutine.Task, err error) {
	st.timeline = append(st.timeline, fmt.Sprint(task, " failed: ", err))
}

// build returns the step's instruction. Most steps log their end. The rest are left
// bare, because a routine waits for a bare WaitFor in a way of its own.
func (st *stage) build(s *step) coroutine.Instruction {
	if s.id%4 == 0 {
		return s.verb.build(st, s)
	}
	return st.reporting(s, s.verb.build(st, s), func() any { return "over" })
}

// reporting waits for in, and logs result when that has ended or is cancelled.
func (st *stage) reporting(s *step, in coroutine.Instruction, result func() any) coroutine.Instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		w.Defer(func() { st.log(w.Frame(), s, result()) })
		w.Sub(in, w.Finish)
	})
}

func (st *stage) children(s *step) (all []coroutine.Instruction) {
	for _, child := range s.children {
		all = append(all, st.build(child))
	}
	return all
}

func (st *stage) body(s *step) coroutine.Instruction { return coroutine.Sequence(st.children(s)...) }

// difference returns "" if two timelines are the same, and a report if not.
func difference(firstName string, first []string, secondName string, second []string) string {
	if slices.Equal(first, second) {
		return ""
	}
	return fmt.Sprintf("timelines (-%s +%s):\n%s", firstName, secondName, cmp.Diff(first, second))
}
