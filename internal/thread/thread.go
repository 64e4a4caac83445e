// Package thread finds out how the caller is tied to an OS thread.
//
// A coroutine made by iter.Pull must be resumed under the thread locks it was
// made under, or the process dies. The runtime does not say what those locks
// are, so this package reads them off the caller's stack.
package thread

import (
	"bytes"
	"iter"
	"runtime"
	"sync"
)

// A Place is what can be learned of a goroutine's thread locks. How often it
// has called runtime.LockOSThread is not among it.
type Place struct {
	goroutine uint64 // a locked goroutine stands for its thread
	thread    int    // 0 if the system does not say
	locked    bool
	stack
}

// stack is the part of a Place that the call stack shows.
type stack struct {
	runtimeLocks int  // one for each callback from C, and one during init
	onCoroutine  bool // then the locks of whoever resumed it are out of sight
}

// headers holds buffers for the first line of a stack trace.
var headers = sync.Pool{New: func() any { return new([128]byte) }}

// Here returns the caller's place. It is slow, because it prints a stack trace.
func Here() Place {
	goroutine, locked := readHeader()
	return Place{goroutine: goroutine, thread: id(), locked: locked, stack: readStack()}
}

// readHeader reads the first line of the caller's stack trace.
func readHeader() (goroutine uint64, locked bool) {
	buffer := headers.Get().(*[128]byte)
	defer headers.Put(buffer)
	header, _, _ := bytes.Cut(buffer[:runtime.Stack(buffer[:], false)], []byte("\n"))
	number, _, _ := bytes.Cut(bytes.TrimPrefix(header, []byte("goroutine ")), []byte(" "))
	for _, digit := range number {
		goroutine = 10*goroutine + uint64(digit-'0')
	}
	return goroutine, bytes.Contains(header, []byte("locked to thread"))
}

func readStack() (found stack) {
	var buffer [64]uintptr
	callers := buffer[:runtime.Callers(2, buffer[:])]
	if len(callers) == len(buffer) {
		callers = Callers(nil)
	}
	for _, pc := range callers {
		switch kindOf(pc) {
		case lockingCall:
			found.runtimeLocks++
		case coroutineStart:
			found.onCoroutine = true
		}
	}
	return found
}

// A callKind says what a call on the stack means for the thread locks.
type callKind int

const (
	otherCall callKind = iota
	lockingCall
	coroutineStart
)

// knownCalls maps a program counter to its callKind. The search for a function's name is
// slow and may allocate, so it is done once for each call. A cache of a fixed size would
// not do: two calls on the loop's stack could push each other out in every frame.
var knownCalls sync.Map

func kindOf(pc uintptr) (kind callKind) {
	if known, ok := knownCalls.Load(pc); ok {
		return known.(callKind)
	}
	switch runtime.FuncForPC(pc - 1).Name() {
	case "runtime.cgocallbackg", "runtime.doInit1":
		kind = lockingCall
	case "runtime.corostart":
		kind = coroutineStart
	}
	knownCalls.Store(pc, kind)
	return kind
}

// Callers returns the program counters of the whole calling stack. It puts them in the
// memory of room, if that is large enough.
func Callers(room []uintptr) []uintptr {
	for room = room[:cap(room)]; ; room = make([]uintptr, max(32, 4*len(room))) {
		if n := runtime.Callers(2, room); n < len(room) {
			return room[:n]
		}
	}
}

// Locked reports whether p is under any thread lock.
func (p Place) Locked() bool { return p.locked || p.runtimeLocks > 0 }

// InCallback reports whether p is in a callback from C, or in init.
func (p Place) InCallback() bool { return p.runtimeLocks > 0 }

// A Relation says where the caller is, seen from a locked Place.
type Relation int

const (
	Same      Relation = iota // the place's coroutines can be resumed
	Callback                  // its thread, but a callback from C or init makes the locks differ
	Elsewhere                 // another thread, or none
)

// Locate returns where the caller is, seen from p.
func (p Place) Locate() Relation {
	here := Here()
	// A coroutine borrows the thread of whoever resumes it, so its own
	// goroutine says nothing.
	knownOther := here.goroutine != p.goroutine && !here.onCoroutine && !p.onCoroutine
	if knownOther || here.locked != p.locked {
		return Elsewhere
	}
	return p.relate(here.stack)
}

// LocateOnThread is a cheaper Locate, for a caller on p's thread. It asks a new
// coroutine, which borrows the caller's lock and has a short stack to print.
func (p Place) LocateOnThread() Relation {
	var locked bool
	next, stop := iter.Pull(func(func(struct{}) bool) { _, locked = readHeader() })
	defer stop()
	if next(); locked != p.locked {
		return Elsewhere
	}
	return p.LocateWithin()
}

// idDiffers reports whether the caller's thread has another id than p's. It is cheap, but
// always false on a system that has no ids, and cannot tell whether p's lock is still held.
func (p Place) idDiffers() bool { return p.thread != id() }

// LocateWithin is a cheaper Locate, for a caller known to be on p's thread.
func (p Place) LocateWithin() Relation { return p.relate(readStack()) }

func (p Place) relate(here stack) Relation {
	want := p.runtimeLocks
	if here.onCoroutine && !p.isOwnCoroutine() {
		want = 0 // the place's own locks are on the stack of whoever resumed the coroutine
	}
	if here.runtimeLocks != want {
		return Callback
	}
	return Same
}

// isOwnCoroutine reports whether p is a coroutine that has called into C, and the caller is
// that coroutine. A routine in a callback has a stack of the same kind.
func (p Place) isOwnCoroutine() bool {
	if !p.onCoroutine || !p.InCallback() {
		return false
	}
	goroutine, _ := readHeader()
	return goroutine == p.goroutine
}

// Unlocked calls f under no thread lock, on a new goroutine, and waits for it.
// A panic or a runtime.Goexit in f is carried back to the caller.
func Unlocked(f func()) {
	var call struct { // in one struct, so that they take one allocation
		done     sync.WaitGroup
		returned bool
		value    any
	}
	call.done.Add(1)
	go func() {
		defer call.done.Done()
		defer func() { call.value = recover() }()
		f()
		call.returned = true
	}()
	call.done.Wait()
	if call.value != nil {
		panic(call.value)
	}
	if !call.returned {
		runtime.Goexit()
	}
}
