package behaviourtest

import (
	"context"
	"errors"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestTaskKeepsItsIDAndGroup(t *testing.T) {
	w := world.New(t)
	lair := w.NewGroup()
	door, boss := w.Play(nil, coroutine.Name("door")), lair.Play(nil, coroutine.Name("boss"))
	snapshots := snapshotsByName(w.Scheduler)
	for range 2 {
		world.WantSame(t, "IDs", [2]uint64{door.ID(), boss.ID()}, [2]uint64{snapshots["door"].ID, snapshots["boss"].ID})
		world.WantSame(t, "the groups are right", door.Group() == w.Root() && boss.Group() == lair, true)
		w.Close()
	}
	world.WantSame(t, "the IDs count up from 1", 0 < door.ID() && door.ID() < boss.ID(), true)

	refused := lair.Play(nil)
	world.WantSame(t, "a refused task has a group and no ID", refused.Group() == lair && refused.ID() == 0, true)
	var none *coroutine.Task
	world.WantSame(t, "a nil task has neither", none.Group() == nil && none.ID() == 0, true)
}

func TestResultIsErrPendingUntilThereIsOne(t *testing.T) {
	w := world.New(t)
	var future coroutine.Future[int]
	job := coroutine.Async(func(context.Context) (int, error) { return 1, nil })
	pending := func() (are [2]bool) {
		for index, result := range []func() (int, error){future.Result, job.Result} {
			_, err := result()
			are[index] = errors.Is(err, coroutine.ErrPending)
		}
		return are
	}
	world.WantSame(t, "pending before the wait", pending(), [2]bool{true, true})
	w.Play(coroutine.WaitAll(&future, job))
	world.WantSame(t, "pending during it", pending(), [2]bool{true, true})
	future.Resolve(1, nil)
	tickUntilNoTask(w)
	world.WantSame(t, "pending after it", pending(), [2]bool{})
}
