package inspect

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/coroutine/coroutine/internal/survey"
)

// A tree is a survey that is complete, with what requests have worked out from it. A page
// asks about one tree many times. So the memory that grows with the number of tasks is
// taken once, and used again for each answer.
type tree struct {
	reading // it never changes

	mu       sync.Mutex // only requests take it
	previous *tree      // until the items are made
	items    []item     // each group, then its tasks, then its subgroups
	byID     []*item    // the tasks
	sorted   map[string][]*item
	ended    int // how many ends of tasks have been marked

	lastQuestion question
	lastListing  listing
}

// A reading is what the loop knows of a survey.
type reading struct {
	root      func() *survey.Group // it does the sorting, so the loop never calls it
	frame     int64
	realTime  time.Duration // of that frame
	live      int           // tasks, in that frame
	began     time.Duration // since the recorder's epoch
	completed time.Duration // likewise
	cost      time.Duration // to the loop
	pieces    int
}

// An item is a group or a task of a tree.
type item struct {
	parent *item // nil for the root
	depth  int

	group *survey.Group // nil for a task
	text  string        // of a group: all that a filter can find in its row

	task    *survey.Task
	stays   []time.Duration // how long it has been at each of its spots
	endedAs int             // from 1, in the order of the ends; 0 while it is live

	// Each listing works these out again.
	found  wordSet // in its text, or in that of a group above it
	count  int     // of matching tasks: the item itself, or those in or beneath it
	hidden bool    // by a folded group above it
}

// makeItems is called under the lock. It does its work only the first time.
func (t *tree) makeItems() {
	if t.items != nil {
		return
	}
	root, groups, tasks := t.root(), 0, 0
	for g := range root.All {
		groups, tasks = groups+1, tasks+len(g.Tasks)
	}
	t.items, t.byID, t.sorted = make([]item, 0, groups+tasks), make([]*item, 0, tasks), map[string][]*item{}
	t.addGroup(root, nil, 0)
	slices.SortFunc(t.byID, func(a, b *item) int { return cmp.Compare(a.task.ID, b.task.ID) })
	t.measureStays(t.previous)
	t.previous = nil
}

func (t *tree) addGroup(g *survey.Group, parent *item, depth int) {
	added := t.add(item{parent: parent, depth: depth, group: g, text: groupText(g)})
	for _, task := range g.Tasks {
		t.byID = append(t.byID, t.add(item{parent: added, depth: depth + 1, task: task}))
	}
	for _, subgroup := range g.Groups {
		t.addGroup(subgroup, added, depth+1)
	}
}

// add returns a pointer that stays good, since the items were given all their room at once.
func (t *tree) add(it item) *item {
	t.items = append(t.items, it)
	return &t.items[len(t.items)-1]
}

// task returns nil if the tree has no such task.
func (t *tree) task(id uint64) *item {
	index, found := slices.BinarySearchFunc(t.byID, id, func(it *item, id uint64) int { return cmp.Compare(it.task.ID, id) })
	if !found {
		return nil
	}
	return t.byID[index]
}

// markEnded is given the tasks that had ended at some moment, in order. A later moment
// has the same list, with more at its end.
func (t *tree) markEnded(ended []uint64) {
	for ; t.ended < len(ended); t.ended++ {
		if it := t.task(ended[t.ended]); it != nil {
			it.endedAs = t.ended + 1
		}
	}
}

// orders has what the tasks can be sorted by. The greatest comes first.
var orders = map[string]func(*item) time.Duration{
	"waited": func(it *item) time.Duration { return it.task.Waited },
	"stayed": (*item).stayed,
	"age":    func(it *item) time.Duration { return it.task.Age },
}

// tasksIn is given a key of orders.
func (t *tree) tasksIn(order string) []*item {
	if t.sorted[order] == nil {
		key, tasks := orders[order], slices.Clone(t.byID)
		slices.SortFunc(tasks, func(a, b *item) int {
			return cmp.Or(cmp.Compare(key(b), key(a)), cmp.Compare(a.task.ID, b.task.ID))
		})
		t.sorted[order] = tasks
	}
	return t.sorted[order]
}
