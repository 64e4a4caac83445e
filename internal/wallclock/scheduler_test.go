package wallclock_test

import (
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
	"github.com/coroutine/coroutine/internal/wallclock"
)

// briefWork lasts for one step of the fine clock, which a coarse one would miss.
var briefWork = coroutine.Do(func() {
	for start := wallclock.Now(); !wallclock.Now().After(start); {
	}
})

func TestObserverSeesTheCostOfABriefTurn(t *testing.T) {
	var turns, free int
	w := world.New(t, coroutine.WithObserver(func(event coroutine.Event) {
		if event.Kind == coroutine.TaskResumed {
			if turns++; event.Spent <= 0 {
				free++
			}
		}
	}))
	w.Play(coroutine.Repeat(-1, coroutine.Sequence(briefWork, nil)))
	w.Frames(20)
	world.WantSame(t, "turns", turns, 21)
	world.WantSame(t, "turns that seemed to cost nothing", free, 0)
}

func TestBriefWorkUsesUpABriefTimeSlice(t *testing.T) {
	w := world.New(t)
	slice := coroutine.TimeSlice(time.Nanosecond)
	w.Play(coroutine.Sequence(nil, slice, coroutine.Repeat(20, coroutine.Sequence(briefWork, w.Say("work"), slice))))
	for range 10 {
		w.Timeline = nil
		if w.Frames(1); len(w.Timeline) > 1 {
			t.Fatalf("one frame did %d pieces of work in a slice of 1ns", len(w.Timeline))
		}
	}
	world.WantSame(t, "pieces of work in the last frame", len(w.Timeline), 1)
}
