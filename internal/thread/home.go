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

	// An unlocked loop moves work to a new goroutine, which is called a hop.
	hops    int   // in a row, with no call into C between them
	lastHop Stamp // tells whether there has been such a call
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

// Locate finds out where the caller is, as cheaply as it can. It is given the stamp
// of the call into the scheduler that is under way.
func (h *Home) Locate(call Stamp) (where Relation) {
	if !h.Locked() {
		return h.locateUnlocked(call)
	}
	now := NewStamp()
	switch {
	case call.given:
		return h.place.LocateWithin()
	case !h.place.OnThread():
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

// locateUnlocked mostly says Elsewhere without looking, because a hop costs far less
// than a look. After several hops in a row it does look, because the later calls can
// then stay where they are.
func (h *Home) locateUnlocked(call Stamp) Relation {
	const hopsBeforeALook = 4
	if now := NewStamp(); !call.given || now != h.lastHop {
		h.hops, h.lastHop = 0, now
	}
	if h.hops++; h.hops == hopsBeforeALook && !Here().Locked() {
		h.hops = 0
		return Same
	}
	return Elsewhere
}
