package inspect

import (
	"slices"
	"time"
)

const maxWorstShown = 20

// A state is the answer to one poll by the page. Durations are in nanoseconds.
type state struct {
	Moment int64  `json:"moment"` // to hold it by
	Stall  string `json:"stall,omitempty"`
	Frame  int64  `json:"frame"`
	Live   int    `json:"live"`

	Frames     []frameTime   `json:"frames,omitempty"`
	Worst      []frameDetail `json:"worst,omitempty"` // the worst first, each with its longest part
	Costs      []cost        `json:"costs,omitempty"`
	CostFrames int           `json:"costFrames"`

	Failures []failureRow `json:"failures,omitempty"` // the latest first
	Failed   int64        `json:"failed"`

	Holds     []holdRow `json:"holds,omitempty"` // the oldest first
	HoldCount int       `json:"holdCount"`

	Tree      *listing `json:"tree,omitempty"`      // nil until the loop has completed a survey
	OnRequest bool     `json:"onRequest,omitempty"` // there are too many tasks for it to keep up to date
	Reading   bool     `json:"reading,omitempty"`
	Progress  float64  `json:"progress"`
}

type failureRow struct {
	failure
	Age time.Duration `json:"age"`
}

func (m *moment) state(q query) state {
	result := state{
		Moment: m.id, Stall: m.loop.stall(m.at), Frame: m.loop.frame, Live: m.live, Frames: m.frames, Failed: m.failed,
		Costs: m.costs, CostFrames: m.costFrames, Holds: holdRows(m.holds), HoldCount: m.holdCount,
		OnRequest: m.live > maxLiveTasks, Reading: m.reading, Progress: m.progress,
		Worst: make([]frameDetail, 0, maxWorstShown), Failures: make([]failureRow, 0, len(m.failures)),
	}
	for _, report := range slices.Backward(slices.SortedFunc(slices.Values(m.worst), byTime)) {
		if len(result.Worst) < maxWorstShown {
			result.Worst = append(result.Worst, report.summary(m.at))
		}
	}
	for _, f := range slices.Backward(m.failures) {
		result.Failures = append(result.Failures, failureRow{*f, m.at - f.at})
	}
	if m.tree != nil {
		l := m.tree.list(q, m.ended)
		l.Age = (m.at - m.tree.began).Round(time.Millisecond)
		result.Tree = &l
	}
	return result
}
