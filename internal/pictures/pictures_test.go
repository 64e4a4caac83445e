package main

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

const repository = "../.."

func TestCommittedPicturesAreCurrent(t *testing.T) {
	for name, draw := range pictures {
		committed, err := os.ReadFile(filepath.Join(repository, directory, name))
		if err != nil {
			t.Fatal(err)
		}
		// Git may have changed the line endings, on Windows.
		if !bytes.Equal(bytes.ReplaceAll(committed, []byte("\r"), nil), draw()) {
			t.Errorf("%s is out of date; run go run ./internal/pictures", name)
		}
	}
}

// This is what the picture and its text in docs/timing.md claim.
func TestOnlyExactSpiralsAreAlike(t *testing.T) {
	for _, exact := range []bool{false, true} {
		for _, rate := range frameRates[1:] {
			alike := slices.EqualFunc(runSpiral(frameRates[0], exact), runSpiral(rate, exact), func(a, b bullet) bool {
				return a.angle == b.angle && math.Abs(a.distance-b.distance) < 0.001
			})
			if alike != exact {
				t.Errorf("with exact time %v, the spirals at %d and %d frames a second are alike: %v", exact, frameRates[0], rate, alike)
			}
		}
	}
}

func TestEveryCurveIsDrawn(t *testing.T) {
	drawn := map[string]bool{"Reverse": true} // it has no shape of its own
	for _, curve := range curves {
		drawn[curve.name] = true
	}
	names, _ := filepath.Glob(filepath.Join(repository, "ease", "*.go"))
	if len(names) == 0 {
		t.Fatal("package ease was not found")
	}
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && file.Name.Name == "ease" && f.Name.IsExported() && !drawn[f.Name.Name] {
				t.Errorf("ease.%s is not in the picture", f.Name)
			}
		}
	}
}
