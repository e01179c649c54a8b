package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/bench"
)

// mostPrograms is how many of a run's programs the text lists.
const mostPrograms = 25

// noteProgram keeps a task's program for the text, while there is room.
func (r *Run) noteProgram(line *bench.Line) {
	if line.Digest == "" || line.Program == "" || len(r.programs) == mostPrograms {
		return
	}
	text := fmt.Sprintf("  %s: %s\n", line.Name, bench.ProgramSummary(line.Solution))
	for sourceLine := range strings.Lines(strings.TrimSpace(line.Sol) + "\n") {
		text += "    " + sourceLine
	}
	r.programs = append(r.programs, bench.Printable(text))
}

// listPrograms lays out the programs that were kept.
func (r *Run) listPrograms() string {
	if len(r.programs) == 0 {
		return ""
	}
	text := "\nPrograms of " + bench.Printable(r.Label) + "\n" + strings.Join(slices.Sorted(slices.Values(r.programs)), "")
	if rest := r.Solved - len(r.programs); rest > 0 {
		text += fmt.Sprintf("  and %s more, which --html and --json show\n", count(rest))
	}
	return text
}
