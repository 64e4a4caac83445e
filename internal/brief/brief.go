// Package brief puts the user's values into words, within a bound.
//
// Package fmt follows a value to its end. For a map that contains itself, that overflows
// the stack, which no recover can catch. For a whole level, it writes megabytes.
package brief

import (
	"fmt"
	"reflect"
	"unicode/utf8"
)

// Clip cuts text to at most limit bytes, between two characters, and then adds "…". The
// result does not keep a long text in memory.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "…"
}

// Short returns value as [Print] does, in a text that fits into a few lines.
func Short(value any) string { return Clip(Print(value, 1000), 400) }

// Print is fmt.Sprint, but names only the type of a value whose size is over limit. Each
// field, element and byte of a string inside the value adds one to its size.
func Print(value any, limit int) string {
	if left := budget(limit); !left.covers(reflect.ValueOf(value), 0) {
		return fmt.Sprintf("%T{…}", value)
	}
	return fmt.Sprint(value)
}

// A budget is the size that is left for the rest of a value.
type budget int

// covers takes the size of v from b, and reports whether b had enough. It visits what
// package fmt would, which follows only the outermost pointer.
func (b *budget) covers(v reflect.Value, depth int) bool {
	const deepest = 100 // js/wasm has little room for recursion
	if *b--; *b < 0 || depth > deepest {
		return false
	}
	switch kind := v.Kind(); {
	case kind == reflect.Invalid || describesItself(v):
	case kind == reflect.Interface, kind == reflect.Pointer && depth == 0:
		return b.covers(v.Elem(), depth+1)
	case kind == reflect.String && depth > 0:
		*b -= budget(v.Len())
	case kind == reflect.Struct:
		return b.coversAll(v.NumField(), v.Field, depth+1)
	case kind == reflect.Slice, kind == reflect.Array:
		return b.coversAll(v.Len(), v.Index, depth+1)
	case kind == reflect.Map:
		for entries := v.MapRange(); entries.Next(); {
			if !b.covers(entries.Key(), depth+1) || !b.covers(entries.Value(), depth+1) {
				return false
			}
		}
	}
	return *b >= 0
}

func (b *budget) coversAll(count int, part func(int) reflect.Value, depth int) bool {
	for index := range count {
		if !b.covers(part(index), depth) {
			return false
		}
	}
	return true
}

// describesItself reports whether package fmt would call a method of v, and not look inside it.
func describesItself(v reflect.Value) bool {
	t := v.Type()
	return v.CanInterface() && (t.Implements(reflect.TypeFor[error]()) ||
		t.Implements(reflect.TypeFor[fmt.Stringer]()) || t.Implements(reflect.TypeFor[fmt.Formatter]()))
}
