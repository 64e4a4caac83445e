package source

import (
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// A Line is a line of the user's program.
type Line struct {
	Function, File string
	Line           int
}

// A Cache finds the line that a call returns to. Tasks mostly start and wait at the
// same few lines.
type Cache map[uintptr]*Line

// At returns the line of a program counter, or nil if it is not the user's.
func (c Cache) At(pc uintptr) *Line {
	line, known := c[pc]
	if !known {
		frame, _ := runtime.CallersFrames([]uintptr{pc}).Next()
		line = usersLine(frame.Function, frame.File, frame.Line)
		c[pc] = line
	}
	return line
}

// Stack returns the lines of a call stack that are the user's.
func (c Cache) Stack(callers []uintptr) (stack []Line) {
	for _, pc := range callers {
		if line := c.At(pc); line != nil {
			stack = append(stack, *line)
		}
	}
	return stack
}

// library is the import path of package coroutine.
var library = strings.TrimSuffix(reflect.TypeFor[Line]().PkgPath(), "/internal/source")

// beneath has the packages, other than coroutine itself, whose calls lie beneath or
// between the user's on a stack.
var beneath = []string{
	library + "/internal/engine.", library + "/internal/survey.", library + "/internal/thread.",
	"runtime.", "runtime/debug.", "iter.",
}

// usersLine returns nil for a line of the library, or of the runtime beneath it.
func usersLine(function, file string, line int) *Line {
	isIn := func(prefix string) bool { return strings.HasPrefix(function, prefix) }
	if isIn(library+".") && !strings.HasSuffix(file, "_test.go") || function == "panic" || slices.ContainsFunc(beneath, isIn) {
		return nil
	}
	return &Line{shortName(function), file, line}
}

// ParseStack returns the user's lines in a text from debug.Stack. There each call
// takes two lines: "function(arguments)", then a tab and "file:line +offset".
func ParseStack(text string) (stack []Line) {
	// The goroutine's own calls end here. GODEBUG=tracebackancestors adds those of others.
	text, _, _ = strings.Cut(text, "\ncreated by ")
	lines := strings.Split(text, "\n")
	for index := 1; index < len(lines); index++ {
		call := lines[index-1]
		place, isPlace := strings.CutPrefix(lines[index], "\t")
		arguments, colon := strings.LastIndexByte(call, '('), strings.LastIndexByte(place, ':')
		if !isPlace || arguments < 0 || colon < 0 {
			continue
		}
		digits, _, _ := strings.Cut(place[colon+1:], " ")
		number, _ := strconv.Atoi(digits) // 0 stands for a line that is not known
		if line := usersLine(call[:arguments], place[:colon], number); line != nil {
			stack = append(stack, *line)
		}
	}
	return stack
}
