package inspect

import (
	"context"
	"slices"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/source"
	"github.com/coroutine/coroutine/internal/survey"
)

const (
	// pieceLimit is how long the loop reads tasks for at the end of a frame.
	pieceLimit = time.Millisecond

	// A reading takes the loop's time, and makes garbage. To limit both, a tree is reused for
	// reuseFactor times its cost, and for reusePerTask for each live task. With more than
	// maxLiveTasks, each collection is long enough to be a hitch, so the reader has to ask.
	reuseFactor  = 20
	reusePerTask = time.Millisecond
	maxLiveTasks = 5000

	// requestPatience is how long a request waits for the loop to read a piece.
	requestPatience = 250 * time.Millisecond
)

// isStale reports whether it is time for a new reading, although the reader has not asked for one.
func (r *reading) isStale(now time.Duration, live int) bool {
	if live > maxLiveTasks {
		return live > 2*r.live // as when the page was opened before the level was loaded
	}
	return now-r.completed >= max(reuseFactor*r.cost, reusePerTask*time.Duration(live))
}

// A surveyor has the loop read the tree of tasks, a piece in each frame.
type surveyor struct {
	wanted chan struct{} // closed when the loop has read the next piece; nil if none is asked for
	asked  time.Duration // when a page last did, since the recorder's epoch
	tree   *tree

	// refresh is set from a press of Refresh until the next survey begins. One that is
	// already under way will not do, since it may lack what the reader wants to see.
	refresh bool

	survey   *coroutine.Survey // under way; only the loop may call it
	next     reading           // what it has cost so far
	progress float64

	// Tasks that have ended are taken out of the tree as it is listed, since a large
	// one is soon out of date. Requests share this slice, so it is only added to.
	ended       []uint64
	endedBefore int    // how many of them ended before the survey began
	newest      uint64 // the last task to start
	newestRead  uint64 // no later task is in the tree or the survey
}

func (s *surveyor) due() bool { return s.wanted != nil || s.survey != nil || s.refresh }

func (s *surveyor) taskEnded(id uint64) {
	if id <= s.newestRead {
		s.ended = append(s.ended, id)
	}
}

// dropIfAbandoned gives back the memory of a tree that the page has long stopped
// asking for.
func (s *surveyor) dropIfAbandoned(now time.Duration, moments *shelf) {
	if s.tree != nil && !s.due() && now-max(s.asked, s.tree.completed) > time.Minute {
		*s = surveyor{newest: s.newest}
		moments.recent = nil
	}
}

// advanceSurvey reads a piece as a turn of the inspector's own, and returns the
// time at which it ended.
func (r *recorder) advanceSurvey() time.Duration {
	s, began := &r.surveys, r.elapsed()
	if s.survey == nil {
		frame := r.scheduler.Frame()
		s.next = reading{frame: frame.Number, realTime: frame.RealTime, live: r.live, began: began}
		s.endedBefore, s.refresh = len(s.ended), false
	}
	r.loop.beginTurn(inspectorActor, source.Line{}, began)
	s.survey, s.progress = r.readPiece(s.survey)
	now := r.elapsed()
	r.endTurn(inspected, now-began)

	s.next.cost += now - began
	s.next.pieces++
	s.newestRead = s.newest
	if s.progress == 1 {
		s.next.root, s.next.completed = (*survey.Survey)(s.survey).Tree, now
		s.tree = &tree{reading: s.next, previous: s.tree}
		s.survey, s.progress, s.ended = nil, 0, slices.Clone(s.ended[s.endedBefore:])
	}
	if s.wanted != nil {
		close(s.wanted)
		s.wanted = nil
	}
	return now
}

// readPiece lets go of the lock, since a survey calls the game's String methods.
func (r *recorder) readPiece(v *coroutine.Survey) (_ *coroutine.Survey, progress float64) {
	r.mu.Unlock()
	defer r.mu.Lock()
	if v == nil {
		v = r.scheduler.Survey()
	}
	return v, v.Advance(r.pieceLimit)
}

// awaitSurvey begins a survey if one is needed, and waits a little for its first
// piece, which is the whole of a small one.
func (r *recorder) awaitSurvey(ctx context.Context, q query) {
	read := r.askForSurvey(q)
	if read == nil {
		return
	}
	timer := time.NewTimer(requestPatience)
	defer timer.Stop()
	select {
	case <-read:
	case <-timer.C:
	case <-ctx.Done():
	}
}

// askForSurvey returns nil if the last tree will do, or the next is under way.
func (r *recorder) askForSurvey(q query) (read <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.surveys
	s.asked, s.refresh = r.elapsed(), s.refresh || q.refresh
	if s.survey != nil || !q.refresh && s.tree != nil && (q.keepTree || !s.tree.isStale(s.asked, r.live)) {
		return nil
	}
	if s.wanted == nil {
		s.wanted = make(chan struct{})
	}
	return s.wanted
}
