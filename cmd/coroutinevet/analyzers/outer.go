package analyzers

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
)

// OuterWait reports an inner routine that waits through an outer *Co or yield.
var OuterWait = &analysis.Analyzer{
	Name: "outerwait",
	Doc: `report an outer *Co or yield that is used in an inner routine

A yield or *Co is valid only in the routine that it was given to. An inner routine
must wait through its own. Give both the same name, so that the inner one hides
the outer.`,
	Requires: []*analysis.Analyzer{inspect.Analyzer, routineFinder},
	Run:      checkInnerRoutines,
}

func checkInnerRoutines(pass *analysis.Pass) (any, error) {
	r := routinesOf(pass)
	root := pass.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root()
	var outer, stored []wait
	for _, h := range r.handovers {
		function := r.functionOf(h.function)
		if h.role != asRoutine || function == nil {
			continue
		}
		at, _ := root.FindNode(function)
		for _, w := range r.waits[inCall][function] {
			if w.handle != nil && !contains(function, w.handle.Pos()) {
				outer = append(outer, w)
			} else if w.handle == nil && !r.mayStoreHandle(at) {
				stored = append(stored, w)
			}
		}
	}
	reportWaits(pass, outer, "through the *Co or yield of an outer routine; use this routine's own")
	reportWaits(pass, stored, "through a stored *Co or yield, which cannot be this routine's own; pass this routine's own to it")
	return nil, nil
}

// mayStoreHandle reports whether a routine does more with its own handle than wait
// through it or call its methods. If so, a handle in a field or a variable may be its own.
func (r *routines) mayStoreHandle(routine inspector.Cursor) bool {
	for parameter := range signatureOf(r.info, routine.Node()).Params().Variables() {
		for use := range usesOf(r.info, routine, parameter) {
			if !r.leavesNoCopy(use) {
				return true
			}
		}
	}
	return false
}

// leavesNoCopy reports whether a use of a handle is sure not to store it.
func (r *routines) leavesNoCopy(use inspector.Cursor) bool {
	user := parentOf(use)
	switch node := user.Node().(type) {
	case *ast.SelectorExpr:
		return isCalled(user)
	case *ast.CallExpr:
		if callee := calledFunc(r.info, node); isLibrary(callee) {
			return r.summaryOf(callee).waits()
		}
	}
	return isCalled(use)
}
