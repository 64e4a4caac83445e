package coroutine_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
	"github.com/coroutine/coroutine/internal/test/world"
)

const (
	newFarm        = `{"State": "sow"}`
	almostRipeFarm = `{"State": "grow", "Growing": 2000000000, "Wheat": 30}` // two seconds are left
)

func loadOrFail(t *testing.T, game *farmGame, saved string) {
	t.Helper()
	if err := game.load([]byte(saved)); err != nil {
		t.Error(err)
	}
}

// startFarmGame returns a game whose wheat has been growing for a second.
func startFarmGame(t *testing.T, s *coroutinetest.Scheduler) *farmGame {
	game := &farmGame{scheduler: s.Scheduler, level: s.NewGroup()}
	loadOrFail(t, game, newFarm)
	s.Advance(time.Second)
	return game
}

func wantFarm(t *testing.T, game *farmGame, want string) {
	t.Helper()
	f := game.farm
	world.WantSame(t, "the farm", fmt.Sprint(f.machine.State(), " ", f.Growing, " ", f.Wheat), want)
	world.WantSame(t, "tasks of the level", game.level.Len(), 1)
}

func TestOldGameOverwritesNothingEvenIfItsOwnTaskLoads(t *testing.T) {
	inBothTimings(t, func(t *testing.T, s *coroutinetest.Scheduler) {
		game := startFarmGame(t, s)
		game.tasks.Play(coroutine.Tween(0, 500, time.Minute, nil, func(wheat int) { game.farm.Wheat = wheat }))
		game.tasks.Start(coroutine.Script(func(co *coroutine.Co) {
			defer func() {
				game.farm.Wheat = -1
				game.farm.machine.Interrupt("sow")
				game.tasks.Play(coroutine.Forever)
			}()
			co.Wait(nil)
			loadOrFail(t, game, almostRipeFarm)
			co.Wait(coroutine.Forever)
		}))
		s.Frames(2)
		wantFarm(t, game, "grow 2s 30")
		s.Advance(2 * time.Second)
		wantFarm(t, game, "rest 0s 40")
	})
}

func TestLastOfTwoLoadsWins(t *testing.T) {
	s := newTrial(t)
	game := startFarmGame(t, s)
	loadOrFail(t, game, newFarm)
	loadOrFail(t, game, almostRipeFarm)
	s.Frames(1)
	wantFarm(t, game, "grow 2s 30")
}

func TestLoadInEveryFrameLeavesOneGame(t *testing.T) {
	s := newTrial(t)
	game := startFarmGame(t, s)
	callEveryFrame(s, func() { loadOrFail(t, game, almostRipeFarm) })
	s.Advance(3 * time.Second)
	wantFarm(t, game, "grow 2s 30")
}

func TestGameThatIsLoadedInAPauseStaysPaused(t *testing.T) {
	s := newTrial(t)
	game := startFarmGame(t, s)
	game.level.Pause()
	loadOrFail(t, game, almostRipeFarm)
	s.Advance(3 * time.Second)
	wantFarm(t, game, "grow 2s 30")
	game.level.Resume()
	s.Advance(time.Second)
	wantFarm(t, game, "grow 1s 30")
}

func TestDamagedSaveLeavesTheOldGameRunning(t *testing.T) {
	s := newTrial(t)
	game := startFarmGame(t, s)
	if err := game.load([]byte(`{"Wheat": 99, "State": 5}`)); err == nil {
		t.Error("a damaged save was loaded")
	}
	s.Advance(time.Second + world.Step)
	wantFarm(t, game, "grow 9m58s 0")
}

func TestFarmEndsTheSameWhereverItIsSaved(t *testing.T) {
	load := func(s *coroutinetest.Scheduler, saved []byte) (*farm, error) {
		if saved == nil {
			saved = []byte(newFarm)
		}
		f := new(farm)
		err := json.Unmarshal(saved, f)
		s.Step = 45 * time.Second
		f.start(s.Root())
		return f, err
	}
	ending := func(f *farm) (string, bool) { return fmt.Sprint(f.Wheat), f.machine.State() == "rest" }
	coroutinetest.CheckReloads(t, time.Hour, load, (*farm).save, ending)
}
