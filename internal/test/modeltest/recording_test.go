package modeltest

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	update       = flag.Bool("update", false, "rewrite the recording of the large scene")
	timelineFile = flag.String("timeline", "", "write every event of the recorded scene to this `file`")
)

// The recording has one line for each frame, with its number of events and their hash.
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
	if *timelineFile != "" {
		writeFile(t, *timelineFile, lines(g.timeline))
	}
	if report := g.verdict(); report != "" {
		t.Fatal(report)
	}
	frames := splitIntoFrames(g.timeline)
	if *update {
		writeFile(t, recording, strings.Join(summarise(frames), "\n")+"\n")
	}
	recorded, err := os.ReadFile(recording)
	if err != nil {
		t.Fatal(err)
	}
	// Git may have changed the line endings.
	want := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(recorded), "\r", "")), "\n")
	if report := departureFromRecording(want, frames); report != "" {
		t.Errorf("%s\"go doc ./internal/test/modeltest\" tells how to compare the events with another commit's", report)
	}
}

func TestDepartureFromRecordingShowsTheFirstFrameThatDiffers(t *testing.T) {
	opens, creaks := event{frame: 0, what: "opens"}, event{frame: 1, what: "creaks"}
	shuts, slams := event{frame: 1, what: "shuts"}, event{frame: 1, what: "slams"}
	locks, rusts := event{frame: 2, what: "locks"}, event{frame: 3, what: "rusts"}
	recorded := summarise(splitIntoFrames([]event{opens, creaks, shuts, locks}))
	for name, test := range map[string]struct {
		timeline []event
		frame    int
		shown    []event
	}{
		"another event":         {[]event{opens, creaks, slams, locks}, 1, []event{creaks, slams}},
		"another order":         {[]event{opens, shuts, creaks, locks}, 1, []event{shuts, creaks}},
		"an event out of place": {[]event{opens, creaks, locks, shuts}, 1, []event{creaks}},
		"an empty frame":        {[]event{opens, locks}, 1, nil},
		"a frame too few":       {[]event{opens, creaks, shuts}, 2, nil},
		"a frame too many":      {[]event{opens, creaks, shuts, locks, rusts}, 3, []event{rusts}},
	} {
		report := departureFromRecording(recorded, splitIntoFrames(test.timeline))
		if !strings.HasPrefix(report, fmt.Sprintf("frame %d ", test.frame)) || !strings.HasSuffix(report, ":\n"+lines(test.shown)) {
			t.Errorf("%s: want a report of frame %d with the events %v, got\n%s", name, test.frame, test.shown, report)
		}
	}
}

// splitIntoFrames returns the events of each frame, from frame 0 on. An event whose
// frame is already over goes with the latest frame, so that its place is not lost.
func splitIntoFrames(timeline []event) (frames [][]event) {
	for _, e := range timeline {
		for int64(len(frames)) <= e.frame {
			frames = append(frames, nil)
		}
		latest := len(frames) - 1
		frames[latest] = append(frames[latest], e)
	}
	return frames
}

// summarise returns the lines of a recording.
func summarise(frames [][]event) (summary []string) {
	for number, events := range frames {
		hash := sha256.Sum256([]byte(lines(events)))
		summary = append(summary, fmt.Sprintf("frame %d: %d events, hash %x", number, len(events), hash[:8]))
	}
	return summary
}

// departureFromRecording describes the first frame that is not as it was recorded, or
// is empty if there is none.
func departureFromRecording(recorded []string, frames [][]event) string {
	summary := summarise(frames)
	for number := range max(len(recorded), len(frames)) {
		want, got, events := "no such frame", "no such frame", ""
		if number < len(recorded) {
			want = recorded[number]
		}
		if number < len(frames) {
			got, events = summary[number], lines(frames[number])
		}
		if got != want {
			return fmt.Sprintf("frame %d is the first that differs from %s\nrecorded: %s\nthis run: %s\nits events in this run:\n%s",
				number, recording, want, got, events)
		}
	}
	return ""
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
