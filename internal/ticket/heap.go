package ticket

import "time"

// A Heap gives its holders back by key, and those with equal keys by ticket. A
// holder can be in one heap at a time, and must keep its ticket while it is. The
// zero Heap is empty.
//
// It is a pairing heap with one addition: a holder that sorts after the one
// pushed before it is hung beneath that one. Holders mostly arrive in order, so
// the heap is mostly a chain, which pushes and pops in constant time.
type Heap[T any] struct {
	first, latest *Holder[T]
	joined        uint // how many times join has been called
}

// heapLinks is a holder's place in a heap.
type heapLinks[T any] struct {
	heap  *Heap[T]
	key   time.Duration
	child *Holder[T] // the first of those that come after this one
	next  *Holder[T] // a sibling
	prev  *Holder[T] // a sibling, or the parent of a first child
}

// Heap returns the heap that h is in, or nil.
func (h *Holder[T]) Heap() *Heap[T] { return h.heap }

// Key returns the key that h was last pushed with.
func (h *Holder[T]) Key() time.Duration { return h.key }

// Leave takes h out of its heap, if it is in one.
func (h *Holder[T]) Leave() {
	if h.heap != nil {
		h.heap.remove(h)
	}
}

func (h *Holder[T]) before(other *Holder[T]) bool {
	return h.key < other.key || h.key == other.key && h.Ticket < other.Ticket
}

// Push adds h, which must not be in a heap.
func (p *Heap[T]) Push(h *Holder[T], key time.Duration) {
	h.key, h.heap = key, p
	if p.latest != nil && p.latest.before(h) {
		p.latest.adopt(h)
	} else {
		p.join(h)
	}
	p.latest = h
}

// join melds a heap, which may be empty, with p. It then pairs up the newest
// children of the first holder, as the carries of a binary counter do. That keeps
// them few, so no one Pop has to pair up them all.
func (p *Heap[T]) join(h *Holder[T]) {
	if h == nil {
		return
	}
	first := meld(p.first, h)
	p.first = first
	p.joined++
	for carries := p.joined; carries%2 == 0 && first.child != nil && first.child.next != nil; carries /= 2 {
		a, b := first.child, first.child.next
		a.detach()
		b.detach()
		first.adopt(meld(a, b))
	}
}

// First returns the first holder, or nil if there is none.
func (p *Heap[T]) First() *Holder[T] { return p.first }

// Pop removes and returns the first holder, or nil if there is none.
func (p *Heap[T]) Pop() *Holder[T] {
	h := p.first
	if h != nil {
		p.remove(h)
	}
	return h
}

func (p *Heap[T]) remove(h *Holder[T]) {
	rest := h.child
	if rest != nil {
		rest.prev = nil
		if rest.next != nil {
			rest = meldSiblings(rest)
		}
	}
	if h == p.first {
		p.first = rest
	} else {
		h.detach()
		p.join(rest)
	}
	if h == p.latest {
		p.latest = nil
	}
	h.heap, h.child = nil, nil
}

func (h *Holder[T]) adopt(child *Holder[T]) {
	child.prev, child.next = h, h.child
	if h.child != nil {
		h.child.prev = child
	}
	h.child = child
}

// detach cuts h, and all beneath it, from its parent and siblings.
func (h *Holder[T]) detach() {
	if h.prev.child == h {
		h.prev.child = h.next
	} else {
		h.prev.next = h.next
	}
	if h.next != nil {
		h.next.prev = h.prev
	}
	h.prev, h.next = nil, nil
}

// meld joins two heaps, either of which may be empty.
func meld[T any](a, b *Holder[T]) *Holder[T] {
	if a == nil || b != nil && b.before(a) {
		a, b = b, a
	}
	if b != nil {
		a.adopt(b)
	}
	return a
}

// meldSiblings joins a list of heaps: in pairs from the left, then the pairs
// from the right. That order is what keeps a pairing heap logarithmic.
func meldSiblings[T any](list *Holder[T]) *Holder[T] {
	take := func(from **Holder[T]) *Holder[T] {
		h := *from
		if h != nil {
			*from = h.next
			h.prev, h.next = nil, nil
		}
		return h
	}
	var pairs, all *Holder[T]
	for list != nil {
		pair := meld(take(&list), take(&list))
		pair.next, pairs = pairs, pair
	}
	for pairs != nil {
		all = meld(all, take(&pairs))
	}
	return all
}
