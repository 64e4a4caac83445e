package droppederror

import (
	"context"
	"fmt"
	"time"

	"game/commands"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/flow"
)

var pickLock coroutine.Instruction

func findPath(context.Context) (string, error) { return "", nil }

func onlyWaitedFor(s *coroutine.Scheduler, co *coroutine.Co, yield coroutine.Yield, waiter coroutine.Waiter) {
	co.Wait(coroutine.Try(pickLock))                                // want `the error of coroutine\.Try is never read.*Attempt\.Err.*Co\.WaitErr`
	co.Wait(coroutine.Async(findPath))                              // want `the error of coroutine\.Async is never read.*Job\.Result`
	yield((coroutine.Try(pickLock)))                                // want "never read"
	s.Play(coroutine.Try(pickLock), coroutine.Name("thief"))        // want "never read"
	waiter.Sub(coroutine.Try(pickLock), nil)                        // want "never read"
	coroutine.Try(pickLock).Begin(waiter)                           // want "never read"
	co.Wait(coroutine.Instruction(coroutine.Try(pickLock)))         // want "never read"
	co.Wait(coroutine.WaitAll(nil, nil, coroutine.Async(findPath))) // want "never read"
	co.Wait(flow.Priority(flow.When(nil, coroutine.Try(pickLock)))) // want "never read"

	// A job's error does not fail its wait, so neither of these gets it.
	fmt.Println(co.WaitErr(coroutine.Async(findPath)))  // want `Job\.Result`
	attempt := coroutine.Try(coroutine.Async(findPath)) // want `Job\.Result`
	co.Wait(attempt)
	fmt.Println(attempt.Err())
}

func inCombinator() coroutine.Instruction {
	return coroutine.Repeat(-1, coroutine.Try(pickLock)) // want "never read"
}

func keptAndNotRead(co *coroutine.Co) {
	attempt := coroutine.Try(pickLock) // want "never read"
	co.Wait(coroutine.Timeout(attempt, time.Second))

	var watched = coroutine.Async(findPath) // want "never read"
	co.Wait(coroutine.During(watched, coroutine.WaitUntil(watched.Done)))
	fmt.Println(watched.String(), watched.Done(), watched != nil)

	var later *coroutine.Attempt
	co.Wait(coroutine.Do(func() { later = coroutine.Try(pickLock) })) // want "never read"
	var same coroutine.Instruction = later
	co.Wait(same)

	first, second := coroutine.Try(pickLock), coroutine.Async(findPath) // want "Async is never read"
	co.Wait(coroutine.WaitAll(first, second))
	fmt.Println(first.Err())

	left := coroutine.Try(pickLock) // want "never read"
	right := left
	left = right
	co.Wait(left)
}

func readWithoutTheError(co *coroutine.Co) {
	search := coroutine.Async(findPath) // want "never read"
	co.Wait(search)
	path, _ := search.Result()
	var again, _ = search.Result()
	search.Result()
	fmt.Println(path, again)

	attempt := coroutine.Try(pickLock) // want "never read"
	co.Wait(attempt)
	attempt.Err()
}

func loadMap() *coroutine.Job[string] { return commands.Load("map") }

func throughFunctions(co *coroutine.Co) {
	co.Wait(commands.Load("boss")) // want `the error of commands\.Load is never read.*Job\.Result`
	co.Wait(loadMap())             // want "loadMap is never read"
}

func read(co *coroutine.Co) (string, error) {
	attempt := coroutine.Try(pickLock)
	if co.Wait(attempt); attempt.Err() != nil {
		return "", nil
	}

	checked := loadMap()
	co.Wait(checked)
	if _, err := checked.Result(); err != nil {
		return "", err
	}
	level, _ := checked.Result()

	inCallback := coroutine.Try(pickLock)
	co.Wait(coroutine.Sequence(inCallback, coroutine.Do(func() { fmt.Println(level, inCallback.Err()) })))

	original := coroutine.Try(pickLock)
	copied := original
	co.Wait(original)
	failure := copied.Err
	fmt.Println(failure())

	search := coroutine.Async(findPath)
	co.Wait(search)
	return search.Result()
}

func meant(co *coroutine.Co) string {
	attempt := coroutine.Try(pickLock)
	co.Wait(attempt)
	_ = attempt.Err()

	warmUp := coroutine.Async(findPath)
	co.Wait(warmUp)
	_, _ = warmUp.Result()

	search := coroutine.Async(findPath)
	co.Wait(search)
	path, err := search.Result()
	_ = err

	hint := coroutine.Async(findPath)
	co.Wait(hint)
	var _ = hint
	return path
}

type thief struct{ last *coroutine.Attempt }

var opening = coroutine.Try(pickLock)

func (t *thief) remembered() *coroutine.Attempt {
	t.last = coroutine.Try(pickLock)
	return t.last
}

func (t *thief) cached() *coroutine.Attempt {
	if t.last != nil {
		return t.last
	}
	return coroutine.Try(pickLock)
}

func (t *thief) rememberedLast() (attempt *coroutine.Attempt) {
	defer func() { t.last = attempt }()
	return coroutine.Try(pickLock)
}

func hidden() coroutine.Instruction { return coroutine.Try(pickLock) }

func escapes(co *coroutine.Co, t *thief, jobs *coroutine.Queue[*coroutine.Job[string]], watch func(coroutine.Instruction)) (named *coroutine.Attempt) {
	co.Wait(coroutine.WaitAll(opening, t.remembered(), t.cached(), t.rememberedLast(), hidden()))

	stored, passed, listed, pointed := coroutine.Try(pickLock), coroutine.Try(pickLock), coroutine.Try(pickLock), coroutine.Try(pickLock)
	queued := coroutine.Async(findPath)
	named = coroutine.Try(pickLock)
	co.Wait(coroutine.WaitAll(stored, passed, listed, pointed, queued, named))
	t.last = stored
	watch(passed)
	fmt.Println([]*coroutine.Attempt{listed}, &pointed)
	jobs.Push(queued)
	return
}

// Another part of the game started this job, and may have read its error.
func given(co *coroutine.Co, search *coroutine.Job[string]) string {
	co.Wait(search)
	path, _ := search.Result()
	return path
}

// These are reported by unyielded, and one report is enough.
func neverWaitedFor() bool {
	coroutine.Try(pickLock)
	search := coroutine.Async(findPath)
	return search.Done()
}
