package analyzers

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// A role says where a function runs once it has been handed over.
type role int

const (
	asCallback   role = iota + 1 // on the loop, outside any routine
	asRoutine                    // as a routine, with a handle of its own
	asBackground                 // on another goroutine
)

// A handover is a place where a function value is given to the library to run.
type handover struct {
	function ast.Expr
	role     role
	to       string // what takes it, for messages
}

// librarySummary returns what a function of the library promises. The roles of its
// parameters go by declared types, so a function that is only a Queue's value has none.
func librarySummary(function *types.Func) *summary {
	s := &summary{
		HandsOver:      map[int]role{},
		ReturnsRelease: isFuncOf(function, libraryPath, "Hold"),
		ReturnsKeeper:  isFuncOf(function, libraryPath, "Try", "Async"),
	}
	if isFrom(function, libraryPath) {
		s.Waits = libraryWaits[function.Name()]
	}
	parameters := function.Signature().Params()
	for i := range parameters.Len() {
		t := parameters.At(i).Type()
		switch _, isFunc := t.Underlying().(*types.Signature); {
		case !isFunc || !function.Exported():
		case isBody(t):
			s.HandsOver[i] = asRoutine
		case isFuncOf(function, libraryPath, "Async"):
			s.HandsOver[i] = asBackground
		default:
			s.HandsOver[i] = asCallback
		}
	}
	return s
}

// findHandovers lists the package's handovers anew.
func (r *routines) findHandovers(pass *analysis.Pass) {
	r.handovers = nil
	for at, call := range nodes[*ast.CallExpr](pass) {
		if (isGenerator(r.info.TypeOf(call)) || isConversion(r.info, call)) && r.isCalledInPlace(at) {
			continue // a Routine that is called with a yield is a part of that yield's routine
		}
		roles := r.rolesOfArguments(call)
		for i, argument := range arguments(r.info, call) {
			if roles[i] != 0 {
				r.addHandover(at, handover{argument, roles[i], types.ExprString(call.Fun)})
			}
		}
	}
	// A generator that is returned has left the routine that made it.
	for _, exit := range nodes[*ast.ReturnStmt](pass) {
		for _, result := range exit.Results {
			if isGenerator(r.info.TypeOf(result)) {
				r.handovers = append(r.handovers, handover{result, asRoutine, "return"})
			}
		}
	}
}

// rolesOfArguments returns the roles that call gives to its arguments, by index.
func (r *routines) rolesOfArguments(call *ast.CallExpr) map[int]role {
	if isConversion(r.info, call) {
		return map[int]role{0: roleOfType(r.info.TypeOf(call.Fun))}
	}
	callee := calledFunc(r.info, call)
	roles := map[int]role{}
	if isLibrary(callee) || callsYield(r.info, call) {
		for i, argument := range arguments(r.info, call) {
			if !is[*ast.CallExpr](r.resolve(argument)) { // a conversion is a handover by itself
				roles[i] = roleOfType(r.info.TypeOf(argument))
			}
		}
	}
	maps.Copy(roles, r.summaryOf(callee).HandsOver)
	return roles
}

// roleOfType returns the role of a function whose type makes it an instruction, or 0.
func roleOfType(t types.Type) role {
	switch {
	case isNamed(t, libraryPath, "Routine"):
		return asRoutine
	case isNamed(t, libraryPath, "KeepWaiting", "InstructionFunc"):
		return asCallback
	}
	return 0
}

// addHandover records h. If it hands over a parameter, then the callers of that
// parameter's function hand over their argument.
func (r *routines) addHandover(at inspector.Cursor, h handover) {
	r.handovers = append(r.handovers, h)
	for declaration := range at.Enclosing((*ast.FuncDecl)(nil)) {
		function := r.declaredAt(declaration.Node())
		roles := r.summaries[function].HandsOver
		if i := parameterIndex(function.Signature(), r.parameter(h.function)); i >= 0 && roles[i] == 0 {
			roles[i], r.grew = h.role, true
		}
	}
}

// isCalledInPlace reports whether the value of the expression at value is only
// called or ranged over, at once or through a new local variable.
func (r *routines) isCalledInPlace(value inspector.Cursor) bool {
	definition, ok := parentOf(value).Node().(*ast.AssignStmt)
	if !ok || definition.Tok != token.DEFINE || len(definition.Lhs) != 1 {
		return isCalled(value)
	}
	variable := r.info.Defs[definition.Lhs[0].(*ast.Ident)]
	function, _ := enclosingFunc(value)
	for use := range usesOf(r.info, function, variable) {
		if !isCalled(use) {
			return false
		}
	}
	return true
}

func isCalled(value inspector.Cursor) bool {
	switch user := parentOf(value).Node().(type) {
	case *ast.CallExpr:
		return ast.Unparen(user.Fun) == value.Node()
	case *ast.RangeStmt:
		return ast.Unparen(user.X) == value.Node()
	}
	return false
}

// isHandedOver reports whether function is ever given that role.
func (r *routines) isHandedOver(function ast.Node, as role) bool {
	if declared := r.declaredAt(function); declared != nil && isBegin(declared) {
		return as == asCallback
	}
	return slices.ContainsFunc(r.handovers, func(h handover) bool {
		return h.role == as && r.functionOf(h.function) == function
	})
}
