package prooftest

import (
	"fmt"
	"slices"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/google/go-cmp/cmp"
)

// A stage is one play of a program, as one of its steps sees it.
type stage struct {
	*shared
	step  *step
	outer *stage      // of the step that this one is inside
	holds func() bool // if it is not nil, no code here or inside may run while it is false

	unfinished int  // how many waits here and inside have clean-up to come
	mayFail    bool // a failure has been raised here or inside, or may be
	cutOff     bool // a guard here has been told that its condition is false
}

// shared is what the tasks of one play share, and the timeline.
type shared struct {
	home     *stage // on which the tasks are started
	trial    *trial // nil if the program is left in peace
	timeline []string
	stamp    func(coroutine.Frame) string // what a line of the timeline says about its time
	wrap     func(coroutine.Instruction) coroutine.Instruction

	groups  [3]*coroutine.Group
	tasks   [4]*coroutine.Task
	signals [2]coroutine.Signal[int]
	emitted [2][]int // all that each signal has sent
	flags   [2]bool
	flips   int
	queue   coroutine.Queue[int]
	machine flow.Machine[int]
	gotos   int
	turns   *flow.Semaphore
}

func newStage(stamp func(coroutine.Frame) string) *stage {
	return &stage{shared: &shared{stamp: stamp, wrap: unchanged, turns: flow.NewSemaphore(2)}}
}

// inside returns the stage of s, which is a step inside that of st.
func (st *stage) inside(s *step) *stage { return &stage{shared: st.shared, step: s, outer: st} }

// outward yields st, and then the stages around it.
func (st *stage) outward(yield func(*stage) bool) {
	for at := st; at != nil && yield(at); at = at.outer {
	}
}

// runs is called first by each turn and callback of the program, unless it is clean-up.
func (st *stage) runs(what string) {
	if st.trial != nil {
		st.trial.codeRuns(st, what)
	}
}

// owesCleanUp returns a function that the caller must defer.
func (st *stage) owesCleanUp() (cleanUp func()) {
	if st.trial == nil {
		return func() {}
	}
	return st.trial.expectCleanUp(st)
}

func (st *stage) allowFailure() {
	for at := range st.outward {
		at.mayFail = true
	}
}

func unchanged(in coroutine.Instruction) coroutine.Instruction { return in }

func gameTime(frame coroutine.Frame) string { return frame.Time.String() }

// open starts the program's tasks in home and in two nested groups beneath it.
func (st *stage) open(home *coroutine.Group, program *step) {
	st.home = st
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

func (st *stage) emit(s *step) {
	index := s.number % len(st.signals)
	value := 1000*len(st.emitted[index]) + s.id
	st.emitted[index] = append(st.emitted[index], value)
	st.signals[index].Emit(value)
}

func (st *stage) flip(s *step) {
	*st.flag(s) = !*st.flag(s)
	st.flips++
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
	st = st.inside(s)
	if s.id%4 == 0 {
		return s.verb.build(st, s)
	}
	return st.reporting(s, s.verb.build(st, s), func() any { return "over" })
}

// reporting waits for in, and logs result when that has ended or is cancelled.
func (st *stage) reporting(s *step, in coroutine.Instruction, result func() any) coroutine.Instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		w.Defer(func() { st.log(w.Frame(), s, result()) })
		w.Defer(st.owesCleanUp())
		st.runs("begins")
		w.Sub(in, func(err error) {
			st.runs("is told")
			w.Finish(err)
		})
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
