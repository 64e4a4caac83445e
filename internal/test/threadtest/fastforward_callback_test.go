//go:build cgo

package main

import "testing"

func TestCallbackReachesInsideFastForward(t *testing.T) {
	expect(t, "callback/fast-forward/locked",
		"boss enters", "tick", "guard enters", "boss acts", "guard acts", "boss acts", "guard acts",
		"tick", "curtain", "boss leaves", "guard leaves", "0 tasks left")
	expect(t, "callback/fast-forward/unlocked",
		"boss enters", "guard enters", "tick", "boss acts", "guard acts", "boss acts", "guard acts",
		"curtain", "boss leaves", "guard leaves", "tick", "0 tasks left")
}

func TestLastGotoFromACallbackWins(t *testing.T) {
	expect(t, "callback/goto/locked", "walker enters", "tick", "walker leaves", "diver enters", "diver leaves")
	expect(t, "callback/goto/unlocked", "walker enters", "walker leaves", "tick", "diver enters", "diver leaves")
}
