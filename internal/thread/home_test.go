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

func TestUnlockedHomeLooksOnlyWithinACallThatHadItsLocks(t *testing.T) {
	home := NewHome()
	sameAmongEight := func(call Stamp) (same bool) {
		for range 8 {
			same = home.Locate(call) == Same || same
		}
		return same
	}
	if sameAmongEight(Stamp{}) {
		t.Error("a call from anywhere was taken for the loop's")
	}
	if runtime.GOOS == "linux" && !sameAmongEight(NewStamp()) {
		t.Error("a series of calls within a frame never stopped moving to new goroutines")
	}
}
