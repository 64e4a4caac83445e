package analyzers

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
)

// DroppedError reports a Try or an Async whose error is never read.
var DroppedError = &analysis.Analyzer{
	Name: "droppederror",
	Doc: `report a Try or an Async whose error is never read

An Attempt and a Job keep an error or a panic to themselves: the wait ends as if
all went well, and the error handler hears nothing. Read it from Attempt.Err or
Job.Result. Co.WaitErr can take the place of a Try, and does not hide a panic.

Nothing is reported for a value that is returned, stored, or passed to a function
outside the library, since other code may read it. Write _ = attempt.Err() or
_, _ = job.Result() where dropping the error is meant.`,
	Requires: []*analysis.Analyzer{inspect.Analyzer, routineFinder},
	Run:      checkErrors,
}

func checkErrors(pass *analysis.Pass) (any, error) {
	const (
		forAttempt = "read Attempt.Err after the wait, or use Co.WaitErr"
		forJob     = "read it from Job.Result after the wait"
	)
	for at, call := range nodes[*ast.CallExpr](pass) {
		if !routinesOf(pass).isNewKeeper(call) || !losesError(pass.TypesInfo, at) {
			continue
		}
		advice := forAttempt
		if isNamed(pass.TypesInfo.TypeOf(call), libraryPath, "Job") {
			advice = forJob
		}
		pass.ReportRangef(call, "the error of %s is never read, so a failure or a panic in it goes unseen; %s",
			types.ExprString(call.Fun), advice)
	}
	return nil, nil
}

// isKeeper reports whether t is an instruction that keeps an error until it is asked for it.
func isKeeper(t types.Type) bool { return isNamed(t, libraryPath, "Attempt", "Job") }

// isNewKeeper reports whether expression is a call that returns an Attempt or a Job
// that no other code has.
func (r *routines) isNewKeeper(expression ast.Expr) bool {
	call, ok := ast.Unparen(expression).(*ast.CallExpr)
	return ok && r.summaryOf(calledFunc(r.info, call)).ReturnsKeeper
}

// findKeepers marks the functions that return a new Attempt or Job on every path.
func (r *routines) findKeepers(pass *analysis.Pass) {
	alwaysNew := map[*types.Func]bool{}
	for at, exit := range nodes[*ast.ReturnStmt](pass) {
		function, _ := enclosingFunc(at)
		if declared := r.declaredAt(function.Node()); declared != nil {
			soFar, seen := alwaysNew[declared]
			alwaysNew[declared] = (soFar || !seen) && len(exit.Results) == 1 && r.isNewKeeper(exit.Results[0])
		}
	}
	for function, isNew := range alwaysNew {
		if s := r.summaries[function]; isNew && !s.ReturnsKeeper && returnsKeeper(function) {
			s.ReturnsKeeper, r.grew = true, true
		}
	}
}

// returnsKeeper reports whether a caller of function can read an error from its result.
// A named result is left out, since a deferred call may keep a copy of it.
func returnsKeeper(function *types.Func) bool {
	results := function.Signature().Results()
	return results.Len() == 1 && isKeeper(results.At(0).Type()) && results.At(0).Name() == ""
}
