package prooftest

import (
	"errors"
	"slices"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A guardTrial has a condition for each wait for an OnlyWhile. Mischief changes them.
type guardTrial struct {
	*trial
	guards []*guard
	cuts   []cut
	isReal func(serial int) bool // a guard that is not is left out

	urgent      *guard // its own turn has just made its condition false, or found it so
	urgentSince int    // how much mischief had been done by then
}

// A cut is the moment at which a guard is first told that its condition is false.
type cut struct{ serial, line int }

type guard struct {
	*stage
	serial          int
	isFalse, panics bool
	waiter          coroutine.Waiter // around it, unless it is bare
	mustAsk         bool             // a frame has begun, and it has not asked since
	hasPanicked     bool
}

func newGuardTrial(seed uint64, isReal func(serial int) bool) *guardTrial {
	t := &guardTrial{isReal: isReal}
	t.trial = newTrial(seed, commonTricks, []trick{
		flipTrick,
		{"makes a condition false", t.falsifyAny}, {"makes a condition false", t.falsifyAny},
		{"makes its own condition false", t.falsifyOwn}, {"makes its own condition false", t.falsifyOwn},
		{"makes its own condition false", t.falsifyOwn}, {"makes all conditions true", t.restoreAll},
	})
	t.proof, t.check = t, t.checkCode
	return t
}

func (t *guardTrial) falsifyAny(_ *stage, target *step) {
	live := slices.DeleteFunc(slices.Clone(t.guards), func(g *guard) bool { return g.unfinished == 0 })
	if len(live) > 0 {
		g := live[target.id%len(live)]
		g.isFalse, g.panics = true, target.number == 0
	}
}

// falsifyOwn aims at the guards around the code that is running: at one, or at all.
func (t *guardTrial) falsifyOwn(at *stage, target *step) {
	own := t.guardsAround(at)
	if len(own) > 0 && target.number >= 3 {
		own = own[target.id%len(own):][:1]
	}
	for _, g := range own {
		g.isFalse = true
		if t.meddler == hasATurn && g.waiter.Active() && at.sharesTurnsWith(g.stage) {
			t.urgent, t.urgentSince = g, t.mischief
		}
	}
}

func (t *guardTrial) restoreAll(*stage, *step) {
	for _, g := range t.guards {
		g.isFalse, g.panics = false, false
	}
}

func (t *guardTrial) guardsAround(at *stage) (guards []*guard) {
	for around := range at.outward {
		if index := slices.IndexFunc(t.guards, func(g *guard) bool { return g.stage == around }); index >= 0 {
			guards = append(guards, t.guards[index])
		}
	}
	return guards
}

// sharesTurnsWith reports whether st is in the same task and the same frames as outer.
func (st *stage) sharesTurnsWith(outer *stage) bool {
	for at := st; at != outer; at = at.outer {
		if name := at.step.verb.name; name == "Scope" || name == "FastForward" || at == st.home {
			return false
		}
	}
	return true
}

// newGuard keeps every guard that is beneath another condition, such as that of a Priority's
// branch. It asks the outer one too, so to leave it out could change when that is found false.
func (t *guardTrial) newGuard(st *stage) *guard {
	g := &guard{stage: st.inside(st.step), serial: len(t.guards)}
	if t.isReal(g.serial) || st.hasConditionAround() {
		g.holds = func() bool { return !g.isFalse }
	}
	t.guards = append(t.guards, g)
	return g
}

func (st *stage) hasConditionAround() bool {
	return st != nil && (st.holds != nil || st.outer.hasConditionAround())
}

func (t *guardTrial) guarded(g *guard, scene func(*stage) instruction) instruction {
	if g.holds == nil {
		return coroutine.Sequence(scene(g.stage)) // like a guard, it gives the scene a wait of its own
	}
	return coroutine.OnlyWhile(func() bool { return t.answer(g) }, scene(g.stage))
}

// answer is the condition of g.
func (t *guardTrial) answer(g *guard) bool {
	t.requireGuardsHold(g.outer) // so the outermost is asked first
	if g.mustAsk = false; !g.isFalse {
		return true
	}
	t.cuts = append(t.cuts, cut{g.serial, len(t.timeline)})
	t.note(g.stage, "is cut off")
	g.cutOff = g.waiter != coroutine.Waiter{} // a bare guard may be waited for again
	if g.cutOff && g.waiter.Frame().Phase != 0 && g.hasOnlyTurns() {
		t.urgent, t.urgentSince = g, t.mischief
	}
	if g.panics {
		g.hasPanicked = true
		g.allowFailure()
		panic(world.ErrJammed)
	}
	return false
}

// hasOnlyTurns reports whether, once a frame has begun, only its task's own turns ask g.
func (g *guard) hasOnlyTurns() bool {
	return g.step.id != 0 && !slices.ContainsFunc(g.step.children, func(s *step) bool {
		return s.verb != busyVerb || secondWait(s) == tweenWait
	})
}

// watched puts a guard around scene, and checks when it asks and how it ends.
func (t *guardTrial) watched(st *stage, scene func(*stage) instruction) instruction {
	return coroutine.InstructionFunc(func(w coroutine.Waiter) {
		g := t.newGuard(st)
		g.waiter, g.isFalse = w, (t.seed+uint64(g.serial))%16 == 0
		requireNotCutOff := func() { t.require(!g.cutOff, "#%d is cut off, but its task has not gone on", g.step.id) }
		eachFrame(w, func() { g.mustAsk = true }, func() {
			requireNotCutOff()
			t.require(!g.mustAsk, "#%d did not ask as the frame began", g.step.id)
		})
		t.afterEachFrame(st, w, requireNotCutOff)
		w.Sub(t.guarded(g, scene), func(err error) {
			t.checkEnd(g, err)
			w.Finish(err)
		})
	})
}

func (t *guardTrial) checkEnd(g *guard, err error) {
	t.note(g.stage, "lets its task go on")
	t.require(g.unfinished == 0, "%d waits inside have not been cleaned up", g.unfinished)
	t.require(err == nil || g.mayFail, "it has failed: %v", err)
	t.require(!g.hasPanicked || errors.Is(err, world.ErrJammed), "its condition panicked, but it ends with %v", err)
}

// checkCode checks that nothing but clean-up comes between a turn that finds its own
// condition false and the end of the guard. More mischief in that clean-up excuses it.
func (t *guardTrial) checkCode() {
	if g := t.urgent; g != nil && t.mischief == t.urgentSince {
		t.require(!g.waiter.Active(), "the task of #%d has not gone on at once", g.step.id)
	}
	t.urgent = nil
}

var guardVerbs = []*verb{
	{"watched guard", 2, func(st *stage, s *step) instruction {
		return st.trial.proof.(*guardTrial).watched(st, sceneOf(s))
	}},
	{"bare guard", 2, func(st *stage, s *step) instruction {
		t := st.trial.proof.(*guardTrial)
		return t.guarded(t.newGuard(st), sceneOf(s))
	}},
}

// compareWithUnguarded plays the program with only the guards that made the first few
// cuts. Its timeline must be the same up to the next cut, or to the end if there is none.
func (t *guardTrial) compareWithUnguarded(program *step, cuts int) string {
	twin := newGuardTrial(t.seed, func(serial int) bool {
		return slices.ContainsFunc(t.cuts[:cuts], func(c cut) bool { return c.serial == serial })
	})
	twin.play(program, twin.watched)
	guarded, unguarded := t.timeline, twin.timeline
	if cuts < len(t.cuts) {
		guarded, unguarded = guarded[:t.cuts[cuts].line], unguarded[:min(t.cuts[cuts].line, len(unguarded))]
	}
	return difference("unguarded", unguarded, "guarded", guarded)
}

func TestGuardedSceneIsTheSameSceneCutShort(t *testing.T) {
	verbs := slices.Concat(trialVerbs, slices.Repeat(guardVerbs, 4), slices.Repeat([]*verb{guardVerbs[0], busyVerb, busyVerb}, 8))
	forEachSeed(t, func(seed uint64) string {
		return smallestFailure(randomProgram(newDice(seed), verbs, awkwardNumbers), func(program *step) string {
			all := newGuardTrial(seed, func(int) bool { return true })
			if all.play(program, all.watched); all.fault != "" {
				return all.fault
			}
			return all.compareWithUnguarded(program, pick(newDice(seed), 0, len(all.cuts)/2, len(all.cuts)))
		})
	})
}
