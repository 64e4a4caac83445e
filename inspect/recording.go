package inspect

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

// A recording is a file in the Trace Event format, whose times are in
// microseconds.
type recording struct {
	TraceEvents []traceEvent `json:"traceEvents"`
}

type traceEvent struct {
	Name     string  `json:"name"`
	Category string  `json:"cat,omitempty"`
	Phase    string  `json:"ph"` // X for a slice, i for an instant, M for metadata
	Time     float64 `json:"ts"`
	Duration float64 `json:"dur"`
	Process  int     `json:"pid"`
	Thread   int     `json:"tid"`

	// speedscope makes the args of a slice a part of its name, and could then add up no two
	// slices. So a slice has its facts in Detail, which viewers pass over.
	Args   *traceArgs `json:"args,omitempty"`
	Detail *traceArgs `json:"detail,omitempty"`
}

type traceArgs struct {
	Name  string  `json:"name,omitempty"`
	Frame int64   `json:"frame,omitempty"`
	Spent float64 `json:"spent_us,omitempty"`
	Task  uint64  `json:"task,omitempty"`
	Group string  `json:"group,omitempty"`
	Work  string  `json:"work,omitempty"`

	Error     string   `json:"error,omitempty"`
	Stack     []string `json:"stack,omitempty"`
	StartedBy string   `json:"started_by,omitempty"`
}

// recording has every recent span. Of earlier times it has the failures, and the
// frames that have a report, each with the longest turn of each of its charges.
func (m *moment) recording() recording {
	spans, failures := slices.Clone(m.history.spans), map[span]*failure{}
	for report := range m.reports {
		spans = append(spans, report.span)
		for _, c := range report.usedCharges() {
			spans = append(spans, c.longest)
		}
	}
	for _, f := range m.failures {
		spans, failures[f.span()] = append(spans, f.span()), f
	}
	slices.SortFunc(spans, outerFirst)
	spans = slices.Compact(spans)

	events := append(make([]traceEvent, 0, 2+len(spans)),
		metadata("process_name", "coroutine"), metadata("thread_name", "loop"))
	for _, s := range spans {
		event := s.traceEvent()
		if s.kind == failed && failures[s] != nil {
			event.Args.addFailure(failures[s])
		}
		events = append(events, event)
		if s.kind == wholeFrame {
			events = append(events, frameNumber(s))
		}
	}
	return recording{events}
}

// outerFirst is the order that a viewer wants: a slice before those within it. It
// also brings equal spans together.
func outerFirst(a, b span) int {
	return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end), cmp.Compare(a.Task, b.Task),
		cmp.Compare(a.kind, b.kind), cmp.Compare(a.frame, b.frame), cmp.Compare(a.Name, b.Name))
}

func metadata(key, name string) traceEvent {
	return traceEvent{Name: key, Phase: "M", Process: 1, Thread: 1, Args: &traceArgs{Name: name}}
}

// frameNumber returns an instant that shows a frame's number in Perfetto.
func frameNumber(frame span) traceEvent {
	return traceEvent{
		Name: "frame " + strconv.FormatInt(frame.frame, 10), Category: frame.kind.String(), Phase: "i",
		Time: microseconds(frame.start), Process: 1, Thread: 1, Args: &traceArgs{Frame: frame.frame},
	}
}

func (s span) traceEvent() traceEvent {
	event := traceEvent{
		Name: s.Name, Category: s.kind.String(), Phase: "X", Time: microseconds(s.start), Duration: microseconds(s.end - s.start),
		Process: 1, Thread: 1, Detail: &traceArgs{Frame: s.frame, Spent: microseconds(s.spent), Task: s.Task},
	}
	if s.Task != 0 {
		event.Detail.Group = groupTitle(s.GroupID, s.Group)
	}
	switch {
	case s.kind == wholeFrame:
		event.Name = "frame"
	case s.kind >= started:
		event.Name, event.Phase = s.Name+" "+event.Category, "i"
		event.Args, event.Detail = event.Detail, nil
	}
	return event
}

func (a *traceArgs) addFailure(f *failure) {
	a.Error, a.Work = f.Error, f.Work
	for _, line := range f.Stack {
		a.Stack = append(a.Stack, line.String())
	}
	if f.Origin != nil && f.Task != 0 {
		a.StartedBy = f.Origin.String()
	}
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
