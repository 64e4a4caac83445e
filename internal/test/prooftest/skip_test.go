package prooftest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A showing says how a game plays a scene, apart from the scene's speed.
type showing struct {
	options []coroutine.Option
	stamp   func(coroutine.Frame) string
	scale   float64         // of the group that the scene's task is in
	cue     instruction     // the scene begins when this ends
	frames  []time.Duration // used over and over
}

// play returns the timeline of program as a scene, which is given to speed first.
func (sh showing) play(program *step, speed func(instruction) instruction) []string {
	const mostFrames = 100_000
	st := newStage(sh.stamp)
	s := coroutine.New(append(sh.options, coroutine.WithErrorHandler(st.logFailure))...)
	defer s.Close()
	s.SetTimeScale(sh.scale)
	scene := st.reporting(program, st.scene(program, coroutine.WaitFor(playTime)), func() any { return "ends" })
	task := s.Play(coroutine.Sequence(sh.cue, speed(scene)))
	for frame := 0; !task.Done(); frame++ {
		if frame == mostFrames {
			return []string{"the scene never ends"}
		}
		s.Tick(sh.frames[frame%len(sh.frames)])
	}
	return st.timeline
}

// compareSpeeds reports how a scene that is not watched differs from one that is.
func (sh showing) compareSpeeds(program *step) string {
	asked := 0
	watched := sh.play(program, unchanged)
	for _, speed := range []struct {
		name   string
		frames func() int
	}{
		{"at speed 1", func() int { return 1 }},
		{"hurried", func() int { return 4 }},
		{"skipped", func() int { return 500 }},
		{"by fits and starts", func() int { asked++; return asked % 7 }},
	} {
		got := sh.play(program, func(scene instruction) instruction { return coroutine.FastForward(speed.frames, scene) })
		if report := difference("watched", watched, speed.name, got); report != "" {
			return fmt.Sprintf("at scale %v, after %v, with a first frame of %v, %s", sh.scale, sh.cue, sh.frames[0], report)
		}
	}
	return ""
}

// postedCue ends at the very start of a frame.
var postedCue = coroutine.InstructionFunc(func(w coroutine.Waiter) { w.Post(func() { w.Finish(nil) }) })

// randomShowing also returns the numbers for the scene. A watched scene orders its
// deadlines by whole unscaled nanoseconds, and FastForward by those of its task. So
// if that task is scaled, deadlines are kept from being less than one apart.
func randomShowing(d dice, taskScales ...float64) (showing, numbers) {
	sh, from := showing{scale: 1}, awkwardNumbers
	sh.frames = []time.Duration{pick(d, time.Second/30, time.Second/60, 10*ms)}
	if d.oneIn(3) {
		sh.scale, sh.frames[0], from = pick(d, taskScales...), 20*ms, roundNumbers
	}
	sh.cue = coroutine.WaitFor(pick(d, from.durations...))
	if d.oneIn(2) {
		sh.cue = pick[instruction](d, coroutine.WaitAll(), coroutine.NextFrame, coroutine.WaitUntil(world.AlwaysTrue),
			coroutine.FixedUpdate, coroutine.LateUpdate, coroutine.EndOfFrame, coroutine.WaitRealtime(ms), postedCue)
	}
	return sh, from
}

func TestSceneEndsTheSameAtAnySpeedWithSteadyFrames(t *testing.T) {
	verbs := slices.Concat(exactVerbs, frameVerbs)
	forEachSeed(t, func(seed uint64) string {
		d := newDice(seed)
		sh, from := randomShowing(d, 0.5, 2, 4) // at others, plain time rounds a tie either way
		sh.stamp = func(frame coroutine.Frame) string { return fmt.Sprint(frame.Number, frame.Phase, frame.Time) }
		return smallestFailure(randomProgram(d, verbs, from), sh.compareSpeeds)
	})
}

func TestSceneEndsTheSameAtAnySpeedInExactTime(t *testing.T) {
	forEachSeed(t, func(seed uint64) string {
		d := newDice(seed)
		sh, from := randomShowing(d, 0.3, 0.7, 3, 7)
		sh.options, sh.stamp, sh.frames = []coroutine.Option{coroutine.WithExactTime()}, gameTime, jitteredFrames(d)
		return smallestFailure(randomProgram(d, exactVerbs, from), sh.compareSpeeds)
	})
}
