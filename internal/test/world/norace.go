//go:build !race

package world

// RaceEnabled reports whether the race detector is on.
const RaceEnabled = false
