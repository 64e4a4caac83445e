package inspect

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coroutine/coroutine/internal/brief"
	"github.com/coroutine/coroutine/internal/survey"
)

const (
	maxWait      = 4000 // bytes
	maxStacks    = 8
	maxStackSize = 12

	inACircle = "in a circle"
)

// A row is a group or a task, as the page shows it. The words of its states and facts are
// made here and not in the page, so that the filter finds the same ones.
type row struct {
	Kind   string        `json:"kind"` // group or task
	Depth  int           `json:"depth"`
	ID     uint64        `json:"id"`
	Name   string        `json:"name,omitempty"`
	States []string      `json:"states,omitempty"`
	Age    time.Duration `json:"age"`

	Count  int      `json:"count"`
	Facts  []string `json:"facts,omitempty"`
	Folded bool     `json:"folded,omitempty"`

	Path   string        `json:"path,omitempty"` // its groups, in a sorted listing
	Wait   string        `json:"wait,omitempty"`
	Waited time.Duration `json:"waited"`
	Stayed time.Duration `json:"stayed"`
	Stays  []stayRow     `json:"stays,omitempty"`
	Stacks [][]place     `json:"stacks,omitempty"`
	Origin *place        `json:"origin,omitempty"`
}

func groupRow(it *item, folded bool) row {
	g := it.group
	return row{
		Kind: "group", Depth: it.depth, ID: g.ID, Name: groupTitle(g.ID, g.Name), States: groupStates(g), Age: g.Age,
		Count: it.count, Facts: groupFacts(g), Folded: folded,
	}
}

func groupStates(g *survey.Group) (states []string) {
	if g.Paused {
		states = append(states, survey.Paused.String())
	}
	if g.Holds > 0 {
		states = append(states, "held")
	}
	return states
}

func groupFacts(g *survey.Group) (facts []string) {
	if g.TimeScale != 1 {
		facts = append(facts, "time scale "+strconv.FormatFloat(g.TimeScale, 'g', 3, 64))
	}
	if g.Holds == 1 {
		facts = append(facts, "1 hold")
	} else if g.Holds > 1 {
		facts = append(facts, strconv.Itoa(g.Holds)+" holds")
	}
	if g.InFastForward {
		facts = append(facts, "in a FastForward")
	}
	return facts
}

func groupText(g *survey.Group) string {
	return strings.Join(slices.Concat([]string{groupTitle(g.ID, g.Name)}, groupStates(g), groupFacts(g)), " ")
}

func taskRow(it *item) row {
	task := it.task
	r := row{
		Kind: "task", Depth: it.depth, ID: task.ID, Name: brief.Clip(task.Name, maxName), States: []string{task.State.String()},
		Age: task.Age, Wait: brief.Clip(task.Wait, maxWait), Waited: task.Waited, Stayed: it.stayed(), Stays: it.stayRows(),
		Origin: placeOf(*task.Origin),
	}
	if task.InCircle {
		r.States[0] = inACircle
	}
	for _, stack := range task.Stacks[:min(len(task.Stacks), maxStacks)] {
		r.Stacks = append(r.Stacks, places(stack.Lines, maxStackSize))
	}
	if len(task.Stacks) > maxStacks {
		r.Stacks = append(r.Stacks, []place{{Function: "… and more routines"}})
	}
	return r
}
