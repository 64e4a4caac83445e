//go:build cgo && (linux || windows)

package cthreadtest

// #cgo windows LDFLAGS: -static -lpthread
// #include "thread.h"
import "C"

import "runtime/cgo"

// A Thread is an OS thread that C made.
type Thread struct{ worker *C.worker }

// Start makes a thread.
func Start() Thread { return Thread{C.startWorker()} }

// Call has t call f from C, and waits until t is back in C.
func (t Thread) Call(f func()) {
	handle := cgo.NewHandle(f)
	defer handle.Delete()
	C.callOnWorker(t.worker, C.uintptr_t(handle))
}

// IsCurrent reports whether the caller is running on t.
func (t Thread) IsCurrent() bool { return C.pthread_equal(C.pthread_self(), t.worker.thread) != 0 }

// Stop ends t.
func (t Thread) Stop() { C.stopWorker(t.worker) }

//export callGo
func callGo(handle C.uintptr_t) { cgo.Handle(handle).Value().(func())() }
