package workload

// static void nothing(void) {}
import "C"

// HasC reports whether this build can call C. If not, the works that should are
// the same as their baselines.
const HasC = true

func callC() { C.nothing() }
