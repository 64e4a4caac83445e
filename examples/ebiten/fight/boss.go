package fight

import (
	"fmt"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
)

// BossRadius is the size of the boss's body, in pixels.
const BossRadius = 46

const hitsPerPhase = 130

var bossHome = Vec{Width / 2, 150}

// A Boss is the Timekeeper.
type Boss struct {
	Pos     Vec
	Phase   int     // from 1 to 3, or 0 before the fight
	Health  float64 // in this phase, from 0 to 1
	Size    float64 // 1 until it dies
	Hands   float64 // the angle of its minute hand
	Flash   float64 // from 1 to 0, after a hit
	Stunned bool

	exposed bool // it cannot be hurt between phases
}

func (b *Boss) isStunned() bool { return b.Stunned }
func (b *Boss) hasHealth() bool { return b.Health > 0 }

// boss fights until it has lost its last phase, or the player is dead.
func (g *Game) boss() coroutine.Instruction {
	return coroutine.Exact(coroutine.OnlyWhile(g.Player.isAlive, coroutine.Scope(g.phases)))
}

func (g *Game) bossDeath(co *coroutine.Co) {
	g.report("boss dead")
	g.Shake = 12
	co.Wait(coroutine.WaitAll(
		coroutine.TweenTo(&g.Boss.Size, 0, 2*time.Second, ease.InQuad),
		coroutine.TweenTo(&g.Shake, 0, 2*time.Second, ease.InQuad),
		coroutine.Every(150*time.Millisecond, func() bool {
			g.explode(g.Boss.Pos, 10)
			return g.Boss.Size > 0
		}),
	))
	co.Wait(coroutine.WaitFor(sparkLife))
}

// phases is the boss's life. Its minions are started in a group that closes
// when that is over, so they die with it.
func (g *Game) phases(minions *coroutine.Group) coroutine.Instruction {
	minions.SetName("minions")
	return coroutine.Sequence(
		g.phase(1, "TICK", coroutine.Script(g.rings)),
		g.phase(2, "TOCK", coroutine.Script(g.volleys), g.summon(minions, 2)),
		g.phase(3, "MIDNIGHT", coroutine.Script(g.spiral), g.summon(minions, 4)),
	)
}

// phase repeats each of the attacks, side by side, until the health bar is
// empty. A stun freezes them wherever they have got to.
func (g *Game) phase(number int, title string, attacks ...coroutine.Instruction) coroutine.Routine {
	return coroutine.Script(func(co *coroutine.Co) {
		g.report(fmt.Sprint("phase ", number))
		g.Boss.Phase = number
		co.Wait(coroutine.WaitAll(
			g.Banner.announce(title),
			g.Boss.Pos.glide(bossHome, time.Second),
			coroutine.TweenTo(&g.Boss.Health, 1, 1500*time.Millisecond, ease.InOutSine),
		))

		pattern := []coroutine.Instruction{coroutine.KeepWaiting(g.Boss.turnHands)}
		for _, attack := range attacks {
			pattern = append(pattern, coroutine.Repeat(-1, attack))
		}
		g.Boss.exposed = true
		attacking := coroutine.PauseWhile(g.Boss.isStunned, coroutine.WaitAll(pattern...))
		co.Wait(coroutine.OnlyWhile(g.Boss.hasHealth, attacking))
		g.Boss.exposed = false

		g.bullets.StopAll()
		g.explode(g.Boss.Pos, 30)
	})
}

// prowl moves the boss to a new spot.
func (g *Game) prowl(d time.Duration) coroutine.Instruction {
	return g.Boss.Pos.glide(Vec{250 + 300*g.random.Float64(), 130 + 70*g.random.Float64()}, d)
}

func (b *Boss) turnHands(frame coroutine.Frame) (again bool) {
	b.Hands += 2 * frame.Delta.Seconds() * float64(b.Phase)
	return true
}

// hurtBoss ignores a shot that lands after the player's death, which has decided
// the round.
func (g *Game) hurtBoss() {
	if g.Boss.exposed && g.Player.isAlive() {
		g.Boss.Health -= 1.0 / hitsPerPhase
		g.Boss.Flash = 1
		g.arena.Play(coroutine.TweenTo(&g.Boss.Flash, 0, 80*time.Millisecond, nil), coroutine.Name("flash"))
	}
}
