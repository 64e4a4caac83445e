package inspect

import (
	"sync"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/source"
	"github.com/coroutine/coroutine/internal/stack"
)

const (
	maxFrames  = 300           // in the plot
	maxReports = 4 * maxFrames // so that a frame can still be clicked after the plot has moved on
	maxSpans   = 1 << 17
)

// A recorder is where the loop, which writes, meets the requests, which read.
// Its lock is never held while the game's code runs, so a stalled loop cannot
// hold up a request.
type recorder struct {
	pieceLimit time.Duration // on the wall clock; tests change it

	now          func() time.Time
	collectorRan func() bool // since the last call; only the loop calls it
	epoch        time.Time
	ranker       costRanker

	mu        sync.Mutex
	scheduler *coroutine.Scheduler // only the loop may call it
	loop      loopState
	live      int
	tally     tally
	frame     stretch
	game      stretch // between BeginFrame and EndFrame
	holds     openHolds

	collectedBefore bool // the collector ran between the last frame and this one

	frames   ring[frameTime]
	reports  ring[report]
	spans    ring[span]
	worst    worstFrames
	failures failureLog
	costs    costTable
	surveys  surveyor
	moments  shelf
}

// A stretch is a time that has begun, and has turns within it.
type stretch struct {
	began        time.Duration // since the epoch
	earlierTurns time.Duration // what the tally had by then
}

func newRecorder(now func() time.Time) *recorder {
	r := &recorder{
		now: now, collectorRan: newCollectorWatch().ran, epoch: now(), pieceLimit: pieceLimit,
		frames: newRing[frameTime](maxFrames), reports: newRing[report](maxReports), spans: newRing[span](maxSpans),
	}
	r.moments.lastID = r.run() // so that a page left open does not hold a moment of the next run
	return r
}

// run returns a number that differs from one run of the program to the next.
func (r *recorder) run() int64 { return r.epoch.UnixMicro() }

// elapsed returns the time since the epoch.
func (r *recorder) elapsed() time.Duration { return r.now().Sub(r.epoch) }

func (r *recorder) observe(event coroutine.Event) {
	at := event.At.Sub(r.epoch)
	f := failureIn(&event, at)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.scheduler == nil {
		r.scheduler = event.Scheduler
		r.engine().AddWitness(r)
	}
	if r.scheduler != event.Scheduler {
		return // one option was given to two schedulers, whose frames would mix
	}
	r.record(&event, at)
	if f != nil {
		r.addFailure(f)
	}
}

func (r *recorder) addFailure(f *failure) {
	r.failures.add(f)
	r.spans.add(f.span())
}

func (r *recorder) record(event *coroutine.Event, at time.Duration) {
	switch event.Kind {
	case coroutine.FrameBegan:
		r.loop.beginFrame(r.scheduler.Frame().Number, at)
		r.frame, r.collectedBefore = stretch{at, r.tally.inTurns()}, r.collectorRan()
	case coroutine.FrameEnded:
		r.endFrame(at)
	case coroutine.TurnBegan:
		r.loop.beginTurn(actorOf(event), source.Line(event.Origin), at)
	case coroutine.TaskResumed:
		r.endTurn(resumed, event.Spent)
	case coroutine.TaskPolled:
		r.endTurn(polled, event.Spent)
	case coroutine.TaskCleanedUp:
		r.endTurn(cleanedUp, event.Spent)
	case coroutine.PostRan:
		r.endTurn(posted, event.Spent)
	case coroutine.TaskStarted:
		r.live, r.surveys.newest = r.scheduler.Len(), event.Task.ID()
		r.addInstant(started, event, at)
	case coroutine.TaskEnded:
		r.endTask(event, at)
	}
}

func (r *recorder) addInstant(kind spanKind, event *coroutine.Event, at time.Duration) {
	r.spans.add(span{kind: kind, actor: actorOf(event), frame: r.loop.frame, start: at, end: at})
}

func (r *recorder) endTask(event *coroutine.Event, at time.Duration) {
	r.live = r.scheduler.Len()
	r.surveys.taskEnded(event.Task.ID())
	if event.Task.Err() == nil {
		r.addInstant(ended, event, at)
	} else if event.Failure == nil {
		r.addInstant(stopped, event, at)
	}
}

func (r *recorder) endTurn(kind spanKind, spent time.Duration) {
	open := stack.Pop(&r.loop.turns)
	turn := span{kind, open.actor, r.loop.frame, open.began, open.began + spent, spent}
	if open.hadInner {
		turn.end = r.elapsed()
	}
	r.spans.add(turn)
	r.tally.add(&turn)
	r.costs.add(costKey{turn.Name, kind.work()}, spent)
}

func (r *recorder) endFrame(at time.Duration) {
	// Turns since the last frame count towards this one. A collection then matters only if they took most of its time.
	r.tally.Collection = r.collectorRan() || r.collectedBefore && r.frame.earlierTurns > at-r.frame.began
	r.holds.read(r.engine())
	if r.surveys.due() {
		at = r.advanceSurvey()
	}
	r.surveys.dropIfAbandoned(at, &r.moments)
	r.reports.add(r.tally.finish(span{kind: wholeFrame, frame: r.loop.frame, start: r.frame.began, end: at}, r.frame.earlierTurns))
	latest := r.reports.at(r.reports.added - 1)
	r.frames.add(latest.frameTime)
	r.spans.add(latest.span)
	r.worst.offer(latest)
	r.costs.endFrame()
	r.loop.endFrame(at)
}
