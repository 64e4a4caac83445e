package main

/*
#include <stdint.h>
void dispatch(uintptr_t handle);
int threadNumber(void);
*/
import "C"

import "runtime/cgo"

// viaC calls f from C, as glfwPollEvents calls a key handler.
func viaC(f func()) {
	handle := cgo.NewHandle(f)
	defer handle.Delete()
	C.dispatch(C.uintptr_t(handle))
}

//export handleEvent
func handleEvent(handle C.uintptr_t) { cgo.Handle(handle).Value().(func())() }

// threadNumber tells threads apart by thread-local storage, as OpenGL does.
func threadNumber() int { return int(C.threadNumber()) }
