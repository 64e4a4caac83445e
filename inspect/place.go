package inspect

import (
	"path"
	"strconv"

	"github.com/coroutine/coroutine/internal/source"
)

// A place is a line of a stack. One with no file stands for lines left out.
type place struct {
	Function string `json:"function"`
	Short    string `json:"short,omitempty"`
	File     string `json:"file,omitempty"`
}

// placeOf returns nil for a line that is not known.
func placeOf(line source.Line) *place {
	if line.File == "" {
		return nil
	}
	return &place{line.Function, shortPlace(line), line.File}
}

// places returns the first lines of a stack, and counts the rest.
func places(stack []source.Line, limit int) []place {
	result := []place{}
	for _, line := range stack[:min(len(stack), limit)] {
		result = append(result, place{line.Function, shortPlace(line), line.File})
	}
	if len(stack) > limit {
		result = append(result, place{Function: "… " + strconv.Itoa(len(stack)-limit) + " more calls"})
	}
	return result
}

func shortPlace(line source.Line) string {
	return path.Base(line.File) + ":" + strconv.Itoa(line.Line)
}

// String returns the function, with the file's whole name and the line.
func (p place) String() string {
	if p.File == "" {
		return p.Function
	}
	return p.Function + " (" + path.Join(path.Dir(p.File), p.Short) + ")"
}
