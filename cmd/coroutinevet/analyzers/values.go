package analyzers

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
)

// values knows what a package assigns to each variable and field. A nil expression
// stands for a value that has no expression of its own, such as that of a range.
type values struct {
	info     *types.Info
	assigned map[types.Object][]ast.Expr
	passed   map[types.Object][]ast.Expr // to each parameter, by calls of its function
}

func findValues(pass *analysis.Pass) values {
	v := values{pass.TypesInfo, map[types.Object][]ast.Expr{}, map[types.Object][]ast.Expr{}}
	for _, statement := range nodes[*ast.AssignStmt](pass) {
		for i, target := range statement.Lhs {
			v.add(target, valueAt(statement.Rhs, i, len(statement.Lhs)))
		}
	}
	for _, spec := range nodes[*ast.ValueSpec](pass) {
		for i := 0; i < len(spec.Names) && len(spec.Values) > 0; i++ {
			v.add(spec.Names[i], valueAt(spec.Values, i, len(spec.Names)))
		}
	}
	for _, literal := range nodes[*ast.CompositeLit](pass) {
		v.addFields(literal)
	}
	for _, call := range nodes[*ast.CallExpr](pass) {
		v.addArguments(call)
	}
	for _, loop := range nodes[*ast.RangeStmt](pass) {
		v.add(loop.Key, nil)
		v.add(loop.Value, nil)
	}
	for _, operation := range nodes[*ast.UnaryExpr](pass) {
		if operation.Op == token.AND {
			v.add(operation.X, nil) // anything may be stored through the pointer
		}
	}
	return v
}

func valueAt(list []ast.Expr, i, targets int) ast.Expr {
	if len(list) != targets {
		return nil
	}
	return list[i]
}

func (v values) add(target, value ast.Expr) {
	if variable, ok := namedObject(v.info, target).(*types.Var); ok {
		v.assigned[variable] = append(v.assigned[variable], value)
	}
}

func (v values) addFields(literal *ast.CompositeLit) {
	t := v.info.TypeOf(literal)
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem() // an element of a slice of pointers, with its & left out
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return
	}
	for i, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			v.add(pair.Key, pair.Value)
		} else {
			field := fields.Field(i).Origin()
			v.assigned[field] = append(v.assigned[field], element)
		}
	}
}

func (v values) addArguments(call *ast.CallExpr) {
	signature, ok := v.info.TypeOf(call.Fun).(*types.Signature)
	if callee := calledFunc(v.info, call); callee != nil {
		signature = callee.Signature()
	} else if !ok {
		return
	}
	for i, argument := range arguments(v.info, call) {
		if i < signature.Params().Len() {
			parameter := signature.Params().At(i)
			v.passed[parameter] = append(v.passed[parameter], argument)
		}
	}
}

// resolve returns the expression that gives a value, looking through local
// variables that are set only once.
func (v values) resolve(expression ast.Expr) ast.Expr {
	seen := map[ast.Expr]bool{} // variables may be set from each other, in a circle
	for expression = ast.Unparen(expression); !seen[expression]; {
		seen[expression] = true
		variable, ok := namedObject(v.info, expression).(*types.Var)
		if assigned := v.assigned[variable]; ok && variable.Kind() == types.LocalVar && len(assigned) == 1 && assigned[0] != nil {
			expression = ast.Unparen(assigned[0])
		}
	}
	return expression
}

// resolveFunc is like resolve, but also looks through conversions such as Routine(f),
// and through ease.Reverse(f), whose result calls f whenever it is called itself.
func (v values) resolveFunc(expression ast.Expr) ast.Expr {
	seen := map[ast.Expr]bool{}
	for expression = v.resolve(expression); !seen[expression]; {
		seen[expression] = true
		call, ok := expression.(*ast.CallExpr)
		if ok && (isConversion(v.info, call) || isFuncOf(calledFunc(v.info, call), easePath, "Reverse")) {
			expression = v.resolve(call.Args[0])
		}
	}
	return expression
}

// parameter returns the parameter whose value expression is sure to have, or nil.
func (v values) parameter(expression ast.Expr) *types.Var {
	variable, ok := namedObject(v.info, v.resolveFunc(expression)).(*types.Var)
	if !ok || variable.Kind() != types.ParamVar || len(v.assigned[variable]) > 0 {
		return nil
	}
	return variable
}
