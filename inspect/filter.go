package inspect

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/coroutine/coroutine/internal/source"
	"github.com/coroutine/coroutine/internal/survey"
)

// A wordSet has a bit for each word of a filter.
type wordSet uint64

const maxWords = 64

// A filter finds the tasks for which each word is in the task's own row, or in that of a
// group above it. It allocates nothing for each task, since garbage from a search of many
// would have the game's collector run.
type filter struct {
	query
	ids   []uint64 // for each word such as #12, that number; else 0
	ended int      // how many tasks had ended at the moment that is shown

	inLine map[source.Line]wordSet // many tasks have the same lines
}

func newFilter(q query, ended int) *filter {
	f := &filter{query: q, ids: make([]uint64, len(q.words)), ended: ended, inLine: map[source.Line]wordSet{}}
	for i, word := range q.words {
		if digits, isID := strings.CutPrefix(word, "#"); isID {
			f.ids[i], _ = strconv.ParseUint(digits, 10, 64) // any other text gives 0
		}
	}
	return f
}

// apply sets the counts of the items, and says which are hidden. It returns how many
// tasks are live, and how many of those are in a circle.
func (f *filter) apply(items []item) (live, inCircle int) {
	for i := range items {
		it := &items[i]
		it.count, it.found = 0, f.inText(it.text)
		if parent := it.parent; parent != nil {
			it.found |= parent.found
			it.hidden = parent.hidden || f.folded[parent.group.ID]
		}
	}
	for i := range slices.Backward(items) { // so that a group's count is complete before it is passed on
		it := &items[i]
		if it.task != nil && (it.endedAs == 0 || it.endedAs > f.ended) {
			live++
			inCircle += oneIf(it.task.InCircle)
			it.count = oneIf(f.passes(it))
		}
		if it.parent != nil {
			it.parent.count += it.count
		}
	}
	return live, inCircle
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (f *filter) passes(it *item) bool {
	all := wordSet(1)<<len(f.words) - 1
	return (it.task.InCircle || !f.circle) && (it.found == all || it.found|f.inTask(it.task) == all)
}

func (f *filter) inTask(task *survey.Task) wordSet {
	found := f.inText(task.Name) | f.inText(task.State.String()) | f.inText(task.Wait) | f.atLine(*task.Origin)
	if task.InCircle {
		found |= f.inText(inACircle)
	}
	for i, id := range f.ids {
		if id == task.ID {
			found |= 1 << i
		}
	}
	for _, stack := range task.Stacks {
		for _, line := range stack.Lines {
			found |= f.atLine(line)
		}
	}
	return found
}

// atLine leaves out the directory, which most tasks share, and so would match for them
// all. It looks at the line's number only for a word such as door.go:12.
func (f *filter) atLine(line source.Line) wordSet {
	found, known := f.inLine[line]
	if known {
		return found
	}
	found = f.inText(line.Function) | f.inText(path.Base(line.File))
	for i, word := range f.words {
		if strings.Contains(word, ":") && contains(shortPlace(line), word, false) {
			found |= 1 << i
		}
	}
	f.inLine[line] = found
	return found
}

func (f *filter) inText(text string) (found wordSet) {
	for i, word := range f.words {
		if contains(text, word, f.ids[i] != 0) {
			found |= 1 << i
		}
	}
	return found
}

// contains ignores case. A word that is an ID must end where the digits do, so that
// #1 is not found in #12.
func contains(text, word string, isID bool) bool {
	for end := len(word); end <= len(text); end++ {
		if strings.EqualFold(text[end-len(word):end], word) && !(isID && end < len(text) && isDigit(text[end])) {
			return true
		}
	}
	return false
}

func isDigit(character byte) bool { return '0' <= character && character <= '9' }
