//go:build cgo

package main

import (
	"time"

	"github.com/coroutine/coroutine"
)

var _ = register(map[string]scene{
	"window": {main: func() { runWindow(&window{framesLeft: 2}, actor("door"), func() { say("draw") }) }},
})

// runWindow is a locked loop of the kind that GLFW needs.
func runWindow(window *window, openDoor coroutine.Routine, draw func()) {
	s := coroutine.New()
	defer s.Close()
	window.OnKey(func() { s.Start(openDoor) }) // called from C
	for !window.ShouldClose() {
		window.PollEvents()
		s.BeginFrame(time.Second / 60)
		draw()
		s.EndFrame()
		window.SwapBuffers()
	}
}

// A window stands in for GLFW's. A key is pressed before its last frame.
type window struct {
	framesLeft int
	onKey      func()
}

func (w *window) OnKey(handler func()) { w.onKey = handler }

func (w *window) ShouldClose() bool { return w.framesLeft == 0 }

func (w *window) SwapBuffers() { w.framesLeft-- }

func (w *window) PollEvents() {
	if w.framesLeft == 1 {
		viaC(w.onKey)
		say("key pressed")
	}
}
