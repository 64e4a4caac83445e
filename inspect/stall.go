package inspect

import (
	"fmt"
	"slices"
	"time"

	"github.com/coroutine/coroutine/internal/source"
)

const (
	// A loop has stalled if one turn takes longer than turnPatience, or if nothing
	// happens for loopPatience, and for several times the last gap between frames.
	turnPatience = time.Second
	loopPatience = 5 * time.Second
	gapFactor    = 3
)

// loopState is what the loop is doing. Its times are since the recorder's epoch.
type loopState struct {
	frame        int64 // the latest, which may be unfinished
	inFrame      bool
	began, ended time.Duration
	gap          time.Duration // between the ends of the last two frames
	turns        []openTurn    // innermost last
}

// An openTurn is a turn that is under way.
type openTurn struct {
	actor
	origin   source.Line
	began    time.Duration
	hadInner bool
}

func (l *loopState) beginFrame(number int64, at time.Duration) {
	l.frame, l.inFrame, l.began = number, true, at
}

func (l *loopState) endFrame(at time.Duration) { l.inFrame, l.ended, l.gap = false, at, at-l.ended }

func (l *loopState) beginTurn(who actor, origin source.Line, at time.Duration) {
	if n := len(l.turns); n > 0 {
		l.turns[n-1].hadInner = true
	}
	l.turns = append(l.turns, openTurn{actor: who, origin: origin, began: at})
}

// stall says why no frames are ending, or is empty if they are.
func (l *loopState) stall(now time.Duration) string {
	where := fmt.Sprint("The loop is stalled after frame ", l.frame)
	if l.inFrame {
		where = fmt.Sprint("The loop is stalled inside frame ", l.frame)
	}
	for _, turn := range slices.Backward(l.turns) {
		if now-turn.began >= turnPatience {
			return where + ": " + turn.blame((now - turn.began).Round(time.Second))
		}
	}
	silence := (now - max(l.began, l.ended)).Round(time.Second)
	switch {
	case silence < max(loopPatience, gapFactor*l.gap):
		return ""
	case l.frame == 0:
		return fmt.Sprintf("The loop has run no frame in %v. Nothing has called Tick yet.", silence)
	case l.inFrame:
		return fmt.Sprintf("%s, which began %v ago. No one task is to blame: "+
			"the game may not have called EndFrame.", where, silence)
	}
	return fmt.Sprintf("%s: none has begun for %v. The game has stopped calling Tick, "+
		"or the scheduler is closed.", where, silence)
}

func (t openTurn) blame(d time.Duration) string {
	const advice = "It may be blocked, or in a loop that never yields."
	switch {
	case t.actor == inspectorActor:
		return fmt.Sprintf("the inspector has been reading a task for %v. An instruction's String method is blocked.", d)
	case t.Task == 0:
		return fmt.Sprintf("the posted function %s has been running for %v. %s", t.Name, d, advice)
	}
	return fmt.Sprintf("task %q #%d of %s, started at %s, has been running for %v. %s",
		t.Name, t.Task, groupTitle(t.GroupID, t.Group), shortPlace(t.origin), d, advice)
}
