package thread

import "runtime"

// A Stamp says that a call was found to have the loop's thread locks. The zero Stamp
// is for a call of which that has not been found.
type Stamp struct {
	given    bool
	cgoCalls int64 // runtime.NumCgoCall at that moment
}

// NewStamp returns a stamp for a caller that is known to have the loop's locks.
func NewStamp() Stamp { return Stamp{true, runtime.NumCgoCall()} }

// Given reports whether the call has had the loop's locks, and so is on its thread.
func (s Stamp) Given() bool { return s.given }

// Fresh reports whether the call is sure to have those locks still. Only a call into
// C can have changed them, by calling back into Go.
func (s Stamp) Fresh() bool { return s.given && s.cgoCalls == runtime.NumCgoCall() }

// A Home is the place of a game loop. It remembers what recent checks found, so that
// they need not be repeated. The zero Home is that of a loop that is not locked.
type Home struct {
	place Place

	lastPass Stamp // in a locked loop: the last check that passed since Forget
}

// NewHome returns the home of a loop that is the caller.
func NewHome() Home { return Home{place: Here()} }

// Locked reports whether the loop is under any thread lock.
func (h *Home) Locked() bool { return h.place.Locked() }

// Moved reports whether the loop is locked, and the caller does not have its locks.
// It trusts no earlier check.
func (h *Home) Moved() bool { return h.Locked() && h.place.Locate() != Same }

// Forget is for a moment after which the loop may have dropped its lock. The next
// Locate then looks at the lock itself.
func (h *Home) Forget() { h.lastPass = Stamp{} }

// OffThread reports whether the caller is on another thread than a loop that is locked.
// That is cheap on a system that has thread ids.
func (h *Home) OffThread() bool {
	if h.place.thread == 0 {
		return h.place.Locate() == Elsewhere
	}
	return h.place.idDiffers()
}

// Locate finds out where the caller is, as cheaply as it can. It is given the stamp
// of the call into the scheduler that is under way.
//
// For a loop that is not locked it says Elsewhere without looking. To move the work to a
// new goroutine is right from anywhere, and costs far less than a look.
func (h *Home) Locate(call Stamp) (where Relation) {
	if !h.Locked() {
		return Elsewhere
	}
	now := NewStamp()
	switch {
	case call.given:
		return h.place.LocateWithin()
	case h.place.idDiffers():
		return Elsewhere
	case runtime.GOOS != "linux":
		// Only Linux and Windows have thread ids. On Windows a matching id is not enough,
		// because a thread that C made may get another goroutine for each callback.
		return h.place.Locate()
	case !h.lastPass.given:
		where = h.place.LocateOnThread()
	case now != h.lastPass || h.place.InCallback():
		where = h.place.LocateWithin()
	default:
		return Same
	}
	if where == Same {
		h.lastPass = now
	}
	return where
}
