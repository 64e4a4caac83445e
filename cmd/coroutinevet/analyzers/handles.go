package analyzers

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// handles says which handles a function waits through.
type handles struct {
	Parameters []int // by their index
	Receiver   bool  // the function is a method of Co
	Stored     bool  // one in a field or a variable
}

func (h handles) exist() bool { return h.Receiver || h.Stored || len(h.Parameters) > 0 }

// libraryWaits lists the functions of package coroutine that wait, by name.
var libraryWaits = map[string][stageCount]handles{
	"Wait":    {inCall: {Receiver: true}},
	"WaitErr": {inCall: {Receiver: true}},
	"Take":    {inCall: {Parameters: []int{0}}},
	"Over":    {inResult: {Receiver: true}},
	"Each":    {inResult: {Parameters: []int{0}}},
}

// handleOf returns the parameter that expression waits through, or nil if the handle is stored.
func (r *routines) handleOf(expression ast.Expr) *types.Var {
	if parameter := r.parameter(expression); parameter != nil && isHandle(parameter.Type()) {
		return parameter
	}
	return nil
}

// mayBeFilter reports whether handle has no more than the shape of a yield.
func (r *routines) mayBeFilter(handle *types.Var) bool {
	return handle != nil && isYield(handle.Type()) && !isCalledYield(handle) && !r.generatorYields[handle]
}

// findGeneratorYields notes the parameter of each generator, which is a yield by any name.
func (r *routines) findGeneratorYields(pass *analysis.Pass) {
	for at := range nodes[*ast.FuncType](pass) {
		if function := at.Parent().Node(); is[*ast.FuncDecl](function) || is[*ast.FuncLit](function) {
			if signature := signatureOf(r.info, function); isGenerator(signature) {
				r.generatorYields[signature.Params().At(0)] = true
			}
		}
	}
}

// isCalledYield reports whether the name or the type of variable says "yield". That
// tells a stored yield from a filter of instructions, which has the same shape.
func isCalledYield(variable *types.Var) bool {
	alias, ok := variable.Type().(*types.Alias)
	return ok && isFrom(alias.Obj(), libraryPath) || strings.Contains(strings.ToLower(variable.Name()), "yield")
}
