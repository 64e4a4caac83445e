//go:build !cgo

package main

import "testing"

func TestCallbacks(t *testing.T) { t.Skip("callbacks from C need cgo") }
