// Package prooftest checks the library's main promises on seeded random programs:
//
//   - In exact time a program gives the same timeline however time is cut into frames.
//   - A scene ends the same whether it is watched, hurried or skipped.
//   - No value of a queue and no permit is lost or doubled, and a machine never
//     has two states alive.
//   - The resume limit changes when a task runs, but not what it gets.
//
// There is no model here, as there is in package modeltest. A test plays one
// program in several ways and compares the results, or checks a rule as it plays.
//
// Each test runs 1,000 programs, or 100 with the race detector and on js/wasm. To
// run more, or to run one again:
//
//	go test ./internal/test/prooftest -timeout 1h -programs 100000
//	go test ./internal/test/prooftest -first 4711 -programs 1
package prooftest
