package state

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestSetMakesOnlyTheChangesInTheTable(t *testing.T) {
	for old := range names {
		for to := range names {
			if old/valuesPerPart != to/valuesPerPart {
				continue
			}
			listed := old == to || slices.ContainsFunc(table, func(change transition) bool {
				return change.to == to && slices.Contains(change.from, old)
			})
			var s State
			s.parts[old/valuesPerPart] = old % valuesPerPart
			refused.Store(0)
			s.Set(to)
			if err := Refused(); s.Is(to) != listed || s.Is(old) != (old == to || !listed) || (err == nil) != listed {
				t.Errorf("from %s to %s, which is listed: %v; the state is %v, and Refused gives %v",
					names[old], names[to], listed, s.parts, err)
			}
		}
	}
}

func TestRefusalNamesTheChange(t *testing.T) {
	var s State
	s.Set(Overdue)
	if err := Refused(); err == nil || !strings.Contains(err.Error(), `from "no turn" to "overdue"`) {
		t.Errorf("Refused() = %v, want it to name both values", err)
	}
}

func TestEveryValueCanBeReachedWithinItsPart(t *testing.T) {
	reached := map[Value]bool{}
	for part := range partCount {
		reached[part*valuesPerPart] = true
	}
	for _, change := range table {
		for _, old := range change.from {
			if old/valuesPerPart != change.to/valuesPerPart || names[old] == "" || names[change.to] == "" {
				t.Errorf("the change for %q must be between named values of one part", change.when)
			}
			reached[change.to] = true
		}
	}
	for value, name := range names {
		if !reached[value] {
			t.Errorf("no change leads to %q", name)
		}
	}
}

func TestArchitecturePageDrawsTheTable(t *testing.T) {
	page, err := os.ReadFile("../../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	if want := "```text\n" + diagram() + "```"; !strings.Contains(strings.ReplaceAll(string(page), "\r", ""), want) {
		t.Errorf("docs/architecture.md must draw the states as:\n%s", want)
	}
}

// diagram draws the table, with a line for each value that a change can start from.
func diagram() string {
	partNames := [partCount]string{life: "life", code: "code", turn: "turn", catch: "catch", awaits: "awaits"}
	var text strings.Builder
	for index, change := range table {
		heading := ""
		if part := change.to / valuesPerPart; index == 0 || part != table[index-1].to/valuesPerPart {
			heading = partNames[part]
		}
		arrow := "──▶"
		if len(change.from) > 1 {
			arrow = "─┬▶"
		}
		fmt.Fprintf(&text, "%-7s %19s %s %-20s %s\n", heading, names[change.from[0]], arrow, names[change.to], change.when)
		for count, old := range change.from[1:] {
			joint := "─┤"
			if count == len(change.from)-2 {
				joint = "─┘"
			}
			fmt.Fprintf(&text, "%27s %s\n", names[old], joint)
		}
	}
	return text.String()
}
