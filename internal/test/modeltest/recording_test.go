package modeltest

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

var update = flag.Bool("update", false, "rewrite the recorded timeline")

const recording = "testdata/scene.txt"

// largeScene is a long program with many tasks alive at once.
func largeScene() *program {
	g := &generator{vocabulary: basics, recorded: true, choose: seeded(7), groups: 4, plays: 60}
	p := g.program(60)
	p.resumeLimit, p.maxDelta, p.observed, p.maxStarts = 12, 0, false, 400
	p.onFailure = []action{{verb: emit}}
	for index := range p.frames {
		f := &p.frames[index]
		for range 5 {
			f.before = append(f.before, g.actionOf(start, inLoop))
		}
		for group := range g.groups {
			if g.oneIn(2) {
				f.before = append(f.before, action{verb: resumeGroup, target: group})
			}
		}
		spareGroups(f.before)
		spareGroups(f.drawing)
	}
	for nodes := slices.Clone(p.plays); len(nodes) > 0; nodes = append(nodes[1:], nodes[0].children...) {
		spareGroups(nodes[0].actions)
	}
	return p
}

// spareGroups replaces the calls that would stop most tasks, so that the scene
// stays large.
func spareGroups(actions []action) {
	for index := range actions {
		a := &actions[index]
		if a.verb == closeGroup || a.verb == stopGroup && a.target < 3 {
			a.verb = resumeGroup
		}
		spareGroups(a.then)
	}
}

func TestLargeSceneMatchesModel(t *testing.T) {
	if report := departureFromModel(largeScene()); report != "" {
		t.Error(report)
	}
}

func TestRecordedTimeline(t *testing.T) {
	// These frame lengths need rounding, which is where platforms could differ.
	steps := []time.Duration{time.Second / 60, time.Second / 60, time.Second / 144, time.Second / 30, 7_654_321}
	p := largeScene()
	for index := range p.frames {
		p.frames[index].dt = steps[index%len(steps)]
	}
	g := play(p)
	if report := g.verdict(); report != "" {
		t.Fatal(report)
	}
	if *update {
		if err := os.WriteFile(recording, []byte(lines(g.timeline)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	recorded, err := os.ReadFile(recording)
	if err != nil {
		t.Fatal(err)
	}
	// Git may have changed the line endings.
	want := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(recorded), "\r", "")), "\n")
	for index, got := range g.timeline[:min(len(want), len(g.timeline))] {
		if got.String() != want[index] {
			t.Fatalf("%s:%d is %q, but this run gave %q", recording, index+1, want[index], got)
		}
	}
	if len(g.timeline) != len(want) {
		t.Errorf("%s has %d events, but this run gave %d", recording, len(want), len(g.timeline))
	}
}
