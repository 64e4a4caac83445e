package inspect

import (
	"fmt"
	"iter"
	"slices"
	"time"
)

const (
	pageSize = 200 // rows
	maxPath  = 4   // the groups that are named above a row that is cut off from them
)

// A listing is one page of a tree. It is flat, since groups may nest deeper
// than JSON can.
type listing struct {
	Frame  int64         `json:"frame"`
	Age    time.Duration `json:"age"`
	Cost   time.Duration `json:"cost"`
	Pieces int           `json:"pieces"`

	Total    int `json:"total"`
	InCircle int `json:"inCircle"`
	Matched  int `json:"matched"`
	Shown    int `json:"shown"`

	Page  int   `json:"page"` // from 0
	Pages int   `json:"pages"`
	Rows  []row `json:"rows"` // requests share them
}

// A question is all that a listing of one tree depends on.
type question struct {
	query string
	ended int
}

// list leaves out the given tasks, which have ended since the survey. A page that nobody
// touches keeps asking the same question, so the last answer is kept.
func (t *tree) list(q query, ended []uint64) listing {
	t.mu.Lock()
	defer t.mu.Unlock()
	if asked := (question{fmt.Sprint(q.words, q.circle, q.folded, q.order, q.page), len(ended)}); asked != t.lastQuestion {
		t.makeItems()
		t.markEnded(ended)
		t.lastQuestion, t.lastListing = asked, t.newListing(newFilter(q, len(ended)))
	}
	return t.lastListing
}

func (t *tree) newListing(f *filter) listing {
	l := listing{Frame: t.frame, Cost: t.cost, Pieces: t.pieces}
	l.Total, l.InCircle = f.apply(t.items)
	l.Matched = t.items[0].count
	if orders[f.order] != nil {
		l.addSorted(t.tasksIn(f.order), f.page)
	} else {
		l.addTree(t.items, f.folded, f.page)
	}
	return l
}

// turnTo returns the items of a page, or of the last one if there are too few.
func (l *listing) turnTo(page int, items iter.Seq[*item]) (onPage []*item) {
	count := 0
	for it := range items {
		if count%pageSize == 0 && count/pageSize <= page {
			l.Page, onPage = count/pageSize, onPage[:0]
		}
		if count/pageSize == l.Page {
			onPage = append(onPage, it)
		}
		count++
	}
	l.Pages, l.Rows = max(1, (count+pageSize-1)/pageSize), make([]row, 0, len(onPage)+maxPath)
	return onPage
}

func (l *listing) addTree(items []item, folded map[uint64]bool, page int) {
	onPage := l.turnTo(page, func(yield func(*item) bool) {
		for i := range items {
			if it := &items[i]; (i == 0 || it.count > 0 && !it.hidden) && !yield(it) {
				return
			}
		}
	})
	for _, it := range slices.Concat(onPage[0].groupsAbove(), onPage) {
		if it.task == nil {
			l.Rows = append(l.Rows, groupRow(it, folded[it.group.ID]))
		} else {
			l.Rows, l.Shown = append(l.Rows, taskRow(it)), l.Shown+1
		}
	}
}

func (l *listing) addSorted(tasks []*item, page int) {
	onPage := l.turnTo(page, func(yield func(*item) bool) {
		for _, it := range tasks {
			if it.count > 0 && !yield(it) {
				return
			}
		}
	})
	for _, it := range onPage {
		r := taskRow(it)
		r.Depth, r.Path = 0, it.path()
		l.Rows, l.Shown = append(l.Rows, r), l.Shown+1
	}
}

// groupsAbove returns the nearest groups that an item is in, outermost first.
func (it *item) groupsAbove() (above []*item) {
	for g := it.parent; g != nil && len(above) < maxPath; g = g.parent {
		above = append(above, g)
	}
	slices.Reverse(above)
	return above
}

// path names the nearest groups that an item is in. Beneath the root it leaves that out.
func (it *item) path() (path string) {
	for _, above := range it.groupsAbove() {
		title := groupTitle(above.group.ID, above.group.Name)
		switch {
		case path != "":
			path += " › " + title
		case above.depth > 1:
			path = "… › " + title
		case above.depth == 1 || it.depth == 1:
			path = title
		}
	}
	return path
}
