package thread

import (
	"errors"
	"iter"
	"runtime"
	"strings"
	"testing"
)

// Callbacks from C are tested in internal/test/threadtest, since a test file cannot use cgo.

var duringInit = Here()

// lock ties the test's goroutine to its thread until the test ends.
func lock(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("wasm has one thread, and does not show locks")
	}
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
}

func onGoroutine(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	<-done
}

func onCoroutine(f func()) {
	next, stop := iter.Pull(func(func(int) bool) { f() })
	defer stop()
	next()
}

func deep(levels int, f func()) {
	if levels == 0 {
		f()
	} else {
		deep(levels-1, f)
	}
}

func TestOrdinaryGoroutineIsNotLocked(t *testing.T) {
	if here := Here(); here.Locked() || here.onCoroutine {
		t.Errorf("Here() = %+v, want no lock and no coroutine", here)
	}
}

func TestInitHoldsOneLock(t *testing.T) {
	if !duringInit.Locked() || duringInit.runtimeLocks != 1 {
		t.Errorf("Here() during init = %+v, want one lock of the runtime's", duringInit)
	}
	if duringInit.Locate() == Same {
		t.Error("a test is in the same place as init")
	}
}

func TestLockOSThreadShows(t *testing.T) {
	lock(t)
	if here := Here(); !here.Locked() || here.runtimeLocks != 0 {
		t.Errorf("Here() = %+v, want a lock that is not the runtime's", here)
	}
}

func TestCoroutineShowsBeneathADeepStack(t *testing.T) {
	var here Place
	onCoroutine(func() { deep(1000, func() { here = Here() }) })
	if !here.onCoroutine {
		t.Errorf("Here() = %+v, want it on a coroutine", here)
	}
}

func TestLocate(t *testing.T) {
	for _, test := range []struct {
		name string
		from func(func())
		want Relation
	}{
		{"the same goroutine", func(f func()) { deep(100, f) }, Same},
		{"its coroutine", onCoroutine, Same},
		{"its coroutine's coroutine", func(f func()) { onCoroutine(func() { onCoroutine(f) }) }, Same},
		{"an unlocked goroutine", onGoroutine, Elsewhere},
		{"an unlocked goroutine's coroutine", func(f func()) { onGoroutine(func() { onCoroutine(f) }) }, Elsewhere},
		{"another locked goroutine", func(f func()) {
			onGoroutine(func() {
				runtime.LockOSThread()
				defer runtime.UnlockOSThread()
				f()
			})
		}, Elsewhere},
		{"the same goroutine, unlocked", func(f func()) {
			runtime.UnlockOSThread()
			defer runtime.LockOSThread()
			f()
		}, Elsewhere},
	} {
		t.Run(test.name, func(t *testing.T) {
			lock(t)
			loop, got := Here(), Relation(-1)
			test.from(func() { got = loop.Locate() })
			if got != test.want {
				t.Errorf("Locate() = %v, want %v", got, test.want)
			}
			loop = Here()
			test.from(func() {
				if loop.thread != 0 && !loop.idDiffers() && loop.LocateOnThread() == Same && test.want != Same {
					t.Errorf("LocateOnThread() = Same, want %v", test.want)
				}
			})
		})
	}
}

func TestRuntimeLocksMustMatch(t *testing.T) {
	for _, test := range []struct {
		name       string
		loop, here stack
		want       Relation
	}{
		{"a callback from the loop", stack{}, stack{runtimeLocks: 1}, Callback},
		{"a callback from a routine", stack{}, stack{runtimeLocks: 1, onCoroutine: true}, Callback},
		{"a loop in a callback", stack{runtimeLocks: 1}, stack{runtimeLocks: 1}, Same},
		{"a routine of that loop", stack{runtimeLocks: 1}, stack{onCoroutine: true}, Same},
		{"a callback from that routine", stack{runtimeLocks: 1}, stack{runtimeLocks: 1, onCoroutine: true}, Callback},
		{"outside that loop's callback", stack{runtimeLocks: 1}, stack{}, Callback},
	} {
		if got := (Place{stack: test.loop}).relate(test.here); got != test.want {
			t.Errorf("%s: relation = %v, want %v", test.name, got, test.want)
		}
	}
}

func TestLocateWithin(t *testing.T) {
	if got := Here().LocateWithin(); got != Same {
		t.Errorf("seen from here: %v, want Same", got)
	}
	if got := duringInit.LocateWithin(); got != Callback {
		t.Errorf("seen from init: %v, want Callback", got)
	}
}

func TestCallersReturnsTheWholeStack(t *testing.T) {
	var shallow, tall []uintptr
	deep(0, func() { shallow = Callers(nil) })
	deep(500, func() { tall = Callers(nil) })
	if got := len(tall) - len(shallow); got != 500 {
		t.Errorf("500 more calls gave %d more frames", got)
	}
}

func TestCallersStartsAtItsCaller(t *testing.T) {
	if frame, _ := runtime.CallersFrames(Callers(nil)).Next(); !strings.HasSuffix(frame.Function, "."+t.Name()) {
		t.Errorf("Callers starts at %s", frame.Function)
	}
}

func TestUnlockedLeavesTheLockBehind(t *testing.T) {
	lock(t)
	inside := Here()
	Unlocked(func() { inside = Here() })
	if inside.Locked() || !Here().Locked() {
		t.Errorf("locked inside: %t, and afterwards: %t; want false and true", inside.Locked(), Here().Locked())
	}
}

// outcome says how Unlocked(f) ends for its caller.
func outcome(f func()) (returned bool, panicked any) {
	onGoroutine(func() {
		defer func() { panicked = recover() }()
		Unlocked(f)
		returned = true
	})
	return returned, panicked
}

func TestUnlockedEndsAsItsFunctionDoes(t *testing.T) {
	jammed := errors.New("door jammed")
	for _, test := range []struct {
		name     string
		f        func()
		returned bool
		panicked any
	}{
		{"return", func() {}, true, nil},
		{"panic", func() { panic(jammed) }, false, jammed},
		{"Goexit", runtime.Goexit, false, nil},
		{"panic through two hops", func() { Unlocked(func() { panic(jammed) }) }, false, jammed},
		{"Goexit through two hops", func() { Unlocked(runtime.Goexit) }, false, nil},
	} {
		if returned, panicked := outcome(test.f); returned != test.returned || panicked != test.panicked {
			t.Errorf("%s: returned %t with panic %v, want %t with %v",
				test.name, returned, panicked, test.returned, test.panicked)
		}
	}
}

func TestUnlockedDoesNotTakeANilPanicForGoexit(t *testing.T) {
	_, panicked := outcome(func() { panic(nil) })
	if _, ok := panicked.(*runtime.PanicNilError); !ok {
		t.Errorf("panic = %v, want a *runtime.PanicNilError", panicked)
	}
}

// Which calls are on a game's stack, and at what addresses, differs from build to build.
// So the test takes a stretch of this program's own code, in which many calls are inlined.
func TestKnownCallsAllocateNothingWhateverTheirAddresses(t *testing.T) {
	first := Callers(nil)[0]
	askAll := func() {
		for offset := range uintptr(20_000) {
			kindOf(first - offset)
		}
	}
	if got := testing.AllocsPerRun(3, askAll); got != 0 {
		t.Errorf("%v allocations for calls that were seen before, want none", got)
	}
}
