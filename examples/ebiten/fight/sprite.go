package fight

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
)

// A Kind says what a [Sprite] is.
type Kind int

// The kinds of sprite.
const (
	Bullet Kind = iota // the enemies'
	Shot               // the player's
	Minion
	Spark
)

const sparkLife = 600 * time.Millisecond

// A Sprite is one of the things that come and go.
type Sprite struct {
	Kind          Kind
	Pos, Velocity Vec
	Radius        float64

	health int // of a minion
}

// show is a new kind of instruction: it keeps sprite on the screen for as long
// as life lasts, however that ends.
func (g *Game) show(sprite *Sprite, life coroutine.Instruction) coroutine.InstructionFunc {
	return func(w coroutine.Waiter) {
		g.Sprites = append(g.Sprites, sprite)
		w.Defer(func() {
			g.Sprites = slices.DeleteFunc(g.Sprites, func(s *Sprite) bool { return s == sprite })
		})
		w.Sub(life, w.Finish)
	}
}

// fly moves s until it hits something or leaves the screen.
func (s *Sprite) fly(hit func(*Sprite) bool) coroutine.KeepWaiting {
	return func(frame coroutine.Frame) bool {
		s.move(frame.Delta)
		return s.onScreen() && !hit(s)
	}
}

func (s *Sprite) move(d time.Duration) { s.Pos = s.Pos.Add(s.Velocity.Scale(d.Seconds())) }

func (s *Sprite) isAlive() bool { return s.health > 0 }

func (s *Sprite) touches(center Vec, radius float64) bool {
	return s.Pos.Sub(center).Len() < s.Radius+radius
}

func (s *Sprite) onScreen() bool {
	return math.Abs(s.Pos.X-Width/2) < Width/2+s.Radius && math.Abs(s.Pos.Y-Height/2) < Height/2+s.Radius
}

// explode leaves g.random alone, so that a hit does not change the enemies' moves.
func (g *Game) explode(at Vec, sparks int) {
	for range sparks {
		velocity := Polar(2*math.Pi*rand.Float64(), 60+260*rand.Float64())
		spark := &Sprite{Kind: Spark, Pos: at, Velocity: velocity, Radius: 5}
		fade := coroutine.TweenTo(&spark.Radius, 0, sparkLife, ease.InQuad)
		life := coroutine.During(fade, spark.fly(func(*Sprite) bool { return false }))
		g.arena.Play(g.show(spark, life), coroutine.Name("spark"))
	}
}
