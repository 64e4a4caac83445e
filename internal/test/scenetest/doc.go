// Package scenetest tests package coroutine with scenes that take long to run:
// loops that would never let a frame end, scenes of 100,000 tasks, and a run of a
// million frames that looks for leaks.
//
// By default most scenes are smaller or left out, so that the tests take a few
// seconds. The flag -slow runs them all at their full size, which takes about a
// minute. Only this package has the flag, so it cannot be given to "go test ./...":
//
//	go test ./internal/test/scenetest -slow
//
// The flag does nothing with -short or with the race detector. On js/wasm it adds
// only the other shapes of runaway. The benchmarks are always at their full size.
package scenetest
