package inspect

import (
	"slices"
	"time"

	"github.com/coroutine/coroutine/internal/engine"
)

const (
	maxRecent = 8 // moments that a page may still be showing
	maxHeld   = 3
)

// A moment is all that the page shows at one time. It never changes, so a page can
// hold it, and go on filtering it.
type moment struct {
	id   int64
	at   time.Duration // since the recorder's epoch
	loop loopState
	live int

	frames     []frameTime
	worst      worstFrames
	failures   []*failure
	failed     int64 // those that were dropped included
	holds      []engine.HoldReading
	holdCount  int // those that are not kept included
	costs      []cost
	costFrames int

	tree     *tree // nil until the loop has completed a survey
	ended    []uint64
	reading  bool
	progress float64

	history *history // only while it is held
}

// A history is the part of a moment that is too large to copy for each poll.
type history struct {
	spans   []span
	reports []report
}

// capture takes the memory that it needs before it takes the lock. An allocation may
// have to help the collector, and the loop would have to wait for that.
func (r *recorder) capture() *moment {
	r.mu.Lock()
	worst, failures, holds, turns := len(r.worst), len(r.failures.kept), len(r.holds.kept()), len(r.loop.turns)
	r.mu.Unlock()
	const margin = 4
	m := &moment{
		worst: make(worstFrames, 0, worst+margin), failures: make([]*failure, 0, failures+margin),
		holds: make([]engine.HoldReading, 0, holds+margin), loop: loopState{turns: make([]openTurn, 0, turns+margin)},
	}
	r.copyTo(m)
	m.costs, m.costFrames = r.ranker.highest(&r.costs, &r.mu)
	m.frames = slices.DeleteFunc(r.frames.all(&r.mu), func(t frameTime) bool { return t.Number > m.loop.frame })
	return m
}

func (r *recorder) copyTo(m *moment) {
	r.mu.Lock()
	defer r.mu.Unlock()
	turns := append(m.loop.turns, r.loop.turns...)
	m.at, m.live, m.loop = r.elapsed(), r.live, r.loop
	m.loop.turns = turns
	m.worst = append(m.worst, r.worst...)
	m.failures, m.failed = append(m.failures, r.failures.kept...), r.failures.total
	m.holds, m.holdCount = append(m.holds, r.holds.kept()...), r.holds.total
	m.tree, m.ended, m.reading, m.progress = r.surveys.tree, r.surveys.ended, r.surveys.due(), r.surveys.progress
}

// withHistory returns m with all that led up to it and is still kept.
func (r *recorder) withHistory(m moment) *moment {
	m.history = &history{
		spans:   slices.DeleteFunc(r.spans.all(&r.mu), func(s span) bool { return s.end > m.at }),
		reports: slices.DeleteFunc(r.reports.all(&r.mu), func(r report) bool { return r.span.end > m.at }),
	}
	return &m
}

// A shelf keeps the moments that pages may ask for again, oldest first.
type shelf struct {
	lastID       int64
	recent, held []*moment
}

func keepLast(moments []*moment, m *moment, limit int) []*moment {
	if len(moments) == limit {
		moments = slices.Delete(moments, 0, 1)
	}
	return append(moments, m)
}

func find(moments []*moment, id int64) *moment {
	if index := slices.IndexFunc(moments, func(m *moment) bool { return m.id == id }); index >= 0 {
		return moments[index]
	}
	return nil
}

// present returns a new moment, which the page may hold during the next few polls.
func (r *recorder) present() *moment {
	m := r.capture()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.moments.lastID++
	m.id = r.moments.lastID
	r.moments.recent = keepLast(r.moments.recent, m, maxRecent)
	return m
}

// hold returns a moment that was shown before, or nil if it is gone.
func (r *recorder) hold(id int64) *moment {
	r.mu.Lock()
	held, recent := find(r.moments.held, id), find(r.moments.recent, id)
	r.mu.Unlock()
	if held != nil || recent == nil {
		return held
	}
	held = r.withHistory(*recent)
	r.mu.Lock()
	defer r.mu.Unlock()
	if first := find(r.moments.held, id); first != nil {
		return first // another request was quicker
	}
	r.moments.held = keepLast(r.moments.held, held, maxHeld)
	return held
}

func (r *recorder) release(id int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.moments.held = slices.DeleteFunc(r.moments.held, func(m *moment) bool { return m.id == id })
}

// report returns nil if the frame is not kept. The moment must have its history.
func (m *moment) report(number int64) *report {
	for report := range m.reports {
		if report.Number == number {
			return report
		}
	}
	return nil
}

// reports yields the reports of the recent frames, and then of the worst ones.
func (m *moment) reports(yield func(*report) bool) {
	for i := range m.history.reports {
		if !yield(&m.history.reports[i]) {
			return
		}
	}
	slices.Values(m.worst)(yield)
}
