package inspect

import (
	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/engine"
	"github.com/coroutine/coroutine/internal/source"
)

// This file records what the engine tells the inspector alone.

var _ engine.Witness = (*recorder)(nil)

func (r *recorder) engine() *engine.Scheduler { return (*engine.Scheduler)(r.scheduler) }

func (r *recorder) GameBegan() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.game = stretch{began: r.elapsed(), earlierTurns: r.tally.inTurns()}
}

// GameEnded charges the game with its time, less the turns of tasks that it started or stopped.
func (r *recorder) GameEnded() {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.elapsed()
	turn := span{inGame, gameActor, r.loop.frame, r.game.began, now, now - r.game.began}
	turn.spent -= r.tally.inTurns() - r.game.earlierTurns
	r.spans.add(turn)
	r.tally.add(&turn)
}

func (r *recorder) WorkPanicked(task *engine.Task, origin source.Line, err error, stack []byte) {
	event := coroutine.Event{Scheduler: r.scheduler, Task: (*coroutine.Task)(task), Origin: coroutine.Location(origin)}
	f := newFailure(&event, err, source.ParseStack(string(stack)), r.elapsed())
	f.Work = "Async"
	r.mu.Lock()
	defer r.mu.Unlock()
	r.addFailure(f)
}
