package dense

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// A member is an owner that knows its slot, as every owner must.
type member struct {
	name  string
	index int
}

func (m *member) MovedTo(index int) { m.index = index }

type list = List[*member]

func add(l *list, name string) *member {
	m := &member{name: name}
	m.index = l.Add(m)
	return m
}

// The list is compared with a plain slice, while owners come and go between scans and inside them.
func TestScanReachesInOrderThoseThatWereThereAndStillAre(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var l list
		var live []*member
		change := func() {
			for range rapid.IntRange(0, 3).Draw(t, "changes") {
				if at := rapid.IntRange(-len(live)-1, len(live)-1).Draw(t, "whom to remove"); at < 0 {
					live = append(live, add(&l, ""))
				} else {
					l.Remove(live[at].index)
					live = slices.Delete(live, at, at+1)
				}
			}
		}
		for range 12 {
			change()
			toReach := slices.Clone(live)
			l.Open()
			for _, want := range toReach {
				if !slices.Contains(live, want) {
					continue
				}
				got, _ := l.Next()
				if change(); got != want || l.Current() != want {
					t.Fatalf("Next gave %p and Current %p, want %p", got, l.Current(), want)
				}
			}
			if extra, _ := l.Next(); extra != nil {
				t.Fatal("the scan reached an owner that was added during it")
			}
			if l.Close(); !slices.Equal(slices.Collect(l.All), live) {
				t.Fatal("All does not give the live owners in order")
			}
		}
	})
}

func TestOwnersThatComeAndGoWithNoScanTakeNoMoreMemory(t *testing.T) {
	var l list
	add(&l, "guard")
	older := add(&l, "spark")
	for range 10_000 {
		newer := add(&l, "spark")
		l.Remove(older.index)
		older = newer
	}
	if room := cap(l.slots); room > 8 {
		t.Errorf("the list has room for %d", room)
	}
}

func TestListGivesBackTheMemoryOfABurst(t *testing.T) {
	var l list
	var sparks []*member
	for range 10_000 {
		sparks = append(sparks, add(&l, "spark"))
	}
	for _, spark := range sparks {
		l.Remove(spark.index)
	}
	l.Open()
	l.Close()
	if l.Trim(100); !l.Empty() || cap(l.slots) > 100 {
		t.Errorf("the list has %d slots, and room for %d", len(l.slots), cap(l.slots))
	}
}
