//go:build race

package world

// RaceEnabled reports whether the race detector is on. Large tests are then made
// small, as the detector takes about 20 KB for each coroutine.
const RaceEnabled = true
