package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
)

// easy returns a puzzle that takes a few tries.
func easy(n int) string { return fmt.Sprintf("def sat(x: int, n=%d):\n    return x - 1 == n", n) }

func (s *session) commandTable() string {
	const startUps, scalingTries = 20, 2000
	g := newGrid("what", "measured")
	startUp := remember(s.pathFor("start.json", s.p3synth()), func() float64 {
		best := math.Inf(1)
		for range startUps {
			best = min(best, s.measure(1, s.p3synth(), "solve", "--code", easy(1)).Seconds)
		}
		return best
	})
	g.row("`p3synth solve --code` on an easy puzzle, the whole process", duration(startUp))

	studied := s.puzzles("studied")
	args := []string{s.p3synth(), "solve", s.puzzleFile(studied), "--tries", fmt.Sprint(scalingTries)}
	g.row(fmt.Sprintf("two cores against one, on %s studied instances with `--tries %d`", count(len(studied)), scalingTries),
		rounded(s.costOf(1, args...).Seconds/s.costOf(2, args...).Seconds)+" times as fast")
	g.row("the longest wait for a cancellation", rounded(s.goBenchmark("./synth", "Cancel")["worst-ms"])+" ms")

	tries := 30 * s.mostTries()
	for _, solver := range []string{"enumerate", "auto"} {
		c := s.costOf(1, s.p3synth(), "solve", "--code", hopeless("List[int]"), "--solver", solver, "--memory", "64MiB", "--tries", fmt.Sprint(tries))
		g.row(fmt.Sprintf("peak memory with `--memory 64MiB --solver %s`, over %s tries", solver, count(tries)), mebibytes(c.PeakBytes))
	}
	return g.String()
}

func (s *session) largeTable() string {
	g := newGrid("puzzles", "`solve --out`", "resuming a finished run", "`report --text`")
	for _, size := range scaled(s, []int{100_000, 1_000_000}, []int{1000}) {
		cells := []any{size}
		for _, c := range remember(s.pathFor("large.json", s.p3synth(), fmt.Sprint(size)), func() []cost { return s.measureLarge(size) }) {
			cells = append(cells, duration(c.CPU)+", "+mebibytes(c.PeakBytes))
		}
		g.row(cells...)
	}
	return g.String()
}

func (s *session) measureLarge(size int) []cost {
	scratch := must(os.MkdirTemp(s.work, "large"))
	defer os.RemoveAll(scratch)
	var text strings.Builder
	for n := range size {
		fmt.Fprintf(&text, "{\"name\": \"Easy:%d\", \"sat\": %q}\n", n, easy(n))
	}
	puzzles := keep(filepath.Join(scratch, "puzzles.jsonl"), func() []byte { return []byte(text.String()) })
	results := filepath.Join(scratch, "results.jsonl")
	solve := []string{s.p3synth(), "solve", puzzles, "--out", results}
	announce(solve)
	return []cost{s.measure(1, solve...), s.measure(1, solve...), s.measure(1, s.p3synth(), "report", results, "--text")}
}
