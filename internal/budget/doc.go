// Package budget finds the tasks that would never let a frame end.
//
// An endless loop runs inside one task, or through tasks that wake each other, or
// through ever new tasks. One rule covers all three: a task answers for the work
// that it causes, and fails only if it goes on with a loop that has cost too much.
// A task that merely listens to such a loop, or that started it, is not in it.
//
// The package knows nothing of routines, and stops no task itself. A scheduler has
// one [Ledger], and each task has one [Budget]. The scheduler tells the Ledger of
// every wait, start and wake. If the answer is an [Excess] other than [None], the
// task has "run away", and the scheduler fails it. All counts begin again in each
// frame. Nothing here is safe for use by two goroutines at once.
//
// # Work
//
// Work is counted, not timed, so a game fails in the same way on every computer.
//
//	a wait                                 1   Ledger.Spend
//	a wake                                 3   Ledger.Wake
//	a start                            1 + 7   Ledger.Start (the 1 is the starter's)
//	a new task that does not end at once  18   Ledger.Lives
//
// The figures on this page are for [DefaultLimit], at which maxWaits is 1,000,000 and
// maxWork is 10,000,000. All but the depth and the laps scale with the limit.
//
// # Terms
//
// An origin is a task that no other task started in this frame. Either it is from an
// earlier frame, or the game started it from outside any task.
//
// A family is an origin and all the tasks that it starts in this frame, directly or
// through others. The family's work is the work of all its tasks but the origin.
//
// A task's generation is the number of starts between its origin and itself. If a
// level starts a boss, and the boss starts a bullet, then the level is generation 0,
// the boss 1, and the bullet 2. In the next frame, each of the three is an origin.
//
// A task's suspect is one of the tasks that caused it to run: the task that started
// or woke it, or one further back in that chain. The task's work is charged to its
// suspect. With each start or wake, a task either passes on the suspect that it
// received, or names itself as the suspect. It names itself if it has no suspect, or
// if it has been woken more than twice as often as its suspect had been when named.
// So a loop soon has a suspect that is inside the loop.
//
// A lap is one round of a loop of wakes. A task completes a lap when it names itself,
// and a later wake brings it back as its own suspect: it has caused its own turn. A
// task that only listens wakes nobody in the loop, so it completes no laps.
//
// # A loop inside one task
//
// A door waits again and again for something that is already true. Its first 999,999
// waits pass. Wait number 1,000,000, which is maxWaits, gets [TooManyWaits]. If
// another task wakes the door, the count begins again.
//
// # A loop through tasks that wake each other
//
// The player wakes a guard. The guard wakes a dog and waits, the dog wakes the guard
// and waits, and so on. Each wake clears the count of waits, so neither of them comes
// near maxWaits.
//
// The guard has been woken once and the player never, so the guard names itself. The
// dog passes that suspect back, and the guard has completed a lap. Each lap charges
// two wakes and two waits to the guard: 8 units. In lap 1,250,001 the total passes the
// limit of 10,000,000, and the guard's next wait gets [Loop]. The player and the dog
// do not fail.
//
// The limit is higher before lap 32, and lower if loops of wakes have already done
// much work in the frame. See manyLaps and loopLimit.
//
// # A loop through ever new tasks
//
// A level starts a slime. Each slime waits, is woken by the task that started it, and
// then starts the next slime. No task is woken twice, so there are no laps. But all the
// slimes are in the level's family, and each adds 8 + 1 + 18 + 3 = 30 units to its work.
//
// A start is refused if the family's work is over 10,000,000 + 70,000,000/g, where g is
// the generation of the new task. When the slime of generation 333,341 tries to start
// the next one, the work is 10,000,230 and the limit is 10,000,209. That slime gets
// [Loop]. The level can still start tasks, as the limit for generation 1 is 80,000,000.
//
// # Too deep
//
// A cutscene plays itself as its first step. The scheduler measures the nesting, and
// fails the task with [TooDeep] at 10,000 levels, which is [MaxDepth]. This package only
// counts the failure: if the task is not an origin, [Ledger.RanAway] adds 2,500,000 to
// the work of its family. So a level that starts such cutscenes in a loop gets [Loop]
// after 32 of them.
//
// A slime starts two slimes in its first step, and so on. That is a fork: starts that nest
// too deep. When the slime of generation 10,000 fails, each slime above it is about to start
// its second. So the family's work is raised to the limit of generation 10, and only
// earlier generations can still be started. The slime of generation 8 starts its second, and
// that one fails too, as it tries to start generation 10. Two of the starts of that slime
// have now led to such a failure, so it gets [Loop] itself, and so on up to generation 1.
//
// # Too far behind
//
// Each of 1,000 torches flickers once a millisecond, and one frame lasts an hour. Each
// torch has missed 3,600,000 steps, which is more than maxWaits allows. Such a step costs
// 4 units: 1 for its wait, and 3 in [Ledger.CatchUp]. The torches take turns, and after
// 2,500 steps each the frame has done 10,000,000 units. Every torch then gets
// [TooFarBehind] at its next step, long before it would reach maxWaits.
package budget
