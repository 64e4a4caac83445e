package prooftest

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/coroutine/coroutine"
)

// A step is a node of a program's tree. Each verb reads only the fields it needs.
type step struct {
	verb     *verb
	id       int // names the step on the timeline
	number   int // a count, or which signal, group or task is meant
	duration time.Duration
	scale    float64
	children []*step
}

// A verb is a kind of step.
type verb struct {
	name     string
	children int // the most that it is given
	build    func(*stage, *step) coroutine.Instruction
}

// numbers are what a program's durations and scales are chosen from.
type numbers struct {
	durations []time.Duration
	scales    []float64
}

const ms = time.Millisecond

var (
	// These do not divide a frame or each other evenly, or else they fall exactly on
	// the end of a frame or on each other, where the order of events is at stake.
	awkwardNumbers = numbers{
		durations: []time.Duration{
			0, 1, 7 * time.Microsecond, ms, 3 * ms, 5 * ms, 10 * ms, 30 * ms, 50 * ms, 70 * ms, 100 * ms, 12345679,
			time.Second / 144, time.Second / 60, time.Second / 30, 3 * (time.Second / 60), time.Second / 7,
		},
		scales: []float64{1, 1, 1, 0.3, 0.5, 0.7, 1.0 / 3, 1.5, 2, 3, 7, 16, 0},
	}

	// With these, two deadlines are either the same or many nanoseconds apart.
	roundNumbers = numbers{
		durations: []time.Duration{0, ms, 3 * ms, 5 * ms, 7 * ms, 10 * ms, 30 * ms, 50 * ms, 70 * ms, 100 * ms},
		scales:    []float64{1, 1, 0.5, 2},
	}
)

// randomProgram returns a few tasks, as the children of one step.
func randomProgram(d dice, verbs []*verb, from numbers) *step {
	lastID := 0
	var grow func(depth int) *step
	grow = func(depth int) *step {
		chosen := pick(d, verbs...)
		for (chosen.children > 0) != (d.IntN(4) < depth) {
			chosen = pick(d, verbs...)
		}
		lastID++
		s := &step{verb: chosen, id: lastID, number: d.IntN(12)}
		s.duration, s.scale = pick(d, from.durations...), pick(d, from.scales...)
		if chosen.children > 0 {
			for range 1 + d.IntN(chosen.children) {
				s.children = append(s.children, grow(depth-1))
			}
		}
		return s
	}
	program := &step{verb: &verb{name: "program"}, scale: pick(d, from.scales...)}
	for range 2 + d.IntN(4) {
		program.children = append(program.children, grow(4))
	}
	return program
}

// String returns the tree with a line for each step.
func (s *step) String() string {
	text := fmt.Sprintf("%s #%d (%d, %v, scale %v)", s.verb.name, s.id, s.number, s.duration, s.scale)
	for _, child := range s.children {
		text += strings.ReplaceAll("\n"+child.String(), "\n", "\n    ")
	}
	return text
}

// smallestFailure returns "" if check finds nothing wrong with program. If it does
// find a fault, the program is cut down as far as it still shows one.
func smallestFailure(program *step, check func(*step) string) string {
	check = reportingPanics(check)
	fails := func() bool { return check(program) != "" }
	if !fails() {
		return ""
	}
	for program.shrink(fails) {
	}
	return fmt.Sprintf("%v\n%s", program, check(program))
}

// reportingPanics lets a program that crashes the scheduler be cut down like any other.
func reportingPanics(check func(*step) string) func(*step) string {
	return func(program *step) (report string) {
		defer func() {
			if value := recover(); value != nil {
				report = fmt.Sprintf("panic: %v\n%s", value, debug.Stack())
			}
		}()
		return check(program)
	}
}

// shrink makes one cut beneath s after which fails is still true, if there is one.
func (s *step) shrink(fails func() bool) bool {
	all := s.children
	for index, child := range all {
		for _, replacement := range [][]*step{nil, child.children} {
			if s.children = slices.Concat(all[:index], replacement, all[index+1:]); fails() {
				return true
			}
		}
		if s.children = all; child.shrink(fails) {
			return true
		}
	}
	return false
}
