package main

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/p3synth/p3synth/internal/output"
)

const (
	page     = "docs/benchmarks.md"
	plotFile = "docs/solved.svg"
)

func marker(name string) string { return "<!-- table: " + name + " -->\n" }

const endMarker = "<!-- end -->"

// updatePage replaces what stands between a table's markers.
func updatePage(path, name, text string) {
	before, rest, _ := strings.Cut(string(must(os.ReadFile(path))), marker(name))
	old, after, found := strings.Cut(rest, endMarker)
	if !found || strings.Contains(old, "<!--") {
		failf("%s lacks the markers %q and %q", path, marker(name), endMarker)
	}
	check(output.WriteBytes(path, output.Own, []byte(before+marker(name)+"\n"+text+"\n"+endMarker+after)))
}

// A grid is a Markdown table.
type grid struct{ strings.Builder }

func newGrid(headings ...any) *grid {
	g := new(grid)
	g.row(headings...)
	g.WriteString(strings.Repeat("| --- ", len(headings)) + "|\n")
	return g
}

func (g *grid) row(cells ...any) {
	for _, cell := range cells {
		if n, ok := cell.(int); ok {
			cell = count(n)
		}
		fmt.Fprintf(g, "| %v ", cell)
	}
	g.WriteString("|\n")
}

func count(n int) string { return humanize.Comma(int64(n)) }

// rounded shows three digits, which is more than a timing is good for.
func rounded(x float64) string {
	if math.IsNaN(x) {
		return "none"
	}
	x, _ = strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64)
	return humanize.Commaf(x)
}

func duration(seconds float64) string {
	if seconds < 0.1 {
		return rounded(seconds*1000) + " ms"
	}
	return rounded(seconds) + " s"
}

func mebibytes(bytes float64) string { return rounded(bytes/(1<<20)) + " MiB" }
