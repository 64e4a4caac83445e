package inspect

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/wallclock"
)

func BenchmarkTick(b *testing.B) {
	for _, name := range []string{"plain", "inspected"} {
		b.Run(name, func(b *testing.B) {
			var options []coroutine.Option
			if name == "inspected" {
				options = append(options, New().Option())
			}
			s := coroutine.New(options...)
			defer s.Close()
			const tasks = 1000
			for range tasks {
				s.Start(func(yield coroutine.Yield) {
					for yield(nil) {
					}
				})
			}
			s.Tick(step)
			b.ResetTimer()
			for range b.N {
				s.Tick(step)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*tasks), "ns/turn")
		})
	}
}

// startVillagers starts routines that each have a name, and loop on a wait of 5 to 14 seconds.
func startVillagers(s *coroutine.Scheduler, count int) {
	for i := range count {
		rest := coroutine.WaitFor(5*time.Second + 9*time.Second*time.Duration(i)/time.Duration(count))
		s.Start(func(yield coroutine.Yield) {
			for yield(rest) {
			}
		}, coroutine.Name(fmt.Sprint("villager ", i)))
	}
}

// BenchmarkOpenPage runs 100,000 villagers at 60 frames a second, in real time. Each
// part takes a minute.
func BenchmarkOpenPage(b *testing.B) {
	inspector := New()
	s := coroutine.New(inspector.Option())
	defer s.Close()
	startVillagers(s, 100_000)
	for range 15 * 60 { // until each has woken
		s.Tick(time.Second / 60)
	}
	runtime.GC()
	minute := func(b *testing.B) { measureMinutes(b, s) }
	b.Run("closed", minute)
	defer pollLikeThePage(inspector)()
	b.Run("first minute", minute)
	b.Run("second minute", minute)
}

func measureMinutes(b *testing.B, s *coroutine.Scheduler) {
	ticker, times := time.NewTicker(time.Second/60), make([]time.Duration, b.N*60*60)
	defer ticker.Stop()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i := range times {
		<-ticker.C
		began := wallclock.Now()
		s.Tick(time.Second / 60)
		times[i] = wallclock.Now().Sub(began)
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1e6/float64(b.N), "MB-garbage")
	b.ReportMetric(float64(after.NumGC-before.NumGC)/float64(b.N), "collections")
	slices.Sort(times)
	for unit, percent := range map[string]int{"ms-p50": 50, "ms-p99": 99, "ms-worst": 100} {
		b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, unit)
	}
}

// A sink is a client that keeps nothing of an answer, so that it makes no garbage of its own.
type sink struct{ http.ResponseWriter }

func (sink) Write(data []byte) (int, error) { return len(data), nil }

func pollLikeThePage(inspector *Inspector) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for request := httptest.NewRequest("GET", "/?view=state&filter=&sort=&page=0", nil); ; {
			select {
			case <-stopped:
				return
			case <-time.After(500 * time.Millisecond):
				inspector.ServeHTTP(sink{httptest.NewRecorder()}, request)
			}
		}
	}()
	return func() { stopped <- struct{}{} }
}
