//go:build !linux && !windows

package thread

// id returns 0, because Go has no cheap way to tell threads apart on this system.
func id() int { return 0 }
