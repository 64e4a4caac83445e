// Package modeltest tests the scheduler with random programs. It has no code
// outside its tests.
//
// A program is plain data: trees of waits, and calls that start, stop, pause and
// wake them. Running it gives a timeline, which lists all that the program's code
// saw happen. There are three checks.
//
//   - Model: the real scheduler and a naive one, which scans a list each frame,
//     must give the same timeline.
//   - Invariants: every program must run each deferred call once, report each
//     failure once, resume nothing that was stopped and leave no goroutine. No
//     routine's time may run backwards, no wait may end early, and a queue must
//     give out each value once, in order. This check needs no model, so its "wild"
//     programs also have routines that ignore a stop, and tasks that are started
//     before the scheduler is attached.
//   - Recording: one large scene must give the same timeline on every platform
//     and Go version. The file testdata/scene.txt has a line for each of its
//     frames, with the number of events and their hash.
//
// Every program must also keep to the table of states in internal/engine/state.
//
// The files named model_*_test.go are the naive scheduler. The type game runs a
// program on the real one.
//
// By default the programs come from fixed seeds, and take a few seconds. For more:
//
//	go test ./internal/test/modeltest -run 'Model/seeded' -programs 1000000
//	go test ./internal/test/modeltest -run 'Invariants/seeded' -programs 1000000
//	go test ./internal/test/modeltest -run '/rapid' -rapid.seed 0 -rapid.checks 100000
//	go test ./internal/test/modeltest -run '^$' -fuzz FuzzModel
//	go test ./internal/test/modeltest -run '^$' -fuzz FuzzInvariants
//
// A failed test prints its program, without the parts that it does not need in
// order to fail.
//
// If the recorded scene changes, its test names the first frame that differs and
// prints that frame's events. To see which events changed, write the whole timeline
// here and at a commit where the test passes, and compare the two:
//
//	git worktree add --detach /tmp/before COMMIT
//	go test -C /tmp/before ./internal/test/modeltest -run Recorded -timeline /tmp/before.txt
//	go test ./internal/test/modeltest -run Recorded -timeline /tmp/after.txt
//	diff -u /tmp/before.txt /tmp/after.txt
//	git worktree remove /tmp/before
//
// If you change the scheduler's order on purpose, change the model to match, and
// record the scene again:
//
//	go test ./internal/test/modeltest -update
package modeltest
