package coroutinetest_test

import (
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
)

// volley returns a scene of so many shots, with a wait of gap before each.
func volley(shots int, gap time.Duration) func(*coroutinetest.Scheduler) {
	return func(s *coroutinetest.Scheduler) {
		s.Record("ready")
		s.RunUntilDone(s.Start(coroutine.Script(func(co *coroutine.Co) {
			for shot := range shots {
				co.Wait(coroutine.WaitFor(gap))
				s.Record("shot %d", shot+1)
			}
		})), time.Minute)
		s.Record("over")
	}
}

func TestExactScenesAreTheSameAtAnyRate(t *testing.T) {
	for _, gap := range []time.Duration{time.Millisecond, time.Second / 144, time.Second / 60, 50 * time.Millisecond, 123456789} {
		for _, rates := range [][]int{{1, 7, 30, 60, 144}, {144, 1000, 60, 50, 1}} {
			coroutinetest.CompareFrameRates(t, rates, volley(100, gap), coroutine.WithExactTime())
		}
	}
}

// duel returns a scene of the given length, beside a drum that beats on after it.
func duel(length time.Duration, ending func(*coroutinetest.Scheduler, *coroutine.Co)) func(*coroutinetest.Scheduler) {
	return func(s *coroutinetest.Scheduler) {
		beats := 0
		drum := s.Play(coroutine.Every(20*time.Millisecond, func() bool {
			beats++
			s.Record("beat")
			return true
		}))
		s.RunUntilDone(s.Start(coroutine.Script(func(co *coroutine.Co) {
			co.Wait(coroutine.WaitFor(length))
			ending(s, co)
		})), time.Minute)
		drum.Stop()
		s.Record("over after %d beats", beats)
	}
}

func recordInstant(s *coroutinetest.Scheduler, co *coroutine.Co) {
	s.Record("won at %v", co.Frame().Time)
}

func TestALongerLastFrameIsNoDifference(t *testing.T) {
	for length := time.Millisecond; length < 200*time.Millisecond; length += 4 * time.Millisecond {
		for _, rates := range [][]int{{30, 60}, {60, 30, 50, 1000, 1}} {
			coroutinetest.CompareFrameRates(t, rates, duel(length, recordInstant), coroutine.WithExactTime())
		}
	}
}

func TestALongerLastFrameIsNoDifferenceIfTheSceneTicksByItself(t *testing.T) {
	coroutinetest.CompareFrameRates(t, []int{30, 60}, func(s *coroutinetest.Scheduler) {
		s.Play(coroutine.Every(20*time.Millisecond, func() bool { s.Record("beat"); return true }))
		for fight := s.Play(coroutine.WaitFor(105 * time.Millisecond)); !fight.Done(); {
			s.Tick(s.Step)
		}
	}, coroutine.WithExactTime())
}

func TestCompareFrameRatesFailures(t *testing.T) {
	type scheduler = coroutinetest.Scheduler
	tests := []struct {
		name  string
		rates []int
		scene func(*scheduler)
		want  []string
		fatal bool
	}{
		{"drift", []int{60, 30}, volley(3, 50*time.Millisecond),
			[]string{"(-at 60 +at 30)", "100ms: shot 2", "133.3ms: shot 2", "150ms: over", "200ms: over"}, false},
		{"only the rate that differs", []int{20, 60, 30, 100}, volley(3, 50*time.Millisecond), []string{"(-at 20 +at 30)"}, false},
		{"a time in the last frame", []int{30, 60}, duel(105*time.Millisecond, recordInstant),
			[]string{"won at 133.333333ms", "won at 116.666666ms"}, false},
		{"one more line in the longer last frame", []int{30, 60}, duel(105*time.Millisecond, func(s *scheduler, _ *coroutine.Co) {
			if s.Step == time.Second/30 {
				s.Record("roar")
			}
		}), []string{"133.3ms: roar"}, false},
		{"frames that only touch", []int{60, 30}, func(s *scheduler) {
			s.Frames(2)
			s.Record("roar")
		}, []string{"33.3ms: roar", "66.7ms: roar"}, false},
		{"another text", []int{30, 60}, func(s *scheduler) {
			s.Advance(time.Second)
			s.Record("%d steps", s.Frame().Number)
		}, []string{"1s: 30 steps", "1s: 60 steps"}, false},
		{"a line that Expect has seen", []int{30, 60}, func(s *scheduler) {
			if s.Step == time.Second/60 {
				s.Record("roar")
				s.Expect("0: roar")
			}
		}, []string{"0s: roar"}, false},
		{"a line from the clean-up", []int{30, 60}, func(s *scheduler) {
			s.Start(func(yield coroutine.Yield) {
				defer s.Record("step %v", s.Step)
				yield(coroutine.Forever)
			})
		}, []string{"step 33.333333ms", "step 16.666666ms"}, false},
		{"a failed task", []int{30, 60}, func(s *scheduler) { s.Play(coroutine.Fail(errJammed)) },
			[]string{"at 30 frames a second: ", "the door is jammed"}, false},
		{"a scene with no end", []int{30, 60}, func(s *scheduler) { s.RunUntilDone(s.Play(coroutine.Forever), time.Second) },
			[]string{"at 30 frames a second: ", "is not done after 1s"}, true},
		{"nothing recorded", []int{30, 60}, func(*scheduler) {}, []string{"recorded nothing"}, false},
		{"one rate", []int{60}, volley(1, 0), []string{"two or more positive rates"}, true},
		{"a rate of zero", []int{60, 0}, volley(1, 0), []string{"rates [60 0]"}, true},
		{"no scene", []int{30, 60}, nil, []string{"nil function"}, true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			fake := runFakeTest(func(t testing.TB) { coroutinetest.CompareFrameRates(t, test.rates, test.scene) })
			fake.expectFailure(t, test.fatal, test.want...)
		})
	}
}
