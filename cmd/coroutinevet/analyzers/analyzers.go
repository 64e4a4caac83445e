// Package analyzers holds the checks of the command coroutinevet, which find
// mistakes in code that uses package coroutine. Import it to run them from another
// driver of [analysis.Analyzer] values, such as golangci-lint or a vet tool of
// your own.
package analyzers

import "golang.org/x/tools/go/analysis"

// All returns every check, in a new slice. More may be added.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		BareDuration,
		CallbackWait,
		DeferredWait,
		DroppedError,
		DroppedRelease,
		DroppedYield,
		FloatDuration,
		OuterWait,
		RoutineSleep,
		Unyielded,
	}
}
