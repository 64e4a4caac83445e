package engine

import (
	"time"

	"github.com/coroutine/coroutine/internal/clock"
	"github.com/coroutine/coroutine/internal/engine/state"
	"github.com/coroutine/coroutine/internal/fifo"
)

// A Frame is the time as one clock sees it. It has the fields of coroutine.Frame, which
// says what the fields mean.
type Frame struct {
	Number              int64
	Phase               Phase
	Delta, Time         time.Duration
	RealDelta, RealTime time.Duration
}

// A Phase is a part of a frame. It has the values of coroutine.Phase.
type Phase int

const (
	fixedUpdate Phase = iota + 1
	update
	lateUpdate
	endOfFrame
)

// A timeline is a series of frames: the clocks that they advance, and the queues
// of the waits that they look at. A scheduler has one, and so has each FastForward.
type timeline struct {
	s           *Scheduler
	frame       Frame   // without its game time, which each clock supplies
	frameTicket uint64  // the last ticket given before this frame
	instant     instant // at which exact code is running
	open        bool    // the frame has begun, and not ended
	cutShort    bool    // Config.MaxDelta has shortened this frame's game time
	realOnly    bool    // its game time follows real time, as in a FastForward inside Realtime
	rounds      int64   // how many rounds of FixedUpdate have begun in this frame
	limit       resumeLimit

	phases       [endOfFrame + 1]waitQueue // frame waits are in Update's
	polls        [pollKinds]pollList
	woken        waitQueue // by another task, or between frames
	aside        waitList  // to be merged into a phase
	skippedGates waitList  // shut for this frame only, because they were paused

	gameTime, realTime, frameCount clock.Source[*Wait]

	leaderChanges int64 // see renewLeaders

	cutOffGates fifo.Queue[Handle] // see gateEnded

	blockers  fifo.Queue[blocker] // see Wait.BlockNextFrame
	outer     *timeline           // in whose frames this one's are run; nil for the scheduler's
	stalled   bool                // see Wait.SetStalled
	unhurried int                 // see Wait.AddUnhurried
}

// init readies t, which must not be copied afterwards.
func (t *timeline) init(s *Scheduler) {
	t.s = s
	t.gameTime.Init()
	t.realTime.Init()
	t.frameCount.Init()
}

// frameOn returns the current frame, with the game time of c.
func (t *timeline) frameOn(c *waitClock) (frame Frame) {
	t.readFrame(c, &frame)
	return frame
}

func (t *timeline) readFrame(c *waitClock, frame *Frame) {
	*frame = t.frame
	frame.Delta, frame.Time = c.Delta(), c.Now().Duration()
	if frame.Phase == fixedUpdate {
		frame.Delta = t.s.config.FixedStep
	}
}

// isRealTime reports whether c, a clock of t, follows real time, which Config.MaxDelta
// does not limit.
func (t *timeline) isRealTime(c *waitClock) bool { return t.realOnly || c.Source() != &t.gameTime }

// advance moves on to the next frame.
func (t *timeline) advance(gameDelta, realDelta time.Duration) {
	t.gameTime.Advance(gameDelta)
	t.realTime.Advance(realDelta)
	t.cutShort = gameDelta < realDelta
	t.openFrame()
}

// openFrame is called once game time and real time have advanced.
func (t *timeline) openFrame() {
	t.s.ledger.NextFrame()
	t.frameCount.Advance(1)
	t.open, t.rounds = true, 0
	t.instant = instant{} // enterInstant may have moved it just past the last frame's time
	t.frame = Frame{Number: t.frame.Number + 1, RealDelta: t.realTime.Delta(), RealTime: t.realTime.Now().Duration()}
	t.frameTicket, t.limit.resumed = uint64(t.s.tickets), 0
}

// runUpdates runs the part of a frame that comes before drawing.
func (t *timeline) runUpdates() {
	t.askGates()
	t.collectDue()
	t.runWokenAt(clock.FrameStart[*Wait]())
	t.runFixedSteps()
	t.runUpdate()
	t.runPhase(lateUpdate)
}

// runEndOfFrame runs the part of a frame that comes after drawing.
func (t *timeline) runEndOfFrame() {
	defer func() { t.open = false }()
	t.runWoken()
	t.runPhase(endOfFrame)
	t.reopenSkippedGates()
}

func (t *timeline) runUpdate() {
	t.frame.Phase = update
	q := &t.phases[update]
	q.Open() // now, so that a task which was held back, and then yields Update, waits for the next one
	defer q.Close()
	t.runHeldBack()
	t.runQueue(q)
	t.runConditions(conditions)
	t.runTimers(&t.gameTime)
	t.runTimers(&t.realTime)
	t.runConditions(afterTimers)
}

func (t *timeline) runPhase(phase Phase) {
	t.frame.Phase = phase
	q := &t.phases[phase]
	if q.Empty() {
		return
	}
	q.Open()
	defer q.Close()
	t.runQueue(q)
}

// AwaitNextFrame has w end in the next frame's Update.
func (w *Wait) AwaitNextFrame() { w.timeline.phases[update].Add(w.takeTicket()) }

// AwaitPhase has w end at the next start of a phase, which may be in this frame.
func (w *Wait) AwaitPhase(phase Phase) {
	w.state.Set(state.Phase)
	w.timeline.phases[phase].Add(w.takeTicket())
}

func (w *Wait) begunThisFrame() bool { return w.holder.Ticket > w.timeline.frameTicket }

// Frame returns the current frame as w sees it. In exact time, Time is the instant.
func (w *Wait) Frame() (frame Frame) {
	w.ReadFrame(&frame)
	return frame
}

// ReadFrame stores what [Wait.Frame] returns. It is for code that runs in every frame: a Frame
// is copied each time that it is returned, and that takes longer than all the rest.
func (w *Wait) ReadFrame(frame *Frame) {
	if w.timeline.readFrame(w.clock, frame); w.exact {
		instant := w.instant()
		frame.Time = instant.On(w.clock).Duration()
	}
}

// A Viewpoint gives frames as a wait saw them, even after that wait is released.
type Viewpoint struct {
	wait     Handle
	timeline *timeline
	clock    *waitClock
}

// Viewpoint returns the viewpoint of w.
func (w *Wait) Viewpoint() Viewpoint { return Viewpoint{w.Handle(), w.timeline, w.clock} }

// Frame returns the current frame. For a zero Viewpoint that is the zero Frame.
func (v Viewpoint) Frame() Frame {
	switch {
	case v.wait.unreleased():
		return v.wait.Frame()
	case v.timeline != nil:
		return v.timeline.frameOn(v.clock)
	}
	return Frame{}
}
