package behaviourtest

import (
	"errors"
	"math"
	"runtime"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestFutureWakesWaitersInOrderInTheNextFrame(t *testing.T) {
	w := world.New(t)
	var level coroutine.Future[string]
	w.After(&level, "hero spawns")
	w.After(&level, "music starts")
	w.Play(coroutine.Sequence(coroutine.WaitFrames(2), coroutine.Do(func() { level.Resolve("crypt", nil) })))
	w.Frames(4)
	w.Expect("3 hero spawns", "3 music starts")
}

func TestFutureKeepsItsFirstResult(t *testing.T) {
	var level coroutine.Future[string]
	if _, err := level.Result(); err == nil || level.Done() {
		t.Errorf("before Resolve: error %v, done %t", err, level.Done())
	}
	level.Resolve("crypt", nil)
	level.Resolve("tower", errors.New("too late"))
	if name, err := level.Result(); name != "crypt" || err != nil || !level.Done() {
		t.Errorf("result %q, %v; done %t", name, err, level.Done())
	}
}

func TestFutureErrorIsReadNotSpread(t *testing.T) {
	w := world.New(t)
	var level coroutine.Future[string]
	missing := errors.New("no such level")
	w.After(&level, "back to the menu")
	level.Resolve("", missing)
	w.Frames(1)
	w.Expect("1 back to the menu")
	if _, err := level.Result(); err != missing {
		t.Errorf("error = %v, want %v", err, missing)
	}
}

func TestFutureOutlivesAStoppedWaiter(t *testing.T) {
	w := world.New(t)
	var level coroutine.Future[string]
	w.After(&level, "stopped before").Stop()
	late := w.After(&level, "stopped after")
	w.After(&level, "hero spawns")
	level.Resolve("crypt", nil)
	late.Stop()
	w.Frames(1)
	w.Expect("1 hero spawns")
}

func TestFutureResolvedDuringAPauseIsKept(t *testing.T) {
	w := world.New(t)
	var level coroutine.Future[string]
	task := w.After(&level, "hero spawns")
	task.Pause()
	level.Resolve("crypt", nil)
	w.Frames(3)
	task.Resume()
	w.Frames(1)
	w.Expect("4 hero spawns")
}

func TestFutureProgressStaysWithinZeroAndOne(t *testing.T) {
	var level coroutine.Future[string]
	for _, test := range []struct{ set, want float64 }{
		{0.25, 0.25}, {-1, 0}, {7, 1}, {math.NaN(), 0}, {math.Inf(1), 1}, {0.5, 0.5},
	} {
		if level.SetProgress(test.set); level.Progress() != test.want || level.Done() {
			t.Errorf("after SetProgress(%v): progress %v, done %t", test.set, level.Progress(), level.Done())
		}
	}
	level.Resolve("crypt", nil)
	if level.SetProgress(0.5); level.Progress() != 1 {
		t.Errorf("progress after Resolve = %v, want 1", level.Progress())
	}
}

func TestFutureHasOneWinnerAmongManyGoroutines(t *testing.T) {
	var flag coroutine.Future[int]
	seen := make([]int, 200)
	onManyGoroutines(len(seen), func(player int) {
		flag.SetProgress(0.5)
		runtime.Gosched()
		flag.Resolve(player+1, nil)
		seen[player], _ = flag.Result()
	})()
	for player, winner := range seen {
		if winner == 0 || winner != seen[0] {
			t.Errorf("player %d saw winner %d, and player 0 saw %d", player, winner, seen[0])
		}
	}
	if flag.Progress() != 1 {
		t.Errorf("progress = %v, want 1", flag.Progress())
	}
}

func TestFutureSharedByManySchedulers(t *testing.T) {
	const rooms, players = 20, 30
	var patch coroutine.Future[string]
	onManyGoroutines(rooms, func(room int) {
		s := coroutine.New()
		defer s.Close()
		patched := 0
		for player := range players {
			// Some waits begin or are cancelled before the Resolve, and some after it.
			s.Play(coroutine.Sequence(&patch, coroutine.Do(func() { patched++ })))
			s.Play(coroutine.Timeout(&patch, world.Step))
			s.Tick(world.Step)
			runtime.Gosched()
			if room == 0 && player == players/2 {
				patch.Resolve("1.1", nil)
			}
		}
		tickForGoroutines(t, s, func() bool { return s.Len() == 0 })
		if patched != players {
			t.Errorf("room %d: %d players woke, want %d", room, patched, players)
		}
	})()
}

func TestFutureResolvedAfterItsSchedulerClosed(t *testing.T) {
	w := world.New(t)
	var level coroutine.Future[string]
	task := w.After(&level, "hero spawns")
	w.Close()
	onManyGoroutines(1, func(int) { level.Resolve("crypt", nil) })()
	w.Frames(1)
	w.Expect()
	if !errors.Is(task.Err(), coroutine.ErrStopped) || !level.Done() {
		t.Errorf("task error %v, future done %t", task.Err(), level.Done())
	}
}
