package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/rivo/uniseg"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

// A table is a part of the report as people read it. The first row heads the
// columns, and starts with the table's title.
type table [][]string

// tables lays the report out, with a column for each run. Text and HTML both show these.
func (r *Report) tables() []table {
	totals := r.table("Totals")
	totals.add(r.Runs, "puzzles", func(run *Run) string { return count(run.Puzzles) })
	totals.add(r.Runs, "solved", func(run *Run) string {
		return fmt.Sprintf("%s (%.1f%%)", count(run.Solved), 100*float64(run.Solved)/float64(run.Puzzles))
	})
	addRows(&totals, r.Runs, count, func(run *Run) map[synth.Status]int { return run.Statuses }, synth.Solved)
	totals.add(r.Runs, "seconds", func(run *Run) string { return humanize.FormatFloat("#,###.#", run.Seconds) })

	types, modules, strategies := r.table("Answer type"), r.table("Module"), r.table("Strategy")
	programs := r.table("Programs")
	addRows(&programs, r.Runs, count, func(run *Run) map[synth.ProgramKind]int { return run.ByProgram })
	share := func(s Share) string { return count(s.Solved) + " / " + count(s.Puzzles) }
	addRows(&types, r.Runs, share, func(run *Run) map[string]Share { return run.ByType })
	addRows(&modules, r.Runs, share, func(run *Run) map[string]Share { return run.ByModule })
	addRows(&strategies, r.Runs, count, func(run *Run) map[string]int { return run.ByStrategy })

	return slices.DeleteFunc([]table{
		totals, programs,
		r.curveTable("Solved within (tries)", func(run *Run) []Point { return run.ByTries }),
		r.curveTable("Solved within (seconds)", func(run *Run) []Point { return run.BySeconds }),
		r.passTable(), types, modules, strategies, r.correlationTable(),
	}, func(t table) bool { return len(t) == 1 })
}

func count(n int) string { return humanize.Comma(int64(n)) }

func (r *Report) table(title string) table {
	var t table
	t.add(r.Runs, title, func(run *Run) string { return run.Label })
	return t
}

func (t *table) add(runs []*Run, heading string, cell func(*Run) string) {
	row := []string{heading}
	for _, run := range runs {
		row = append(row, cmp.Or(cell(run), "-"))
	}
	*t = append(*t, row)
}

// addRows adds a row for each key of the runs' maps, except the omitted ones.
func addRows[K ~string, V any](t *table, runs []*Run, format func(V) string, pick func(*Run) map[K]V, omitted ...K) {
	for _, key := range keysOf(runs, pick) {
		if slices.Contains(omitted, key) {
			continue
		}
		t.add(runs, string(key), func(run *Run) string {
			if v, ok := pick(run)[key]; ok {
				return format(v)
			}
			return ""
		})
	}
}

func (r *Report) curveTable(title string, pick func(*Run) []Point) table {
	t := r.table(title)
	for i, point := range pick(r.Runs[0]) {
		t.add(r.Runs, humanize.Commaf(point.Within), func(run *Run) string { return count(pick(run)[i].Solved) })
	}
	return t
}

func (r *Report) passTable() table {
	rates := func(run *Run) map[int]string {
		byK := map[int]string{}
		for _, pass := range run.PassAt {
			byK[pass.K] = fmt.Sprintf("%.1f%%", 100*pass.Rate)
		}
		return byK
	}
	t := r.table("Sampling")
	for _, k := range keysOf(r.Runs, rates) {
		t.add(r.Runs, "pass@"+count(k), func(run *Run) string { return rates(run)[k] })
	}
	if len(t) > 1 {
		t.add(r.Runs, "samples", func(run *Run) string { return count(run.Samples) })
		t.add(r.Runs, "unsupported samples", func(run *Run) string { return count(run.UnsupportedSamples) })
	}
	return t
}

func (r *Report) correlationTable() table {
	t := r.table("Rank correlation of difficulty")
	for _, first := range r.Runs[:len(r.Runs)-1] {
		t.add(r.Runs, first.Label, func(second *Run) string {
			for _, c := range r.Correlations {
				if c.Runs == [2]string{first.Label, second.Label} && c.Spearman != nil {
					return fmt.Sprintf("%.2f", *c.Spearman)
				}
			}
			return ""
		})
	}
	return t
}

// WriteText writes the first programs of each run on tasks, and the report's tables, for a terminal.
func (r *Report) WriteText(w io.Writer) error {
	var text strings.Builder
	for _, run := range r.Runs {
		fmt.Fprintln(&text, bench.Printable(run.Label+": "+run.Settings.Flags()))
	}
	for _, run := range r.Runs {
		text.WriteString(run.listPrograms())
	}
	tables, widths := r.tables(), make([]int, 1+len(r.Runs))
	for _, row := range slices.Concat(tables...) {
		for i := range row {
			row[i] = bench.Printable(row[i])
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	for _, t := range tables {
		text.WriteString("\n")
		for n, row := range t {
			padding := func(i int) string { return strings.Repeat(" ", widths[i]-uniseg.StringWidth(row[i])) }
			if n == 0 {
				text.WriteString(row[0] + padding(0) + "  ")
			} else {
				text.WriteString("  " + row[0] + padding(0))
			}
			for i := 1; i < len(row); i++ {
				text.WriteString("  " + padding(i) + row[i])
			}
			text.WriteString("\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
