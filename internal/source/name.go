// Package source finds the names of the user's functions and the lines of their
// calls. It knows nothing of waits.
package source

import (
	"reflect"
	"runtime"
	"strings"
)

// A Name is a text, or a function whose name is looked up when it is asked for, since
// few ever are. It holds nothing that the function captured.
type Name struct {
	Text  string
	Entry uintptr // of a function, if there is no Text
}

// String returns the text, or a function's name, such as main.(*Door).Open.
func (n Name) String() string {
	switch {
	case n.Text != "":
		return n.Text
	case n.Entry == 0:
		return "nil"
	}
	return shortName(runtime.FuncForPC(n.Entry).Name())
}

// Entry returns the address of a function's code.
func Entry[Func any](f Func) uintptr { return reflect.ValueOf(f).Pointer() }

func shortName(function string) string {
	return strings.TrimSuffix(function[strings.LastIndexByte(function, '/')+1:], "-fm")
}
