package coroutinetest_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestMain(m *testing.M) { world.Main(m) }

// A fakeTest keeps the failures that a real test would report.
type fakeTest struct {
	testing.TB
	failures []string
	fatal    bool
	cleanups []func()
}

func (f *fakeTest) Helper()                {}
func (f *fakeTest) Failed() bool           { return len(f.failures) > 0 }
func (f *fakeTest) Cleanup(cleanup func()) { f.cleanups = append(f.cleanups, cleanup) }

func (f *fakeTest) Errorf(format string, args ...any) {
	f.failures = append(f.failures, fmt.Sprintf(format, args...))
}

func (f *fakeTest) Fatalf(format string, args ...any) {
	f.Errorf(format, args...)
	f.fatal = true
	runtime.Goexit()
}

func (f *fakeTest) cleanUp() {
	for _, cleanup := range slices.Backward(f.cleanups) {
		cleanup()
	}
}

// runFake runs body as a test that has a scheduler.
func runFake(body func(*coroutinetest.Scheduler)) *fakeTest {
	return runFakeTest(func(t testing.TB) { body(coroutinetest.New(t)) })
}

// runFakeTest runs body as a test, on a goroutine that Fatalf may end.
func runFakeTest(body func(testing.TB)) *fakeTest {
	fake, ended := new(fakeTest), make(chan struct{})
	go func() {
		defer close(ended)
		defer fake.cleanUp()
		body(fake)
	}()
	<-ended
	return fake
}

// expectFailure checks that f failed once, with a message that has all of parts.
func (f *fakeTest) expectFailure(t *testing.T, fatal bool, parts ...string) {
	t.Helper()
	if len(f.failures) != 1 || f.fatal != fatal {
		t.Fatalf("got failures %q, fatal %v; want one, fatal %v", f.failures, f.fatal, fatal)
	}
	for _, part := range parts {
		if !strings.Contains(f.failures[0], part) {
			t.Errorf("the message lacks %q:\n%s", part, f.failures[0])
		}
	}
}

var errJammed = errors.New("the door is jammed")

func explode() { panic("barrel exploded") }

func TestFailuresAreReportedOnce(t *testing.T) {
	tests := []struct {
		name  string
		body  func(*coroutinetest.Scheduler)
		want  []string // parts of the message
		fatal bool
	}{
		{"failed task", func(s *coroutinetest.Scheduler) {
			s.Play(coroutine.Sequence(coroutine.WaitFrames(2), coroutine.Fail(errJammed)), coroutine.Name("door"))
			s.Frames(3)
		}, []string{`task "door" failed in frame 2`, "the door is jammed"}, false},
		{"panic with its stack", func(s *coroutinetest.Scheduler) {
			s.Play(coroutine.Do(explode))
		}, []string{"barrel exploded", "coroutinetest_test.explode"}, false},
		{"posted function", func(s *coroutinetest.Scheduler) {
			s.Post(explode)
			s.Frames(1)
		}, []string{"a posted function failed in frame 1"}, false},
		{"clean-up at the end of the test", func(s *coroutinetest.Scheduler) {
			s.Start(func(yield coroutine.Yield) {
				defer explode()
				yield(coroutine.Forever)
			})
		}, []string{"barrel exploded"}, false},
		{"task that never ends", func(s *coroutinetest.Scheduler) {
			boss := s.Start(func(yield coroutine.Yield) { yield(coroutine.Forever) }, coroutine.Name("boss"))
			s.RunUntilDone(boss, time.Second)
		}, []string{`task "boss" is not done after 1s`, "frame 60,", "Forever", "coroutinetest_test.go:"}, true},
		{"wrong frame", func(s *coroutinetest.Scheduler) {
			s.Frames(1)
			s.Record("roar")
			s.Expect("2: roar")
		}, []string{"(-want +got)", "2: roar", "1: roar"}, false},
		{"unexpected line", func(s *coroutinetest.Scheduler) {
			s.Record("roar")
			s.Expect()
		}, []string{"0: roar"}, false},
		{"closed scheduler", func(s *coroutinetest.Scheduler) {
			s.Close()
			s.Advance(time.Second)
		}, []string{"the scheduler is closed"}, true},
		{"zero step", func(s *coroutinetest.Scheduler) {
			s.Step = 0
			s.Advance(time.Second)
		}, []string{"Step is 0s"}, true},
		{"negative frames", func(s *coroutinetest.Scheduler) { s.Frames(-1) }, []string{"Frames called with -1"}, true},
		{"negative time", func(s *coroutinetest.Scheduler) { s.Advance(-time.Second) }, []string{"cannot run for -1s"}, true},
		{"nil task", func(s *coroutinetest.Scheduler) { s.RunUntilDone(nil, time.Second) }, []string{"nil task"}, true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			runFake(test.body).expectFailure(t, test.fatal, test.want...)
		})
	}
}

func TestTasksAreStoppedWhenTheTestEnds(t *testing.T) {
	var guard *coroutine.Task
	fake := runFake(func(s *coroutinetest.Scheduler) { guard = s.Play(coroutine.Forever) })
	if !errors.Is(guard.Err(), coroutine.ErrStopped) || fake.Failed() {
		t.Errorf("got Err %v and failures %q; want ErrStopped and none", guard.Err(), fake.failures)
	}
}

func TestOwnErrorHandlerExpectsAFailure(t *testing.T) {
	var got error
	s := coroutinetest.New(t, coroutine.WithErrorHandler(func(_ *coroutine.Task, err error) { got = err }))
	s.Play(coroutine.Fail(errJammed))
	if !errors.Is(got, errJammed) {
		t.Errorf("the handler got %v, want %v", got, errJammed)
	}
}

func TestAdvanceRunsWholeFrames(t *testing.T) {
	tests := []struct {
		step, d time.Duration
		frames  int64
	}{
		{time.Second / 60, 0, 0},
		{time.Second / 60, time.Nanosecond, 1},
		{time.Second / 60, time.Second / 60, 1},
		{time.Second / 60, time.Second, 60},
		{time.Second / 144, time.Second, 144},
		{10 * time.Millisecond, 25 * time.Millisecond, 3},
	}
	for _, test := range tests {
		s := coroutinetest.New(t)
		s.Step = test.step
		s.SetTimeScale(0)
		for round := int64(1); round <= 4; round++ {
			s.Advance(test.d)
			if got, want := s.Frame().Number, round*test.frames; got != want {
				t.Errorf("%d × Advance(%v) in steps of %v ran %d frames, want %d", round, test.d, test.step, got, want)
			}
		}
	}
}

func TestRunUntilDoneStopsWithTheTask(t *testing.T) {
	s := coroutinetest.New(t)
	fuse := s.Play(coroutine.WaitFor(time.Second))
	s.RunUntilDone(fuse, time.Second)
	s.Record("at the limit")
	s.RunUntilDone(fuse, time.Minute)
	s.Record("already done")
	s.RunUntilDone(s.Play(coroutine.WaitFrames(5)), time.Minute)
	s.Record("after %d more", 5)
	s.Expect("60: at the limit", "60: already done", "65: after 5 more")
	s.Expect([]string{}...)
}
