package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// printJSON writes one line to standard output, which has no buffer.
func printJSON(v any) error {
	line, err := bench.MarshalLine(v)
	if err == nil {
		_, err = os.Stdout.Write(line)
	}
	return err
}

// longestLine keeps one result from filling the terminal. Its JSON form is never cut.
const longestLine = 1000

// describe lays a result out for a person.
func describe(line *bench.Line) string {
	effort := fmt.Sprintf("%s, %s", plural(line.Tries, "try", "tries"), formatSeconds(line.Seconds))
	if line.Samples > 0 {
		effort = fmt.Sprintf("%d of %s correct, %s", line.Correct, plural(line.Samples, "sample", "samples"), formatSeconds(line.Seconds))
	}
	var heading string
	var body []string
	switch line.Status {
	case synth.Solved:
		heading = fmt.Sprintf("✓ %s  solved by %s (%s)", line.Name, line.Strategy, effort)
		if !line.Confirmed {
			heading += ", not confirmed in gpython"
		}
		for _, solution := range append([]synth.Solution{line.Solution}, line.More...) {
			body = append(body, describeSolution(solution, line.Digest != ""))
		}
	case synth.Invalid, synth.Unsupported:
		heading = strings.TrimSpace(fmt.Sprintf("✗ %s  %s  %s", line.Name, line.Status, line.Place))
	default:
		heading = fmt.Sprintf("✗ %s  %s (%s)", line.Name, spaced(line.Status), effort)
		if line.NearestMiss != nil {
			body = describeMiss(line.NearestMiss, line.Cases)
		}
	}
	if line.Reason != "" {
		body = append(body, line.Reason)
	}
	text := heading + "\n"
	for bodyLine := range strings.Lines(strings.Join(body, "\n")) {
		text += "    " + eval.Shorten(strings.TrimSuffix(bodyLine, "\n"), longestLine) + "\n"
	}
	return bench.Printable(text)
}

// describeSolution leaves out the answer for a task, since that is only its first case's.
func describeSolution(s synth.Solution, ofTask bool) string {
	text := strings.TrimSpace(s.Sol)
	if !ofTask {
		text = withAnswer(text, s.Answer)
	}
	if s.Program != "" {
		text += "\n# " + bench.ProgramSummary(s)
	}
	return text
}

func describeMiss(miss *synth.NearestMiss, cases int) (lines []string) {
	if miss.Sol != "" {
		lines = append(lines, "best program:", strings.TrimSpace(miss.Sol), fmt.Sprintf("fails case %d of %d: %s", miss.Case, cases, miss.Condition))
		if miss.Answer != "" {
			lines = append(lines, "it gives "+miss.Answer)
		}
		return lines
	}
	lines = append(lines, "nearest miss: "+miss.Answer)
	if miss.Condition != "" {
		lines = append(lines, fmt.Sprintf("fails line %d: %s", miss.Line, miss.Condition))
	}
	return lines
}

// withAnswer adds a solution's value as a comment, unless the solution spells it out.
func withAnswer(sol, answer string) string {
	if sol = strings.TrimSpace(sol); strings.HasSuffix(sol, "return "+answer) {
		return sol
	}
	return sol + "\n# " + eval.Shorten(answer, 70)
}

func spaced(status synth.Status) string { return strings.ReplaceAll(string(status), "_", " ") }

func plural[T int | int64](n T, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return humanize.Comma(int64(n)) + " " + many
}

func formatSeconds(seconds float64) string {
	if seconds < 1 {
		return fmt.Sprintf("%.1f ms", 1000*seconds)
	}
	return fmt.Sprintf("%.1f s", seconds)
}
