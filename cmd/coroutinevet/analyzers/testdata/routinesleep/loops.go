package routinesleep

import (
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/ease"
	"github.com/coroutine/coroutine/flow"
)

func sleepsInConditionsAndCurves(co *coroutine.Co) {
	co.Wait(coroutine.OnlyWhile(func() bool { time.Sleep(time.Second); return true }, nil))      // want "freezes"
	co.Wait(flow.Priority(flow.When(func() bool { time.Sleep(time.Second); return true }, nil))) // want "freezes"
	slow := func(t float64) float64 { time.Sleep(time.Second); return t }                        // want "freezes"
	for range co.Over(time.Second, ease.Reverse(slow)) {
		time.Sleep(time.Second) // want "freezes"
	}
}
