//go:build !cgo

package workload

// HasC reports whether this build can call C. If not, the works that should are
// the same as their baselines.
const HasC = false

func callC() {}
