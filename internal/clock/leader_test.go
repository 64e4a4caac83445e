package clock

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestLeaderReadsTheSameUntilAChangeIsCounted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var source Source[int]
		source.Init()
		clocks := []*Clock[int]{&source.Clock}
		for range 6 {
			c := new(Clock[int])
			c.Init(rapid.SampledFrom(clocks).Draw(t, "parent"))
			clocks = append(clocks, c)
		}
		clocks = clocks[1:]
		watched := rapid.SampledFrom(clocks).Draw(t, "watched")
		leader, changes := watched.Leader(), source.LeaderChanges()
		for range 10 {
			c, scale := rapid.SampledFrom(clocks).Draw(t, "clock"), rapid.SampledFrom([]float64{1, 1, 0, 0.3, 2}).Draw(t, "scale")
			rapid.SampledFrom([]func(float64){
				c.SetScale, c.SetScaleEarly, func(scale float64) { c.SetScaleFrom(scale, FrameStart[int]()) },
			}).Draw(t, "way")(scale)
			if source.Advance(time.Second / 60); source.LeaderChanges() != changes {
				leader, changes = watched.Leader(), source.LeaderChanges()
			}
			if leader.Now() != watched.Now() {
				t.Fatalf("the leader reads %v, and the clock %v", leader.Now(), watched.Now())
			}
		}
	})
}

func TestOnlyTheFirstScaleOfAFollowerIsAChangeOfLeader(t *testing.T) {
	var source Source[int]
	var level, actor, newcomer Clock[int]
	source.Init()
	level.Init(&source.Clock)
	actor.Init(&level)
	if actor.Leader() != &source.Clock {
		t.Error("a clock with no scale above it is not led by its source")
	}
	newcomer.Init(&level)
	newcomer.SetScale(2)
	level.SetScale(0.5)
	level.SetScale(1)
	if actor.Leader() != &level || source.LeaderChanges() != 1 {
		t.Errorf("after %d changes, the level leads: %t; want 1 and true", source.LeaderChanges(), actor.Leader() == &level)
	}
}
