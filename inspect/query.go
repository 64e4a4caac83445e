package inspect

import (
	"net/url"
	"strconv"
	"strings"
)

const maxFilter = 500 // bytes

// A query is what the page asks to see. A value that makes no sense is ignored.
type query struct {
	words  []string        // a task must match them all
	circle bool            // and be in a circle
	folded map[uint64]bool // the groups whose contents are not wanted
	order  string          // a key of orders; any other is the tree's own order
	page   int             // from 0

	frame int64 // for the view of one frame

	refresh  bool  // begin a survey, however costly
	keepTree bool  // begin none, however old the tree is
	hold     int64 // the moment to show, or 0 for the present
	release  int64 // a moment that is held no more
}

func parseQuery(values url.Values) query {
	number := func(key string) int64 {
		n, _ := strconv.ParseInt(values.Get(key), 10, 64)
		return max(n, 0)
	}
	filter := values.Get("filter")
	words := strings.Fields(filter[:min(len(filter), maxFilter)])
	q := query{
		words:  words[:min(len(words), maxWords)],
		circle: values.Has("circle"), folded: map[uint64]bool{}, order: values.Get("sort"),
		page: int(min(number("page"), 1<<20)), frame: number("frame"),
		refresh: values.Has("refresh"), keepTree: values.Has("hold"), hold: number("hold"), release: number("release"),
	}
	if len(q.words) > 0 || q.circle {
		return q // a search looks inside folded groups too
	}
	for _, text := range values["fold"] {
		if id, err := strconv.ParseUint(text, 10, 64); err == nil {
			q.folded[id] = true
		}
	}
	return q
}
