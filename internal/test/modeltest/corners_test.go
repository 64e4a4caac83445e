package modeltest

import (
	"testing"
	"time"
)

// These programs are too rare for a short run to generate.
func TestRareCorners(t *testing.T) {
	const dt = 8 * time.Millisecond
	leaf := func(k kind) *node { return &node{kind: k} }
	branch := func(k kind, children ...*node) *node { return &node{kind: k, children: children} }
	code := func(actions ...action) *node { return &node{kind: statement, actions: actions} }
	sleep := &node{kind: waitFor, d: dt / 2}
	// This Scope is paused in frame 1 only. Its group is group 1.
	gatedScope := &node{kind: pauseWhile, pattern: 1 << 1, children: []*node{branch(scope, leaf(forever))}}
	tests := map[string]*program{
		"a late routine is not resumed again when its task is woken": {
			resumeLimit: 1,
			plays: []*node{
				leaf(nextFrame),
				{kind: waitAll, children: []*node{
					leaf(signal),
					{kind: routine, children: []*node{leaf(nextFrame), leaf(forever)}},
				}},
			},
			frames: []frame{
				{before: []action{{verb: start}, {verb: start, n: 1}}},
				{},
				{before: []action{{verb: emit}}},
			},
		},
		"a group resumed by a gate's condition runs from the next frame": {
			parents: []int{0},
			plays: []*node{
				{kind: pauseWhile, actions: []action{{verb: resumeGroup, target: 1}}, children: []*node{leaf(forever)}},
				leaf(readFrame),
			},
			frames: []frame{
				{before: []action{{verb: start}, {verb: pauseGroup, target: 1}}, dt: dt},
				{before: []action{{verb: start, target: 1, n: 1}}},
			},
		},
		"a gate does not give back a frame that a pause had left out": {
			plays: []*node{{kind: pauseWhile, pattern: 1 << 1, children: []*node{{kind: tween, d: 2 * dt}}}},
			frames: []frame{
				{before: []action{{verb: start}, {verb: pauseTask}, {verb: post, then: []action{{verb: resumeTask}}}}, dt: dt},
				{dt: dt},
			},
		},
		"a gate does not set back the time of a task that a posted function started": {
			plays: []*node{gatedScope, branch(script, leaf(nextFrame)), branch(script, sleep)},
			frames: []frame{
				{before: []action{{verb: start}, {verb: post, then: []action{
					{verb: start, target: 1, n: 1}, {verb: start, target: 1, n: 2},
				}}}, dt: dt},
				{dt: dt / 2},
			},
		},
		"a gate does not lengthen a wait that a posted function has just resumed": {
			plays: []*node{{kind: pauseWhile, pattern: 1 << 1, children: []*node{branch(scope, branch(script, sleep))}}},
			frames: []frame{
				{before: []action{{verb: start}, {verb: pauseTask}, {verb: post, then: []action{{verb: resumeTask}}}}, dt: dt},
				{dt: dt},
			},
		},
		"a queue's waiter that is resumed at an instant goes on at the frame's time": {
			exactTime: true,
			plays:     []*node{branch(script, leaf(nextValue)), branch(script, sleep, code(action{verb: resumeTask, target: 1}))},
			frames:    []frame{{before: []action{{verb: start}, {verb: pauseTask}, {verb: push}, {verb: start, n: 1}}, dt: dt}},
		},
		"a FastForward does not run on after losing a race to a late turn": {
			resumeLimit: 1,
			plays: []*node{
				leaf(nextFrame),
				branch(waitAny, leaf(nextFrame), branch(fastForward, branch(script, leaf(nextFrame), code(action{verb: emit})))),
			},
			frames: []frame{{before: []action{{verb: start}, {verb: start, n: 1}}, dt: dt}, {dt: dt}},
		},
	}
	for name, p := range tests {
		t.Run(name, func(t *testing.T) {
			p.maxStarts, p.timed = 4, true
			if report := departureFromModel(p); report != "" {
				t.Error(report)
			}
		})
	}
}
