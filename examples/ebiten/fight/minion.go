package fight

import (
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
)

// summon calls up a minion if there are fewer than limit, and then rests.
func (g *Game) summon(minions *coroutine.Group, limit int) coroutine.Routine {
	return func(yield coroutine.Yield) {
		if minions.Len() < limit {
			minion := &Sprite{Kind: Minion, Pos: g.Boss.Pos, Radius: 15, health: 4}
			minions.Play(g.show(minion, g.minion(minion)), coroutine.Name("minion"))
		}
		yield(coroutine.WaitFor(2500 * time.Millisecond))
	}
}

// minion lives until it is shot down or its group closes. Either way it bursts.
func (g *Game) minion(self *Sprite) coroutine.Routine {
	harass := coroutine.Script(func(co *coroutine.Co) {
		for {
			post := Vec{60 + (Width-120)*g.random.Float64(), 200 + 100*g.random.Float64()}
			co.Wait(self.Pos.glide(post, 1200*time.Millisecond))
			self.Radius = 22 // a warning
			co.Wait(coroutine.TweenTo(&self.Radius, 15, 400*time.Millisecond, ease.InBack))
			g.fire(co, self.Pos, Polar(g.Player.Pos.Sub(self.Pos).Angle(), 200))
			co.Wait(coroutine.WaitFor(time.Second))
		}
	})
	return func(yield coroutine.Yield) {
		g.report("minion summoned")
		defer func() { g.explode(self.Pos, 12) }()
		if !yield(coroutine.OnlyWhile(self.isAlive, harass)) {
			g.report("minion dismissed")
			return
		}
		g.report("minion shot")
	}
}
