package scenetest

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// This file tests WithRunawayLimit with every shape of runaway, and with work that must pass.

var serverLimit = coroutine.WithRunawayLimit(10_000)

// peakMegabytes returns how much more memory the process held during run than before it.
// The collector is off meanwhile, so garbage counts too, and nothing is given back.
func peakMegabytes(run func()) float64 {
	debug.FreeOSMemory()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return (float64(after.Sys-after.HeapReleased) - float64(before.Sys-before.HeapReleased)) / 1e6
}

func TestEveryRunawayEndsUnderALowLimit(t *testing.T) {
	for _, shape := range runawayShapes {
		if shape.stacks && !slowScenes() || shape.huge && world.RaceEnabled {
			continue
		}
		t.Run(shape.name, func(t *testing.T) {
			shape.run(t, coroutine.WithRunawayLimit(1000))
			if took := peakMegabytes(func() { shape.run(t, serverLimit) }); took >= 100 && !shape.stacks {
				t.Errorf("it took %.0f MB, want under 100", took)
			}
		})
	}
}

// BenchmarkLowLimit shows what a limit of 10,000 leaves of each shape's time, and how much
// memory the shape then takes. The limit does not change those that end by depth.
func BenchmarkLowLimit(b *testing.B) {
	for _, shape := range runawayShapes {
		if shape.stacks {
			continue
		}
		b.Run(shape.name, func(b *testing.B) {
			var atDefault time.Duration
			for range b.N {
				b.StopTimer()
				began := time.Now()
				shape.run(b)
				atDefault += time.Since(began)
				debug.FreeOSMemory()
				b.StartTimer()
				shape.run(b, serverLimit)
			}
			b.StopTimer()
			b.ReportMetric(float64(atDefault)/float64(b.Elapsed()), "times-faster")
			b.ReportMetric(peakMegabytes(func() { shape.run(b, serverLimit) }), "MB")
		})
	}
}

func TestFloorsScaleWithTheLimit(t *testing.T) {
	free := coroutine.WaitAll()
	call := coroutine.Routine(func(coroutine.Yield) {})
	spawn := func(c *court, in coroutine.Instruction) coroutine.Instruction {
		return coroutine.Do(func() { c.Play(in) })
	}
	script := func(n int, step func(*coroutine.Co)) coroutine.Instruction {
		return coroutine.Script(func(co *coroutine.Co) {
			for range n {
				step(co)
			}
		})
	}
	for name, work := range map[string]func(c *court, n int){
		"waits": func(c *court, n int) { c.Play(script(n, func(co *coroutine.Co) { co.Wait(free) })) },
		"calls": func(c *court, n int) { c.Play(script(n, func(co *coroutine.Co) { co.Wait(call) })) },
		"tasks": func(c *court, n int) { c.Play(script(n, func(*coroutine.Co) { c.Play(coroutine.Forever) })) },
		"steps to make up": func(c *court, n int) {
			c.Play(coroutine.Every(world.Step/time.Duration(n), world.AlwaysTrue))
		},
		"a chain of tasks": func(c *court, n int) { c.chain(n*2/9, free, free) },
		"waits of other tasks": func(c *court, n int) {
			c.Play(spawn(c, coroutine.Repeat(4, spawn(c, coroutine.Repeat(n*5/9, free)))))
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, limit := range []int{1000, 10_000} {
				for times, fails := range map[int]bool{1: false, 3: true} {
					c := newCourt(t, coroutine.WithRunawayLimit(limit))
					work(c, times*limit)
					c.Tick(world.Step)
					if len(c.failed) > 0 != fails {
						t.Errorf("%d times the floor of a limit of %d: the tasks that failed are %v", times, limit, c.failed)
					}
				}
			}
		})
	}
}

func TestDepthDoesNotScaleWithTheLimit(t *testing.T) {
	w := world.New(t, coroutine.WithRunawayLimit(1000))
	var descend func(depth int) coroutine.Routine
	descend = func(depth int) coroutine.Routine {
		return func(yield coroutine.Yield) {
			if depth < 9_000 && (depth%900 > 0 || yield(nil)) {
				yield(descend(depth + 1))
			}
		}
	}
	w.After(descend(0), "deep")
	w.Frames(10)
	w.Expect("10 deep")
}

func TestTimeSliceKeepsToALowLimit(t *testing.T) {
	w := world.New(t, coroutine.WithRunawayLimit(1000))
	w.After(coroutine.Repeat(3000, coroutine.TimeSlice(time.Hour)), "done")
	w.Frames(10)
	w.Expect("5 done")
}

// WithMaxDelta has cut the frame's game time, so the loop has no reason to leave steps out.
// In real time it has.
func TestOnlyRealTimeLeavesStepsOutInAFastForward(t *testing.T) {
	const all = 100 * time.Millisecond / 105
	normalSpeed := func(in coroutine.Instruction) coroutine.Instruction {
		return coroutine.FastForward(func() int { return 1 }, in)
	}
	type wrap = func(coroutine.Instruction) coroutine.Instruction
	for _, test := range []struct {
		name  string
		wraps []wrap // innermost first
		steps time.Duration
	}{
		{"outside", nil, all},
		{"inside", []wrap{normalSpeed}, all},
		{"inside two", []wrap{normalSpeed, normalSpeed}, all},
		{"real time inside", []wrap{coroutine.Realtime, normalSpeed}, 1},
		{"inside real time", []wrap{normalSpeed, coroutine.Realtime}, 1},
		{"inside two inside real time", []wrap{normalSpeed, normalSpeed, coroutine.Realtime}, 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			c, steps := newCourt(t, coroutine.WithMaxDelta(100*time.Millisecond)), time.Duration(0)
			in := coroutine.Every(105*time.Nanosecond, func() bool { steps++; return true })
			for _, wrap := range test.wraps {
				in = wrap(in)
			}
			c.Play(in)
			c.Tick(time.Second)
			c.wantFailed(t)
			world.WantSame(t, "steps", int(steps), int(test.steps))
		})
	}
}
