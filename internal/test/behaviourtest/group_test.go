package behaviourtest

import (
	"fmt"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
	"pgregory.net/rapid"
)

func TestGroupEndsWhenNoTaskIsLeftBeneathIt(t *testing.T) {
	w := world.New(t)
	wave := w.NewGroup()
	flock := wave.NewGroup()
	wave.Play(coroutine.Sequence(nil, coroutine.Do(func() { flock.Play(coroutine.WaitFrames(2)) })))
	flock.Play(coroutine.WaitFrames(2))
	w.After(wave, "wave cleared")
	world.WantSame(t, "Len", []int{w.Len(), w.Root().Len(), wave.Len(), flock.Len()}, []int{3, 3, 2, 1})
	w.Frames(1)
	world.WantSame(t, "Len", []int{wave.Len(), flock.Len()}, []int{2, 2})
	w.Frames(3)
	world.WantSame(t, "Len", []int{w.Len(), wave.Len(), flock.Len()}, []int{0, 0, 0})
	w.Expect("3 wave cleared")
}

func TestStopAllAndCloseGoInStartOrder(t *testing.T) {
	for name, stop := range map[string]func(*coroutine.Group){
		"StopAll": (*coroutine.Group).StopAll,
		"Close":   (*coroutine.Group).Close,
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			level := w.NewGroup()
			left, right := level.NewGroup(), level.NewGroup()
			early := level.Play(nil)
			outsider := w.Play(coroutine.Forever)
			var tasks []*coroutine.Task
			for i, group := range []*coroutine.Group{right, level, left.NewGroup(), right, level} {
				tasks = append(tasks, group.Start(w.Tidy(fmt.Sprint("bat ", i), coroutine.Forever)))
			}
			early.Stop()
			right.Pause()
			stop(level)
			w.Expect("0 bat 0 cleaned up", "0 bat 1 cleaned up", "0 bat 2 cleaned up", "0 bat 3 cleaned up", "0 bat 4 cleaned up")
			for _, task := range tasks {
				world.WantEnded(t, task, coroutine.ErrStopped)
			}
			world.WantSame(t, "the outsider is done", outsider.Done(), false)
		})
	}
}

func TestStopAllSparesTasksStartedMeanwhileAndLater(t *testing.T) {
	w := world.New(t)
	enemy := w.NewGroup()
	enemy.Start(func(yield coroutine.Yield) {
		defer func() { enemy.Start(w.Then(nil, "started by clean-up")) }()
		yield(coroutine.Forever)
	})
	enemy.StopAll()
	enemy.Start(w.Then(nil, "started later"))
	w.Frames(1)
	w.Expect("1 started by clean-up", "1 started later")
}

func TestCleanUpMayStopTheGroupAgain(t *testing.T) {
	w := world.New(t)
	enemy := w.NewGroup()
	for _, name := range []string{"brain", "legs"} {
		enemy.Start(func(yield coroutine.Yield) {
			defer w.Log("%s cleaned up", name)
			defer enemy.StopAll()
			yield(coroutine.Forever)
		})
	}
	enemy.StopAll()
	w.Expect("0 brain cleaned up", "0 legs cleaned up")
}

func TestStartOnSomethingClosedGivesErrClosed(t *testing.T) {
	w := world.New(t)
	level := w.NewGroup()
	empty, occupied := level.NewGroup().NewGroup(), level.NewGroup()
	var fromCleanUp *coroutine.Task
	occupied.Start(func(yield coroutine.Yield) {
		defer func() { fromCleanUp = occupied.Play(w.Say("ran")) }()
		yield(coroutine.Forever)
	})
	level.Close()
	level.Close()
	world.WantEnded(t, fromCleanUp, coroutine.ErrClosed)
	for _, group := range []*coroutine.Group{level, empty, occupied, level.NewGroup()} {
		world.WantEnded(t, group.Start(w.Tidy("ran", nil)), coroutine.ErrClosed)
	}
	w.After(fromCleanUp, "the parent is open")
	w.Expect("0 the parent is open")
}

func TestCleanUpThatStartsATaskAndStopsItsGroupKeepsStartOrder(t *testing.T) {
	w := world.New(t)
	squad := w.NewGroup()
	for soldier := range 3 {
		squad.Start(func(yield coroutine.Yield) {
			defer func() {
				w.Play(coroutine.Forever)
				debris := squad.Play(coroutine.Forever)
				squad.StopAll()
				w.Log("soldier %d, debris done: %v", soldier, debris.Done())
			}()
			yield(coroutine.Forever)
		})
	}
	squad.StopAll()
	w.Expect("0 soldier 0, debris done: true", "0 soldier 1, debris done: true", "0 soldier 2, debris done: true")
}

func TestGroupName(t *testing.T) {
	boss := world.New(t).NewGroup()
	unnamed := boss.Name()
	boss.SetName("boss")
	if unnamed != "" || boss.Name() != "boss" {
		t.Errorf("the name was %q, and then %q", unnamed, boss.Name())
	}
}

func TestLenCountsEveryTaskBeneath(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		w := world.New(t)
		groups, parents := []*coroutine.Group{w.Root()}, map[*coroutine.Group]*coroutine.Group{}
		var tasks []*coroutine.Task
		pick := func() *coroutine.Group { return rapid.SampledFrom(groups).Draw(r, "group") }
		r.Repeat(map[string]func(*rapid.T){
			"NewGroup": func(*rapid.T) {
				parent := pick()
				groups = append(groups, parent.NewGroup())
				parents[groups[len(groups)-1]] = parent
			},
			"Play":    func(*rapid.T) { tasks = append(tasks, pick().Play(coroutine.Forever), pick().Play(nil)) },
			"Tick":    func(*rapid.T) { w.Frames(1) },
			"StopAll": func(*rapid.T) { pick().StopAll() },
			"Len": func(r *rapid.T) {
				group, want := pick(), 0
				for _, task := range tasks {
					for g := task.Group(); g != nil && !task.Done(); g = parents[g] {
						if g == group {
							want++
						}
					}
				}
				if got := group.Len(); got != want {
					r.Fatalf("Len = %d, want %d", got, want)
				}
			},
		})
	})
}
