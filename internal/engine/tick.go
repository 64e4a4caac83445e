package engine

import (
	"context"
	"time"

	"github.com/coroutine/coroutine/internal/clock"
)

// Tick runs one whole frame, dt after the last.
func (s *Scheduler) Tick(dt time.Duration) { s.tick("Tick", dt, s.config.MaxDelta) }

func (s *Scheduler) tick(caller string, dt, maxDelta time.Duration) {
	s.inLoop(caller, func() {
		s.beginFrame(dt, maxDelta)
		s.endFrame()
	})
}

// BeginFrame runs the part of a frame that comes before drawing. It first ends a
// frame that was left open.
func (s *Scheduler) BeginFrame(dt time.Duration) {
	s.inLoop("BeginFrame", func() {
		s.beginFrame(dt, s.config.MaxDelta)
		s.observers.setInGame(s.timeline.open)
	})
}

// EndFrame runs the part of a frame that comes after drawing, if a frame is open.
func (s *Scheduler) EndFrame() {
	if s.timeline.open || s.loop.active {
		s.inLoop("EndFrame", s.endFrame)
	}
}

// Run runs a frame every interval, until no task is left or ctx ends.
func (s *Scheduler) Run(ctx context.Context, interval time.Duration) error {
	maxDelta := s.config.MaxDelta
	if maxDelta == 0 {
		maxDelta = max(time.Second/3, clock.Of(interval).Plus(interval).Duration())
	}
	s.inLoop("Run", func() {})
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for last := s.config.WallClock(); s.Len() > 0 || s.mailbox.HasPost(); {
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		now := s.config.WallClock()
		s.tick("Run", now.Sub(last), maxDelta)
		last = now
	}
	return nil
}

func (s *Scheduler) beginFrame(dt, maxDelta time.Duration) {
	s.endFrame()
	if s.root.closed {
		return
	}
	gameDelta := dt
	if maxDelta > 0 {
		gameDelta = min(dt, maxDelta)
	}
	s.timeline.advance(gameDelta, dt)
	s.observers.notify(frameBegan, nil)
	s.runPosted()
	s.timeline.runUpdates()
}

func (s *Scheduler) endFrame() {
	if !s.timeline.open {
		return
	}
	s.observers.setInGame(false)
	s.timeline.runEndOfFrame()
	s.trim()
	s.observers.notify(frameEnded, nil)
}
