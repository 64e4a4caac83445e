//go:build cgo

#include <stdatomic.h>

#include "_cgo_export.h"

void dispatch(uintptr_t handle) { handleEvent(handle); }

int threadNumber(void) {
	static atomic_int threads;
	static _Thread_local int number;
	if (number == 0) {
		number = ++threads;
	}
	return number;
}
