package coroutine

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/coroutine/coroutine/internal/brief"
	"github.com/coroutine/coroutine/internal/engine"
	"github.com/coroutine/coroutine/internal/source"
	"github.com/coroutine/coroutine/internal/survey"
)

// A builtIn is an instruction of this package. Its kind is the one source of its
// name: its String begins with it, and a task that plays it is named after it.
type builtIn interface {
	// kind returns the name that users know the instruction by, which is mostly
	// that of its constructor. It must work on a nil pointer.
	kind() string
}

// asBuiltIn is the type assertion in.(T), except that it fails for a user's type,
// which may have got T's methods by embedding a built-in instruction.
func asBuiltIn[T any](in Instruction) (T, bool) {
	asserted, ok := in.(T)
	if !ok {
		return asserted, false
	}
	concrete := reflect.TypeOf(in)
	if concrete.Kind() == reflect.Pointer {
		concrete = concrete.Elem()
	}
	return asserted, concrete.PkgPath() == packagePath
}

var packagePath = reflect.TypeFor[Frame]().PkgPath()

// asCall writes in as a call with the given arguments.
func asCall(in builtIn, arguments ...any) string {
	words := make([]string, len(arguments))
	for index, argument := range arguments {
		words[index] = brief.Short(argument)
	}
	return in.kind() + "(" + strings.Join(words, ", ") + ")"
}

// nameFor returns the name of a task that waits for in.
func nameFor(in Instruction, opts []StartOption) source.Name {
	if len(opts) > 0 && opts[len(opts)-1].name != "" {
		return source.Name{Text: opts[len(opts)-1].name}
	}
	switch in := in.(type) {
	case Routine:
		return source.Name{Entry: in.entry()}
	case InstructionFunc:
		return source.Name{Entry: source.Entry(in)}
	case steps:
		return source.Name{Entry: source.Entry(in)}
	case nil:
		return source.Name{Text: nextFrame{}.kind()}
	}
	if builtIn, ok := asBuiltIn[builtIn](in); ok {
		return source.Name{Text: builtIn.kind()}
	}
	if named, ok := in.(interface{ TaskName() string }); ok && named.TaskName() != "" {
		return source.Name{Text: named.TaskName()}
	}
	typeName, _, _ := strings.Cut(strings.TrimPrefix(reflect.TypeOf(in).String(), "*"), "[")
	return source.Name{Text: typeName}
}

// nameOf returns the name of a function, such as main.(*Door).Open.
func nameOf[Func any](f Func) string { return source.Name{Entry: source.Entry(f)}.String() }

// A describer puts instructions into words. It stops after a number of them,
// because a tree that shares its parts can be huge.
type describer struct{ count int }

func (d *describer) full() bool {
	const maxInstructions = 64
	d.count++
	return d.count > maxInstructions
}

// instruction describes in as it is before it begins.
func (d *describer) instruction(in Instruction) string {
	if d.full() {
		return "…"
	}
	if call, ok := callOf(in); ok {
		return d.call(call)
	}
	switch in := in.(type) {
	case nil:
		return "NextFrame"
	case *Task:
		return survey.TaskTitle(in.Name(), in.ID())
	case fmt.Stringer:
		return brief.Short(in) // this recovers if the user's String panics
	}
	return fmt.Sprintf("%T", in)
}

func describe(in Instruction) string { return new(describer).instruction(in) }

// A composite is a built-in instruction that has others as its arguments.
type composite interface {
	builtIn
	arguments() arguments
}

// arguments are those of a composite. A part's position is the index of the child
// that waits for it.
type arguments struct {
	before  string // the argument before the parts, if there is one
	parts   []Instruction
	inOrder bool // each part begins when the one before it ends
}

// callText is a composite, written as the call that made it.
type callText struct {
	name string
	arguments
}

func callOf(in Instruction) (callText, bool) {
	if composite, ok := asBuiltIn[composite](in); ok && !reflect.ValueOf(in).IsNil() {
		return callText{composite.kind(), composite.arguments()}, true
	}
	return callText{}, false
}

// maxParts is how many parts of one combinator are written out.
const maxParts = 8

// call writes out a composite on one line.
func (d *describer) call(c callText) string {
	var words []string
	if c.before != "" {
		words = append(words, c.before)
	}
	for _, part := range c.parts[:min(len(c.parts), maxParts)] {
		words = append(words, d.instruction(part))
	}
	if len(c.parts) > maxParts {
		words = append(words, fmt.Sprint(len(c.parts)-maxParts, " more"))
	}
	return c.name + "(" + strings.Join(words, ", ") + ")"
}

// heading writes out a composite without its parts.
func (c callText) heading() string {
	if c.before == "" {
		return c.name
	}
	return c.name + "(" + c.before + ")"
}

// A statusTeller is a built-in instruction that can say how far a wait has got.
type statusTeller interface{ status(*engine.Wait) string }

// describeTask says what a task waits for, given its root wait. The task's own routine
// needs no naming.
func describeTask(root *engine.Wait) string {
	var o outline
	if _, ok := root.Instruction().(Routine); ok && root.Standing() != engine.NotBegun {
		o.inside(root, 0)
	} else {
		o.wait(root, 0)
	}
	return o.text.String()
}

// An outline writes waits as an indented tree. Like a describer, it stops after a
// number of them.
type outline struct {
	text  strings.Builder
	lines int
}

// line adds a line, and reports whether there is room for more.
func (o *outline) line(depth int, text, status string) bool {
	const maxLines = 40
	switch o.lines++; {
	case o.lines > maxLines:
		return false
	case o.lines == maxLines:
		text, status = "…", ""
	}
	if o.lines > 1 {
		o.text.WriteString("\n" + indent(depth))
	}
	if status != "" {
		text += ": " + status
	}
	o.text.WriteString(text)
	return o.lines < maxLines
}

// wait says what w waits for, and how far it has got.
func (o *outline) wait(w *engine.Wait, depth int) {
	in, _ := w.Instruction().(Instruction)
	call, isComposite := callOf(in)
	switch {
	case w.Standing() == engine.NotBegun:
		o.toCome(in, depth)
	case w.Standing() == engine.OnlyATurn:
		o.line(depth, "its turn", "done")
	case isComposite:
		if o.line(depth, call.heading(), statusOf(w, in)) {
			o.parts(w, call, depth+1)
		}
	default:
		// An instruction with a status of its own has said all. Its children would only show how it is built.
		if _, tells := asBuiltIn[statusTeller](in); o.line(depth, describe(in), statusOf(w, in)) && !tells {
			o.inside(w, depth+1)
		}
	}
}

// toCome describes an instruction that has not begun.
func (o *outline) toCome(in Instruction, depth int) {
	if call, ok := callOf(in); !ok {
		o.line(depth, describe(in), "")
	} else if o.line(depth, call.heading(), "") {
		o.window(call, 0, depth+1, func(index int) { o.toCome(call.parts[index], depth+1) })
	}
}

// window calls part for each part of a composite. If they are too many, it takes
// those from first on, and counts the rest.
func (o *outline) window(call callText, first, depth int, part func(index int)) {
	first = max(0, min(first, len(call.parts)-maxParts))
	last := min(first+maxParts, len(call.parts))
	if first > 0 {
		o.line(depth, fmt.Sprint(first, " done"), "")
	}
	for index := first; index < last; index++ {
		part(index)
	}
	if last < len(call.parts) {
		o.line(depth, fmt.Sprint(len(call.parts)-last, " more"), "")
	}
}

func (o *outline) parts(w *engine.Wait, call callText, depth int) {
	first, begun, found := childSpan(w)
	if !found && call.inOrder { // the part that is under way waits in place
		first, begun = int(w.Progress())-1, int(w.Progress())-1
	}
	if !call.inOrder && begun >= 0 && !w.Busy() {
		begun = len(call.parts)
	}
	o.window(call, first, depth, func(index int) {
		if child := childAt(w, index); child != nil {
			o.wait(child, depth)
		} else if index >= begun {
			o.toCome(call.parts[index], depth)
		} else if done, ok := callOf(call.parts[index]); ok {
			o.line(depth, done.heading(), "done")
		} else {
			o.line(depth, describe(call.parts[index]), "done")
		}
	})
}

// childSpan returns the indexes of w's first and last children, or 0 and -1 if it has
// none. It looks no further than a window can show, as there may be very many.
func childSpan(w *engine.Wait) (first, last int, found bool) {
	last = -1
	for index := range w.Children {
		if !found {
			first, found = index, true
		}
		if last = index; last >= first+maxParts {
			break
		}
	}
	return first, last, found
}

// childAt returns the child of w that has the given index, or nil.
func childAt(w *engine.Wait, wanted int) *engine.Wait {
	for index, child := range w.Children {
		if index == wanted {
			return child
		} else if index > wanted {
			break
		}
	}
	return nil
}

// inside says what w has under way: its children, or a routine's wait in place.
func (o *outline) inside(w *engine.Wait, depth int) {
	count, inPlace := 0, w.HasRoutine()
	for _, child := range w.Children {
		if count++; count > maxParts {
			o.line(depth, "…", "")
			return
		}
		o.wait(child, depth)
		inPlace = inPlace && child.FromSub()
		if _, isLoop := child.Instruction().(feed); isLoop {
			depth++ // what follows is inside the loop
		}
	}
	switch {
	case !inPlace:
	case w.Standing() == engine.Sleeping:
		o.line(depth, waitFor(w.Progress()).String(), timeLeft(w))
	case w.Standing() == engine.Waiting:
		o.line(depth, nextFrame{}.String(), "")
	}
}

// statusOf says how far w, which waits for in, has got, if there is anything to say.
func statusOf(w *engine.Wait, in Instruction) string {
	if w.HasRoutine() {
		return ""
	}
	if w.Standing() == engine.Over {
		return "done"
	}
	if teller, ok := asBuiltIn[statusTeller](in); ok {
		return teller.status(w)
	}
	if teller, ok := w.Listener().(statusTeller); ok { // in has handed its Waiter on
		return teller.status(w)
	}
	if scope := w.Scope(); scope != nil {
		return "owns " + brief.Short((*Group)(scope))
	}
	return timeLeft(w)
}

func timeLeft(w *engine.Wait) string {
	switch w.Standing() {
	case engine.CountingFrames:
		return fmt.Sprint(int64(-w.Elapsed()), " left")
	case engine.Sleeping:
		return roughly(-w.Elapsed()) + " left"
	}
	return ""
}

func roughly(d time.Duration) string { return max(d, 0).Round(time.Millisecond).String() }
