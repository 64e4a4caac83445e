// Package cthreadtest tests loops that run on a thread which C made, as when a game
// is a library that an engine loads. Go treats such a thread differently on Windows.
package cthreadtest
