package behaviourtest

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestPostRunsInOrderAtTheStartOfTheNextFrame(t *testing.T) {
	w := world.New(t)
	w.Post(func() {
		w.Log("first")
		w.Post(func() { w.Log("posted by a post") })
	})
	w.Post(func() { w.Log("second") })
	w.After(coroutine.Sequence(nil, coroutine.Do(func() { w.Post(func() { w.Log("posted by a task") }) })), "update")
	w.Expect()
	w.Frames(3)
	w.Expect("1 first", "1 second", "1 update", "2 posted by a post", "2 posted by a task")
}

func TestPostedCloseDropsTheRestOfTheFrame(t *testing.T) {
	w := world.New(t)
	w.Start(w.Tidy("door", w.Then(nil, "stepped")))
	w.Post(w.Close)
	w.Post(func() { w.Log("posted after Close") })
	w.Frames(2)
	w.Expect("1 door cleaned up")
}

func TestPostsFromManyGoroutinesKeepTheirOrder(t *testing.T) {
	const senders, each = 50, 100
	for name, poster := range map[string]func(*world.World) func(func()){
		"Scheduler": func(w *world.World) func(func()) { return w.Post },
		"Waiter": func(w *world.World) func(func()) {
			waiter, _ := keptWaiter(w, "finished")
			return waiter.Post
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			post := poster(w)
			var got []int // needs no lock, as posted functions run on the loop
			var sendersDone atomic.Int32
			defer onManyGoroutines(senders, func(sender int) {
				defer sendersDone.Add(1)
				for move := range each {
					post(func() { got = append(got, sender*each+move) })
					runtime.Gosched()
				}
			})()
			tickForGoroutines(t, w.Scheduler, func() bool { return sendersDone.Load() == senders })
			w.Frames(1) // one frame runs all that is left
			expectEachSendersOrder(t, got, senders, each)
		})
	}
}

func TestPostsRacingWithCloseNeverRunAfterIt(t *testing.T) {
	w := world.New(t)
	waiter, _ := keptWaiter(w, "finished")
	ran := 0
	posted := onManyGoroutines(50, func(int) {
		for range 100 {
			w.Post(func() { ran++ })
			waiter.Post(func() { ran++ })
			runtime.Gosched()
		}
	})
	tickForGoroutines(t, w.Scheduler, func() bool { return ran > 0 })
	w.Close()
	before := ran
	posted()
	w.Frames(1)
	if ran != before {
		t.Errorf("%d functions ran after Close", ran-before)
	}
}

func TestWaiterPostFromManyGoroutinesFinishesOnce(t *testing.T) {
	w := world.New(t)
	waiter, _ := keptWaiter(w, "finished")
	onManyGoroutines(100, func(int) {
		waiter.Post(func() {
			w.Log("posted")
			waiter.Finish(nil)
		})
	})()
	w.Frames(2)
	w.Expect("1 posted", "1 finished")
}

func TestStaleWaiterPostNeverReachesALaterWait(t *testing.T) {
	w := world.New(t)
	var posters sync.WaitGroup
	for range 200 {
		waiter, task := keptWaiter(w, "finished")
		posters.Add(1)
		go func() {
			defer posters.Done()
			for range 10 {
				waiter.Post(func() { w.Log("stale post ran") })
				runtime.Gosched()
			}
		}()
		task.Stop()
		keptWaiter(w, "finished") // may be given the memory of the wait just stopped
		runtime.Gosched()
		w.Frames(1)
	}
	posters.Wait()
	w.Frames(1)
	w.Expect()
}

func TestWaiterPostFromAGoroutineIsKeptWhilePaused(t *testing.T) {
	w := world.New(t)
	waiter, task := keptWaiter(w, "finished")
	task.Pause()
	onManyGoroutines(1, func(int) {
		waiter.Post(func() { w.Log("loaded") })
		waiter.Post(func() { waiter.Finish(nil) })
	})()
	w.Frames(3)
	w.Expect()
	task.Resume()
	w.Frames(1)
	w.Expect("4 loaded", "4 finished")
}

func TestWaiterPostRunsAtTheStartOfTheNextFrame(t *testing.T) {
	w := world.New(t)
	w.After(nil, "update")
	waiter, _ := keptWaiter(w, "over")
	posted := make(chan struct{})
	go func() {
		defer close(posted)
		waiter.Post(func() { w.Log("posted") })
		waiter.Post(func() { waiter.Finish(nil) })
		waiter.Post(func() { w.Log("posted after the end") })
	}()
	<-posted
	w.Frames(2)
	w.Expect("1 posted", "1 over", "1 update")
}

func TestWaiterPostIsKeptInOrderThroughAPause(t *testing.T) {
	w := world.New(t)
	waiter, task := keptWaiter(w, "over")
	task.Pause()
	waiter.Post(func() { w.Log("first") })
	w.Frames(2)
	task.Resume()
	waiter.Post(func() { w.Log("second") })
	w.Frames(1)
	w.Expect("3 first", "3 second")

	task.Pause()
	waiter.Post(func() { w.Log("posted to a task that is then stopped") })
	w.Frames(1)
	task.Stop()
	w.Frames(1)
	w.Expect()
}
