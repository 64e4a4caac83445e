package prooftest

import (
	"errors"
	"fmt"
	"strings"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
)

// A crowd is a few workers that do one job over and over, while mischief is done
// to them. They are stopped, paused, timed out and cut off by guards: between frames,
// by each other, and by their own clean-up.
type crowd struct {
	dice
	s       *coroutine.Scheduler
	teams   [2]team
	workers []*worker
	job     func(*worker) instruction
	trick   func() // the piece of mischief that belongs to the job
	fuel    int    // how much mischief is left for this frame
	barred  bool   // the guards around the jobs are to say false
	resumes int    // how often a pause has been undone
	history []string
	faulty  bool
}

type team struct {
	group    *coroutine.Group
	releases []func()
}

type worker struct {
	name   string
	task   *coroutine.Task
	team   *team
	gated  bool  // its job is inside a PauseWhile
	shut   bool  // what that is to answer
	openIn int64 // the last frame in which it answered false
}

func newCrowd(seed uint64, workers int) *crowd {
	c := &crowd{dice: newDice(seed), workers: make([]*worker, workers)}
	options := []coroutine.Option{
		coroutine.WithResumeLimit(c.IntN(3)),
		coroutine.WithErrorHandler(func(task *coroutine.Task, err error) {
			c.require(errors.Is(err, world.ErrJammed), "%v failed: %v", task, err)
		}),
	}
	if c.oneIn(3) {
		options = append(options, coroutine.WithExactTime())
	}
	c.s = coroutine.New(options...)
	c.s.Attach()
	for index := range c.teams {
		c.teams[index].group = c.s.NewGroup()
	}
	return c
}

func (c *crowd) note(format string, args ...any) {
	c.history = append(c.history, fmt.Sprint(c.s.Frame().Number, " ")+fmt.Sprintf(format, args...))
}

func (c *crowd) require(ok bool, format string, args ...any) {
	if !ok && !c.faulty {
		c.note("FAULT: "+format, args...)
		c.faulty = true
	}
}

// report returns "" if no fault was found, and what led up to the first one if not.
func (c *crowd) report() string {
	if !c.faulty {
		return ""
	}
	before, after, _ := strings.Cut(strings.Join(c.history, "\n"), "FAULT")
	fault, _, _ := strings.Cut(after, "\n")
	return before + "FAULT" + fault
}

// play runs the frames, and calls check after each. Then it stops the workers.
func (c *crowd) play(check func()) {
	c.s.Start(func(yield coroutine.Yield) {
		for yield(pick[instruction](c.dice, nil, coroutine.LateUpdate, coroutine.WaitFor(3*ms))) {
			c.mischief()
		}
	})
	for range 40 {
		c.fuel = 12
		for index, old := range c.workers {
			if old == nil || old.task.Done() {
				c.hire(index)
			}
		}
		c.mischief()
		c.s.Tick(world.Step)
		check()
	}
	c.fuel = 0
	c.s.StopAll()
}

func (c *crowd) hire(index int) {
	w := &worker{name: fmt.Sprint("worker ", index), team: &c.teams[c.IntN(len(c.teams))], gated: c.oneIn(3)}
	c.workers[index] = w
	c.note("%s is hired", w.name)
	work := coroutine.Repeat(-1, coroutine.Lazy(func() instruction {
		return coroutine.Sequence(c.cutShort(c.job(w)), coroutine.Do(c.mischief), c.rest())
	}))
	if w.gated {
		work = coroutine.PauseWhile(func() bool {
			if !w.shut {
				w.openIn = c.s.Frame().Number
			}
			return w.shut
		}, work)
	}
	w.task = w.team.group.Play(work, coroutine.Name(w.name))
}

// rest returns a short wait, which sometimes ends at once.
func (c *crowd) rest() instruction {
	return pick[instruction](c.dice, nil, coroutine.WaitAll(), coroutine.EndOfFrame, coroutine.WaitFrames(3),
		coroutine.WaitFor(4*ms), coroutine.WaitFor(20*ms), coroutine.WaitUntil(world.AlwaysTrue))
}

// cutShort may give in a rival that cancels it.
func (c *crowd) cutShort(in instruction) instruction {
	return pick[instruction](c.dice, in, in,
		coroutine.Timeout(in, 30*ms),
		coroutine.OnlyWhile(func() bool { return !c.barred }, in),
		coroutine.WaitAny(c.rest(), in),
		coroutine.During(in, coroutine.Repeat(-1, nil)),
		coroutine.Try(coroutine.WaitAll(in, coroutine.Sequence(c.rest(), coroutine.Fail(world.ErrJammed)))),
	)
}

// chore is a routine that calls begin, works for a while, and calls end as the last
// thing in its clean-up.
func (c *crowd) chore(begin, end func()) instruction {
	return coroutine.Script(func(co *coroutine.Co) {
		begin()
		defer end()
		defer c.mischief()
		c.mischief()
		co.Wait(c.rest())
		c.mischief()
		if c.oneIn(10) {
			co.Wait(coroutine.Fail(world.ErrJammed))
		}
	})
}

func (c *crowd) mischief() {
	for c.fuel > 0 && c.oneIn(2) {
		c.fuel--
		if victim := pick(c.dice, c.workers...); victim == nil || c.oneIn(3) {
			c.trick()
		} else {
			c.meddleWith(victim)
		}
	}
}

func (c *crowd) meddleWith(w *worker) {
	team := w.team
	switch c.IntN(13) {
	case 0:
		c.note("%s is stopped", w.name)
		w.task.Stop()
	case 1, 2:
		c.note("%s is paused", w.name)
		w.task.Pause()
	case 3:
		c.note("%s is paused and resumed", w.name)
		w.task.Pause()
		w.task.Resume()
		c.resumes++
	case 4:
		c.note("the team of %s is held", w.name)
		team.releases = append(team.releases, team.group.Hold())
	case 5:
		c.note("the PauseWhile of %s is to say true", w.name)
		w.shut = true
	case 6:
		c.note("the guards are to say false")
		c.barred = true
	default:
		c.note("%s is set free", w.name)
		w.shut, c.barred = false, false
		w.task.Resume()
		c.resumes++
		for _, release := range team.releases {
			release()
		}
		team.releases = nil
	}
}

// paused reports whether w is sure to be paused.
func (w *worker) paused() bool { return w.task.Paused() || len(w.team.releases) > 0 }

// running reports whether w is sure not to be paused.
func (c *crowd) running(w *worker) bool {
	return !w.paused() && (!w.gated || w.openIn == c.s.Frame().Number)
}
