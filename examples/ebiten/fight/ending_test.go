package fight

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// A finale is what the last screen of a round shows, and what was told of it.
type finale struct {
	Banner        string
	Lives         int
	BossSize      float64
	BossHasHealth bool
	MenuOpen      bool
	Events        []string
}

var (
	won  = finale{Banner: "TIME IS YOURS", Lives: 1, Events: []string{"boss dead", "victory"}}
	lost = finale{Banner: "OUT OF TIME", BossSize: 1, BossHasHealth: true, Events: []string{"player hit", "defeat"}}
)

// expectFinale plays the round to its end, and for a while after that.
func (d *duel) expectFinale(want finale) {
	d.t.Helper()
	d.until("the end", func() bool { return d.Over })
	d.Advance(3 * time.Second)
	got := finale{
		d.Banner.Text, d.Player.Lives, d.Boss.Size, d.Boss.Health > 0, d.Menu.Open,
		d.eventsAmong("player hit", "boss dead", "victory", "defeat"),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		d.t.Errorf("the ending (-want +got):\n%s", diff)
	}
}

func (d *duel) someoneIsDead() bool { return d.Player.Lives == 0 || d.Boss.Health <= 0 }

func (d *duel) pauseForASecond() {
	d.Escape.Emit(Press{})
	d.Advance(time.Second)
	d.Escape.Emit(Press{})
}

func TestTheFirstDeathDecidesTheRound(t *testing.T) {
	const first = 5 // the frame of the first blow
	for _, setting := range []struct {
		name            string
		before, between func(*duel)
	}{
		{name: "plain"},
		{name: "a pause between", between: (*duel).pauseForASecond},
		{name: "a stun between", between: func(d *duel) { d.Stun.Button.Emit(Press{}) }},
		{name: "bullet time between", between: func(d *duel) { d.BulletTime.Button.Emit(Press{}) }},
		{name: "in bullet time", before: func(d *duel) {
			d.BulletTime.Button.Emit(Press{})
			d.Advance(time.Second / 2)
		}},
	} {
		// In one frame, the blow that was sent first lands first. The ship's death
		// takes 18 frames, so the longest gaps are about its end.
		for _, gap := range []int{0, 1, 2, 9, 17, 18, 19, 20} {
			play := func(name string, want finale, firstBlow, secondBlow func(*duel, int)) {
				t.Run(fmt.Sprintf("%s/%s by %d frames", setting.name, name, gap), func(t *testing.T) {
					d := newDuel(t)
					if setting.before != nil {
						setting.before(d)
					}
					firstBlow(d, first)
					secondBlow(d, first+gap)
					d.until("a death", d.someoneIsDead)
					if setting.between != nil {
						setting.between(d)
					}
					d.expectFinale(want)
				})
			}
			play("the player dies first", lost, (*duel).doomPlayer, (*duel).doomBoss)
			play("the boss dies first", won, (*duel).doomBoss, (*duel).doomPlayer)
		}
	}
}

func TestAPauseAsADeathEndsOnlyDelaysTheEnding(t *testing.T) {
	for _, test := range []struct {
		doom   func(*duel, int)
		length time.Duration // of the death
		want   finale
	}{
		{(*duel).doomPlayer, 300 * time.Millisecond, lost},
		{(*duel).doomBoss, 2700 * time.Millisecond, won},
	} {
		for frames := range 12 {
			d := newDuel(t)
			d.Player.Lives = 1
			test.doom(d, 1)
			d.Advance(test.length - 100*time.Millisecond)
			d.Frames(frames)
			d.pauseForASecond()
			d.expectFinale(test.want)
			d.Close()
		}
	}
}

func TestARestartDuringADeathDropsItsEnding(t *testing.T) {
	for _, doom := range []func(*duel, int){(*duel).doomPlayer, (*duel).doomBoss} {
		d := newDuel(t)
		doom(d, 1)
		d.Frames(5)
		d.Escape.Emit(Press{})
		d.Frames(1)
		d.Restart.Emit(Press{})
		d.Advance(3 * time.Second)
		if diff := cmp.Diff([]string{"restart", "phase 1"}, d.eventsAmong("restart", "phase 1", "victory", "defeat")); diff != "" {
			t.Errorf("timeline (-want +got):\n%s", diff)
		}
		if !d.Fighting || d.Boss.Size != 1 || d.Player.Lives != lives {
			t.Errorf("fighting %v with %d lives and a boss of size %v, want a new round", d.Fighting, d.Player.Lives, d.Boss.Size)
		}
	}
}

func TestADeadShipDoesNothing(t *testing.T) {
	d := newDuel(t)
	d.doomPlayer(1)
	d.until("the death", d.someoneIsDead)
	wreck := d.Player.Pos
	d.Steer = Vec{X: 1}
	d.Stun.Button.Emit(Press{})
	d.BulletTime.Button.Emit(Press{})
	shots := d.born(Shot, func() { d.Frames(15) })
	if abilities := d.eventsAmong("stun", "bullet time"); len(shots) > 0 || len(abilities) > 0 || d.Player.Pos != wreck {
		t.Errorf("it fired %d shots, used %q, and flew from %v to %v", len(shots), abilities, wreck, d.Player.Pos)
	}
}
