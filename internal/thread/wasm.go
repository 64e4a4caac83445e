package thread

import (
	"iter"
	"runtime"
)

// SpareHostStack is for code that may recurse thousands of levels deep. It is called at
// each level, with the depth, and does nothing except on wasm.
//
// There each call also takes room on the stack of the host, such as a browser. That is
// small, and its overflow kills the process. But the runtime empties it at every switch
// of goroutines, so SpareHostStack switches to a coroutine and back now and then. No
// other goroutine gets to run.
func SpareHostStack(depth int32) {
	// One level of a recursion may add several to the depth, so it could step over a
	// single number every time.
	const every, window = 128, 8
	if runtime.GOARCH == "wasm" && depth%every >= every-window {
		switchAndBack()
	}
}

func switchAndBack() {
	next, _ := iter.Pull(func(func(struct{}) bool) {})
	next()
}
