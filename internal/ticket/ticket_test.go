package ticket

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestHeapIsSorted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var heap Heap[int]
		var want []*Holder[int]
		var order uint64
		t.Repeat(map[string]func(*rapid.T){
			"push": func(t *rapid.T) {
				for _, key := range rapid.SliceOf(rapid.IntRange(0, 9)).Draw(t, "keys") {
					order++
					holder := &Holder[int]{Ticket: order}
					heap.Push(holder, time.Duration(key))
					want = append(want, holder)
				}
				slices.SortStableFunc(want, func(a, b *Holder[int]) int { return cmp.Compare(a.key, b.key) })
			},
			"remove": func(t *rapid.T) {
				if len(want) > 0 {
					i := rapid.IntRange(0, len(want)-1).Draw(t, "index")
					want[i].Leave()
					want = slices.Delete(want, i, i+1)
				}
			},
			"pop": func(t *rapid.T) {
				if len(want) > 0 {
					if got := heap.Pop(); got != want[0] {
						t.Fatalf("popped %+v, want %+v", got, want[0])
					}
					want = want[1:]
				}
			},
		})
	})
}

func TestScanSkipsStaleEntriesAndLeavesNewOnesForTheNext(t *testing.T) {
	var counter Counter
	var queue Queue[string]
	add := func(name string) *Holder[string] {
		holder := &Holder[string]{Value: name}
		queue.Add(holder.Renew(&counter))
		return holder
	}
	add("kept")
	add("stale").Ticket = 0
	add("taken")
	queue.Open()
	for name := queue.Next(); name != ""; name = queue.Next() {
		if name == "kept" {
			queue.Keep()
		}
		add("after " + name)
	}
	queue.Close()
	if got, want := slices.Collect(queue.All), []string{"kept", "after kept", "after taken"}; !slices.Equal(got, want) {
		t.Errorf("the queue holds %q, want %q", got, want)
	}
}

func TestMergeKeepsTheOrderOfTickets(t *testing.T) {
	var counter Counter
	var queue Queue[int]
	var others List[int]
	for value := range 6 {
		if entry := (&Holder[int]{Value: value}).Renew(&counter); value%2 == 0 {
			others = slices.Insert(others, 0, entry)
		} else {
			queue.Add(entry)
		}
	}
	queue.Merge(&others)
	if got := slices.Collect(queue.All); !slices.Equal(got, []int{0, 1, 2, 3, 4, 5}) || len(others) != 0 {
		t.Errorf("the queue holds %v, and %d entries are left over", got, len(others))
	}
}
