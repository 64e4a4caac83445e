package main

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/google/go-cmp/cmp"
)

// lockstep returns a loop for that many goroutines, which runs frames with no
// wall clock, and lets none get a frame ahead of the others.
func lockstep(goroutines, frames int, dt time.Duration) func(*coroutine.Scheduler) {
	barriers := make([]sync.WaitGroup, frames)
	for frame := range barriers {
		barriers[frame].Add(goroutines)
	}
	return func(s *coroutine.Scheduler) {
		for frame := range barriers {
			s.Tick(dt)
			barriers[frame].Done()
			barriers[frame].Wait()
		}
	}
}

func quietRooms(count int) []*room {
	rooms := make([]*room, count)
	for index := range rooms {
		rooms[index] = newRoom(func(string) {})
	}
	return rooms
}

func TestThousandRooms(t *testing.T) {
	rooms := quietRooms(1000)
	got := serve(rooms, lockstep(len(rooms)+1, 90, time.Second/10))
	want := map[outcome]int{playedOut: 700, walkover: 200, abandoned: 100}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("outcomes (-want +got):\n%s", diff)
	}
}

func TestOneRoomsBugLeavesTheOthersPlaying(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))

	rooms, bullets := quietRooms(10), 0
	buggy := rooms[0].scheduler
	buggy.Start(coroutine.Script(func(co *coroutine.Co) {
		co.Wait(coroutine.WaitFor(5 * time.Second)) // until the match is on
		for {                                       // the gun's cooldown is missing
			buggy.Start(func(yield coroutine.Yield) { yield(coroutine.WaitFor(time.Second)) })
			if bullets++; bullets > 2*runawayLimit {
				t.Error("the limit has not stopped the gun")
				return
			}
		}
	}), coroutine.Name("gun"))

	got := serve(rooms, lockstep(len(rooms)+1, 90, time.Second/10))
	if diff := cmp.Diff(map[outcome]int{broken: 1, playedOut: 6, walkover: 2, abandoned: 1}, got); diff != "" {
		t.Errorf("outcomes (-want +got):\n%s", diff)
	}
	if !strings.Contains(log.String(), `task=gun error="coroutine: runaway`) {
		t.Errorf("the log does not name the gun: %s", &log)
	}
}

func TestShutdownInterruptsEveryRoom(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	got := serve(quietRooms(10), func(s *coroutine.Scheduler) {
		if err := s.Run(ctx, frameLength); err != context.Canceled {
			t.Errorf("Run returned %v, want context.Canceled", err)
		}
	})
	if diff := cmp.Diff(map[outcome]int{interrupted: 10}, got); diff != "" {
		t.Errorf("outcomes (-want +got):\n%s", diff)
	}
}

// A visit is a player who joins, and then hits once a second for a while.
type visit struct {
	name        string
	first, last int // the second in which the player joins, and that of the last hit
}

// story runs one room to its end at a frame a second, and returns its broadcasts.
func story(visits []visit) (broadcasts []string) {
	r := newRoom(func(text string) { broadcasts = append(broadcasts, text) })
	defer r.scheduler.Close()
	for second := 1; r.scheduler.Len() > 0 && second < 60; second++ {
		for _, v := range visits {
			if second == v.first {
				r.Join(v.name)
			} else if v.first < second && second <= v.last {
				r.Hit(v.name)
			}
		}
		r.scheduler.Tick(time.Second)
	}
	return broadcasts
}

func TestRoomStories(t *testing.T) {
	for name, test := range map[string]struct {
		visits []visit
		want   []string
	}{
		"nobody else comes": {
			[]visit{{"knight", 1, 60}, {"knight", 2, 2}},
			[]string{"1.0s knight joined", "2.0s knight is turned away", "5.0s nobody to play with"},
		},
		"the best score wins, and a latecomer is turned away": {
			[]visit{{"knight", 1, 8}, {"rogue", 2, 60}, {"bard", 6, 60}},
			[]string{
				"1.0s knight joined", "2.0s rogue joined", "2.0s 3", "3.0s 2", "4.0s 1", "5.0s fight!",
				"6.0s bard is turned away", "9.0s rogue wins with 4",
			},
		},
		"a disconnect ends the match": {
			[]visit{{"knight", 1, 60}, {"rogue", 1, 4}},
			[]string{
				"1.0s knight joined", "1.0s rogue joined", "1.0s 3", "2.0s 2", "3.0s 1", "4.0s fight!",
				"6.0s rogue timed out", "7.0s knight wins with 3",
			},
		},
		"a disconnect in the countdown's last frame calls it off": {
			[]visit{{"knight", 1, 60}, {"rogue", 1, 2}},
			[]string{
				"1.0s knight joined", "1.0s rogue joined", "1.0s 3", "2.0s 2", "3.0s 1",
				"4.0s rogue timed out", "4.0s countdown called off", "9.0s nobody to play with",
			},
		},
		"a player who comes just after a disconnect gets a whole countdown": {
			[]visit{{"knight", 1, 60}, {"rogue", 1, 1}, {"bard", 4, 60}},
			[]string{
				"1.0s knight joined", "1.0s rogue joined", "1.0s 3", "2.0s 2",
				"3.0s rogue timed out", "3.0s countdown called off",
				"4.0s bard joined", "4.0s 3", "5.0s 2", "6.0s 1", "7.0s fight!", "11.0s knight wins with 4",
			},
		},
		"a disconnect calls off the countdown, and everybody leaves the next match": {
			[]visit{{"knight", 1, 9}, {"rogue", 1, 1}, {"bard", 6, 9}},
			[]string{
				"1.0s knight joined", "1.0s rogue joined", "1.0s 3", "2.0s 2",
				"3.0s rogue timed out", "3.0s countdown called off",
				"6.0s bard joined", "6.0s 3", "7.0s 2", "8.0s 1", "9.0s fight!",
				"11.0s knight timed out", "11.0s bard timed out", "12.0s everybody left",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, story(test.visits)); diff != "" {
				t.Errorf("broadcasts (-want +got):\n%s", diff)
			}
		})
	}
}
