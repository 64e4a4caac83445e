package main

import (
	"bytes"
	"fmt"
	"strings"
)

// The chart's layout, in pixels.
const (
	chartWidth  = 720
	labelWidth  = 210
	longestBar  = 420
	lineHeight  = 26
	panelMargin = 14
)

// drawChart returns an SVG with a panel of bars for each of two figures.
func drawChart(rows []row) []byte {
	panelHeight := (len(rows)+1)*lineHeight + panelMargin
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="14">`+"\n",
		chartWidth, 2*panelHeight+panelMargin)
	fmt.Fprintln(&svg, `<rect width="100%" height="100%" fill="white"/>`)
	drawPanel(&svg, panelMargin, "One resume, among 1,000 (shorter is better)", "ns", rows,
		func(r row) float64 { return r.resume.Nanoseconds })
	drawPanel(&svg, panelMargin+panelHeight, "Median frame of 10,000 mixed entities", "µs", rows,
		func(r row) float64 { return r.mixMedian })
	fmt.Fprintln(&svg, `</svg>`)
	return svg.Bytes()
}

func drawPanel(svg *bytes.Buffer, top int, title, unit string, rows []row, figure func(row) float64) {
	var largest float64
	for _, r := range rows {
		largest = max(largest, figure(r))
	}
	fmt.Fprintf(svg, `<text x="%d" y="%d" font-weight="bold">%s</text>`+"\n", panelMargin, top+14, title)
	for i, r := range rows {
		y, length, colour := top+(i+1)*lineHeight, longestBar*figure(r)/largest, "#a7b0bb"
		if strings.HasPrefix(r.name, "coroutine") {
			colour = "#00809e"
		}
		fmt.Fprintf(svg, `<text x="%d" y="%d" text-anchor="end">%s</text>`+"\n", labelWidth-8, y+14, r.name)
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%.0f" height="18" fill="%s"/>`+"\n", labelWidth, y, length, colour)
		fmt.Fprintf(svg, `<text x="%.0f" y="%d">%.0f %s</text>`+"\n", labelWidth+length+6, y+14, figure(r), unit)
	}
}
