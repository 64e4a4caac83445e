package fight

import (
	"slices"
	"testing"

	"github.com/coroutine/coroutine/coroutinetest"
)

// The shot that kills the minion is fired one frame later each time, until the
// minion has fired first.
func TestADeadMinionDoesNotFire(t *testing.T) {
	const flight = 30 // frames, which is longer than the minion's warning
	for frames, fired := 1, false; !fired; frames++ {
		g, s := New(func(string) {}), coroutinetest.New(t)
		g.arena = s.NewGroup()
		g.enemies, g.bullets = g.arena, g.arena
		minion := &Sprite{Kind: Minion, Pos: bossHome, health: 1}
		life := s.Start(g.minion(minion))
		s.Frames(frames)
		shot := approaching(Shot, playerHome, 0, flight, 1)
		s.Play(shot.fly(func(shot *Sprite) bool {
			if shot.touches(playerHome, 0) {
				fired, minion.health = hasBullets(g), 0
			}
			return minion.health == 0
		}))
		s.Frames(flight + 2)
		if !life.Done() || hasBullets(g) != fired {
			t.Fatalf("shot at after %d frames: gone %v, fired before that %v, fired by now %v", frames, life.Done(), fired, hasBullets(g))
		}
		s.Close()
	}
}

func TestABeatenBossDoesNotFire(t *testing.T) {
	for frames := 1; frames <= 10; frames++ { // more than from one ring of the spiral to the next
		d := newDuel(t)
		d.doomBoss(frames)
		d.Frames(frames - 1)
		if bullets := d.born(Bullet, func() { d.Frames(1) }); len(bullets) > 0 || d.Boss.Health > 0 {
			t.Errorf("in frame %d the boss fired %d bullets, and its health is %v", frames, len(bullets), d.Boss.Health)
		}
	}
}

func hasBullets(g *Game) bool {
	return slices.ContainsFunc(g.Sprites, func(s *Sprite) bool { return s.Kind == Bullet })
}
