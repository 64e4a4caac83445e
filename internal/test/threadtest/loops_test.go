package main

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/coroutine/coroutine"
)

var initAndMainOutput = []string{
	"tick", "door enters", "boss enters", "door acts", "boss acts",
	"guard enters", "started",
	"tick", "door acts", "boss acts", "guard acts",
	"door leaves", "stopped: coroutine: task stopped",
	"boss leaves", "stopped all",
	"tick", "guard acts",
	"guard leaves", "closed with 0 tasks",
}

func TestStartInInitAndMainThenStopInMain(t *testing.T) {
	expectInBothLoops(t, "init-and-main", initAndMainOutput...)
}

func TestCloseBeforeTheFirstFrame(t *testing.T) {
	expectInBothLoops(t, "never-ticked", "closed: coroutine: task stopped", "tick")
}

func TestCoroutinesAreReusedBetweenMainAndTheLoop(t *testing.T) {
	expectInBothLoops(t, "reuse",
		"door enters", "door leaves", "gate enters", "gate leaves",
		"hatch enters", "tick", "hatch acts", "hatch leaves")
}

func TestDumpFromMain(t *testing.T) {
	expectInBothLoops(t, "snapshot",
		"door enters", "dump shows the routine: true, <nil>", "tick", "door acts", "door leaves")
}

func TestWaiterCalledFromMain(t *testing.T) {
	expectInBothLoops(t, "finish",
		"hero enters", "tick", "hero acts", "hero leaves", "tick", "cutscene failed: skipped", "done: true")
}

func TestTwoSchedulersStartAndStopEachOthersTasks(t *testing.T) {
	expectInBothLoops(t, "two-schedulers",
		"tick",
		"tick", "boss enters", "cursor enters", "started", "cursor acts",
		"tick", "boss acts", "cursor leaves", "boss leaves",
		"0 and 0 tasks left")
}

func TestRoutineRunsAnotherScheduler(t *testing.T) {
	expectInBothLoops(t, "inner-scheduler", "tick", "invader enters", "tick", "invader acts", "invader leaves")
}

func TestRoutineMayLockBetweenYields(t *testing.T) {
	expectInBothLoops(t, "brief-lock", "tick", "texture uploaded", "door enters", "door acts", "door leaves")
}

func TestLockedLoopKeepsUserCodeOnItsThread(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs gettid")
	}
	// Three routines start, resume 100 times and clean up; a condition and a
	// posted function each run 100 times.
	const want = "506 calls on the loop's thread, 0 elsewhere"
	expect(t, "affinity/main", want)
	expect(t, "affinity/other-thread", want)
}

func TestMovedLockedLoopPanicsAndGoesOn(t *testing.T) {
	for _, scene := range []string{"moved/unlocked", "moved/other-thread"} {
		expect(t, scene,
			"door enters", movedTick, movedCall, movedCall, movedCall,
			"tick", "posted", "door acts", "door leaves")
	}
}

func TestNoWaitBeginsOnAnotherThreadThanALockedLoops(t *testing.T) {
	scenes := []string{"play-away/unlocked", "play-away/other-thread"}
	if runtime.GOOS == "linux" || runtime.GOOS == "windows" { // only a thread's id shows where a coroutine is
		scenes = append(scenes, "play-away/other-coroutine")
	}
	for _, scene := range scenes {
		expect(t, scene, "tick", "played", "tick", "a part", "tick", "from a clean-up", "at once", "over")
	}
}

func TestLoopThatLosesItsLockPanics(t *testing.T) {
	expect(t, "lock-dropped", "door enters", "tick", movedTick, movedCall)
	expect(t, "attached-in-init", "tick", movedTick)
}

func TestClosedLoopMayMove(t *testing.T) {
	expect(t, "closed-then-moved", "door enters", "door leaves", "tick", "harmless")
}

func TestPanicInCallFromMainFailsOnlyItsTask(t *testing.T) {
	expectInBothLoops(t, "task-panic",
		"chest failed: panic: no key",
		"gate failed: coroutine: task stopped", "panic: jammed",
		"door enters", "tick", "door acts", "door leaves")
	expectInBothLoops(t, "misuse-panic", "Tick in a first step panics: true", "tick")
}

func TestHandlerPanicReachesMain(t *testing.T) {
	expectInBothLoops(t, "handler-panic",
		"recovered: strict about chest",
		"door enters", "door leaves", "recovered: strict about gate", "0 tasks left")
}

func TestGoexitReachesLockedCaller(t *testing.T) {
	expect(t, "goexit",
		"door enters",
		"Start's caller unwinds, with panic <nil>",
		"Play's caller unwinds, with panic <nil>",
		"tick", "door acts",
		"door leaves", "Close's caller unwinds, with panic <nil>", "0 tasks left")
}

func TestDocumentedMistakesAreFatal(t *testing.T) {
	expectFatal(t,
		"fatal/loop-gains-lock", "fatal/lock-count", "fatal/mixed-loops",
		"fatal/yield-under-lock/locked", "fatal/yield-under-lock/unlocked",
		"fatal/start-under-lock/locked", "fatal/start-under-lock/unlocked")
}

func TestCloseCatchesALockThatIsDroppedAfterAStart(t *testing.T) {
	expect(t, "lock-dropped-after-start", "door enters", "boss enters", movedCall, movedCall, movedCall)
}

func TestLockDroppedBetweenTwoCallsIsFatalOnLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems check every call in full")
	}
	// If the goroutine changes thread once it is unlocked, the mistake is caught.
	got, stderr, _ := play(t, "fatal/lock-dropped-between-calls")
	if !slices.Contains(got, movedCall) && !strings.Contains(stderr, "fatal error: coro: OS thread locking must match") {
		t.Errorf("it printed %q\n%s", got, stderr)
	}
}

// A Start from another thread is refused only while a coroutine is live, and Steps has none.
func TestLiveStepsDoesNotTieStartToTheLoopsThread(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	s := coroutine.New()
	defer s.Close()
	s.Attach()
	s.Play(coroutine.Steps(func() (coroutine.Instruction, bool) { return nil, true }))
	refusal, ran := make(chan any), false
	go func() {
		defer func() { refusal <- recover() }()
		s.Start(func(coroutine.Yield) { ran = true })
	}()
	if value := <-refusal; value != nil {
		t.Fatal(value)
	}
	if s.Tick(step); !ran {
		t.Error("the routine has not run")
	}
}
