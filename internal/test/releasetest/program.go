package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coroutine/coroutine"
)

// These tables have the words that a program may use, by their names in the log. The files
// for the releases fill them.
var (
	leaves   = map[string]func(p *program) coroutine.Instruction{} // waits with no other inside
	branches = map[string]func(p *program) coroutine.Instruction{}
	verbs    = map[string]func(p *program){} // calls into the scheduler
	options  = map[string]func(p *program) coroutine.Option{}
)

// A program makes itself up as it runs. All its choices come from one generator, so one event
// that is out of order changes all that follows.
type program struct {
	*coroutine.Scheduler
	random *rand.PCG // its numbers are the same in every version of Go
	out    io.Writer
	lines  int
	over   bool // nothing more is logged

	leaves, branches, verbs, options []string // the words that it uses
	depth                            int      // of the wait that is being built
	calls                            []string // those under way, outermost first
	labels                           int

	groups  []*coroutine.Group
	tasks   []*coroutine.Task
	watched []func() any   // values that are logged after each frame
	props   map[string]any // see prop
}

// mostLines ends programs whose tasks would start each other for ever.
const mostLines = 600

// play writes the log of one program. It returns false if the scheduler crashed.
func play(seed uint64, out io.Writer) (survived bool) {
	defer func() {
		if value := recover(); value != nil {
			fmt.Fprintf(out, "the scheduler crashed: %v\n%s", value, debug.Stack())
		}
	}()
	p := newProgram(seed, out)
	for range 1 + p.pick(6) {
		verbs["start"](p)
	}
	for frames := 4 + p.pick(20); frames > 0 && p.hasRoom(); frames-- {
		p.frame()
	}
	p.Close()
	p.logTasks()
	return true
}

func newProgram(seed uint64, out io.Writer) *program {
	p := &program{random: rand.NewPCG(seed, seed), out: out, props: map[string]any{}}
	p.leaves, p.branches = someOf(p, leaves, 1+p.pick(8)), someOf(p, branches, 1+p.pick(8))
	p.verbs, p.options = append(someOf(p, verbs, 1+p.pick(12)), "start"), someOf(p, options, p.pick(3))
	opts := []coroutine.Option{coroutine.WithErrorHandler(func(task *coroutine.Task, err error) {
		p.log("task %s failed: %s", task.Name(), outcome(err))
		p.call("the handler", func() { p.act(1) })
	})}
	for _, option := range p.options {
		opts = append(opts, options[option](p))
	}
	p.Scheduler = coroutine.New(opts...)
	p.log("options: %v", p.options)
	p.meets(limitedPause, p.uses("WithResumeLimit") && p.pauses())
	p.groups = []*coroutine.Group{p.Root(), p.NewGroup(), p.NewGroup()}
	if p.pick(8) > 0 {
		p.Attach()
	}
	return p
}

// someOf chooses a few words, so that the same ones meet again and again.
func someOf[T any](p *program, table map[string]T, count int) (words []string) {
	for all := slices.Sorted(maps.Keys(table)); len(words) < count; {
		words = append(words, oneOf(p, all...))
	}
	return words
}

func (p *program) pick(n int) int             { return int(p.random.Uint64() % uint64(n)) }
func oneOf[T any](p *program, choices ...T) T { return choices[p.pick(len(choices))] }
func (p *program) hasRoom() bool              { return p.lines < mostLines && !p.over }

// duration chooses among few values, so that many deadlines are equal. Some are rounded.
func (p *program) duration() time.Duration {
	const ms = time.Millisecond
	return oneOf(p, 0, 4*ms, 8*ms, 8*ms, 16*ms, 20*ms, 33*ms, 70*ms, time.Second/60, time.Second/144)
}

// prop returns the program's one T of a name, such as a signal. It begins as the zero value.
func prop[T any](p *program, name string) *T {
	if p.props[name] == nil {
		p.props[name] = new(T)
	}
	return p.props[name].(*T)
}

func (p *program) log(format string, args ...any) {
	if !p.over {
		p.lines++
		now := p.Frame()
		fmt.Fprintf(p.out, "%d.%d %s\n", now.Number, int(now.Phase), fmt.Sprintf(format, args...))
	}
}

func (p *program) frame() {
	p.act(2)
	dt := p.duration()
	p.log("a frame of %v", dt)
	if p.pick(4) > 0 {
		p.Tick(dt)
	} else if p.BeginFrame(dt); p.pick(3) > 0 {
		p.act(2)
		p.EndFrame()
	}
	p.logTasks()
}

func (p *program) logTasks() {
	var states []string
	for _, task := range p.tasks {
		if task.Done() {
			states = append(states, outcome(task.Err()))
		} else {
			states = append(states, "live")
		}
	}
	for _, value := range p.watched {
		states = append(states, fmt.Sprint(value()))
	}
	p.log("%d tasks: %v; the last group's time is %d", p.Len(), states, p.groups[len(p.groups)-1].Frame().Time)
}

var errJammed = errors.New("jammed")

// outcome describes err without the library's texts, which may change.
func outcome(err error) string {
	text := "done"
	for _, cause := range []struct {
		name string
		err  error
	}{{"jammed", errJammed}, {"stopped", coroutine.ErrStopped}, {"closed", coroutine.ErrClosed}, {"runaway", coroutine.ErrRunaway}} {
		if errors.Is(err, cause.err) {
			text += "+" + cause.name
		}
	}
	if panicked := (*coroutine.PanicError)(nil); errors.As(err, &panicked) {
		text += "+panicked"
	}
	return text
}

// act makes a few calls into the scheduler, or none.
func (p *program) act(most int) {
	for count := p.pick(most + 1); count > 0 && p.hasRoom(); count-- {
		verb := oneOf(p, p.verbs...)
		p.log("calls %s", verb)
		p.call(verb, func() { verbs[verb](p) })
	}
}

func (p *program) call(name string, f func()) {
	p.calls = append(p.calls, name)
	f()
	p.calls = p.calls[:len(p.calls)-1]
}

// callback returns code for the wait that is being built. The code logs what it is given, and
// may act, or panic.
func (p *program) callback() func(values ...any) {
	label, most, panics := p.labels, oneOf(p, 0, 0, 1, 2), p.pick(30) == 0
	return func(values ...any) {
		p.log("#%d %v", label, values)
		if p.act(most); panics && p.pick(2) == 0 {
			p.log("#%d panics", label)
			panic("trap")
		}
	}
}

func (p *program) condition() func() bool {
	asked, odds := p.callback(), oneOf(p, 2, 2, 6)
	return func() bool {
		answer := p.pick(odds) == 0
		asked("answers", answer)
		return answer
	}
}

// wait builds a random instruction.
func (p *program) wait() coroutine.Instruction {
	const deepest = 4
	words, table := p.branches, branches
	if p.pick(deepest+1) <= p.depth || !p.hasRoom() {
		words, table = p.leaves, leaves
	}
	word := oneOf(p, words...)
	p.labels++
	p.depth++
	defer func() { p.depth-- }()
	if !p.over {
		fmt.Fprintln(p.out, strings.Repeat("\t", p.depth)+"#"+strconv.Itoa(p.labels), word)
	}
	return table[word](p)
}

// waits builds up to three.
func (p *program) waits() []coroutine.Instruction {
	list := make([]coroutine.Instruction, oneOf(p, 0, 1, 2, 2, 2, 3, 3))
	for index := range list {
		list[index] = p.wait()
	}
	return list
}

// then returns in, followed by a callback that logs its result.
func (p *program) then(in coroutine.Instruction, result func() any) coroutine.Instruction {
	over := p.callback()
	return coroutine.Sequence(in, coroutine.Do(func() { over("gives", result()) }))
}

// start starts a task that waits for in. It is named after the wait that was last built.
func (p *program) start(group *coroutine.Group, in coroutine.Instruction) {
	name := strconv.Itoa(p.labels)
	p.log("starts task %s", name)
	var task *coroutine.Task
	if routine, ok := in.(coroutine.Routine); ok {
		task = group.Start(routine, coroutine.Name(name))
	} else {
		task = group.Play(in, coroutine.Name(name))
	}
	p.tasks = append(p.tasks, task)
}
