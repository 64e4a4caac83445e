package analyzers

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
)

// CallbackWait reports a wait inside Do, a condition or another callback.
var CallbackWait = &analysis.Analyzer{
	Name: "callbackwait",
	Doc: `report a wait inside Do, a condition or another callback

Only a routine's own body may call its yield or Co.Wait. Conditions, callbacks and
Begin methods are called by the loop, and Async work and go statements run on
other goroutines, so none of them can wait.`,
	Requires: []*analysis.Analyzer{inspect.Analyzer, routineFinder},
	Run:      checkCallbacks,
}

func checkCallbacks(pass *analysis.Pass) (any, error) {
	const (
		inRoutine   = "wait in the routine's body, or use a Routine or Script as the instruction"
		inGoroutine = "on another goroutine, where no routine runs; " +
			"wait in the routine for the work's result, or use WaitAll to wait side by side"
	)
	r := routinesOf(pass)
	for _, h := range r.handovers {
		switch waits := r.waitsOfValue(inCall, h.function, h.function); h.role {
		case asCallback:
			reportWaits(pass, waits, "in a function given to "+h.to+", which is not a part of the routine; "+inRoutine)
		case asBackground:
			reportWaits(pass, waits, inGoroutine)
		}
	}
	for _, statement := range nodes[*ast.GoStmt](pass) {
		reportWaits(pass, r.waitsOfCall(statement.Call), inGoroutine)
	}
	for _, declaration := range nodes[*ast.FuncDecl](pass) {
		if isBegin(r.declaredAt(declaration)) {
			reportWaits(pass, r.waits[inCall][declaration], "in Begin, which is not a part of any routine; use Waiter.Sub")
		}
	}
	return nil, nil
}
