package inspect

import (
	"cmp"
	"slices"
	"time"
)

// A frameDetail is a report as the page shows it.
type frameDetail struct {
	frameTime
	Age   time.Duration `json:"age"`
	Parts []part        `json:"parts"` // the longest first
}

// A part is a charge, or some of a frame's time that no charge has.
type part struct {
	actor
	Work  string        `json:"work,omitempty"`
	Turns int           `json:"turns"`
	Spent time.Duration `json:"spent"`
}

// parts yields parts that add up to the frame's time. So a short turn is not taken for the
// cause of a long frame, only because it was the longest turn.
func (r *report) parts(yield func(part) bool) {
	others := part{actor: actor{Name: "shorter turns, together"}, Turns: r.turns, Spent: r.inTurns()}
	for _, c := range r.usedCharges() {
		others.Turns, others.Spent = others.Turns-c.turns, others.Spent-c.spent
		if !yield(part{c.longest.actor, c.longest.kind.work(), c.turns, c.spent}) {
			return
		}
	}
	if others.Turns > 0 && !yield(others) {
		return
	}
	if rest := r.Total - r.inTurns(); rest > 0 {
		yield(part{actor: actor{Name: "the rest, between turns"}, Spent: rest})
	}
}

func (r *report) detail(now time.Duration) frameDetail {
	parts := slices.AppendSeq([]part{}, r.parts)
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.Spent, a.Spent) })
	return frameDetail{r.frameTime, now - r.span.end, parts}
}

// summary is a detail with only the longest part that is not the inspector's own.
func (r *report) summary(now time.Duration) frameDetail {
	longest := make([]part, 0, 1)
	for p := range r.parts {
		if p.actor != inspectorActor && (len(longest) == 0 || p.Spent > longest[0].Spent) {
			longest = append(longest[:0], p)
		}
	}
	return frameDetail{r.frameTime, now - r.span.end, longest}
}
