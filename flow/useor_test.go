package flow_test

import (
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A shop serves one customer at a time.
type shop struct {
	*world.World
	counter *flow.Semaphore
}

func newShop(t *testing.T) shop { return shop{world.New(t), flow.NewSemaphore(1)} }

// visit starts a customer, who logs the race's Winner.
func (s shop) visit(name string, service, patience coroutine.Instruction) *coroutine.Task {
	race := s.counter.UseOr(service, patience)
	return s.Play(coroutine.Sequence(race, coroutine.Do(func() { s.Log("%s: %d", name, race.Winner()) })))
}

func TestOnlyCustomersInLineLeave(t *testing.T) {
	s := newShop(t)
	for _, name := range []string{"ann", "bob", "cy"} {
		s.visit(name, coroutine.WaitFrames(4), coroutine.WaitFrames(6))
	}
	s.Frames(9)
	s.Expect("4 ann: 0", "6 cy: 1", "8 bob: 0")
	s.visit("di", coroutine.WaitAll(), coroutine.Forever)
	s.Expect("9 di: 0")
}

func TestGiveUpBeginsOnlyInLineAndIsCleanedUpBeforeTheService(t *testing.T) {
	s := newShop(t)
	for _, name := range []string{"ann", "bob"} {
		s.visit(name, logged(s.World, name+"'s service", nil), logged(s.World, name+"'s sigh", coroutine.Forever))
	}
	wantInDump(t, s.World, "UseOr: served, so it cannot give up\n")
	wantInDump(t, s.World, "UseOr: in line, until\n")
	s.Frames(2)
	s.Expect(
		"0 ann's service begins", "0 bob's sigh begins",
		"1 ann's service cleaned up", "1 ann: 0", "1 bob's sigh cleaned up", "1 bob's service begins",
		"2 bob's service cleaned up", "2 bob: 0",
	)
}

func TestGiveUpThatEndsAtOnceOnlyTriesForAPermit(t *testing.T) {
	s := newShop(t)
	s.visit("ann", nil, coroutine.WaitAll())
	s.visit("bob", nil, coroutine.WaitAll())
	s.Frames(1)
	s.Expect("0 bob: 1", "1 ann: 0")
}

func TestFailureOfEitherFailsUseOrAndLosesNoPermit(t *testing.T) {
	jam := coroutine.Fail(world.ErrJammed)
	for name, test := range map[string]struct{ service, patience coroutine.Instruction }{
		"the service":            {jam, coroutine.Forever},
		"giveUp":                 {coroutine.Forever, jam},
		"the clean-up of giveUp": {coroutine.Do(func() { t.Error("served") }), deferring(func() { panic(world.ErrJammed) }, coroutine.Forever)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.Play(s.counter.Use(nil))
			task := s.visit("bob", test.service, test.patience)
			next := s.Play(s.counter.Use(coroutine.WaitAll()))
			s.Frames(1)
			world.WantEnded(t, task, world.ErrJammed)
			world.WantEnded(t, next, nil)
		})
	}
}

func TestOneUseOrServesWaitAfterWait(t *testing.T) {
	s := newShop(t)
	race := s.counter.UseOr(nil, coroutine.WaitFrames(2))
	s.Play(coroutine.Repeat(3, coroutine.Sequence(race, coroutine.Do(func() { s.Log("%d", race.Winner()) }))))
	s.Play(s.counter.Use(coroutine.WaitFrames(3)))
	s.Frames(9)
	s.Expect("1 0", "3 1", "5 0")
}
