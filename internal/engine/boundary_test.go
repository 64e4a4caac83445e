package engine_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/engine"
	"github.com/google/go-cmp/cmp"
)

// The compiler keeps package coroutine out of the engine's insides. These tests check
// the rest of the boundary. The engine's behaviour is tested through the public API,
// in internal/test.

// The public types that are defined on the engine's would show such a field to users.
func TestSharedTypesHaveNoExportedFieldOrPromotedMethod(t *testing.T) {
	for _, shared := range []reflect.Type{
		reflect.TypeFor[engine.Scheduler](), reflect.TypeFor[engine.Group](), reflect.TypeFor[engine.Task](),
		reflect.TypeFor[engine.Handle](), reflect.TypeFor[coroutine.Survey](),
	} {
		for _, field := range reflect.VisibleFields(shared) {
			if field.IsExported() || field.Anonymous && reflect.PointerTo(field.Type).NumMethod()+field.Type.NumMethod() > 0 {
				t.Errorf("the field %s of %v would be a part of the public API", field.Name, shared)
			}
		}
	}
}

func TestPublicDeclarationsDoNotNameTheEngine(t *testing.T) {
	var naming []string
	for _, declared := range exportedDeclarations(t, "../..") {
		ast.Inspect(declared.node, func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok && name.Name == "engine" {
				naming = append(naming, declared.name)
			}
			return true
		})
	}
	if diff := cmp.Diff([]string{"Group", "Scheduler", "Task", "Waiter"}, naming); diff != "" {
		t.Errorf("declarations that name the engine; put a method for the engine on an unexported twin (-want +got):\n%s", diff)
	}
}

func TestEngineDocumentsAllThatItExports(t *testing.T) {
	for _, declared := range exportedDeclarations(t, ".") {
		if !declared.documented {
			t.Errorf("%s has no doc comment", declared.name)
		}
	}
}

func TestPackageDocHasEveryFileOnItsMap(t *testing.T) {
	doc, err := os.ReadFile("doc.go")
	if err != nil {
		t.Fatal(err)
	}
	mapped := []string{"doc.go"}
	for _, line := range regexp.MustCompile(`(?m)^\t(\w+\.go) `).FindAllStringSubmatch(string(doc), -1) {
		mapped = append(mapped, line[1])
	}
	if diff := cmp.Diff(sourceNames(t, "."), slices.Sorted(slices.Values(mapped))); diff != "" {
		t.Errorf("the map in doc.go (-files +map):\n%s", diff)
	}
}

func TestEngineKnowsNothingOfIterPull(t *testing.T) {
	for _, file := range sourceFiles(t, ".") {
		if slices.ContainsFunc(file.Imports, func(i *ast.ImportSpec) bool { return i.Path.Value == `"iter"` }) {
			t.Error("the engine imports iter; ask the Driver instead")
		}
	}
}

func TestTypesThatAreDeclaredTwiceMatch(t *testing.T) {
	fields := func(declared reflect.Type) (list []string) {
		for _, field := range reflect.VisibleFields(declared) {
			list = append(list, field.Name+" "+field.Type.Name())
		}
		return list
	}
	if diff := cmp.Diff(fields(reflect.TypeFor[coroutine.Frame]()), fields(reflect.TypeFor[engine.Frame]())); diff != "" {
		t.Errorf("the fields of Frame (-public +engine):\n%s", diff)
	}
	matchNames[coroutine.Phase](t, engine.PhaseNames)
	matchNames[coroutine.EventKind](t, engine.EventKindNames)
}

// matchNames checks that the public constants have the engine's values, and no more.
func matchNames[Public interface {
	~int
	fmt.Stringer
}, Inner ~int](t *testing.T, names map[Inner]string) {
	for value, name := range names {
		if got := Public(value).String(); got != name {
			t.Errorf("the engine's %s has the value of the public %s", name, got)
		}
	}
	if next := Public(len(names) + 1).String(); !strings.Contains(next, "(") {
		t.Errorf("the public %s is missing from the engine", next)
	}
}

// One byte more would take each wait to the allocator's next size, which is 288 bytes.
func TestWaitFitsIn256Bytes(t *testing.T) {
	if size := reflect.TypeFor[engine.Wait]().Size(); size > 256 {
		t.Errorf("a Wait takes %d bytes; put the new field in waitExtra", size)
	}
}

// A declaration is as much of an exported name as go doc shows.
type declaration struct {
	name       string
	node       ast.Node
	documented bool
}

func exportedDeclarations(t *testing.T, directory string) (all []declaration) {
	for _, file := range sourceFiles(t, directory) {
		ast.FileExports(file)
		for _, declared := range file.Decls {
			switch declared := declared.(type) {
			case *ast.FuncDecl:
				if declared.Recv == nil || ast.IsExported(firstName(declared.Recv.List[0].Type)) {
					all = append(all, declaration{declared.Name.Name, declared.Type, declared.Doc != nil})
				}
			case *ast.GenDecl:
				for _, spec := range declared.Specs {
					all = append(all, declaration{firstName(spec), spec, declared.Doc != nil})
				}
			}
		}
	}
	return all
}

func firstName(node ast.Node) string {
	for inner := range ast.Preorder(node) {
		if name, ok := inner.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

func sourceFiles(t *testing.T, directory string) (files []*ast.File) {
	for _, name := range sourceNames(t, directory) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

func sourceNames(t *testing.T, directory string) []string {
	names, _ := filepath.Glob(filepath.Join(directory, "*.go"))
	if len(names) == 0 {
		t.Fatalf("found no source file in %s", directory)
	}
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
}
