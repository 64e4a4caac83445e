package coroutine_test

import (
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
	"github.com/coroutine/coroutine/internal/test/world"
)

func newEntityStore(s *coroutinetest.Scheduler) *entityStore {
	return &entityStore{level: s.NewGroup(), index: map[entityID]int{}}
}

// spawnWalker adds an entity that walks from 0 to 100 in a second.
func spawnWalker(store *entityStore) entityID {
	id := store.spawn(0)
	store.find(id).tasks.Play(store.walk(id, 100, time.Second))
	return id
}

func TestRemovingAnEntityMovesNoBystander(t *testing.T) {
	inBothTimings(t, func(t *testing.T, s *coroutinetest.Scheduler) {
		store := newEntityStore(s)
		rat, bat, statue := store.spawn(0), spawnWalker(store), store.spawn(7)
		fly := spawnWalker(store)
		s.Advance(time.Second / 2)
		store.remove(rat) // the fly's body takes its place
		store.remove(bat) // the statue's body takes its place
		store.remove(bat)
		slime := store.spawn(9)
		s.Advance(time.Second / 2)
		got := []float64{store.find(fly).x, store.find(statue).x, store.find(slime).x}
		world.WantSame(t, "the fly, the statue and the slime", got, []float64{100, 7, 9})
	})
}

func TestTweenToOnAComponentMovesABystander(t *testing.T) {
	s := newTrial(t)
	store := newEntityStore(s)
	rat, bat := store.spawn(0), store.spawn(0)
	store.find(bat).tasks.Play(coroutine.TweenTo(&store.find(bat).x, 100, time.Second, nil))
	store.remove(rat)
	slime := store.spawn(7)
	s.Advance(time.Second)
	world.WantSame(t, "the bat and the slime", []float64{store.find(bat).x, store.find(slime).x}, []float64{0, 100})
}

func TestEntityCanRemoveItselfWhileItWalks(t *testing.T) {
	inBothTimings(t, func(t *testing.T, s *coroutinetest.Scheduler) {
		store := newEntityStore(s)
		bomb, statue := spawnWalker(store), store.spawn(7)
		var smoke entityID
		store.find(bomb).tasks.Start(coroutine.Script(func(co *coroutine.Co) {
			defer func() {
				store.remove(bomb)
				smoke = store.spawn(3)
			}()
			co.Wait(coroutine.WaitFor(255 * time.Millisecond))
			store.remove(bomb)
			co.Wait(coroutine.Forever)
		}))
		s.Advance(time.Second / 2)
		world.WantSame(t, "the statue and the smoke", []float64{store.find(statue).x, store.find(smoke).x}, []float64{7, 3})
		world.WantSame(t, "tasks", s.Len(), 0)
	})
}

func TestCutsceneGoesOnIfTheEntityThatItMovesIsRemoved(t *testing.T) {
	inBothTimings(t, func(t *testing.T, s *coroutinetest.Scheduler) {
		store := newEntityStore(s)
		guard := store.spawn(0)
		callAfter(s, 255*time.Millisecond, func() { store.remove(guard) })
		scene := s.Play(coroutine.Sequence(store.walk(guard, 100, time.Second), store.walk(guard, 0, time.Second)))
		s.Advance(300 * time.Millisecond)
		world.WantEnded(t, scene, nil)
	})
}

func TestPausedEntityKeepsItsWalkWhileTheStoreGrows(t *testing.T) {
	s := newTrial(t)
	store := newEntityStore(s)
	bat := spawnWalker(store)
	callEveryFrame(s, func() { spawnWalker(store) })
	store.find(bat).tasks.Pause()
	s.Advance(time.Second / 2)
	store.find(bat).tasks.Resume()
	s.Advance(time.Second / 2)
	wantNear(t, "the bat", store.find(bat).x, 50)
}
