//go:build cgo

package main

import "testing"

func TestCallbackBetweenFrames(t *testing.T) {
	expect(t, "callback/between-frames/locked",
		"started", "tick", "door enters", "boss enters", "door acts", "boss acts",
		"stopped, done: false", "tick", "door leaves", "boss acts",
		"closed", "tick", "boss leaves",
		"0 tasks left")
	expect(t, "callback/between-frames/unlocked",
		"door enters", "boss enters", "started", "tick", "door acts", "boss acts",
		"door leaves", "stopped, done: true", "tick", "boss acts",
		"boss leaves", "closed", "tick",
		"0 tasks left")
}

func TestCallbackInMidFrame(t *testing.T) {
	for _, scene := range []string{"callback/from-routine", "callback/from-condition"} {
		expect(t, scene+"/locked",
			"tick", "started",
			"tick", "door enters", "boss enters", "door acts", "boss acts",
			"tick", "door acts", "boss acts", "stopped, done: false",
			"tick", "door leaves", "boss acts",
			"tick", "boss acts", "closed",
			"tick", "boss leaves",
			"0 tasks left")
		expect(t, scene+"/unlocked",
			"tick", "door enters", "boss enters", "started",
			"tick", "door acts", "boss acts",
			"tick", "door acts", "boss acts", "door leaves", "stopped, done: true",
			"tick", "boss acts",
			"tick", "boss acts", "boss leaves", "closed",
			"tick",
			"0 tasks left")
	}
}

func TestCloseCleansUpAfterStopInCallback(t *testing.T) {
	const closed = "closed: coroutine: task stopped"
	expect(t, "callback/stop-then-close/locked", "door enters", "stopped", "door leaves", closed)
	expect(t, "callback/stop-then-close/unlocked", "door enters", "door leaves", "stopped", closed)
}

func TestCallbackStopsTheRoutineThatSetItOff(t *testing.T) {
	expectInBothLoops(t, "callback/stop-own-routine",
		"tick", "poller goes on to its yield", "poller leaves", "tick", "ended: coroutine: task stopped")
}

func TestCallbackStartsTaskOnAnotherScheduler(t *testing.T) {
	expect(t, "callback/other-scheduler/locked", "tick", "started", "cursor enters", "cursor acts", "cursor leaves")
	expect(t, "callback/other-scheduler/unlocked", "tick", "cursor enters", "started", "cursor acts", "cursor leaves")
}

func TestPlainCCallDelaysNothing(t *testing.T) {
	expectInBothLoops(t, "callback/plain-c-call", "tick", "door enters", "started", "door leaves", "stopped")
}

func TestTickInCallbackPanics(t *testing.T) {
	expect(t, "callback/tick", "door enters", "tick", movedTick, "tick", "door acts", "door leaves")
}

func TestLockedLoopMayRunEveryFrameInACallback(t *testing.T) {
	for _, scene := range []string{"callback/every-frame", "callback/every-frame-of-a-coroutine"} {
		expect(t, scene,
			"tick", "door enters", "door acts",
			"started", "tick", "boss enters", "door acts", "boss acts",
			"closed in main", "door leaves", "boss leaves")
	}
	expect(t, "callback/starts-in-a-coroutine", "tick", "guard visits", "tick", "cook visits", "tick", "thief visits")
}

func TestUnlockedLoopTrustsNoCheckAfterACallIntoC(t *testing.T) {
	expect(t, "start-from-other-thread-after-c", "tick", "tick", "0 tasks left")
}

func TestDocumentedCallbackMistakesAreFatal(t *testing.T) {
	expectFatal(t,
		"fatal/yield-in-callback/locked", "fatal/yield-in-callback/unlocked",
		"fatal/unlocked-callback-frames", "fatal/unlocked-tick-in-callback")
}

func TestWindowLoop(t *testing.T) {
	expect(t, "window", "draw", "key pressed", "door enters", "door acts", "draw", "door leaves")
}

func TestWorkWithNoCoroutineRunsAtOnceInACallback(t *testing.T) {
	expect(t, "callback/play/locked",
		"fade at 0", "rat steps", "rat is done: true",
		"bell", "played", "tick", "door enters", "boss enters", "door acts", "boss acts",
		"stopped", "tick", "door leaves", "boss acts", "boss leaves")
	expect(t, "callback/play/unlocked",
		"fade at 0", "rat steps", "rat is done: true",
		"bell", "door enters", "boss enters", "played", "tick", "door acts", "boss acts",
		"door leaves", "stopped", "tick", "boss acts", "boss leaves")
}

func TestEarlierCheckDoesNotHideACallback(t *testing.T) {
	expect(t, "callback/after-many-starts/locked", "tick", "tick", "pressed", "tick", "pressed")
	expect(t, "callback/after-many-starts/unlocked", "tick", "pressed", "tick", "pressed", "tick")
}

func TestRoutineMayStartOthersUnderALockThatItTookForC(t *testing.T) {
	expect(t, "lock-round-c-call", "tick", "tick", "0 tasks left")
}

func TestWorkInACallbackDoesNotOvertakeAQueuedRoutine(t *testing.T) {
	expectInBothLoops(t, "callback/order", "tick", "heard: true", "tick", "heard: true")
}

func TestCheckInACallbackSaysNothingOfTheCallOutsideIt(t *testing.T) {
	expect(t, "callback/check-in-inner-call",
		"tick", "door enters", "tick", "boss enters", "door acts", "boss acts", "boss leaves", "door leaves")
}
