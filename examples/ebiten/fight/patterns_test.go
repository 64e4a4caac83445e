package fight

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// A course is a bullet's whole flight. Origin is where it would have been as its
// phase began, so two bullets with one course are in the same place at any time.
type course struct{ Origin, Velocity Vec }

// courses plays a battle up to a phase, and returns the first bullets of that.
func courses(t *testing.T, phase int, step func() time.Duration, bulletTime bool) (found []course) {
	const enough = 300 // for each pattern to have begun again
	var began time.Duration
	var g *Game
	g = New(func(event string) {
		if event == fmt.Sprint("phase ", phase) {
			began, g.random = g.enemies.Frame().Time, rand.New(rand.NewPCG(5, 6))
		}
	})
	s := coroutinetest.New(t)
	defer s.Close()
	s.Play(coroutine.Scope(g.battle))
	g.Player.Pos, g.Player.Lives = Vec{16, 500}, 1000 // where its shots hit nothing

	seen, slowed := map[*Sprite]bool{}, false
	for len(found) < enough {
		if s.Tick(step()); s.Frame().Time > time.Minute {
			t.Fatalf("only %d bullets were fired", len(found))
		}
		if g.Boss.Phase < phase {
			if g.Boss.exposed { // as for a shot; the next phase then begins at a frame's time
				g.Boss.Health = 0
			}
			for _, sprite := range g.Sprites {
				sprite.health = 0
			}
			continue
		}
		for _, sprite := range g.Sprites {
			if sprite.Kind == Bullet && !seen[sprite] {
				seen[sprite], slowed = true, slowed || g.Slowness == 1
				flown := sprite.Velocity.Scale((g.enemies.Frame().Time - began).Seconds())
				found = append(found, course{sprite.Pos.Sub(flown), sprite.Velocity})
			}
		}
		if bulletTime && len(found) > 0 {
			g.BulletTime.Button.Emit(Press{})
		}
	}
	if slowed != bulletTime {
		t.Fatalf("bullets were fired in bullet time: %v, want %v", slowed, bulletTime)
	}
	return found[:enough]
}

func TestPatternsKeepTheirShape(t *testing.T) {
	steady := func(rate time.Duration) func() time.Duration {
		return func() time.Duration { return time.Second / rate }
	}
	jitter := rand.New(rand.NewPCG(7, 8))
	steps := map[string]func() time.Duration{
		"7": steady(7), "30": steady(30), "60": steady(60), "144": steady(144),
		"jittered": func() time.Duration { return time.Duration(jitter.Int64N(int64(50 * time.Millisecond))) },
	}
	for phase := 1; phase <= 3; phase++ {
		want := courses(t, phase, steady(60), false)
		for rate, step := range steps {
			for _, bulletTime := range []bool{false, true} {
				got := courses(t, phase, step, bulletTime)
				for i := range want {
					if !cmp.Equal(want[i], got[i], cmpopts.EquateApprox(0, 0.001)) {
						t.Errorf("phase %d at %s frames a second, bullet time %v: bullet %d flies %+v, want %+v",
							phase, rate, bulletTime, i, got[i], want[i])
						break
					}
				}
			}
		}
	}
}
