// Package flow decides who runs when. A [Machine] runs one state at a time, [Priority]
// runs the most urgent of several actions, and a [Semaphore] lets a few tasks at a time
// do something.
//
// All give instructions for package coroutine. They belong to the loop of the tasks that
// use them: from another goroutine, reach them through [coroutine.Scheduler.Post].
package flow
