// Package scenetest tests package coroutine with scenes that take long to run:
// loops that would never let a frame end, scenes of 100,000 tasks, and a run of a
// million frames that looks for leaks.
//
// Most scenes are smaller or left out with -short and with the race detector.
package scenetest
