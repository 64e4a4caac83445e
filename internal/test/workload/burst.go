package workload

import (
	"runtime"
	"time"

	"github.com/coroutine/coroutine"
)

// A Burst is a large event, and the worst frame that comes of it later.
type Burst struct {
	Name, Title string
	Measure     func() (event, worstFrame time.Duration)
}

// Median measures b so many times. It returns the medians of the event and the worst
// frame, in milliseconds, and of their ratio.
func (b Burst) Median(rounds int) (event, worstFrame, ratio float64) {
	var events, worsts, ratios []float64
	for range rounds {
		event, worst := b.Measure()
		events, worsts = append(events, event.Seconds()*1000), append(worsts, worst.Seconds()*1000)
		ratios = append(ratios, float64(worst)/float64(event))
	}
	return Percentile(events, 50), Percentile(worsts, 50), Percentile(ratios, 50)
}

const burstSize = 100_000

// Bursts are the large events whose later costs are spread over frames.
var Bursts = []Burst{
	{"Close", "100,000 routines are closed", func() (time.Duration, time.Duration) {
		s := newBusyScheduler()
		defer s.Close()
		level := s.NewGroup()
		inFrame(s, func() {
			for range burstSize {
				level.Start(loopOn(nil))
			}
		})
		runtime.GC()
		return inFrame(s, level.Close), worstFrame(s, 400)
	}},
	{"FirstTimer", "100,000 timers are set in no order, and begin to fall due", func() (time.Duration, time.Duration) {
		s := newBusyScheduler()
		defer s.Close()
		return inFrame(s, func() {
			for index := range burstSize {
				s.Play(coroutine.WaitFor(time.Second + time.Duration(index*7919%burstSize)*Frame))
			}
		}), worstFrame(s, 120)
	}},
}

// newBusyScheduler returns a scheduler that always has a task.
func newBusyScheduler() *coroutine.Scheduler {
	s := coroutine.New()
	s.Play(coroutine.Forever)
	return s
}

// inFrame runs a frame, and returns the time that f took in it.
func inFrame(s *coroutine.Scheduler, f func()) (spent time.Duration) {
	s.Post(func() { spent = timeOf(f) })
	s.BeginFrame(Frame)
	return spent
}

func worstFrame(s *coroutine.Scheduler, frames int) (worst time.Duration) {
	runtime.GC() // the collector's part is measured by itself
	for range frames {
		worst = max(worst, timeOf(func() { s.Tick(Frame) }))
	}
	return worst
}

func timeOf(f func()) time.Duration {
	start := time.Now()
	f()
	return time.Since(start)
}
