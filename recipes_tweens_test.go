package coroutine_test

import (
	"math"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
	"github.com/coroutine/coroutine/ease"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestBarThatIsRestartedInEveryFrameFollows(t *testing.T) {
	inBothTimings(t, func(t *testing.T, s *coroutinetest.Scheduler) {
		bar, health := &healthBar{tasks: s.NewGroup()}, 0.0
		callEveryFrame(s, func() {
			health = min(health+1, 100)
			bar.show(health)
		})
		s.Frames(99)
		// Each frame closes a hundredth of the gap, and the goal then moves on by 1.
		wantNear(t, "the bar while health rises", bar.shown, 100*math.Pow(0.99, 100))
		s.Advance(time.Second)
		wantNear(t, "the bar a second after health has settled", bar.shown, 100)
	})
}

func TestBarThatIsToldTwiceInAPauseGoesToTheLastGoal(t *testing.T) {
	s := newTrial(t)
	bar := &healthBar{tasks: s.NewGroup(), shown: 100}
	bar.tasks.Pause()
	bar.show(60)
	bar.show(0)
	s.Advance(time.Second)
	wantNear(t, "the bar in the pause", bar.shown, 100)
	bar.tasks.Resume()
	s.Advance(time.Second / 2)
	wantNear(t, "the bar after it", bar.shown, 50)
	world.WantSame(t, "tasks", s.Len(), 1)
}

func TestBarIsTheSameAtAnyFrameRate(t *testing.T) {
	atAnyFrameRate(t, func(s *coroutinetest.Scheduler) {
		bar := &healthBar{tasks: s.NewGroup(), shown: 100}
		bar.show(0)
		s.Play(coroutine.Exact(coroutine.Sequence(coroutine.WaitFor(time.Second/4), coroutine.Do(func() { bar.show(95) }))))
		s.Advance(time.Second)
		wantNear(t, "the bar", bar.shown, 90)
		s.Record("%.3f", bar.shown)
	})
}

func TestYoyoGoesBackTheWayItCame(t *testing.T) {
	s, angle := newTrial(t), 0.0
	swing := s.Play(yoyo(&angle, 0, 45, time.Second, ease.InQuad))
	s.Advance(time.Second / 2)
	wantNear(t, "the angle half-way out", angle, 11.25)
	swing.Pause()
	s.Advance(time.Second / 3)
	swing.Resume()
	s.Advance(time.Second)
	wantNear(t, "the angle half-way back", angle, 11.25)
}

func TestYoyoIsTheSameAtAnyFrameRateAndWhenSkipped(t *testing.T) {
	atAnyFrameRate(t, func(s *coroutinetest.Scheduler) {
		watched, skipped := 0.0, 0.0
		s.Play(yoyo(&watched, 0, 45, 110*time.Millisecond, ease.InQuad))
		swing := yoyo(&skipped, 0, 45, 110*time.Millisecond, ease.InQuad)
		s.Play(skipAtOnce(coroutine.Exact(coroutine.Timeout(swing, 3*time.Second))))
		s.Advance(3 * time.Second)
		wantNear(t, "the skipped angle", skipped, watched)
		s.Record("%.3f", watched)
	})
}

func TestYoyoOfNoLengthIsARunaway(t *testing.T) {
	s, angle := newTrial(t, coroutine.WithErrorHandler(func(*coroutine.Task, error) {})), 0.0
	world.WantEnded(t, s.Play(yoyo(&angle, 0, 45, 0, nil)), coroutine.ErrRunaway)
}

func TestVectorThatIsRestartedInEveryFrameFollows(t *testing.T) {
	s := newTrial(t)
	var camera vector
	var move *coroutine.Task
	callEveryFrame(s, func() {
		move.Stop()
		move = s.Play(coroutine.Exact(camera.moveTo(vector{100, -100}, time.Second, nil)))
	})
	s.Frames(100)
	wantNear(t, "x", camera.x, 100*(1-math.Pow(0.99, 100)))
	wantNear(t, "y", camera.y, -camera.x)
}

func TestFollowIsTheSameAtAnyFrameRate(t *testing.T) {
	for _, opts := range [][]coroutine.Option{nil, {coroutine.WithExactTime()}} {
		atAnyFrameRate(t, func(s *coroutinetest.Scheduler) {
			hero, camera := 0.0, -50.0
			s.Play(coroutine.Sequence(
				coroutine.TweenTo(&hero, 300, 2*time.Second, nil),
				coroutine.TweenTo(&hero, 100, time.Second, nil),
			))
			// The camera starts in the middle of a frame, and must not count that frame's time.
			s.Play(coroutine.Sequence(coroutine.WaitFor(time.Second), follow(&camera, &hero, time.Second/2)))
			for range 5 {
				s.Advance(time.Second)
				s.Record("%.3f", camera)
			}
		}, opts...)
	}
}

func TestFollowStaysCloseOnACurvedPath(t *testing.T) {
	cameraAt := func(rate time.Duration) float64 {
		s, hero, camera := newTrial(t), 0.0, 0.0
		s.Step = time.Second / rate
		s.Play(yoyo(&hero, 0, 500, time.Second, ease.InOutSine))
		s.Start(follow(&camera, &hero, time.Second/4))
		s.Advance(3 * time.Second)
		return camera
	}
	if slow, fast := cameraAt(30), cameraAt(240); math.Abs(slow-fast) > 0.25 {
		t.Errorf("the camera is at %v at 30 frames a second, and at %v at 240", slow, fast)
	}
}

func TestFollowDoesNotJumpAfterAPauseOrAtScaleZero(t *testing.T) {
	s, hero, camera := newTrial(t), 100.0, 0.0
	task := s.Start(follow(&camera, &hero, time.Second))
	task.Pause()
	s.Advance(time.Second)
	task.Resume()
	s.SetTimeScale(0)
	s.Advance(time.Second)
	s.SetTimeScale(1)
	task.Pause()
	s.Advance(time.Second)
	task.Resume()
	s.Advance(time.Second)
	wantNear(t, "the camera", camera, 100*(1-1/math.E))
}

func TestFollowWithNoLagStaysOnTheTarget(t *testing.T) {
	s, hero, camera := newTrial(t), 0.0, -50.0
	s.Play(coroutine.TweenTo(&hero, 100, time.Second, nil))
	s.Start(follow(&camera, &hero, 0))
	s.Advance(time.Second / 2)
	wantNear(t, "the camera", camera, 50)
}

func TestFollowIsHurriedWithItsScene(t *testing.T) {
	s, hero, camera := newTrial(t), 0.0, 0.0
	run := coroutine.Sequence(coroutine.TweenTo(&hero, 1000, 10*time.Second, nil), coroutine.EndOfFrame)
	s.RunUntilDone(s.Play(skipAtOnce(coroutine.During(run, follow(&camera, &hero, time.Second/4)))), world.Step)
	wantNear(t, "the camera", camera, 975)
}
