package inspect

import "runtime/metrics"

// A collectorWatch tells when the garbage collector has been at work. The runtime does not
// say so, but it counts the cycles that have ended, and the times that it has stopped all
// goroutines. It does that as a cycle begins, and as it ends.
type collectorWatch struct {
	samples       [2]metrics.Sample
	cycles, stops uint64
	underWay      bool
}

func newCollectorWatch() *collectorWatch {
	// If a cycle ends between the two, this order makes it seem to end a little later. The
	// other order would make it seem that the next one had begun.
	c := &collectorWatch{samples: [...]metrics.Sample{
		{Name: "/gc/cycles/total:gc-cycles"}, {Name: "/sched/pauses/stopping/gc:seconds"},
	}}
	c.cycles, c.stops = c.read()
	return c
}

// ran reports whether a cycle has been under way at any time since the last call.
func (c *collectorWatch) ran() bool { return c.note(c.read()) }

func (c *collectorWatch) note(cycles, stops uint64) (ran bool) {
	ended := cycles != c.cycles
	ran = c.underWay || ended || stops != c.stops
	c.cycles, c.stops, c.underWay = cycles, stops, ran && !ended
	return ran
}

func (c *collectorWatch) read() (cycles, stops uint64) {
	metrics.Read(c.samples[:])
	for _, count := range c.samples[1].Value.Float64Histogram().Counts {
		stops += count
	}
	return c.samples[0].Value.Uint64(), stops
}
