package coroutine_test

import (
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

// startKnightInAttack starts a knight whose attack state is the given script.
func startKnightInAttack(s *coroutinetest.Scheduler, k *knight, attack func(*coroutine.Co)) {
	k.state.Goto("attack")
	s.Play(k.state.Run(func(state string) coroutine.Instruction {
		if state == "attack" {
			return coroutine.Script(attack)
		}
		return k.act(state)
	}))
}

func wantKnightDiesOnce(t *testing.T, s *coroutinetest.Scheduler, k *knight) {
	t.Helper()
	s.Advance(5 * time.Second)
	world.WantSame(t, "state", k.state.State(), "dying")
	world.WantSame(t, "coins", k.coins, 1)
}

func TestKnightDiesOfTwoHitsThatItsOwnAttackStarts(t *testing.T) {
	inBothTimings(t, func(t *testing.T, s *coroutinetest.Scheduler) {
		k := &knight{health: 2}
		startKnightInAttack(s, k, func(co *coroutine.Co) {
			for range 2 {
				s.Start(func(coroutine.Yield) { k.hit(1) })
			}
			k.state.Goto("guard")
		})
		wantKnightDiesOnce(t, s, k)
	})
}

func TestKnightDiesOfAHitInItsOwnCleanUp(t *testing.T) {
	s, k := newTrial(t), &knight{health: 5}
	startKnightInAttack(s, k, func(co *coroutine.Co) {
		defer k.hit(10)
		co.Wait(nil)
		k.state.Goto("guard")
	})
	wantKnightDiesOnce(t, s, k)
}

func TestKnightThatIsHitInEveryFrameDiesOnce(t *testing.T) {
	s, k := newTrial(t), &knight{health: 10}
	k.state.Goto("guard")
	s.Play(k.state.Run(k.act))
	callEveryFrame(s, func() { k.hit(3) })
	wantKnightDiesOnce(t, s, k)
	world.WantSame(t, "blocking", k.blocking, false)
}

func TestKnightThatIsKilledInAPauseDiesAfterIt(t *testing.T) {
	s, k := newTrial(t), &knight{health: 1}
	k.state.Goto("guard")
	task := s.Play(k.state.Run(k.act))
	task.Pause()
	k.hit(1)
	s.Advance(2 * time.Second)
	world.WantSame(t, "coins in the pause", k.coins, 0)
	task.Resume()
	wantKnightDiesOnce(t, s, k)
}

func TestExactKnightIsTheSameAtAnyFrameRate(t *testing.T) {
	atAnyFrameRate(t, func(s *coroutinetest.Scheduler) {
		k := &knight{health: 2}
		k.state.Goto("guard")
		s.Play(k.state.Run(func(state string) coroutine.Instruction {
			return coroutine.Script(func(co *coroutine.Co) {
				s.Record("%v %s", co.Frame().Time, state)
				co.Wait(k.act(state))
			})
		}))
		hit := coroutine.Do(func() { k.hit(1) })
		s.Play(coroutine.Repeat(3, coroutine.Sequence(coroutine.WaitFor(2610*time.Millisecond), hit)))
		s.Advance(3 * time.Second)
		wantKnightDiesOnce(t, s, k)
	}, coroutine.WithExactTime())
}

// newAngryTroll returns a troll that sees the hero, and records its deeds.
func newAngryTroll(s *coroutinetest.Scheduler) *troll {
	return &troll{health: 10, potions: 2, heroNear: true, say: func(deed string) { s.Record("%s", deed) }}
}

func TestTrollThatIsKilledInTheFrameOfItsStrikeDoesNotStrike(t *testing.T) {
	inBothTimings(t, func(t *testing.T, s *coroutinetest.Scheduler) {
		enemy := newAngryTroll(s)
		s.Play(coroutine.Sequence(coroutine.WaitFor(2*time.Second), coroutine.Do(func() { enemy.health = 0 })))
		s.RunUntilDone(s.Play(enemy.think()), 2*time.Second)
		s.Expect("0: lifts its club")
	})
}

func TestPausedTrollChoosesAgainWhenItResumes(t *testing.T) {
	s := newTrial(t)
	enemy := newAngryTroll(s)
	brain := s.Play(enemy.think())
	brain.Pause()
	enemy.health = 1
	s.Advance(3 * time.Second)
	brain.Resume()
	s.Advance(2 * time.Second)
	s.Expect("0: lifts its club", "301: drinks", "401: lifts its club")
	world.WantSame(t, "potions", enemy.potions, 1)
}

func TestTrollNeverStrikesIfAConditionFlickers(t *testing.T) {
	s := newTrial(t)
	enemy, deeds := newAngryTroll(s), map[string]int{}
	enemy.say = func(deed string) { deeds[deed]++ }
	s.Play(enemy.think())
	for range 300 {
		enemy.heroNear = !enemy.heroNear
		s.Frames(1)
	}
	world.WantSame(t, "deeds", deeds, map[string]int{"lifts its club": 151, "dozes": 150})
}

func TestSkippedTrollDoesWhatAWatchedOneDoes(t *testing.T) {
	s := newTrial(t)
	enemy := newAngryTroll(s)
	enemy.health = 1
	s.RunUntilDone(s.Play(skipAtOnce(coroutine.Timeout(enemy.think(), 4*time.Second))), time.Second)
	s.Expect("0: drinks", "1: lifts its club", "1: strikes", "1: lifts its club")
}

func TestExactTrollIsTheSameAtAnyFrameRate(t *testing.T) {
	atAnyFrameRate(t, func(s *coroutinetest.Scheduler) {
		enemy := newAngryTroll(s)
		enemy.health = 1
		s.Play(coroutine.Exact(enemy.think()))
		s.Advance(10 * time.Second)
	})
}

func TestWolvesGiveUpOnlyInLine(t *testing.T) {
	s, attackers := newTrial(t), flow.NewSemaphore(1)
	var wolves []*coroutine.Task
	for _, name := range []string{"grey", "black", "white"} {
		wolves = append(wolves, s.Start(attackInTurn(attackers, func(deed string) { s.Record("%s %s", name, deed) })))
	}
	s.RunUntilDone(wolves[1], 5*time.Second)
	s.Record("black is done")
	s.Expect("0: grey attacks", "200: black attacks", "250: white gives up", "400: black is done")
}

func TestPausedWolfKeepsItsPatienceAndIsPassedOver(t *testing.T) {
	s := newTrial(t)
	attack := attackInTurn(flow.NewSemaphore(1), func(deed string) { s.Record("%s", deed) })
	s.Start(attack)
	paused := s.Start(attack)
	s.Start(attack)
	paused.Pause()
	s.Advance(3 * time.Second)
	paused.Resume()
	s.RunUntilDone(paused, 5*time.Second)
	s.Expect("0: attacks", "200: attacks", "400: attacks")
}
