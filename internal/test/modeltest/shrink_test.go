package modeltest

import "slices"

// A shrinker makes a failing program smaller. It removes one part at a time, and
// puts the part back if the program no longer fails.
type shrinker struct {
	fails func() bool
	cuts  int
}

// explain shrinks p, which fails check, and describes the smaller program and its
// failure.
func explain(p *program, check func(*program) string) string {
	s := &shrinker{fails: func() bool { return check(p) != "" }}
	for before := -1; s.cuts != before; {
		before = s.cuts
		s.program(p)
	}
	return check(p) + "\nof this program\n" + p.String()
}

func replace[T any](s *shrinker, part *T, simpler T) bool {
	old := *part
	if *part = simpler; !s.fails() {
		*part = old
		return false
	}
	s.cuts++
	return true
}

func zero[T comparable](s *shrinker, part *T) {
	var none T
	if *part != none {
		replace(s, part, none)
	}
}

func thin[T any](s *shrinker, list *[]T) {
	for index := len(*list) - 1; index >= 0; index-- {
		replace(s, list, slices.Delete(slices.Clone(*list), index, index+1))
	}
}

func (s *shrinker) program(p *program) {
	zero(s, &p.resumeLimit)
	zero(s, &p.maxDelta)
	zero(s, &p.exactTime)
	zero(s, &p.observed)
	zero(s, &p.unattached)
	s.actions(&p.onFailure)
	thin(s, &p.frames)
	for index := range p.frames {
		f := &p.frames[index]
		zero(s, &f.split)
		s.actions(&f.before)
		s.actions(&f.drawing)
	}
	for index := range p.plays {
		s.tree(&p.plays[index])
	}
}

func (s *shrinker) actions(list *[]action) {
	thin(s, list)
	for index := range *list {
		s.actions(&(*list)[index].then)
	}
}

func (s *shrinker) tree(slot **node) {
	n := *slot
	if n.kind == forever || replace(s, slot, &node{id: n.id, kind: forever}) {
		return
	}
	for _, child := range n.children {
		if child.kind != statement && replace(s, slot, child) {
			return
		}
	}
	s.actions(&n.actions)
	switch n.kind {
	case routine, script, stubborn, waitAll, waitAny, sequence:
		thin(s, &n.children)
	case timeout:
		s.tree(&n.children[0])
		return
	case repeat:
		if n.n < 0 { // an endless Repeat must keep the wait that ends each round
			s.tree(&n.children[0].children[0])
			return
		}
	}
	for index := range n.children {
		s.tree(&n.children[index])
	}
}
