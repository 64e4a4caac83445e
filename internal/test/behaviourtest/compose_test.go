package behaviourtest

import (
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

func TestWaitAllRemembersEachChildThatHasEnded(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.WaitAll(
		w.Say("left"),
		coroutine.WaitUntil(w.Asking("asked", inTurn(true, false))),
		w.Then(coroutine.WaitFrames(3), "slowest"),
		w.Say("right"),
	), "all")
	w.Frames(5)
	w.Expect("0 left", "0 right", "1 asked", "3 slowest", "3 all")
}

func TestCombinatorsWithNoChildrenEndAtOnce(t *testing.T) {
	w := world.New(t)
	race := coroutine.WaitAny()
	w.After(coroutine.WaitAll(), "WaitAll")
	w.After(race, "WaitAny")
	w.After(coroutine.Sequence(), "Sequence")
	w.After(coroutine.Repeat(0, w.Say("round")), "Repeat")
	w.Expect("0 WaitAll", "0 WaitAny", "0 Sequence", "0 Repeat")
	world.WantSame(t, "Winner", race.Winner(), -1)
}

func TestCombinatorsCopyTheirChildren(t *testing.T) {
	w := world.New(t)
	children := []coroutine.Instruction{w.Say("original")}
	in := coroutine.Sequence(coroutine.WaitAll(children...), coroutine.WaitAny(children...),
		coroutine.Sequence(children...), coroutine.During(nil, children...))
	children[0] = w.Say("replaced")
	w.Play(in)
	w.Expect("0 original", "0 original", "0 original", "0 original")
}

func TestWaitAnyStopsBeginningAtAChildThatIsOver(t *testing.T) {
	w := world.New(t)
	race := coroutine.WaitAny(w.Tidy("first", coroutine.Forever), w.Say("second"), w.Say("third"))
	w.After(race, "won")
	w.Expect("0 second", "0 first cleaned up", "0 won")
	world.WantSame(t, "Winner", race.Winner(), 1)
}

func TestLosersAreCleanedUpBeforeTheTaskGoesOn(t *testing.T) {
	w := world.New(t)
	race := coroutine.WaitAny(
		w.Tidy("outer", w.Tidy("inner", coroutine.Forever)),
		coroutine.WaitUntil(w.Asking("asked", world.AlwaysFalse)),
		coroutine.WaitFrames(2),
		w.Tidy("runner-up", w.Then(coroutine.WaitFrames(2), "tied")),
	)
	w.After(race, "won")
	w.Frames(4)
	w.Expect("1 asked", "2 inner cleaned up", "2 outer cleaned up", "2 runner-up cleaned up", "2 won")
	world.WantSame(t, "Winner", race.Winner(), 2)
}

func TestRaceHasNoWinnerUnlessAChildEndedWell(t *testing.T) {
	w := world.New(t)
	race := coroutine.WaitAny(coroutine.Forever, nil)
	world.WantSame(t, "Winner before any wait", race.Winner(), -1)
	w.Play(race)
	w.Frames(1)
	world.WantSame(t, "Winner", race.Winner(), 1)
	again := w.Play(race)
	world.WantSame(t, "Winner once begun again", race.Winner(), -1)
	again.Stop()
	world.WantSame(t, "Winner once cancelled", race.Winner(), -1)

	failed := coroutine.WaitAny(coroutine.Fail(world.ErrJammed))
	w.After(failed, "race")
	world.WantSame(t, "Winner after a failure", failed.Winner(), -1)
	w.Expect("1 race failed: jammed")
}

func TestResultsServeOneWaitAfterAnother(t *testing.T) {
	w := world.New(t)
	var bell coroutine.Signal[int]
	w.Play(coroutine.Repeat(-1, coroutine.Sequence(nil, coroutine.Do(func() { bell.Emit(1) }))))
	for _, in := range []coroutine.Instruction{
		coroutine.WaitAny(nil), coroutine.Timeout(nil, time.Hour), coroutine.Try(nil), bell.Next(),
	} {
		w.Play(in).Stop()
		task := w.Play(coroutine.Repeat(3, in))
		world.WantSame(t, "frames", w.TicksUntilDone(task, world.Step, 10), 3)
		w.Expect()
	}
}

func TestSequenceLeavesNoFrameBetweenChildren(t *testing.T) {
	w := world.New(t)
	task := w.After(coroutine.Sequence(w.Say("walk"), coroutine.WaitFrames(2), w.Say("knock"), w.Say("call"),
		nil, w.Say("enter"), coroutine.WaitFrames(2), w.Say("sit")), "over")
	w.Frames(4)
	task.Stop()
	w.Frames(2)
	w.Expect("0 walk", "2 knock", "2 call", "3 enter")
}

func TestRepeatCountsItsRounds(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.Repeat(2, w.Say("free")), "free over")
	w.After(coroutine.Repeat(2, w.Then(nil, "blink")), "blinks over")
	w.Play(coroutine.Repeat(-7, w.Then(coroutine.WaitFrames(3), "endless")))
	w.Frames(9)
	w.Expect("0 free", "0 free", "0 free over", "1 blink", "2 blink", "2 blinks over",
		"3 endless", "6 endless", "9 endless")
}

func TestDuringEndsWithItsMainWait(t *testing.T) {
	w := world.New(t)
	w.After(coroutine.During(
		coroutine.Sequence(w.Say("speech"), coroutine.WaitFrames(3)),
		w.Tidy("music", coroutine.Sequence(w.Say("music"), coroutine.Forever)),
		w.Then(nil, "cough"),
	), "over")
	w.Frames(5)
	w.Expect("0 speech", "0 music", "1 cough", "3 music cleaned up", "3 over")
}

func TestTimeoutCancelsItsWaitAfterGameTime(t *testing.T) {
	w := world.New(t)
	w.SetTimeScale(0.5)
	deadline := coroutine.Timeout(w.Tidy("search", coroutine.WaitUntil(w.FromFrame(5))), 2*world.Step)
	task := w.After(deadline, "gave up")
	w.Frames(4)
	world.WantSame(t, "TimedOut", deadline.TimedOut(), true)
	world.WantEnded(t, task, nil)

	w.After(deadline, "found")
	world.WantSame(t, "TimedOut once begun again", deadline.TimedOut(), false)
	w.Frames(5)
	world.WantSame(t, "TimedOut", deadline.TimedOut(), false)
	w.Expect("4 search cleaned up", "4 gave up", "5 search cleaned up", "5 found")
}

func TestConditionBeatsATimeoutInTheSameFrame(t *testing.T) {
	w := world.New(t)
	inGameTime := coroutine.Timeout(coroutine.WaitUntil(w.FromFrame(2)), world.Step+1)
	inRealTime := coroutine.ConditionOrTimeout(w.FromFrame(2), world.Step+1)
	w.After(inGameTime, "game")
	w.After(inRealTime, "real")
	w.Frames(3)
	w.Expect("2 game", "2 real")
	world.WantSame(t, "TimedOut", []bool{inGameTime.TimedOut(), inRealTime.TimedOut()}, []bool{false, false})
}

func TestConditionOrTimeoutFiresAtScaleZero(t *testing.T) {
	w := world.New(t)
	w.SetTimeScale(0)
	deadline := coroutine.ConditionOrTimeout(w.Asking("asked", world.AlwaysFalse), 2*world.Step)
	w.After(deadline, "gave up")
	w.Frames(4)
	w.Expect("1 asked", "2 asked", "2 gave up")
	world.WantSame(t, "TimedOut", deadline.TimedOut(), true)
}

func TestLazyBuildsEachTimeTheWaitBegins(t *testing.T) {
	w := world.New(t)
	next := inTurn(coroutine.WaitFrames(2), nil)
	lazy := coroutine.Lazy(func() coroutine.Instruction {
		w.Log("built")
		return next()
	})
	w.After(coroutine.Sequence(nil, lazy, lazy), "over")
	w.Frames(5)
	w.Expect("1 built", "3 built", "4 over")
}

func TestCancellingAWaitLeavesWhatItOnlyWatched(t *testing.T) {
	w := world.New(t)
	squad := w.NewGroup()
	squad.Start(w.Then(coroutine.WaitFrames(3), "squad ran on"))
	scout := w.After(coroutine.WaitFrames(3), "scout ran on")
	var news coroutine.Future[int]
	w.After(coroutine.Timeout(coroutine.WaitAll(squad, scout, &news, w.Tidy("owned", coroutine.Forever)), world.Step), "gave up")
	w.Frames(3)
	world.WantSame(t, "the future is done", news.Done(), false)
	w.After(&news, "news came")
	news.Resolve(0, world.ErrJammed)
	w.Frames(1)
	w.Expect("1 owned cleaned up", "1 gave up", "3 squad ran on", "3 scout ran on", "4 news came")
}

func TestCopyOfARaceOrADeadlineIsItsOwn(t *testing.T) {
	w := world.New(t)
	race, deadline := coroutine.WaitAny(w.Say("knock")), coroutine.Timeout(coroutine.Forever, 2*world.Step)
	savedRace, savedDeadline := *race, *deadline
	*race, *deadline = *coroutine.WaitAny(w.Say("ring")), *coroutine.Timeout(nil, 9*world.Step)
	w.Play(&savedRace)
	w.After(&savedDeadline, "gives up")
	w.Frames(3)
	w.Expect("0 knock", "2 gives up")
}
