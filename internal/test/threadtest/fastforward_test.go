package main

import (
	"testing"
)

var fastForwardOutput = map[string][]string{
	"fast-forward/skipped": {
		"tick", "boss enters", "boss acts", "boss acts",
		"dump shows the boss: true, <nil>",
		"tick", "boss leaves", "gold is paid", "curtain",
		"done: true, <nil>",
	},
	"fast-forward/stopped": {
		"boss enters", "guard enters",
		"tick", "boss acts", "guard acts", "boss acts", "guard acts",
		"curtain", "boss leaves", "guard leaves", "0 tasks left",
	},
}

func TestFastForward(t *testing.T) {
	for scene, want := range fastForwardOutput {
		expectInBothLoops(t, scene, want...)
	}
}

func TestFastForwardOnWasm(t *testing.T) { expectOnWasm(t, fastForwardOutput) }
