package prooftest

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
	"github.com/coroutine/coroutine/internal/test/world"
)

// In these programs each wait has a sender of its own, which counts frames from the
// wait's beginning. So what a task gets does not depend on when it runs.

// An errand is one play of such a program.
type errand struct {
	s     *coroutine.Scheduler
	got   map[int][]string // by the ID of the step
	sends map[int64][]func()
	boxes []*mailbox
}

// A mailbox is a channel or a queue that is sent a few values.
type mailbox struct {
	step          *step
	sent, handled int
	unread        func() int
}

// later has the loop call send between frames, once so many have passed.
func (e *errand) later(frames int, send func()) {
	at := e.s.Frame().Number + int64(frames)
	e.sends[at] = append(e.sends[at], send)
}

func (e *errand) log(s *step, result any) { e.got[s.id] = append(e.got[s.id], fmt.Sprint(result)) }

// then waits for in, and logs its result.
func (e *errand) then(s *step, in instruction, result func() any) instruction {
	return coroutine.Sequence(in, coroutine.Do(func() { e.log(s, result()) }))
}

// collect receives three values from a mailbox. A rival may cut each try short.
func (e *errand) collect(s *step, send func(int), next func() *coroutine.Received[int], unread func() int) instruction {
	const values = 3
	box := &mailbox{step: s, unread: unread}
	e.boxes = append(e.boxes, box)
	for index := range values {
		e.later(index*s.number%5, func() { box.sent++; send(box.sent) })
	}
	return coroutine.Script(func(co *coroutine.Co) {
		for box.handled < values {
			received := next()
			attempt := coroutine.Sequence(received, coroutine.Do(func() {
				box.handled++
				e.log(s, received.Value())
			}))
			co.Wait([]instruction{
				attempt,
				coroutine.WaitAny(attempt, coroutine.WaitFrames(2)),
				coroutine.Timeout(attempt, 2*world.Step),
			}[s.id%3])
		}
	})
}

// rival returns one of the waits that a pause freezes from start to end.
func rival(kind, frames int) instruction {
	length := world.Step * time.Duration(frames)
	return []instruction{
		coroutine.WaitFrames(frames), coroutine.WaitFor(length - world.Step/2), coroutine.WaitRealtime(length),
		coroutine.StableCondition(world.AlwaysTrue, frames), coroutine.Tween(0, 1, length, nil, func(int) {}),
	}[kind%5]
}

// errandVerbs have no build functions, as they are played by errand.build.
var errandVerbs = []*verb{
	{name: "Receive"}, {name: "Receive"}, {name: "Queue.Next"}, {name: "Signal.Next"}, {name: "WaitUntil"},
	{name: "WaitAny"}, {name: "race with an event"}, {name: "Every"}, {name: "wait"}, {name: "LateUpdate"}, {name: "Exact"},
	{name: "Over"}, {name: "Each"}, {name: "Take"}, {name: "WaitErr"}, {name: "OnlyWhile", children: 2}, {name: "Priority", children: 2},
	{name: "Sequence", children: 3}, {name: "WaitAll", children: 3}, {name: "Scope", children: 3},
	{name: "beside a loop", children: 2}, {name: "PauseWhile", children: 2}, {name: "beside a paused loop", children: 2},
}

func (e *errand) build(s *step) instruction {
	return e.then(s, coroutine.Lazy(func() instruction {
		if s.verb.children > 0 {
			return e.composite(s)
		}
		return e.leaf(s)
	}), func() any { return "over" })
}

func (e *errand) leaf(s *step) instruction {
	switch s.verb.name {
	case "Receive":
		channel := make(chan int, 3)
		return e.collect(s, func(value int) { channel <- value },
			func() *coroutine.Received[int] { return coroutine.Receive(channel) }, func() int { return len(channel) })
	case "Queue.Next":
		queue := new(coroutine.Queue[int])
		return e.collect(s, queue.Push, queue.Next, queue.Len)
	case "Signal.Next":
		signal := new(coroutine.Signal[int])
		next := signal.Next()
		e.later(s.number, func() { signal.Emit(1); signal.Emit(2) })
		return e.then(s, next, func() any { return next.Value() })
	case "WaitUntil":
		open := false
		e.later(s.number, func() { open = true })
		return coroutine.WaitUntil(func() bool { return open })
	case "WaitAny":
		race := coroutine.WaitAny(rival(s.id, 1+s.number%3), rival(s.id/5, 1+s.number/4))
		return e.then(s, race, func() any { return race.Winner() })
	case "race with an event":
		return e.raceWithEvent(s)
	case "Every":
		calls := 0
		return coroutine.Every(7*ms, func() bool { calls++; e.log(s, calls); return calls < s.number })
	case "Over", "Each", "Take", "WaitErr":
		return coroutine.Script(func(co *coroutine.Co) { e.script(co, s) })
	case "LateUpdate":
		return coroutine.LateUpdate
	case "Exact":
		return coroutine.Exact(coroutine.Repeat(s.number, coroutine.WaitFor(3*ms)))
	}
	return rival(s.id, 1+s.number%3)
}

func (e *errand) script(co *coroutine.Co, s *step) {
	switch s.verb.name {
	case "Over":
		for value := range co.Over(3*world.Step, nil) {
			e.log(s, value)
		}
	case "Each":
		e.hearThree(co, s)
	case "Take":
		var queue coroutine.Queue[int]
		e.later(s.number, func() { queue.Push(1); queue.Clear() })
		e.later(s.number+s.id%3, func() { queue.Push(2) })
		e.log(s, queue.Take(co))
	case "WaitErr":
		failure := coroutine.Sequence(rival(s.id, 1+s.number%3), coroutine.Fail(world.ErrJammed))
		e.log(s, co.WaitErr(failure))
	}
}

func (e *errand) hearThree(co *coroutine.Co, s *step) {
	var signal coroutine.Signal[int]
	for value := range 3 {
		e.later(value*s.number/4, func() { signal.Emit(value) })
	}
	for value := range signal.Each(co) {
		if e.log(s, value); value == 2 {
			return
		}
		co.Wait(rival(s.id, 1))
	}
}

// raceWithEvent has a rival race with an event. A condition of the same task causes
// the event, so that a pause delays both alike. Closing a channel is not among the
// events, because nobody can see that a channel is closed without receiving from it.
func (e *errand) raceWithEvent(s *step) instruction {
	var signal coroutine.Signal[int]
	var queue coroutine.Queue[int]
	channel := make(chan int, 1)
	event := []struct {
		next  *coroutine.Received[int]
		cause func()
	}{
		{signal.Next(), func() { signal.Emit(1) }},
		{queue.Next(), func() { queue.Push(1) }},
		{coroutine.Receive(channel), func() { channel <- 1 }},
	}[s.id%3]
	frames := 0
	sender := coroutine.WaitWhile(func() bool {
		if frames++; frames == 1+s.number%3 {
			event.cause()
		}
		return true
	})
	race := coroutine.WaitAny(event.next, rival(s.id/3, 1+s.number/3))
	return e.then(s, coroutine.During(race, sender), func() any {
		return fmt.Sprint("winner ", race.Winner(), " against ", event.next, ", OK ", event.next.OK())
	})
}

func (e *errand) composite(s *step) instruction {
	var children []instruction
	for _, child := range s.children {
		children = append(children, e.build(child))
	}
	body := coroutine.Sequence(children...)
	switch s.verb.name {
	case "WaitAll":
		return coroutine.WaitAll(children...)
	case "Scope":
		return coroutine.Scope(func(g *coroutine.Group) instruction {
			for _, child := range children {
				g.Play(child)
			}
			return g
		})
	case "OnlyWhile": // it is cut off after its body, as the limit may delay any step of that
		done := false
		finish := coroutine.Do(func() { done = true })
		return coroutine.OnlyWhile(func() bool { return !done }, coroutine.Sequence(body, finish, coroutine.Fail(world.ErrJammed)))
	case "Priority":
		var ran coroutine.Signal[int]
		first := true
		return coroutine.During(&ran, flow.Priority(
			flow.When(func() bool { return first }, coroutine.Sequence(body, coroutine.Do(func() { first = false }))),
			flow.When(nil, coroutine.Sequence(coroutine.Do(func() { ran.Emit(0) }), coroutine.Forever))))
	case "beside a loop":
		return coroutine.During(body, coroutine.Repeat(-1, rival(s.number, 1)), coroutine.Repeat(-(s.id%2), nil))
	case "PauseWhile":
		asked := 0
		return coroutine.PauseWhile(func() bool { asked++; return asked%(2+s.number%3) != 0 }, body)
	case "beside a paused loop":
		asked := 0
		forGood := func() bool { asked++; return asked > s.number }
		return coroutine.During(body, coroutine.PauseWhile(forGood, coroutine.Repeat(-1, nil)))
	}
	return body
}

// playErrand plays program beside tasks that want a turn in every frame, and pauses
// and resumes its tasks at random. It stops them after so many frames. It returns
// what the steps got, and a report if a value was lost.
func playErrand(seed uint64, program *step, limit int, frames int64) (got []string, lost string) {
	d := newDice(seed)
	e := &errand{s: coroutine.New(coroutine.WithResumeLimit(limit)), got: map[int][]string{}, sends: map[int64][]func(){}}
	for range d.IntN(4) {
		e.s.Play(coroutine.Repeat(-1, rival(d.IntN(5), 1)))
	}
	level := e.s.NewGroup()
	var tasks []*coroutine.Task
	for _, s := range program.children {
		tasks = append(tasks, level.Play(e.build(s)))
	}
	e.s.Attach()
	for pauses := d.IntN(3); level.Len() > 0 && e.s.Frame().Number < frames; e.s.Tick(world.Step) {
		for _, send := range e.sends[e.s.Frame().Number] {
			send()
		}
		for _, task := range tasks {
			if task.Resume(); d.IntN(4) < pauses {
				task.Pause()
			}
		}
	}
	if level.Len() > 0 {
		e.log(program, "is not over")
	}
	e.s.Close()
	return e.results()
}

func (e *errand) results() (got []string, lost string) {
	for _, id := range slices.Sorted(maps.Keys(e.got)) {
		got = append(got, fmt.Sprint("#", id, e.got[id]))
	}
	for _, box := range e.boxes {
		if box.sent != box.handled+box.unread() {
			lost += fmt.Sprintf("#%d was sent %d values, handled %d and left %d\n", box.step.id, box.sent, box.handled, box.unread())
		}
	}
	return got, lost
}

func TestResumeLimitChangesNothingThatATaskGets(t *testing.T) {
	const enoughFrames = 20_000
	forEachSeed(t, func(seed uint64) string {
		d := newDice(seed)
		limit := 1 + d.IntN(3)
		return smallestFailure(randomProgram(d, errandVerbs, roundNumbers), func(program *step) string {
			want, _ := playErrand(seed, program, 0, enoughFrames)
			got, _ := playErrand(seed, program, limit, enoughFrames)
			if slices.Contains(want, "#0 [is not over]") {
				return "it never ends, even with no limit"
			}
			return difference("no limit", want, fmt.Sprint("a limit of ", limit), got)
		})
	})
}

func TestStopUnderAResumeLimitLosesNoValue(t *testing.T) {
	forEachSeed(t, func(seed uint64) string {
		d := newDice(seed)
		limit, frames := d.IntN(4), d.Int64N(30)
		return smallestFailure(randomProgram(d, errandVerbs, roundNumbers), func(program *step) string {
			_, lost := playErrand(seed, program, limit, frames)
			return lost
		})
	})
}
