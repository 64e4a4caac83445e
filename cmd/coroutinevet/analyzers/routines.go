package analyzers

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
)

// routines is what is known of a package's functions: which of them wait, and
// where each is made to run. A "function" of type ast.Node is a declaration or a
// literal.
type routines struct {
	values
	declarations    map[*types.Func]*ast.FuncDecl
	summaries       map[*types.Func]*summary        // of this package and of those it imports
	waits           [stageCount]map[ast.Node][]wait // what each function does, and what its result does
	handovers       []handover
	generatorYields map[*types.Var]bool
	grew            bool // something was learned in this round of the search
}

// A summary is what a caller needs to know of a function. As a fact, it also
// reaches the packages that import the function. Parameters go by their index.
type summary struct {
	Waits          [stageCount]handles // what it waits through, and what its result does
	HandsOver      map[int]role        // the functions that it hands over to be run later
	ReturnsRelease bool                // its result is that of Group.Hold
	ReturnsKeeper  bool                // its result is that of Try or Async
}

func (*summary) AFact() {}

func (s *summary) waits() bool { return s.Waits[inCall].exist() || s.Waits[inResult].exist() }

func (s *summary) isEmpty() bool {
	return !s.waits() && !s.ReturnsRelease && !s.ReturnsKeeper && len(s.HandsOver) == 0
}

// routineFinder searches each package once, for all the checks that require it.
var routineFinder = &analysis.Analyzer{
	Name:       "findroutines",
	Doc:        "find the functions that wait, and where functions are made to run",
	Requires:   []*analysis.Analyzer{inspect.Analyzer},
	ResultType: reflect.TypeFor[*routines](),
	FactTypes:  []analysis.Fact{new(summary)},
	Run:        findRoutines,
}

func routinesOf(pass *analysis.Pass) *routines { return pass.ResultOf[routineFinder].(*routines) }

func findRoutines(pass *analysis.Pass) (any, error) {
	r := &routines{
		values:          values{info: pass.TypesInfo},
		declarations:    map[*types.Func]*ast.FuncDecl{},
		summaries:       map[*types.Func]*summary{},
		waits:           [stageCount]map[ast.Node][]wait{inCall: {}, inResult: {}},
		generatorYields: map[*types.Var]bool{},
	}
	if !dependsOnLibrary(pass.Pkg, map[*types.Package]bool{}) {
		return r, nil // a driver runs this on every dependency, so most packages end here
	}
	r.values = findValues(pass)
	r.findGeneratorYields(pass)
	for _, fact := range pass.AllObjectFacts() {
		if known, ok := fact.Fact.(*summary); ok {
			r.summaries[fact.Object.(*types.Func)] = known
		}
	}
	for _, declaration := range nodes[*ast.FuncDecl](pass) {
		function := r.info.Defs[declaration.Name].(*types.Func)
		r.declarations[function] = declaration
		r.summaries[function] = &summary{HandsOver: map[int]role{}}
	}
	// What a function does depends on those that it calls, so go round until nothing is added.
	for r.grew = true; r.grew; {
		r.grew = false
		r.findWaits(pass)
		r.findHandovers(pass)
		r.findReleases(pass)
		r.findKeepers(pass)
	}
	for function := range r.declarations {
		if s := r.summaries[function]; !isLibrary(function) && !s.isEmpty() {
			pass.ExportObjectFact(function, s)
		}
	}
	return r, nil
}

func dependsOnLibrary(p *types.Package, seen map[*types.Package]bool) bool {
	if seen[p] {
		return false
	}
	seen[p] = true
	return p.Path() == libraryPath ||
		slices.ContainsFunc(p.Imports(), func(imported *types.Package) bool { return dependsOnLibrary(imported, seen) })
}

// summaryOf returns what is known of function, which may be nil. The library's own
// functions go by what they promise, and not by how they are written.
func (r *routines) summaryOf(function *types.Func) *summary {
	if isLibrary(function) {
		return librarySummary(function)
	}
	if known := r.summaries[function]; known != nil {
		return known
	}
	return new(summary)
}

// declaredAt returns the function that node declares, or nil for a literal.
func (r *routines) declaredAt(node ast.Node) *types.Func {
	if declaration, ok := node.(*ast.FuncDecl); ok {
		return r.info.Defs[declaration.Name].(*types.Func)
	}
	return nil
}

// functionOf returns the literal or declaration in this package that expression is
// sure to stand for, or nil.
func (r *routines) functionOf(expression ast.Expr) ast.Node {
	expression = r.resolveFunc(expression)
	if is[*ast.FuncLit](expression) {
		return expression
	}
	if function, ok := namedObject(r.info, expression).(*types.Func); ok && r.declarations[function] != nil {
		return r.declarations[function]
	}
	return nil
}

// includes reports whether a function, of any package, can run only as a part of a routine.
func (r *routines) includes(function *types.Func) bool {
	return r.summaryOf(function).waits() || takesHandle(function.Signature())
}

// includesBody is like includes, for a function declaration or literal.
func (r *routines) includesBody(function ast.Node) bool {
	return len(r.waits[inCall][function]) > 0 || takesHandle(signatureOf(r.info, function))
}

func takesHandle(function *types.Signature) bool {
	for parameter := range function.Params().Variables() {
		if isHandle(parameter.Type()) {
			return true
		}
	}
	return false
}
