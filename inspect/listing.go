package inspect

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/brief"
)

const (
	pageSize = 200 // rows
	maxPath  = 4   // the groups that are named above a row that is cut off from them

	maxWait      = 4000 // bytes
	maxStacks    = 8
	maxStackSize = 12
)

// A listing is one page of a snapshot. It is flat, since groups may nest deeper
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
	Rows  []row `json:"rows"`
}

// A row is a group or a task.
type row struct {
	Kind  string        `json:"kind"` // group or task
	Depth int           `json:"depth"`
	ID    uint64        `json:"id"`
	Name  string        `json:"name,omitempty"`
	State string        `json:"state,omitempty"`
	Age   time.Duration `json:"age"`

	Count         int    `json:"count"`
	Scale         string `json:"scale,omitempty"` // unless 1
	Holds         int    `json:"holds,omitempty"`
	InFastForward bool   `json:"inFastForward,omitempty"`
	Folded        bool   `json:"folded,omitempty"`

	Path     string        `json:"path,omitempty"` // its groups, in a sorted listing
	Wait     string        `json:"wait,omitempty"`
	Waited   time.Duration `json:"waited"`
	InCircle bool          `json:"inCircle,omitempty"`
	Stacks   [][]place     `json:"stacks,omitempty"`
	Origin   *place        `json:"origin,omitempty"`
}

// An entry is a row that is not written out yet: a task of a group, or with no
// task the group itself.
type entry struct {
	group *match
	task  *coroutine.TaskSnapshot
	depth int
}

// orders has what the tasks can be sorted by. The greatest comes first.
var orders = map[string]func(*coroutine.TaskSnapshot) time.Duration{
	"waited": func(task *coroutine.TaskSnapshot) time.Duration { return task.Waited },
	"age":    func(task *coroutine.TaskSnapshot) time.Duration { return task.Age },
}

// newListing leaves out the tasks that have ended since the snapshot.
func newListing(root coroutine.GroupSnapshot, ended []uint64, q query) *listing {
	f := filter{ended: slices.Sorted(slices.Values(ended)), circleOnly: q.circle}
	matched := f.match(&root, q.words)
	l := &listing{Total: f.total, InCircle: f.inCircle, Matched: matched.count, Rows: []row{}}
	if key := orders[q.order]; key != nil {
		l.addSorted(matched, key, q.page)
	} else {
		l.addTree(matched, q.folded, q.page)
	}
	return l
}

// entries returns the tree's rows in order.
func (m *match) entries(folded map[uint64]bool) []entry {
	entries := make([]entry, 0, m.count+len(m.groups)+1)
	var add func(m *match, depth int)
	add = func(m *match, depth int) {
		if entries = append(entries, entry{group: m, depth: depth}); folded[m.group.ID] {
			return
		}
		for _, task := range m.tasks {
			entries = append(entries, entry{m, task, depth + 1})
		}
		for _, inner := range m.groups {
			add(inner, depth+1)
		}
	}
	add(m, 0)
	return entries
}

// turnTo returns the entries of a page, or of the last one if there are too few.
func (l *listing) turnTo(page int, entries []entry) []entry {
	l.Pages = max(1, (len(entries)+pageSize-1)/pageSize)
	l.Page = min(page, l.Pages-1)
	return entries[l.Page*pageSize : min(len(entries), (l.Page+1)*pageSize)]
}

func (l *listing) addTree(root *match, folded map[uint64]bool, page int) {
	entries := l.turnTo(page, root.entries(folded))
	for _, e := range slices.Concat(entries[0].groupsAbove(), entries) {
		if e.task == nil {
			l.Rows = append(l.Rows, groupRow(e.group, e.depth, folded[e.group.group.ID]))
		} else {
			l.Rows, l.Shown = append(l.Rows, taskRow(e.task, e.depth)), l.Shown+1
		}
	}
}

func (l *listing) addSorted(root *match, key func(*coroutine.TaskSnapshot) time.Duration, page int) {
	tasks := slices.DeleteFunc(root.entries(nil), func(e entry) bool { return e.task == nil })
	slices.SortFunc(tasks, func(a, b entry) int {
		return cmp.Or(cmp.Compare(key(b.task), key(a.task)), cmp.Compare(a.task.ID, b.task.ID))
	})
	for _, e := range l.turnTo(page, tasks) {
		r := taskRow(e.task, 0)
		r.Path = e.path()
		l.Rows, l.Shown = append(l.Rows, r), l.Shown+1
	}
}

// groupsAbove returns the nearest groups that e is in, outermost first.
func (e entry) groupsAbove() (above []entry) {
	m := e.group
	if e.task == nil {
		m = m.parent
	}
	for ; m != nil && len(above) < maxPath; m = m.parent {
		above = append(above, entry{group: m, depth: e.depth - 1 - len(above)})
	}
	slices.Reverse(above)
	return above
}

// path names the nearest groups that e is in. Beneath the root it leaves that out.
func (e entry) path() (path string) {
	for _, above := range e.groupsAbove() {
		title := groupTitle(above.group.group.ID, above.group.group.Name)
		switch {
		case path != "":
			path += " › " + title
		case above.depth > 1:
			path = "… › " + title
		case above.depth == 1 || e.depth == 1:
			path = title
		}
	}
	return path
}

func groupRow(m *match, depth int, folded bool) row {
	g := m.group
	r := row{
		Kind: "group", Depth: depth, ID: g.ID, Name: groupTitle(g.ID, g.Name), Age: g.Age, Count: m.count,
		Holds: g.Holds, InFastForward: g.InFastForward, Folded: folded,
	}
	if g.Paused {
		r.State = string(coroutine.StatePaused)
	} else if g.Holds > 0 {
		r.State = "held"
	}
	if g.TimeScale != 1 {
		r.Scale = strconv.FormatFloat(g.TimeScale, 'g', 3, 64)
	}
	return r
}

func taskRow(task *coroutine.TaskSnapshot, depth int) row {
	r := row{
		Kind: "task", Depth: depth, ID: task.ID, Name: brief.Clip(task.Name, maxName), State: string(task.State),
		Age: task.Age, Wait: brief.Clip(task.Wait, maxWait), Waited: task.Waited, InCircle: task.InCircle,
		Origin: placeOf(task.Origin),
	}
	for _, stack := range task.Stacks[:min(len(task.Stacks), maxStacks)] {
		r.Stacks = append(r.Stacks, places(stack, maxStackSize))
	}
	if len(task.Stacks) > maxStacks {
		r.Stacks = append(r.Stacks, []place{{Function: "… and more routines"}})
	}
	return r
}
