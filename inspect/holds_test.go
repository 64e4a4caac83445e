package inspect

import (
	"fmt"
	"testing"

	"github.com/coroutine/coroutine"
)

func (g *game) holdLines() (lines []string) {
	g.frames(1)
	for _, h := range g.peek("hold").Holds {
		lines = append(lines, fmt.Sprintf("%s, %s #%d, ended %v, %v, %s", h.Group, h.Name, h.Task, h.Ended, h.Age, h.Place.Function))
	}
	return lines
}

func stun(level *coroutine.Group) (release func()) { return level.Hold() }

func TestOpenHoldsAreListedWithoutATree(t *testing.T) {
	g := newGame(t)
	level := g.NewGroup()
	level.SetName("level")
	level.NewGroup().Play(coroutine.Forever)
	g.Play(coroutine.Do(func() { stun(level) }), coroutine.Name("trap"))
	g.frames(1)
	g.Start(func(yield coroutine.Yield) {
		defer stun(level)()
		yield(coroutine.WaitFrames(2))
	}, coroutine.Name("hit-stop"))
	expect(t, "two holds", g.holdLines(), []string{
		"level, trap #2, ended true, 20ms, inspect.stun", "level, hit-stop #3, ended false, 10ms, inspect.stun",
	})
	release := stun(g.Root())
	g.frames(1)
	expectText(t, g.holdLines()[2], "root,  #0, ended false, 20ms")
	release()
	g.frames(1)
	expect(t, "the one that is never released", g.holdLines(), []string{"level, trap #2, ended true, 60ms, inspect.stun"})
}

func TestAHoldIsListedOnlyWhileItsGroupHasTasks(t *testing.T) {
	g := newGame(t)
	level := g.NewGroup()
	room := level.NewGroup()
	release := stun(level)
	stun(level)
	var counts []int
	for _, change := range []func(){
		func() {},
		func() { room.Play(coroutine.Forever); room.Play(coroutine.Forever); level.Play(coroutine.Forever) },
		room.StopAll,
		level.StopAll,
		release,
		func() { room.Play(coroutine.Forever) },
		level.Close,
	} {
		change()
		counts = append(counts, len(g.holdLines()))
	}
	expect(t, "holds after each change", counts, []int{0, 2, 2, 0, 0, 1, 0})
}

func TestOfVeryManyHoldsTheOldestAreListed(t *testing.T) {
	g := newGame(t)
	g.Play(coroutine.Forever)
	for range 3 * maxHolds {
		stun(g.Root())
		g.frames(1)
	}
	got := g.peek("")
	expect(t, "holds", fmt.Sprint(got.HoldCount, len(got.Holds), got.Holds[0].Age), "300 100 3s")
}
