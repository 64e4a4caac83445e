package main

import (
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/coroutine/coroutine"
)

const (
	minPlayers       = 2
	lobbyPatience    = 5 * time.Second // without enough players
	countdownSeconds = 3
	matchLength      = 4 * time.Second
	silenceLimit     = 2 * time.Second // then a player counts as disconnected

	// A room's task needs a few waits in a frame. With the default limit, an endless loop in
	// one room could take seconds and a gigabyte from all the others.
	runawayLimit = 10_000
)

// An outcome is how a room ended.
type outcome string

const (
	interrupted outcome = "interrupted"
	abandoned   outcome = "abandoned in the lobby"
	walkover    outcome = "won by a walkover"
	playedOut   outcome = "played to the end"
	broken      outcome = "closed because of a bug"
)

// A room is one match, with a scheduler of its own. Join, Ping and Hit are safe
// from any goroutine. The rest runs on the room's loop, and so needs no lock.
type room struct {
	scheduler *coroutine.Scheduler
	broadcast func(text string)
	players   []*player // in the order they joined
	playing   bool
	outcome   outcome
}

type player struct {
	name  string
	score int
	heard coroutine.Signal[struct{}]
}

func newRoom(broadcast func(text string)) *room {
	r := &room{broadcast: broadcast, outcome: interrupted}
	r.scheduler = coroutine.New(coroutine.WithRunawayLimit(runawayLimit), coroutine.WithErrorHandler(r.giveUp))
	r.scheduler.Start(coroutine.Script(r.life), coroutine.Name("room"))
	return r
}

// Join asks for a seat.
func (r *room) Join(name string) { r.scheduler.Post(func() { r.seat(name) }) }

// Ping says that a player is still there.
func (r *room) Ping(name string) { r.scheduler.Post(func() { r.hear(name, 0) }) }

// Hit is a Ping that also scores a point, once the match is on.
func (r *room) Hit(name string) { r.scheduler.Post(func() { r.hear(name, 1) }) }

// life is the whole story of a room.
func (r *room) life(co *coroutine.Co) {
	defer r.scheduler.Close() // stops the players' tasks, which ends the loop
	if !r.lobby(co) {
		r.end(abandoned, "nobody to play with")
		return
	}
	r.playing = true
	r.announce("fight!")
	co.Wait(coroutine.OnlyWhile(r.hasEnough, coroutine.WaitFor(matchLength)))
	if r.hasEnough() {
		r.end(playedOut, r.verdict())
	} else {
		r.end(walkover, r.verdict())
	}
}

// lobby reports whether enough players came, and stayed through the countdown.
func (r *room) lobby(co *coroutine.Co) bool {
	for {
		gathering := coroutine.ConditionOrTimeout(r.hasEnough, lobbyPatience)
		if co.Wait(gathering); gathering.TimedOut() {
			return false
		}
		co.Wait(coroutine.OnlyWhile(r.hasEnough, coroutine.Script(r.countdown)))
		if r.hasEnough() {
			return true
		}
		r.announce("countdown called off")
	}
}

func (r *room) countdown(co *coroutine.Co) {
	for left := countdownSeconds; left > 0; left-- {
		r.announce("%d", left)
		co.Wait(coroutine.WaitFor(time.Second))
	}
}

// watch drops p after too long a silence.
func (r *room) watch(p *player) coroutine.Routine {
	return func(yield coroutine.Yield) {
		silence := coroutine.Timeout(&p.heard, silenceLimit)
		for yield(silence) {
			if silence.TimedOut() {
				r.players = slices.DeleteFunc(r.players, func(other *player) bool { return other == p })
				r.announce("%s timed out", p.name)
				return
			}
		}
	}
}

func (r *room) seat(name string) {
	if r.playing || r.find(name) != nil {
		r.announce("%s is turned away", name)
		return
	}
	p := &player{name: name}
	r.players = append(r.players, p)
	r.announce("%s joined", name)
	r.scheduler.Start(r.watch(p), coroutine.Name(name))
}

func (r *room) hear(name string, points int) {
	if p := r.find(name); p != nil {
		p.heard.Emit(struct{}{})
		if r.playing {
			p.score += points
		}
	}
}

func (r *room) find(name string) *player {
	for _, p := range r.players {
		if p.name == name {
			return p
		}
	}
	return nil
}

func (r *room) hasEnough() bool { return len(r.players) >= minPlayers }

// verdict names the best player still there. A tie goes to the first to join.
func (r *room) verdict() string {
	if len(r.players) == 0 {
		return "everybody left"
	}
	best := slices.MaxFunc(r.players, func(a, b *player) int { return a.score - b.score })
	return fmt.Sprintf("%s wins with %d", best.name, best.score)
}

// giveUp closes a room in which a task has failed, as its match can no longer be trusted.
func (r *room) giveUp(task *coroutine.Task, err error) {
	slog.Error("a room is closed", "task", task.Name(), "error", err)
	r.end(broken, "sorry, this room has broken down")
	r.scheduler.Close()
}

func (r *room) end(how outcome, text string) {
	r.outcome = how
	r.announce("%s", text)
}

func (r *room) announce(format string, args ...any) {
	r.broadcast(fmt.Sprintf("%.1fs %s", r.scheduler.Frame().Time.Seconds(), fmt.Sprintf(format, args...)))
}
