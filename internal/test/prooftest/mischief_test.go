package prooftest

import (
	"fmt"
	"math/rand/v2"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A trick is a piece of mischief. The fields of target say what it is aimed at.
type trick struct {
	name string
	do   func(at *stage, target *step)
}

var commonTricks = []trick{
	{"stops a task", func(at *stage, target *step) { at.task(target).Stop() }},
	{"pauses a task", func(at *stage, target *step) { at.task(target).Pause() }},
	{"pauses a group", func(at *stage, target *step) { at.group(target).Pause() }},
	{"resumes all", resumeAll},
	{"resumes all", resumeAll},
	{"resumes all", resumeAll},
	{"emits", (*stage).emit},
	{"pushes", func(at *stage, target *step) { at.queue.Push(target.id) }},
	{"starts a task", func(at *stage, target *step) {
		started := at.home.inside(target)
		at.group(target).Play(coroutine.Do(func() { started.runs("is started") }))
	}},
	{"panics", func(at *stage, target *step) {
		if at.outer != nil && target.number < 6 { // code outside the program has nobody to catch it
			at.allowFailure()
			panic(world.ErrJammed)
		}
	}},
}

var flipTrick = trick{"flips a flag", (*stage).flip}

func resumeAll(at *stage, _ *step) {
	for _, task := range at.tasks {
		task.Resume()
	}
	for _, group := range at.groups {
		group.Resume()
	}
}

func (t *trial) startOutsiders(d dice) {
	posted := coroutine.InstructionFunc(func(w coroutine.Waiter) {
		w.Post(func() {
			t.meddleFromOutside()
			w.Finish(nil)
		})
	})
	for range d.IntN(3) {
		cue := pick[instruction](d, posted, coroutine.FixedUpdate, nil, coroutine.WaitUntil(world.AlwaysTrue),
			coroutine.WaitFor(7*ms), coroutine.LateUpdate, coroutine.EndOfFrame)
		t.s.Play(coroutine.Repeat(-1, coroutine.Sequence(cue, coroutine.Do(t.meddleFromOutside))))
	}
}

func (t *trial) meddleFromOutside() { t.meddle(t.stage, "is outside", -1, 3) }

var strayVerb = &verb{name: "mischief"}

// meddle may do a trick. The id says whose dice are thrown, and what is the kind of code.
func (t *trial) meddle(at *stage, what string, id, odds int) {
	const most = 100 // one piece of mischief can set off another
	t.counts[id]++
	t.source.Seed(t.seed<<20+uint64(id), t.counts[id])
	if t.source.Uint64()%uint64(odds) != 0 || t.mischief == most {
		return
	}
	t.mischief++
	t.meddler = what
	d := dice{rand.New(&t.source)}
	chosen, target := pick(d, t.tricks...), &step{verb: strayVerb, id: 900 + d.IntN(100), number: d.IntN(12)}
	t.note(at, fmt.Sprint(chosen.name, " (", target.number, ")"))
	chosen.do(at, target)
}
