package coroutine

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// These tests are inside the package, because no public option replaces the wall
// clock. So they cannot use internal/test/world, which imports the package.

// A fakeWallClock moves only when a test spends time.
type fakeWallClock struct{ now time.Time }

// newScheduler returns an attached scheduler that reads c. A failure of any of
// its tasks fails the test.
func (c *fakeWallClock) newScheduler(t *testing.T, opts ...Option) *Scheduler {
	s := New(append(opts,
		Option{func(o *options) { o.WallClock = func() time.Time { return c.now } }},
		WithErrorHandler(func(task *Task, err error) { t.Errorf("%v failed: %v", task, err) }),
	)...)
	s.Attach()
	t.Cleanup(s.Close)
	return s
}

// spend returns an instruction that moves c forward by d.
func (c *fakeWallClock) spend(d time.Duration) Instruction {
	return Do(func() { c.now = c.now.Add(d) })
}

func TestRunLimitsGameTimeAfterAStall(t *testing.T) {
	for interval, want := range map[time.Duration]time.Duration{
		time.Millisecond:       time.Second / 3,
		170 * time.Millisecond: 340 * time.Millisecond,
	} {
		var wall fakeWallClock
		s := wall.newScheduler(t)
		var got Frame
		s.Play(Sequence(nil, wall.spend(time.Minute), nil, ReadFrame(&got)))
		if err := s.Run(context.Background(), interval); err != nil {
			t.Fatal(err)
		}
		if got.Number != 2 || got.Delta != want || got.RealDelta != time.Minute {
			t.Errorf("the frame after the stall is %+v; want frame 2, with %v of game time in a real minute", got, want)
		}
	}
}

func TestTimeSliceCountsOnlyItsOwnTask(t *testing.T) {
	var wall fakeWallClock
	s := wall.newScheduler(t)
	var loadedIn []int64
	load := Sequence(wall.spend(2*time.Millisecond), Do(func() { loadedIn = append(loadedIn, s.Frame().Number) }))
	slice := TimeSlice(5 * time.Millisecond)
	s.Play(Repeat(-1, Sequence(nil, wall.spend(time.Second))))
	s.Play(Sequence(slice, Repeat(7, Sequence(load, slice))))
	for range 3 {
		s.Tick(10 * time.Millisecond)
	}
	if diff := cmp.Diff([]int64{0, 0, 0, 1, 1, 1, 2}, loadedIn); diff != "" {
		t.Errorf("the frame in which each asset was loaded (-want +got):\n%s", diff)
	}
}

func TestTimeSliceCountsARoutineThatWasWaitingBeforeTheFirstSlice(t *testing.T) {
	for _, frame := range []Instruction{nil, NextFrame, WaitFor(time.Millisecond)} {
		var wall fakeWallClock
		s := wall.newScheduler(t)
		var resumed Frame
		loader := Routine(func(yield Yield) {
			for range 2 {
				if !yield(frame) {
					return
				}
			}
			_ = yield(wall.spend(30*time.Millisecond)) &&
				yield(TimeSlice(10*time.Millisecond)) && yield(ReadFrame(&resumed))
		})
		s.Play(WaitAll(loader, TimeSlice(time.Second)))
		for range 3 {
			s.Tick(10 * time.Millisecond)
		}
		if resumed.Number != 3 {
			t.Errorf("after waiting for %v, it went on in frame %d, want 3", frame, resumed.Number)
		}
	}
}

func TestTurnsLeaveOutTheTasksTheyStart(t *testing.T) {
	var wall fakeWallClock
	var turns []string
	s := wall.newScheduler(t, WithObserver(func(event Event) {
		wall.now = wall.now.Add(time.Hour) // the observer's own time must not count for any task
		if event.Kind == TaskResumed {
			turns = append(turns, fmt.Sprintf("%s spent %v", event.Task.Name(), event.Spent))
		}
	}))
	summon := Do(func() { s.Play(wall.spend(time.Second), Name("minion")) })
	s.Play(Sequence(wall.spend(time.Millisecond), summon, wall.spend(time.Millisecond)), Name("boss"))
	if diff := cmp.Diff([]string{"minion spent 1s", "boss spent 2ms"}, turns); diff != "" {
		t.Errorf("turns (-want +got):\n%s", diff)
	}
}
