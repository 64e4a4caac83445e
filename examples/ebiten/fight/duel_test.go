package fight

import (
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine/coroutinetest"
)

// A duel is a round in which the boss has just begun its last attack. The ship is
// in a far corner, so for a few seconds nobody is hit unless the test arranges it.
type duel struct {
	*Game
	*coroutinetest.Scheduler
	t      *testing.T
	events []string
}

func newDuel(t *testing.T) *duel {
	d := &duel{t: t, Scheduler: coroutinetest.New(t)}
	d.Game = New(func(event string) { d.events = append(d.events, event) })
	d.screen.Goto(battleScreen)
	d.Play(d.screen.Run(d.play))
	d.Player.Pos = Vec{16, Height - 16}
	d.until("the last phase", func() bool {
		if d.Boss.Phase < 3 && d.Boss.exposed {
			d.Boss.Health = 0
		}
		return d.Boss.Phase == 3 && d.Boss.exposed
	})
	d.events = nil
	return d
}

func (d *duel) until(what string, done func() bool) {
	d.t.Helper()
	for deadline := d.Frame().Time + 20*time.Second; !done(); d.Frames(1) {
		if d.Frame().Time > deadline {
			d.t.Fatalf("never reached %s; events: %q", what, d.events)
		}
	}
}

// eventsAmong returns those of the events so far that are in names.
func (d *duel) eventsAmong(names ...string) []string {
	return slices.DeleteFunc(slices.Clone(d.events), func(event string) bool { return !slices.Contains(names, event) })
}

// approaching returns a sprite that will touch a circle in that many frames, if its
// time runs at that scale. It comes from above, where no minion is in the way.
func approaching(kind Kind, center Vec, radius float64, frames int, scale float64) *Sprite {
	const size = 4
	distance := radius + size + float64(frames) - 0.5
	return &Sprite{Kind: kind, Pos: center.Add(Vec{Y: -distance}), Velocity: Vec{Y: 60 / scale}, Radius: size}
}

// doomPlayer sends a bullet that takes the last life in that many frames.
func (d *duel) doomPlayer(frames int) {
	d.Player.Lives = 1
	bullet := approaching(Bullet, d.Player.Pos, playerRadius, frames, d.enemies.TimeScale())
	d.bullets.Play(d.show(bullet, bullet.fly(d.hitPlayer)))
}

// doomBoss sends a shot that takes the boss's last health in that many frames.
func (d *duel) doomBoss(frames int) {
	d.Boss.Health = 0.5 / hitsPerPhase
	shot := approaching(Shot, d.Boss.Pos, BossRadius, frames, 1)
	d.arena.Play(d.show(shot, shot.fly(d.hitEnemy)))
}

// born returns the sprites of a kind that first appear while step runs.
func (d *duel) born(kind Kind, step func()) (sprites []*Sprite) {
	before := slices.Clone(d.Sprites)
	step()
	for _, sprite := range d.Sprites {
		if sprite.Kind == kind && !slices.Contains(before, sprite) {
			sprites = append(sprites, sprite)
		}
	}
	return sprites
}
