package coroutine_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
	"github.com/coroutine/coroutine/internal/test/world"
)

// askTwice shows a long menu and then a short one, and records the answers.
func askTwice(s *coroutinetest.Scheduler, menu *choiceMenu) coroutine.Routine {
	return coroutine.Script(func(co *coroutine.Co) {
		s.Record("%s", menu.choose(co, "sword", "bow", "staff"))
		s.Record("%s", menu.choose(co, "fight", "flee"))
	})
}

func TestDoubleClickDoesNotAnswerTheSecondMenu(t *testing.T) {
	for _, framesBetween := range []int{0, 1, 25} {
		inBothTimings(t, func(t *testing.T, s *coroutinetest.Scheduler) {
			menu := new(choiceMenu)
			s.SetTimeScale(0)
			s.Start(askTwice(s, menu))
			s.Frames(100)
			menu.clicks.Push(2)
			s.Frames(framesBetween)
			menu.clicks.Push(2)
			s.Frames(100 - framesBetween)
			s.Expect("101: staff")
			menu.clicks.Push(0)
			s.Frames(1)
			s.Expect("201: fight")
		})
	}
}

func TestUnhurriedMenuIgnoresADoubleClickInASkippedScene(t *testing.T) {
	s, menu := newTrial(t), new(choiceMenu)
	s.Play(skipAtOnce(coroutine.Unhurried(askTwice(s, menu))))
	for _, frames := range []int{100, 15} {
		s.Frames(frames)
		menu.clicks.Push(1)
	}
	s.Frames(100)
	s.Expect("101: bow")
}

func TestMenuThatIsStoppedIsHiddenAndLeavesNoAnswerBehind(t *testing.T) {
	s, menu := newTrial(t), new(choiceMenu)
	first := s.Start(askTwice(s, menu))
	s.Frames(100)
	menu.clicks.Push(1)
	first.Stop()
	world.WantSame(t, "options", menu.options, nil)
	s.Start(askTwice(s, menu))
	s.Frames(100)
	s.Expect()
}

func TestClickOnAPausedMenuIsKept(t *testing.T) {
	s, menu := newTrial(t), new(choiceMenu)
	task := s.Start(askTwice(s, menu))
	s.Frames(100)
	task.Pause()
	menu.clicks.Push(0)
	s.Frames(100)
	task.Resume()
	s.Frames(1)
	s.Expect("201: sword")
}

func TestTwoScriptsOnOneMenuGiveTheClickToTheOlder(t *testing.T) {
	s, menu := newTrial(t), new(choiceMenu)
	s.Start(askTwice(s, menu))
	s.Start(coroutine.Script(func(co *coroutine.Co) { s.Record("%s", menu.choose(co, "buy", "sell")) }))
	s.Frames(100)
	world.WantSame(t, "options", menu.options, []string{"buy", "sell"})
	menu.clicks.Push(0)
	s.Frames(1)
	s.Expect("101: sword")
}

func TestToastsPileUpUntilTheyAreCleared(t *testing.T) {
	s := newTrial(t)
	var toasts coroutine.Queue[string]
	s.SetTimeScale(0)
	s.Start(showToasts(&toasts, func(toast string) { s.Record("%s", toast) }))
	for level := range 300 {
		toasts.Push(fmt.Sprint("Level ", level))
		s.Frames(1)
	}
	world.WantSame(t, "toasts left", toasts.Len(), 298)
	toasts.Clear()
	s.Advance(10 * time.Second)
	s.Expect("1: Level 0", "201: Level 1")
}

func TestPanelTurnsBackTheSameAtAnyFrameRate(t *testing.T) {
	atAnyFrameRate(t, func(s *coroutinetest.Scheduler) {
		panel := &sidePanel{tasks: s.NewGroup()}
		s.SetTimeScale(0)
		callAfter(s, 700*time.Millisecond, func() { panel.slideTo(1) })
		callAfter(s, 900*time.Millisecond, func() { panel.slideTo(0) })
		s.Advance(time.Second)
		wantNear(t, "progress", panel.progress, 0.25)
		s.Record("%.3f", panel.width())
	})
}

func TestPanelThatIsToldInEveryFrameOpensInTheSameTime(t *testing.T) {
	inBothTimings(t, func(t *testing.T, s *coroutinetest.Scheduler) {
		panel := &sidePanel{tasks: s.NewGroup()}
		callEveryFrame(s, func() { panel.slideTo(1) })
		s.Advance(200 * time.Millisecond)
		wantNear(t, "progress half-way", panel.progress, 0.5)
		s.Advance(200 * time.Millisecond)
		wantNear(t, "progress at the end", panel.progress, 1)
	})
}

func TestPanelDoesNotJumpWhenItIsToldTwiceOrInAPause(t *testing.T) {
	s := newTrial(t)
	panel := &sidePanel{tasks: s.NewGroup()}
	panel.slideTo(1)
	s.Advance(200 * time.Millisecond)
	panel.tasks.Pause()
	s.Advance(time.Second)
	panel.slideTo(1)
	panel.slideTo(0)
	s.Advance(time.Second)
	wantNear(t, "progress in the pause", panel.progress, 0.5)
	panel.tasks.Resume()
	s.Advance(100 * time.Millisecond)
	wantNear(t, "progress after it", panel.progress, 0.25)
}
