package thread

import (
	"runtime"
	"testing"
)

func TestOnlyANewStampIsFresh(t *testing.T) {
	var none Stamp
	old := Stamp{given: true, cgoCalls: runtime.NumCgoCall() - 1}
	if none.Given() || none.Fresh() || !old.Given() || old.Fresh() {
		t.Errorf("a zero stamp and one from before a call into C must not be fresh, and only the second is given")
	}
	if runtime.GOOS == "linux" && !NewStamp().Fresh() { // elsewhere the runtime itself may call C at any moment
		t.Error("a new stamp is not fresh")
	}
}

func TestLockedHomeIsOnlyItsOwnGoroutine(t *testing.T) {
	lock(t)
	home := NewHome()
	for range 2 { // the second answer comes from what the first has found
		if where := home.Locate(Stamp{}); where != Same || home.Moved() {
			t.Errorf("the loop itself: Locate = %v, Moved = %v", where, home.Moved())
		}
	}
	onGoroutine(func() {
		if where := home.Locate(Stamp{}); where != Elsewhere || !home.Moved() {
			t.Errorf("another goroutine: Locate = %v, Moved = %v", where, home.Moved())
		}
	})
}

func TestHomeSeesADroppedLockAfterForget(t *testing.T) {
	lock(t)
	home := NewHome()
	home.Locate(Stamp{})
	runtime.UnlockOSThread()
	home.Forget()
	if where := home.Locate(Stamp{}); where != Elsewhere {
		t.Errorf("Locate = %v, want Elsewhere", where)
	}
}

func TestUnlockedHomeNeverLooks(t *testing.T) {
	home := NewHome()
	for range 8 {
		if where := home.Locate(NewStamp()); where != Elsewhere {
			t.Fatalf("Locate = %v, want Elsewhere", where)
		}
	}
}

func TestOffThreadWithAndWithoutAnID(t *testing.T) {
	lock(t)
	withID, without := NewHome(), NewHome()
	without.place.thread = 0
	for name, home := range map[string]*Home{"with an id": &withID, "without": &without} {
		expect := func(from string, want bool) {
			if got := home.OffThread(); got != want {
				t.Errorf("%s, from %s: OffThread = %t", name, from, got)
			}
		}
		expect("the loop", false)
		onCoroutine(func() { expect("its coroutine", false) })
		onGoroutine(func() {
			expect("another goroutine", true)
			onCoroutine(func() { expect("that one's coroutine", true) })
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			expect("another locked goroutine", true)
		})
	}
	if hasID := runtime.GOOS == "linux" || runtime.GOOS == "windows"; hasID && withID.place.thread == 0 {
		t.Error("the thread has no id")
	}
}
