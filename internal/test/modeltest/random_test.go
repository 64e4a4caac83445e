package modeltest

import (
	"cmp"
	"flag"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coroutine/coroutine/internal/engine/state"
	"github.com/coroutine/coroutine/internal/test/world"
	"go.uber.org/goleak"
	"pgregory.net/rapid"
)

var (
	programs  = flag.Uint64("programs", 0, "how many seeded programs each test runs (default 4000, or 400 with -short)")
	firstSeed = flag.Uint64("first", 0, "the seed of the first of them")
)

func TestMain(m *testing.M) {
	// These are only defaults: the command line is parsed later.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	world.Main(m, fuzzerSignals)
}

// Goroutines that belong to Go itself.
var (
	fuzzerSignals = goleak.IgnoreAnyFunction("os/signal.NotifyContext.func1")
	wasmEvents    = goleak.IgnoreAnyFunction(world.JSEventHandler)
)

// A property is something that holds for every program of one kind.
type property struct {
	wild  bool
	check func(*program) string // returns what is wrong, or "" if nothing is
}

var (
	invariants   = property{wild: true, check: brokenInvariants}
	matchesModel = property{check: departureFromModel}
)

func departureFromModel(p *program) string {
	g := play(p)
	if want, sure := predict(p); sure {
		return difference(want, g.timeline) + g.verdict()
	}
	return g.verdict()
}

func TestModel(t *testing.T) { matchesModel.test(t) }
func FuzzModel(f *testing.F) { matchesModel.fuzz(f) }

func TestInvariants(t *testing.T) { invariants.test(t) }
func FuzzInvariants(f *testing.F) { invariants.fuzz(f) }

func (p property) test(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent(), wasmEvents)
	t.Run("seeded", p.testSeeds)
	t.Run("rapid", rapid.MakeCheck(func(t *rapid.T) {
		if report := p.failure(rapid.Custom(p.draw).Draw(t, "program")); report != "" {
			t.Fatal(report)
		}
	}))
}

func (p property) draw(t *rapid.T) *program {
	return generate(func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "choice") }, p.wild)
}

// GoString is how rapid shows a program.
func (p *program) GoString() string { return p.String() }

// testSeeds checks the programs made from a range of seeds. It is much faster than
// rapid, as it uses every core and keeps no record of its choices.
func (p property) testSeeds(t *testing.T) {
	total := cmp.Or(*programs, 4000)
	if testing.Short() {
		total = cmp.Or(*programs, 400)
	}
	var taken atomic.Uint64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for count := taken.Add(1); count <= total && !t.Failed(); count = taken.Add(1) {
				seed := *firstSeed + count - 1
				if report := p.failure(generate(seeded(seed), p.wild)); report != "" {
					t.Errorf("with -first %d -programs 1:\n%s", seed, report)
				}
			}
		}()
	}
	workers.Wait()
}

func (p property) fuzz(f *testing.F) {
	for seed := range uint64(16) {
		choose, data := seeded(seed), make([]byte, 600)
		for index := range data {
			data[index] = byte(choose(256))
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if report := p.failure(generate(spelled(data), p.wild)); report != "" {
			t.Fatal(report)
		}
	})
}

func (p property) failure(subject *program) string {
	wrong := p.check(subject)
	if err := state.Refused(); err != nil {
		// All schedulers share the record of a refusal, and it is never cleared.
		return fmt.Sprintf("%v\nThe first report is for the program that did it, or for one that ran beside it:\n%v", err, subject)
	}
	if wrong == "" {
		return ""
	}
	return explain(subject, p.check)
}
