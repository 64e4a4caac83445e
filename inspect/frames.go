package inspect

import (
	"cmp"
	"slices"
	"time"
)

const (
	maxCharges = 20   // in the report of a frame
	maxTallied = 4096 // charges, while a frame is under way

	// So many of the worst frames of each period are kept, for so many periods.
	worstPerPeriod = 4
	worstPeriod    = 15 * time.Second
	worstPeriods   = 40
)

// A frameTime is one bar of the plot. Turns that come between two frames, such as
// the clean-up of a level that the game closes, count towards the second.
type frameTime struct {
	Number int64         `json:"number"`
	Total  time.Duration `json:"total"`

	InTasks   time.Duration `json:"inTasks"`
	CleanUp   time.Duration `json:"cleanUp,omitempty"`
	Posted    time.Duration `json:"posted,omitempty"`
	Game      time.Duration `json:"game,omitempty"` // between BeginFrame and EndFrame
	Inspector time.Duration `json:"inspector,omitempty"`

	Collection bool `json:"collection,omitempty"` // the garbage collector was at work
}

func (t *frameTime) add(turn *span) {
	switch turn.kind {
	case cleanedUp:
		t.CleanUp += turn.spent
	case posted:
		t.Posted += turn.spent
	case inGame:
		t.Game += turn.spent
	case inspected:
		t.Inspector += turn.spent
	default:
		t.InTasks += turn.spent
	}
}

func (t *frameTime) inTurns() time.Duration {
	return t.InTasks + t.CleanUp + t.Posted + t.Game + t.Inspector
}

// unwatched returns how long the frame would have taken with the page closed. Hitches are judged by that.
func (t *frameTime) unwatched() time.Duration { return t.Total - t.Inspector }

// A charge is the time that one actor took in one frame, for one kind of work.
type charge struct {
	longest span // of its turns
	turns   int
	spent   time.Duration
}

// A report says where a frame's time went. Its size is fixed, so keeping one
// allocates nothing.
type report struct {
	frameTime
	span    span
	turns   int
	charges [maxCharges]charge // the greatest first; unused ones have no turns
}

func (r *report) usedCharges() []charge {
	if n := slices.IndexFunc(r.charges[:], func(c charge) bool { return c.turns == 0 }); n >= 0 {
		return r.charges[:n]
	}
	return r.charges[:]
}

// A tally adds up the turns of the frame that is under way.
type tally struct {
	frameTime
	turns   int
	charges []charge
	index   map[chargeKey]int // into charges
}

type chargeKey struct {
	task     uint64
	kind     spanKind
	function string // if there is no task
}

func keyOf(turn *span) chargeKey {
	key := chargeKey{task: turn.Task, kind: turn.kind}
	if key.kind == polled {
		key.kind = resumed
	}
	if key.task == 0 {
		key.function = turn.Name
	}
	return key
}

func (t *tally) add(turn *span) {
	t.frameTime.add(turn)
	t.turns++
	key := keyOf(turn)
	if index, found := t.index[key]; found {
		c := &t.charges[index]
		if c.turns, c.spent = c.turns+1, c.spent+turn.spent; turn.spent > c.longest.spent {
			c.longest = *turn
		}
		return
	}
	if len(t.charges) == maxTallied {
		t.keepGreatest()
	}
	if t.index == nil {
		t.index = map[chargeKey]int{}
	}
	t.index[key] = len(t.charges)
	t.charges = append(t.charges, charge{*turn, 1, turn.spent})
}

// keepGreatest drops all but the charges that a report would have, and sorts those.
// It is an insertion sort of the first few, since most are passed over at once.
func (t *tally) keepGreatest() {
	kept := min(len(t.charges), maxCharges)
	for i := 1; i < len(t.charges); i++ {
		for from, to := i, min(i, kept)-1; to >= 0 && t.charges[from].spent > t.charges[to].spent; from, to = to, to-1 {
			t.charges[from], t.charges[to] = t.charges[to], t.charges[from]
		}
	}
	t.charges = t.charges[:kept]
	clear(t.index)
	for i := range t.charges {
		t.index[keyOf(&t.charges[i].longest)] = i
	}
}

// finish returns the report of a frame, and readies t for the next. Turns before
// the frame began took the time that is given as before.
func (t *tally) finish(frame span, before time.Duration) report {
	t.keepGreatest()
	t.Number, t.Total = frame.frame, frame.end-frame.start+before
	frame.spent = t.inTurns() - before
	result := report{frameTime: t.frameTime, span: frame, turns: t.turns}
	copy(result.charges[:], t.charges)
	clear(t.index)
	*t = tally{charges: t.charges[:0], index: t.index}
	return result
}

// worstFrames holds the worst frames of each recent period, oldest period first.
// So a run of bad frames cannot push out an earlier hitch. The reports never change.
type worstFrames []*report

func (r *report) period() time.Duration { return r.span.end / worstPeriod }

func byTime(a, b *report) int { return cmp.Compare(a.unwatched(), b.unwatched()) }

func (w *worstFrames) offer(frame *report) {
	kept, period := *w, frame.period()
	for len(kept) > 0 && kept[0].period() <= period-worstPeriods {
		kept = slices.Delete(kept, 0, 1)
	}
	if rivals := kept[max(0, len(kept)-worstPerPeriod):]; len(rivals) < worstPerPeriod || rivals[0].period() != period {
		kept = append(kept, frame.clone())
	} else if least := slices.MinFunc(rivals, byTime); byTime(frame, least) > 0 {
		rivals[slices.Index(rivals, least)] = frame.clone()
	}
	*w = kept
}

func (r *report) clone() *report {
	clone := *r
	return &clone
}
