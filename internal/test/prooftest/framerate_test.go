package prooftest

import (
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
)

// playTime is a whole number of frames at 30, 60 and 144 frames a second.
const playTime = time.Second / 2

func steadyFrames(rate int) []time.Duration {
	return slices.Repeat([]time.Duration{time.Second / time.Duration(rate)}, rate/int(time.Second/playTime))
}

// jitteredFrames returns frames that add up to playTime. Some have no length.
func jitteredFrames(d dice) (frames []time.Duration) {
	for left := playTime; left > 0; left -= frames[len(frames)-1] {
		dt := time.Duration(pick(d, 0, 1, 1, 1, 1, 4)*d.IntN(30_000)) * time.Microsecond
		if d.oneIn(4) {
			dt = dt.Truncate(5 * ms)
		}
		frames = append(frames, min(dt, left))
	}
	return frames
}

// exactWays are the ways to have a program run in exact time. Each returns the
// scheduler, with the program started.
var exactWays = []func(*stage, *step) *coroutine.Scheduler{
	func(st *stage, program *step) *coroutine.Scheduler {
		s := coroutine.New(coroutine.WithErrorHandler(st.logFailure), coroutine.WithExactTime())
		s.Attach()
		st.open(s.Root(), program)
		return s
	},
	// The clock is old, and reads a time that is no whole number of nanoseconds.
	func(st *stage, program *step) *coroutine.Scheduler {
		s := coroutine.New(coroutine.WithErrorHandler(st.logFailure), coroutine.WithExactTime())
		s.SetTimeScale(0.7)
		s.Tick(1000 * time.Hour)
		s.Tick(time.Second / 60)
		st.open(s.Root(), program)
		return s
	},
	// The tasks are queued until the first frame, and the limit must not matter.
	func(st *stage, program *step) *coroutine.Scheduler {
		s := coroutine.New(coroutine.WithErrorHandler(st.logFailure), coroutine.WithResumeLimit(1))
		st.wrap = coroutine.Exact
		st.open(s.Root(), program)
		return s
	},
	func(st *stage, program *step) *coroutine.Scheduler {
		s := coroutine.New(coroutine.WithErrorHandler(st.logFailure))
		s.SetTimeScale(0)
		s.Play(coroutine.Exact(coroutine.Realtime(st.scene(program, coroutine.Forever))))
		return s
	},
}

// scene runs program in a Scope, for as long as length lasts.
func (st *stage) scene(program *step, length instruction) instruction {
	return coroutine.Scope(func(g *coroutine.Group) instruction {
		st.runs("opens the scene")
		st.open(g, program)
		return length
	})
}

func TestExactTimelineIsTheSameAtAnyFrameRate(t *testing.T) {
	forEachSeed(t, func(seed uint64) string {
		d := newDice(seed)
		start := pick(d, exactWays...)
		cuts := []struct {
			name   string
			frames []time.Duration
		}{
			{"30 a second", steadyFrames(30)}, {"60 a second", steadyFrames(60)},
			{"144 a second", steadyFrames(144)}, {"jittered", jitteredFrames(d)},
		}
		return smallestFailure(randomProgram(d, exactVerbs, awkwardNumbers), func(program *step) string {
			play := func(frames ...time.Duration) []string {
				st := newStage(gameTime)
				s := start(st, program)
				for _, dt := range frames {
					s.Tick(dt)
				}
				s.Close()
				return st.timeline
			}
			want := play(playTime)
			for _, cut := range cuts {
				if report := difference("one frame", want, cut.name, play(cut.frames...)); report != "" {
					return report
				}
			}
			return ""
		})
	})
}
