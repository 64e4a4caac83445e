package prooftest

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/coroutine/coroutine/internal/engine/state"
	"github.com/coroutine/coroutine/internal/test/world"
)

var (
	programs  = flag.Uint64("programs", 0, "how many seeded programs each test runs; 0 is a quick default")
	firstSeed = flag.Uint64("first", 0, "the seed of the first of them")
)

func programCount() uint64 {
	if *programs > 0 {
		return *programs
	}
	if world.RaceEnabled || runtime.GOOS == "js" || testing.Short() {
		return 100
	}
	return 1000
}

func TestMain(m *testing.M) { world.Main(m) }

// forEachSeed calls check with each seed, until it returns a report of a fault.
func forEachSeed(t *testing.T, check func(seed uint64) (report string)) {
	t.Helper()
	for index := range programCount() {
		seed := *firstSeed + index
		if report := check(seed); report != "" {
			t.Fatalf("with -first %d -programs 1:\n%s", seed, report)
		}
		if err := state.Refused(); err != nil {
			t.Fatalf("with -first %d -programs 1, unless an earlier test has failed in this way:\n%v", seed, err)
		}
	}
}

// dice are a source of random choices that depends only on its seed.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }
