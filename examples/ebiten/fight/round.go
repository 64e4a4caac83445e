package fight

import "github.com/coroutine/coroutine"

// round is the only place that chooses the ending. The first death decides it, and
// from then on the other side cannot be hurt. So only the loser is seen to die.
//
// It runs in the arena, so the round cannot end while the pause menu is open.
func (g *Game) round(co *coroutine.Co) {
	g.arena.Play(g.player(), coroutine.Name("player"))
	co.Wait(g.enemies.Play(g.boss(), coroutine.Name("boss")))
	if g.Player.isAlive() {
		co.Wait(g.enemies.Play(coroutine.Exact(coroutine.Script(g.bossDeath)), coroutine.Name("dying boss")))
		g.screen.Goto(victoryScreen)
	} else {
		co.Wait(g.jolt()) // the player's task ended before it could play this
		g.screen.Goto(defeatScreen)
	}
}

// ending shows title until the player asks for another round.
func (g *Game) ending(outcome, title string) coroutine.Routine {
	return coroutine.Script(func(co *coroutine.Co) {
		g.Fighting, g.Shake = false, 0
		g.report(outcome)
		co.Wait(g.Banner.fadeIn(title))
		g.Over = true
		co.Wait(&g.Confirm)
	})
}
