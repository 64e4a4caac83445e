package inspect

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/source"
	"github.com/coroutine/coroutine/internal/survey"
)

func guardGate(yield coroutine.Yield) { yield(coroutine.WaitFor(time.Minute)) }

func newCastle(t *testing.T) *game {
	g := newGame(t)
	g.Start(guardGate, coroutine.Name("Guard"))
	lair := g.NewGroup()
	lair.SetName("Lair")
	lair.SetTimeScale(0.5)
	lair.Play(coroutine.Forever, coroutine.Name("boss")).Pause()
	lair.Play(lair, coroutine.Name("exit"))
	return g
}

func TestRows(t *testing.T) {
	tree := newCastle(t).poll("").Tree
	expect(t, "tree", outline(tree), []string{"root/3", " Guard", " Lair/2", "  boss", "  exit"})
	expect(t, "counts", []int{tree.Total, tree.Matched, tree.Shown, tree.InCircle}, []int{3, 3, 3, 1})
	guard := tree.Rows[1]
	expectText(t, guard.Wait, "WaitFor(1m0s): 59.9") // a busy machine may take more frames to read it
	expect(t, "age and time in the wait", []time.Duration{guard.Age, guard.Waited}, []time.Duration{step, step})
	expect(t, "origin", tree.Rows[3].Origin.Function, "inspect.newCastle")
	expect(t, "function", guard.Stacks[0][0].Function, "inspect.guardGate")
	expectText(t, guard.Stacks[0][0].Short, "listing_test.go:")
	expect(t, "scale", tree.Rows[2].Facts, []string{"time scale 0.5"})
	expect(t, "state", tree.Rows[3].States, []string{"paused"})
	expect(t, "in a circle", tree.Rows[4].States, []string{"in a circle"})
}

func TestFilterAndFold(t *testing.T) {
	g := newCastle(t)
	lair := g.poll("").Tree.Rows[2].ID
	guardPlace := g.poll("").Tree.Rows[1].Stacks[0][0].Short
	guard, boss, exit := []string{"root/1", " Guard"}, []string{"root/1", " Lair/1", "  boss"}, []string{"root/1", " Lair/1", "  exit"}
	for rawQuery, want := range map[string][]string{
		"filter=BOSS":                         boss,
		"filter=paused":                       boss,
		"filter=waitfor":                      guard,
		"filter=guardgate":                    guard,
		"filter=" + guardPlace:                guard,
		"filter=%232":                         boss,
		"filter=circle":                       exit,
		"filter=in+a+circle":                  exit,
		"filter=time+scale+paused":            boss,
		"circle":                              exit,
		fmt.Sprint("circle&fold=", lair):      exit,
		fmt.Sprint("filter=boss&fold=", lair): boss,
		"sort=size&page=-3&filter=guard":      guard,
		"filter=lair":                         {"root/2", " Lair/2", "  boss", "  exit"},
		"filter=+lair++boss":                  boss,
		"filter=lair+guard":                   {"root/0"},
		"filter=%ff(":                         {"root/0"},
		fmt.Sprint("fold=", lair):             {"root/3", " Guard", " Lair/2"},
		"fold=-1&fold=gate&filter=guard":      guard,
	} {
		expect(t, rawQuery, outline(g.poll(rawQuery).Tree), want)
	}
}

func TestFilterFindsAGroupsStatesAndWholeIDs(t *testing.T) {
	g := newGame(t)
	king := g.Play(coroutine.Forever, coroutine.Name("king"))
	for range 9 {
		g.Play(nil)
	}
	queen := g.Play(coroutine.Forever, coroutine.Name("queen"))
	cellar := g.NewGroup()
	cellar.SetName("cellar")
	cellar.NewGroup().Play(king, coroutine.Name("page"))
	g.Play(queen, coroutine.Name("maid"))
	_ = cellar.Hold()
	cellar.Pause()
	g.frames(1)
	page := []string{" cellar/1", "  group 2/1", "   page"}
	for rawQuery, want := range map[string][]string{
		"filter=held":   append([]string{"root/1"}, page...),
		"filter=1+hold": append([]string{"root/1"}, page...),
		"filter=%231":   append([]string{"root/2", " king"}, page...),
		"filter=%2311":  {"root/2", " queen", " maid"},
		"filter=" + strings.Repeat("e+", maxWords-1) + "maid+": {"root/1", " maid"},
	} {
		expect(t, rawQuery, outline(g.poll(rawQuery).Tree), want)
	}
	expect(t, "states", g.poll("filter=held").Tree.Rows[1].States, []string{"paused", "held"})
}

// crowd returns a tree with groups that each hold some tasks.
func crowd(groups, tasksEach int) *tree {
	root := new(survey.Group)
	root.Name = "root"
	for i := range groups {
		group := new(survey.Group)
		group.ID, group.Name = uint64(i+1), "wave"
		for id := i * tasksEach; id < (i+1)*tasksEach; id++ {
			group.Tasks = append(group.Tasks, &survey.Task{ID: uint64(id), Name: fmt.Sprint("bat ", id), Origin: new(source.Line)})
		}
		root.Groups = append(root.Groups, group)
	}
	return &tree{reading: reading{root: func() *survey.Group { return root }}}
}

func TestEveryOneOfManyTasksIsOnOnePage(t *testing.T) {
	const tasks = 3000
	for _, groups := range []int{1, 10, tasks} {
		for _, order := range []string{"", "waited"} {
			root, next := crowd(groups, tasks/groups), uint64(0)
			for page := range root.list(query{order: order}, nil).Pages {
				l := root.list(query{order: order, page: page}, nil)
				if len(l.Rows) > pageSize+maxPath || order == "" && l.Rows[0].Name != "root" {
					t.Fatalf("a page has %d rows, and begins with %q", len(l.Rows), l.Rows[0].Name)
				}
				for _, r := range l.Rows {
					if r.Kind == "task" && r.ID == next {
						next++
					}
				}
			}
			expect(t, "tasks reached in order", next, tasks)
			last := root.list(query{order: order, page: 1 << 20}, nil)
			expect(t, "the last row", last.Rows[len(last.Rows)-1].Name, "bat 2999")
		}
	}
}

func TestSortingFindsTheTaskThatIsStuck(t *testing.T) {
	g := newGame(t)
	g.Play(coroutine.Repeat(-1, coroutine.WaitFrames(2)), coroutine.Name("bat"))
	g.frames(1)
	group := g.Root()
	for _, name := range []string{"castle", "keep", "", "cellar", "cell"} {
		group = group.NewGroup()
		group.SetName(name)
	}
	group.Play(coroutine.Forever, coroutine.Name("prisoner"))
	g.frames(10)
	rows := g.poll("sort=waited").Tree.Rows
	expect(t, "by time in the wait", []string{rows[0].Name, rows[0].Path, rows[1].Name, rows[1].Path},
		[]string{"prisoner", "… › keep › group 3 › cellar › cell", "bat", "root"})
	expect(t, "by age", outline(g.poll("sort=age").Tree), []string{"bat", "prisoner"})
}

func TestLongTextsAndStacksAreCut(t *testing.T) {
	long := strings.Repeat("竜", 10_000)
	stacks := slices.Repeat([]*survey.Stack{{Lines: make([]source.Line, maxStackSize+5)}}, maxStacks+3)
	r := taskRow(&item{task: &survey.Task{Name: long, Wait: long, Stacks: stacks, Origin: new(source.Line)}})
	expect(t, "name", r.Name, strings.Repeat("竜", maxName/3)+"…")
	expect(t, "wait is short and whole", len(r.Wait) <= maxWait+len("…") && utf8.ValidString(r.Wait), true)
	expect(t, "end of a stack", r.Stacks[0][maxStackSize:], []place{{Function: "… 5 more calls"}})
	expect(t, "end of the stacks", r.Stacks[maxStacks:], [][]place{{{Function: "… and more routines"}}})
}

func BenchmarkFilter100000Tasks(b *testing.B) {
	root := crowd(1000, 100)
	b.ResetTimer()
	for i := range b.N {
		root.list(query{words: []string{"99999"}, page: i}, nil) // a new page, so that no answer is reused
	}
}
