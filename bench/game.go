package main

import "github.com/coroutine/coroutine/internal/test/workload"

// A behaviour is what an entity does, over and over, acting after each round.
type behaviour int

const (
	stepping behaviour = iota // waits a frame
	sleeping                  // waits for its period
	polling                   // waits until it is alerted
	tweening                  // moves from 0 to 1 over tweenFrames
)

const tweenFrames = 60

// An entity is the same whichever contender runs it.
type entity struct {
	game      *game
	behaviour behaviour
	period    int // in frames
	position  float64
}

func (e *entity) act()          { e.game.acts++ }
func (e *entity) alerted() bool { return e.game.frame%e.period == 0 }

// An engine is one way to run entities.
type engine interface {
	spawn(*entity) (kill func())
	tick()
	close()
}

// A game is a population of entities, of which the oldest few die each frame and
// are replaced.
type game struct {
	engine      engine
	behaviourOf func(serial int) behaviour
	deaths      int // in each frame
	kills       []func()
	spawned     int
	frame, acts int
}

// newCrowd returns a game whose entities all resume in every frame.
func newCrowd(e engine, n int) *game {
	return (&game{engine: e, behaviourOf: func(int) behaviour { return stepping }}).populate(n)
}

// newMix returns a game like a real one: 85% asleep, 10% polling, 5% tweening,
// and one in a thousand replaced each frame.
func newMix(e engine, n int) *game {
	behaviourOf := func(serial int) behaviour {
		switch serial % 20 {
		case 0:
			return tweening
		case 1, 2:
			return polling
		}
		return sleeping
	}
	return (&game{engine: e, behaviourOf: behaviourOf, deaths: n / 1000}).populate(n)
}

func (g *game) populate(n int) *game {
	g.kills = make([]func(), n)
	for range n {
		g.spawn()
	}
	return g
}

// spawn adds an entity in place of the oldest.
func (g *game) spawn() {
	kill := &g.kills[g.spawned%len(g.kills)]
	if *kill != nil {
		(*kill)()
	}
	oneToFiveSeconds := 60 + g.spawned*7%241
	*kill = g.engine.spawn(&entity{game: g, behaviour: g.behaviourOf(g.spawned), period: oneToFiveSeconds})
	g.spawned++
}

func (g *game) step() {
	g.frame++
	g.engine.tick()
	for range g.deaths {
		g.spawn()
	}
}

func (g *game) work() workload.Work {
	return workload.Work{Step: g.step, Units: len(g.kills), Close: g.engine.close}
}
