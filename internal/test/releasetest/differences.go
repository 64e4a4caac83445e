package main

import "slices"

// This file lists every way in which today's code is meant to differ from a release. Each
// corrects a wrong result.
//
// The programs leave these out:
//
//   - The texts of errors, of Dump and of instructions, which are for people.
//   - The Expo and Elastic curves. They are rescaled, so that they do not jump at an end.
//   - A tween with an infinite end. It no longer sets NaN.
//   - An exact TweenTo that is cancelled after other code has written to its value. It no
//     longer writes over that.
//   - A Progress whose done function stops its task. It no longer calls its progress function
//     afterwards, as no callback of a stopped task should begin.
//   - Runaways, and the stacks of panics after a frame's first 1,000. More finite work passes,
//     and a loop is stopped sooner. Package scenetest has the floors that are promised.
//   - The steps that a loop in a FastForward makes up under WithMaxDelta. It no longer leaves
//     out steps of game time.
//   - An exact deadline that is due a nanosecond before its own clock reaches it. Exact time no
//     longer stands still in the frames after that.
//   - runtime.Goexit in the clean-up of a Scope's task. The Scope's own task now ends.
//   - Calls from other threads, and from C. Package threadtest has those.
//
// A program on which only the release crashes is not compared. 49c174e does, if a turn that
// the resume limit has held back cancels an exact wait that has ended in its own callback.
//
// A program can run into the rest. It calls meets just before, and its log then ends.
var (
	limitedChannel = difference{[]string{"1b22e1c"},
		"under a resume limit, a value now stays in its channel until the task can go on, so that a stop does not lose it"}
	limitedPause = difference{[]string{"1b22e1c"},
		"a turn that the resume limit holds back now comes with a thaw, or a task that is paused in each Update would starve"}
	gatedScope = difference{[]string{"1b22e1c"},
		"the answer of a PauseWhile now holds for the whole frame for the time of a Scope inside it too"}

	resumedWaiter = difference{[]string{"49c174e"},
		"a waiter that is resumed before its turn no longer gets a later value than one behind it in line"}
	stalledWaiter = difference{[]string{"49c174e"},
		"a waiter in a FastForward at speed 0 no longer keeps a value or a permit from the others"}
	liveGoto = difference{[]string{"49c174e"},
		"a Goto from a live task is now heard, even if a cancelled state has called that task"}
)

// A difference is something that some releases did otherwise.
type difference struct {
	releases []string // their commits
	reason   string
}

// release is the commit that today's code is being compared with.
var release string

// meets ends the log if d is a difference from the release, and the program may now show it.
func (p *program) meets(d difference, mayShow bool) {
	if mayShow && slices.Contains(d.releases, release) {
		p.log("the log ends here: %s", d.reason)
		p.over = true
	}
}

// uses reports whether any of words is among the program's.
func (p *program) uses(words ...string) bool {
	own := slices.Concat(p.leaves, p.branches, p.verbs, p.options)
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(own, word) })
}

func (p *program) pauses() bool {
	return p.uses("PauseWhile", "Task.Pause, Resume", "Group.Pause, Resume", "Group.Hold, release")
}
