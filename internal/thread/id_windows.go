package thread

import "syscall"

// Package syscall loads this DLL only from the system's own folder.
var getCurrentThreadID = syscall.NewLazyDLL("kernel32.dll").NewProc("GetCurrentThreadId")

// id returns a number for the caller's thread. Go counts this as a call into C.
func id() int {
	thread, _, _ := syscall.SyscallN(getCurrentThreadID.Addr())
	return int(thread)
}
