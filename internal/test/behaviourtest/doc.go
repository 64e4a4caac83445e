// Package behaviourtest tests package coroutine through its public API, with one
// file for each topic. Most tests play a few frames in a world.World and compare
// its timeline with the lines that they expect.
//
// The package's central rules are tested in its own coroutine_test.go, and scenes
// that take long to run are in package scenetest.
package behaviourtest
