package prooftest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A trial plays a program while mischief is done to it: between frames, by tasks outside
// it in every phase, and by its own turns, callbacks and clean-up. The mischief depends
// only on the seed, the step and how often that has run. So two plays of a program meet
// the same mischief for as long as they do the same.
type trial struct {
	*stage
	s      *coroutine.Scheduler
	seed   uint64
	limit  int
	odds   int             // one in so many pieces of the program's code does mischief
	frames []time.Duration // their lengths
	tricks []trick
	proof  any    // what the verbs of one proof share
	check  func() // that proof's rule for each piece of code, or nil

	frameChecks []frameCheck
	source      rand.PCG
	counts      map[int]uint64 // how often the code of each step has run
	mischief    int            // how much has been done
	meddler     string         // what kind of code did the last of it
	fault       string         // the first that was found
}

// hasATurn is what a routine tells stage.runs each time that it is resumed.
const hasATurn = "has a turn"

func newTrial(seed uint64, tricks ...[]trick) *trial { return newTrialWith(nil, seed, tricks...) }

func newTrialWith(options []coroutine.Option, seed uint64, tricks ...[]trick) *trial {
	d := newDice(^seed)
	t := &trial{seed: seed, limit: pick(d, 0, 0, 1, 2, 3), odds: pick(d, 6, 20, 60), counts: map[int]uint64{}}
	for _, more := range tricks {
		t.tricks = append(t.tricks, more...)
	}
	t.stage = newStage(fullTime)
	t.trial, t.home = t, t.stage
	options = append(options, coroutine.WithErrorHandler(t.logFailure), coroutine.WithResumeLimit(t.limit))
	if d.oneIn(2) {
		options = append(options, coroutine.WithExactTime())
	}
	t.s = coroutine.New(options...)
	if !d.oneIn(4) {
		t.s.Attach()
	}
	for index := range t.groups { // for mischief that comes before the program has its own
		t.groups[index] = t.s.NewGroup()
	}
	for range 16 {
		t.frames = append(t.frames, pick(d, world.Step, world.Step, time.Second/60, time.Second/60, 0, 45*ms))
	}
	t.startOutsiders(d)
	return t
}

func fullTime(frame coroutine.Frame) string { return fmt.Sprint(frame.Number, frame.Phase, frame.Time) }

// play starts the program, runs the frames and closes the scheduler. Some programs are
// played as one scene, which is given to around, and of those some are hurried.
func (t *trial) play(program *step, around func(*stage, func(*stage) instruction) instruction) {
	scene := func(st *stage) instruction { return st.scene(program, coroutine.Forever) }
	switch st := t.inside(program); t.seed % 8 {
	case 0:
		t.s.Play(around(st, scene))
	case 1:
		t.s.Play(around(st, func(st *stage) instruction { return st.hurried(scene) }))
	case 2:
		t.s.Play(st.hurried(func(st *stage) instruction { return around(st, scene) }))
	default:
		st.open(t.s.Root(), program)
	}
	for _, dt := range t.frames {
		t.meddleFromOutside()
		t.runFrame(dt)
	}
	t.s.Close()
	t.require(t.unfinished == 0, "%d waits were never cleaned up", t.unfinished)
}

func withNothingAround(st *stage, scene func(*stage) instruction) instruction { return scene(st) }

func (st *stage) hurried(scene func(*stage) instruction) instruction {
	return coroutine.FastForward(func() int { return 2 }, scene(st.inside(&step{verb: &verb{name: "FastForward"}})))
}

func (t *trial) note(at *stage, what string) {
	frame, who := t.s.Frame(), "outside"
	if at.step != nil {
		who = fmt.Sprint(at.step.verb.name, " #", at.step.id)
	}
	t.timeline = append(t.timeline, fmt.Sprint(frame.Number, frame.Phase, " ", who, " ", what))
}

func (t *trial) require(ok bool, format string, args ...any) {
	if !ok && t.fault == "" {
		t.fault = strings.Join(t.timeline, "\n") + "\nFAULT: " + fmt.Sprintf(format, args...)
	}
}

// requireGuardsHold checks that code may run on the stage at.
func (t *trial) requireGuardsHold(at *stage) {
	if !at.guardsHold() {
		t.require(false, "code of #%d runs beneath a condition that is false", at.step.id)
	}
}

func (st *stage) guardsHold() bool {
	for at := range st.outward {
		if at.cutOff || at.holds != nil && !at.holds() {
			return false
		}
	}
	return true
}

func (t *trial) codeRuns(at *stage, what string) {
	t.note(at, what)
	t.requireGuardsHold(at)
	if t.check != nil {
		t.check()
	}
	t.meddle(at, what, at.step.id, t.odds)
}

func (t *trial) expectCleanUp(at *stage) (cleanUp func()) {
	count := func(change int) {
		for around := range at.outward {
			around.unfinished += change
		}
	}
	count(1)
	return func() {
		count(-1)
		t.note(at, "cleans up")
		t.meddle(at, "cleans up", at.step.id, t.odds)
	}
}
