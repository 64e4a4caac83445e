package analyzers

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// A wait is a place that waits, by itself or in the functions that it calls.
//
// A routine waits through its handle, which is its yield or its *Co. The handle is
// the parameter that brought it in. It is nil for a stored handle: one that is
// read from a field, or from a variable that changes.
type wait struct {
	at     ast.Expr
	handle *types.Var
}

// A stage says when a function's waits are made.
type stage int

const (
	inCall   stage = iota // before the function returns, as with Co.Wait
	inResult              // when its result is called or ranged over, as with Co.Over
	stageCount
)

// findWaits adds each call and each loop that waits to the function that makes it.
// It also notes the functions whose result waits.
func (r *routines) findWaits(pass *analysis.Pass) {
	for at, call := range nodes[*ast.CallExpr](pass) {
		if !is[*ast.GoStmt](at.Parent().Node()) {
			r.addWaits(inCall, at, r.waitsOfCall(call))
		}
	}
	for at, loop := range nodes[*ast.RangeStmt](pass) {
		r.addWaits(inCall, at, r.waitsOfSequence(loop.X))
	}
	for at, exit := range nodes[*ast.ReturnStmt](pass) {
		if len(exit.Results) == 1 {
			r.addWaits(inResult, at, r.waitsOfSequence(exit.Results[0]))
		}
	}
}

// addWaits adds waits to the function that contains place, if there is one.
func (r *routines) addWaits(when stage, place inspector.Cursor, waits []wait) {
	for _, w := range waits {
		if function, ok := enclosingFunc(place); ok {
			r.addWait(when, function.Node(), w)
		}
	}
}

func (r *routines) addWait(when stage, function ast.Node, w wait) {
	if slices.Contains(r.waits[when][function], w) {
		return
	}
	r.waits[when][function], r.grew = append(r.waits[when][function], w), true
	declared := r.declaredAt(function)
	if declared == nil {
		return
	}
	known := &r.summaries[declared].Waits[when]
	if i := parameterIndex(declared.Signature(), w.handle); i < 0 {
		known.Stored = true
	} else if !slices.Contains(known.Parameters, i) {
		known.Parameters = append(known.Parameters, i)
	}
}

// waitsOfCall returns the waits that are made before call returns.
func (r *routines) waitsOfCall(call *ast.CallExpr) []wait { return r.waitsOfStage(inCall, call, call) }

// waitsOfStage returns the waits of one stage of call, placed at use.
func (r *routines) waitsOfStage(when stage, call *ast.CallExpr, use ast.Expr) []wait {
	if isConversion(r.info, call) {
		return nil
	}
	waits := r.waitsOfValue(when, call.Fun, use)
	for i, argument := range arguments(r.info, call) {
		if r.waitsThrough(when, call, i) {
			waits = append(waits, r.waitsOfHandle(argument, use)...)
		}
	}
	return waits
}

// waitsOfSequence returns the waits that ranging over value, or calling it, makes.
// A routine's body counts for none: a handle that it stores may be the one that it
// is given. The result of a call can have the same type, as with Signal[Instruction].Each.
func (r *routines) waitsOfSequence(value ast.Expr) []wait {
	if isBody(declaredType(r.info, value)) && !is[*ast.CallExpr](r.resolveFunc(value)) {
		return nil
	}
	return r.waitsOfValue(inCall, value, value)
}

// waitsOfValue returns the waits of one stage of a call of the function value, other
// than those through its arguments. They are placed at use, unless value is written
// as a literal, which shows them better.
func (r *routines) waitsOfValue(when stage, value, use ast.Expr) []wait {
	switch resolved := r.resolveFunc(value).(type) {
	case *ast.FuncLit:
		waits := r.outerWaitsOf(when, resolved)
		if when == inResult || !contains(value, resolved.Pos()) {
			for i := range waits {
				waits[i].at = use
			}
		}
		return waits
	case *ast.CallExpr:
		// Following only earlier calls ends the search for a circle such as f = wrap(f).
		if when == inCall && resolved.End() <= value.End() {
			return r.waitsOfStage(inResult, resolved, use)
		}
		return nil
	default:
		return r.waitsOfName(when, resolved, use)
	}
}

// outerWaitsOf returns a copy of a literal's waits, less those through its own parameters.
func (r *routines) outerWaitsOf(when stage, literal *ast.FuncLit) []wait {
	return slices.DeleteFunc(slices.Clone(r.waits[when][literal]), func(w wait) bool {
		return w.handle != nil && contains(literal, w.handle.Pos())
	})
}

// waitsOfName is waitsOfValue for an expression that names a function or a variable.
func (r *routines) waitsOfName(when stage, name, use ast.Expr) []wait {
	switch object := namedObject(r.info, name).(type) {
	case *types.Func:
		known := r.summaryOf(object).Waits[when]
		if selector, ok := name.(*ast.SelectorExpr); ok && known.Receiver {
			return []wait{{use, r.handleOf(selector.X)}}
		}
		if known.Stored {
			return []wait{{use, nil}}
		}
	case *types.Var:
		if handle := r.handleOf(name); when == inCall && isYield(object.Type()) && (handle != nil || isCalledYield(object)) {
			return []wait{{use, handle}}
		}
	}
	return nil
}

// waitsThrough reports whether the function that call calls waits through its parameter i.
func (r *routines) waitsThrough(when stage, call *ast.CallExpr, i int) bool {
	callee := r.resolveFunc(call.Fun)
	if literal, ok := callee.(*ast.FuncLit); ok {
		signature := signatureOf(r.info, literal)
		return slices.ContainsFunc(r.waits[when][literal], func(w wait) bool { return parameterIndex(signature, w.handle) == i })
	}
	if function, ok := namedObject(r.info, callee).(*types.Func); ok {
		return slices.Contains(r.summaryOf(function).Waits[when].Parameters, i)
	}
	// The code is not known, but a generator or a script is there to wait.
	return when == inCall && isBody(r.info.TypeOf(call.Fun))
}

// waitsOfHandle returns the waits that are made by waiting through handle. A yield
// may be any function, such as a wrapper of the real one, or a test's stand-in.
func (r *routines) waitsOfHandle(handle, use ast.Expr) []wait {
	if isNamed(r.info.TypeOf(handle), libraryPath, "Co") {
		return []wait{{use, r.handleOf(handle)}}
	}
	return r.waitsOfValue(inCall, handle, use)
}

// reportWaits reports each place among waits once.
func reportWaits(pass *analysis.Pass, waits []wait, problem string) {
	reported := map[ast.Expr]bool{}
	for _, w := range waits {
		if !reported[w.at] && !routinesOf(pass).mayBeFilter(w.handle) {
			reported[w.at] = true
			pass.ReportRangef(w.at, "%s waits %s", w.name(), problem)
		}
	}
}

func (w wait) name() string {
	if call, ok := w.at.(*ast.CallExpr); ok {
		return types.ExprString(call.Fun)
	}
	return types.ExprString(w.at)
}
