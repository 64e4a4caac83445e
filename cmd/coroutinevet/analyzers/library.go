package analyzers

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

const (
	libraryPath     = "github.com/coroutine/coroutine"
	easePath        = libraryPath + "/ease"
	flowPath        = libraryPath + "/flow"
	testLibraryPath = libraryPath + "/coroutinetest"
)

// isLibrary reports whether function, which may be nil, is one of those that build
// or run instructions. Package ease has none: its curves are plain functions.
func isLibrary(function *types.Func) bool {
	return function != nil && (isFrom(function, libraryPath) || isFrom(function, flowPath))
}

// isFuncOf reports whether function, which may be nil, is one of a package's named functions or methods.
func isFuncOf(function *types.Func, path string, names ...string) bool {
	return function != nil && isFrom(function, path) && slices.Contains(names, function.Name())
}

// isFrom reports whether object is declared in the package at path.
func isFrom(object types.Object, path string) bool {
	return object.Pkg() != nil && object.Pkg().Path() == path
}

// isNamed reports whether t is, or points to, one of a package's named types.
func isNamed(t types.Type, path string, names ...string) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	return ok && isFrom(named.Obj(), path) && slices.Contains(names, named.Obj().Name())
}

func isBool(t types.Type) bool { return types.Identical(t, types.Typ[types.Bool]) }

// isYield reports whether t has the shape of coroutine.Yield.
func isYield(t types.Type) bool {
	f, ok := t.Underlying().(*types.Signature)
	return ok && f.Params().Len() == 1 && f.Results().Len() == 1 &&
		isNamed(f.Params().At(0).Type(), libraryPath, "Instruction") && isBool(f.Results().At(0).Type())
}

// isGenerator reports whether t has the shape of coroutine.Routine.
func isGenerator(t types.Type) bool {
	f, ok := t.Underlying().(*types.Signature)
	return ok && f.Params().Len() == 1 && f.Results().Len() == 0 && isYield(f.Params().At(0).Type())
}

// isHandle reports whether t is what a routine waits through: a yield or a *Co.
func isHandle(t types.Type) bool { return isYield(t) || isNamed(t, libraryPath, "Co") }

// isBody reports whether t has the shape of a generator, or of the body of a Script.
func isBody(t types.Type) bool {
	f, ok := t.Underlying().(*types.Signature)
	return ok && f.Params().Len() == 1 && f.Results().Len() == 0 && isHandle(f.Params().At(0).Type())
}

// isBegin reports whether function is the Begin method of an instruction.
func isBegin(function *types.Func) bool {
	f := function.Signature()
	return function.Name() == "Begin" && f.Recv() != nil && f.Params().Len() == 1 &&
		isNamed(f.Params().At(0).Type(), libraryPath, "Waiter")
}

func isBranch(t types.Type) bool { return isNamed(t, flowPath, "Branch") }

// isInert reports whether a value of type t does nothing until it is yielded.
// A task, group, future or signal has a life of its own, and so may a user's type.
func isInert(t types.Type) bool {
	return isGenerator(t) || isBranch(t) || isNamed(t, libraryPath,
		"Instruction", "InstructionFunc", "KeepWaiting", "Attempt", "Deadline", "Job", "Race", "Received")
}

// callsYield reports whether call calls a variable or field that holds a yield.
func callsYield(info *types.Info, call *ast.CallExpr) bool {
	variable, ok := typeutil.Callee(info, call).(*types.Var)
	return ok && isYield(variable.Type())
}

// buildsInstruction reports whether call returns just an inert instruction. It
// goes by the declared result, so a generic container's Pop builds nothing.
func buildsInstruction(info *types.Info, call *ast.CallExpr) bool {
	callee := info.TypeOf(call.Fun)
	if function := calledFunc(info, call); function != nil {
		callee = function.Type()
	}
	if callee == nil {
		return false
	}
	f, ok := callee.Underlying().(*types.Signature)
	return ok && f.Results().Len() == 1 && isInert(f.Results().At(0).Type())
}
