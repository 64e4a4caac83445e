package behaviourtest

import (
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// listen starts a task that logs each result of in, n times.
func listen[T any](w *world.World, name string, in *coroutine.Received[T], n int) *coroutine.Task {
	report := coroutine.Do(func() { w.Log("%s got %v, %v", name, in.Value(), in.OK()) })
	return w.Play(coroutine.Repeat(n, coroutine.Sequence(in, report)))
}

func TestEmitWakesJustThoseWhoWereWaiting(t *testing.T) {
	w := world.New(t)
	var hit coroutine.Signal[int]
	hit.Emit(1)
	listen(w, "bard", hit.Next(), -1)
	w.After(&hit, "knight")
	hit.Emit(2)
	listen(w, "latecomer", hit.Next(), 1)
	hit.Emit(3)
	w.Frames(2)
	w.Expect("1 bard got 2, true", "1 knight", "1 latecomer got 3, true")
	hit.Emit(4)
	w.Frames(1)
	w.Expect("3 bard got 4, true")
}

func TestEmitWhileASignalIsBeingHandled(t *testing.T) {
	w := world.New(t)
	var hit coroutine.Signal[int]
	listen(w, "bard", hit.Next(), -1)
	w.Play(coroutine.Sequence(&hit, coroutine.Do(func() { hit.Emit(2) }), &hit, w.Say("heard itself")))
	listen(w, "knight", hit.Next(), -1)
	hit.Emit(1)
	w.Frames(2)
	w.Expect("1 bard got 1, true", "1 knight got 1, true", "1 bard got 2, true")
}

func TestEmitFromAConditionWakesBeforeTheNextIsAsked(t *testing.T) {
	w := world.New(t)
	var alarm coroutine.Signal[int]
	w.Play(&alarm)
	w.After(&alarm, "guard")
	w.Play(coroutine.WaitUntil(w.Asking("sensor", func() bool { alarm.Emit(1); return false })))
	w.After(coroutine.WaitUntil(world.AlwaysTrue), "next condition")
	w.Frames(2)
	w.Expect("1 sensor", "1 guard", "1 next condition", "2 sensor")
}

func TestFirstSignalEmittedWinsARace(t *testing.T) {
	w := world.New(t)
	var yes, no coroutine.Signal[string]
	loser, winner := yes.Next(), no.Next()
	race := coroutine.WaitAny(loser, winner)
	w.Play(race)
	no.Emit("no")
	yes.Emit("yes")
	w.Frames(1)
	world.WantSame(t, "Winner", race.Winner(), 1)
	world.WantSame(t, "values", []string{loser.Value(), winner.Value()}, []string{"", "no"})
	world.WantSame(t, "OK", []bool{loser.OK(), winner.OK()}, []bool{false, true})
}

func TestReceivedIsResetWhenBegunAgain(t *testing.T) {
	w := world.New(t)
	var hit coroutine.Signal[int]
	next := hit.Next()
	w.Play(coroutine.Repeat(2, next))
	hit.Emit(7)
	w.Frames(1)
	if next.Value() != 0 || next.OK() {
		t.Errorf("Value = %v, OK = %v; want 0, false", next.Value(), next.OK())
	}
}

func TestPausedTaskKeepsTheFirstValueEmitted(t *testing.T) {
	w := world.New(t)
	var hit coroutine.Signal[int]
	task := listen(w, "bard", hit.Next(), -1)
	task.Pause()
	hit.Emit(1)
	w.Frames(1)
	hit.Emit(2)
	task.Resume()
	w.Frames(2)
	w.Expect("2 bard got 1, true")
}

func TestSignalWakesInTheSameOrderFrameAfterFrame(t *testing.T) {
	w := world.New(t)
	var drum coroutine.Signal[int]
	var order, want []int
	for i := range 100 {
		want = append(want, i)
		w.Start(func(yield coroutine.Yield) {
			for yield(&drum) {
				order = append(order, i)
			}
		})
	}
	for range 20 {
		order = nil
		drum.Emit(0)
		w.Frames(1)
		world.WantSame(t, "order", order, want)
	}
}

func TestReceiveLosesNoValueAndSeesAClose(t *testing.T) {
	w := world.New(t)
	letters := make(chan int, 3)
	letters <- 1
	listen(w, "clerk", coroutine.Receive(letters), 4)
	w.Frames(1)
	letters <- 2
	letters <- 3
	w.Frames(1)
	close(letters)
	w.Frames(2)
	w.Expect("0 clerk got 1, true", "2 clerk got 2, true", "2 clerk got 3, true", "3 clerk got 0, false")
}

func TestReceiveLooksWithTheConditions(t *testing.T) {
	w := world.New(t)
	letters := make(chan int, 1)
	w.After(coroutine.WaitFor(0), "timer")
	w.After(coroutine.WaitUntil(world.AlwaysTrue), "earlier condition")
	listen(w, "clerk", coroutine.Receive(letters), 1)
	listen(w, "second clerk", coroutine.Receive(letters), 1)
	listen(w, "clerk of no channel", coroutine.Receive[int](nil), 1)
	w.After(coroutine.WaitUntil(world.AlwaysTrue), "later condition")
	w.After(coroutine.Sequence(nil, coroutine.Do(func() { letters <- 1 })), "sent")
	w.Frames(2)
	w.Expect("1 sent", "1 earlier condition", "1 clerk got 1, true", "1 later condition", "1 timer")
}

func TestReceiveTakesNothingWhilePausedOrOnceCancelled(t *testing.T) {
	w := world.New(t)
	letters := make(chan int, 1)
	stopped := listen(w, "stopped", coroutine.Receive(letters), 1)
	w.Play(coroutine.WaitAny(coroutine.Receive(letters), nil))
	paused := listen(w, "paused", coroutine.Receive(letters), 1)
	letters <- 1
	stopped.Stop()
	paused.Pause()
	frozen := w.NewGroup()
	frozen.Pause()
	frozen.Play(coroutine.Receive(letters))
	w.Frames(2)
	world.WantSame(t, "letters left", len(letters), 1)
	paused.Resume()
	w.Frames(1)
	w.Expect("3 paused got 1, true")
}

func TestReceiveLosesNothingFromManySenders(t *testing.T) {
	const senders, each = 50, 20
	for name, capacity := range map[string]int{"unbuffered": 0, "buffered": 16} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			shots := make(chan int, capacity)
			var got []int
			for range 4 {
				w.Start(func(yield coroutine.Yield) {
					// The timeout cancels many waits. A cancelled wait must not have taken a value
					// from the channel.
					shot := coroutine.Receive(shots)
					for patience := coroutine.Timeout(shot, world.Step); yield(patience); {
						if shot.OK() {
							got = append(got, shot.Value())
						} else if !patience.TimedOut() {
							return
						}
					}
				})
			}
			sent := onManyGoroutines(senders, func(sender int) {
				for shot := range each {
					shots <- sender*each + shot
				}
			})
			go func() { sent(); close(shots) }()
			tickUntilNoTask(w)
			expectEachSendersOrder(t, got, senders, each)
		})
	}
}
