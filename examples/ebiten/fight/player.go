package fight

import (
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
)

const (
	lives        = 5
	playerSpeed  = 250 // in pixels a second
	playerRadius = 3   // far smaller than the ship, as is the custom
)

var playerHome = Vec{Width / 2, Height - 150}

// A Player is the ship.
type Player struct {
	Pos    Vec
	Lives  int
	Hidden bool // while blinking

	hit coroutine.Signal[*Sprite]
}

func (p *Player) isAlive() bool { return p.Lives > 0 }

// player flies, shoots and uses its abilities for as long as it is alive.
func (g *Game) player() coroutine.Instruction {
	return coroutine.OnlyWhile(g.Player.isAlive, coroutine.WaitAll(
		g.Stun.offer(coroutine.Script(g.stun), 7*time.Second),
		g.BulletTime.offer(coroutine.Script(g.bulletTime), 6*time.Second),
		coroutine.Script(g.takeHits),
		coroutine.KeepWaiting(g.steer),
		coroutine.Every(110*time.Millisecond, g.shoot),
	))
}

// takeHits needs no flag to make the ship safe while it blinks: a signal that
// nobody is waiting for is lost.
func (g *Game) takeHits(co *coroutine.Co) {
	blink := coroutine.Sequence(
		coroutine.Do(func() { g.Player.Hidden = !g.Player.Hidden }),
		coroutine.WaitFor(100*time.Millisecond),
	)
	defer func() { g.Player.Hidden = false }()
	for {
		co.Wait(&g.Player.hit)
		if !g.Boss.hasHealth() {
			continue // the boss fell first, even if only earlier in this frame
		}
		g.report("player hit")
		g.Player.Lives--
		g.explode(g.Player.Pos, 16)
		co.Wait(g.jolt())
		co.Wait(coroutine.Repeat(14, blink))
	}
}

// jolt shakes the screen for a moment.
func (g *Game) jolt() coroutine.Instruction {
	return coroutine.Tween(10, 0, 300*time.Millisecond, ease.InQuad, func(shake float64) { g.Shake = shake })
}

func (g *Game) steer(frame coroutine.Frame) (again bool) {
	g.Player.Pos = steered(g.Player.Pos, g.Steer, frame.Delta.Seconds())
	return true
}

func steered(from, direction Vec, seconds float64) Vec {
	const margin = 16
	to := from.Add(direction.Scale(playerSpeed * seconds / max(direction.Len(), 1)))
	return Vec{min(max(to.X, margin), Width-margin), min(max(to.Y, margin), Height-margin)}
}

func (g *Game) shoot() (again bool) {
	shot := &Sprite{Kind: Shot, Pos: g.Player.Pos, Velocity: Vec{Y: -720}, Radius: 4}
	g.arena.Play(g.show(shot, shot.fly(g.hitEnemy)), coroutine.Name("shot"))
	return true
}

func (g *Game) hitPlayer(bullet *Sprite) bool {
	if !bullet.touches(g.Player.Pos, playerRadius) {
		return false
	}
	g.Player.hit.Emit(bullet)
	return true
}

func (g *Game) hitEnemy(shot *Sprite) bool {
	for _, other := range g.Sprites {
		if other.Kind == Minion && shot.touches(other.Pos, other.Radius) {
			other.health--
			return true
		}
	}
	if !shot.touches(g.Boss.Pos, BossRadius*g.Boss.Size) {
		return false
	}
	g.hurtBoss()
	return true
}
