// Package dense has the list of things that are looked at once a frame. It knows
// nothing of waits.
//
// Most such things do the same small job in every frame: they ask one function, or they
// move one number. To visit each one's own memory for that would cost far more than the job.
// So each has a slot in one array, and may leave a [Shortcut] there: a copy of all that the
// job needs. A scan can then do the jobs of many slots in a row, and visit none of their owners.
//
// A shortcut is only ever a copy. Its owner drops it whenever anything changes, is then
// visited again, and may leave a new one.
package dense

import (
	"cmp"
	"slices"

	"github.com/coroutine/coroutine/internal/stack"
)

// An Owner is a value that has a slot. Its zero value is no owner.
type Owner interface {
	comparable

	// MovedTo tells the owner the new index of its slot.
	MovedTo(index int)
}

// A List holds owners in the order they were added. It can be changed while it is being
// scanned. A scan is a call of Open, any number of Next and TakeShortcuts, and Close. The
// zero List is empty.
type List[T Owner] struct {
	slots  []slot[T]
	blanks int // slots whose owner has been removed
	scan[T]
}

type slot[T Owner] struct {
	owner T
	Shortcut[T]
	last Step // the last one that the shortcut took
}

// A scan is how far a list has been scanned.
type scan[T Owner] struct {
	scanning    bool
	disturbed   bool // see Disturb
	next, limit int  // it has yet to reach slots[next:limit]
	removed     T    // the owner of the slot before next, if that has been removed
	run         run[T]
}

// Add gives owner the last slot, with no shortcut, and returns its index.
func (l *List[T]) Add(owner T) int {
	if len(l.slots) == cap(l.slots) && !l.scanning {
		l.compact()
	}
	l.Disturb()
	l.slots = append(l.slots, slot[T]{owner: owner})
	return len(l.slots) - 1
}

// Remove takes the slot at index from its owner. No other slot moves.
func (l *List[T]) Remove(index int) {
	if index == l.next-1 {
		l.removed = l.slots[index].owner
	}
	l.Disturb()
	l.slots[index] = slot[T]{}
	if index == len(l.slots)-1 && !l.scanning {
		l.slots = l.slots[:index]
	} else {
		l.blanks++
	}
}

// Empty reports whether the list has no slot, not even a blank one.
func (l *List[T]) Empty() bool { return len(l.slots) == 0 }

// All yields the owners.
func (l *List[T]) All(yield func(T) bool) {
	var none T
	for index := range l.slots {
		if owner := l.slots[index].owner; owner != none && !yield(owner) {
			return
		}
	}
}

// Open begins a scan. It does not reach the slots that are added afterwards.
func (l *List[T]) Open() { l.scanning, l.limit = true, len(l.slots) }

// Next moves the scan on to the next owner, and returns it. At the end it returns none.
func (l *List[T]) Next() (owner T, hasShortcut bool) {
	var none T
	for l.next < l.limit {
		s := &l.slots[l.next]
		if l.next++; s.owner != none {
			return s.owner, s.Action != nil
		}
	}
	return none, false
}

// Current returns the owner that the scan has reached, even if that has since been removed.
func (l *List[T]) Current() T { return cmp.Or(l.slots[l.next-1].owner, l.removed) }

// Close ends the scan.
func (l *List[T]) Close() {
	l.scan = scan[T]{}
	l.compact()
}

// compact closes the gaps, once a quarter of the slots are blank. To move a slot is to visit
// its owner, so it must not be done in every frame.
func (l *List[T]) compact() {
	if l.blanks == 0 || 4*l.blanks < len(l.slots) {
		return
	}
	var none T
	kept := 0
	for index := range l.slots {
		if owner := l.slots[index].owner; owner != none {
			if kept != index {
				l.slots[kept] = l.slots[index]
				owner.MovedTo(kept)
			}
			kept++
		}
	}
	l.slots, l.blanks = slices.Delete(l.slots, kept, len(l.slots)), 0
}

// Trim gives back the list's memory if it has room for more than most slots, and holds far
// fewer. No scan may be open.
func (l *List[T]) Trim(most int) {
	if cap(l.slots) > most {
		l.slots = stack.Shrink(l.slots)
	}
}
