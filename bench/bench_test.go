package main

import (
	"encoding/xml"
	"slices"
	"testing"
)

// The comparison means something only if every contender does the same work.
func TestContendersActInTheSameFrames(t *testing.T) {
	for name, newGame := range map[string]func(engine, int) *game{"crowd": newCrowd, "mix": newMix} {
		var want []int
		for _, c := range append(slices.Clone(contenders), contender{"played", scheduledAs(played)}) {
			g := newGame(c.newEngine(), 1000)
			var acts []int
			for range 400 {
				g.step()
				acts = append(acts, g.acts)
			}
			g.engine.close()
			if want == nil {
				want = acts
			}
			if g.acts == 0 || !slices.Equal(acts, want) {
				t.Errorf("%s: %s acted %d times, or in other frames than the first's %d", name, c.name, g.acts, want[len(want)-1])
			}
		}
	}
}

func TestChartDrawsBarsToScale(t *testing.T) {
	rows := []row{{name: "fast", mixMedian: 100}, {name: "slow", mixMedian: 400}}
	rows[0].resume.Nanoseconds, rows[1].resume.Nanoseconds = 50, 100
	var chart struct {
		Rects []struct {
			Width string `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal(drawChart(rows), &chart); err != nil {
		t.Fatal(err)
	}
	var widths []string
	for _, rect := range chart.Rects {
		widths = append(widths, rect.Width)
	}
	if want := []string{"100%", "210", "420", "105", "420"}; !slices.Equal(widths, want) {
		t.Errorf("widths are %v, want %v", widths, want)
	}
}
