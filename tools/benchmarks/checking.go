package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/eval"
)

// checkingTable sums up the lines of tools/checking.
func (s *session) checkingTable() string {
	const columns, warmColumn, freshColumn = 7, 4, 5
	var names []string
	for _, p := range s.firstInstances() {
		names = append(names, regexp.QuoteMeta(p.Name))
	}
	match := scaled(s, "", "^("+strings.Join(names, "|")+")$")
	printed := s.outputOf(s.build("./tools/checking"), "-python", s.python, "-match", match, s.locate(scaled(s, "p3", "studied")))
	g := newGrid("puzzles with a reference answer", "as in a search", "defining `sat` for each check", "the slowest puzzle")
	row := func(name string, families map[string]bool) {
		var warm, fresh []float64
		for line := range strings.Lines(printed) {
			fields := strings.Fields(line)
			if len(fields) == columns && strings.HasSuffix(fields[0], ":0") && fields[1] != "skipped:" && (families == nil || families[bench.Family(fields[0])]) {
				warm = append(warm, must(strconv.ParseFloat(fields[warmColumn], 64)))
				fresh = append(fresh, must(strconv.ParseFloat(fields[freshColumn], 64)))
			}
		}
		if len(warm) == 0 {
			failf("tools/checking timed no puzzle of %q", name)
		}
		g.row(fmt.Sprintf("%s (%d)", name, len(warm)), rounded(geometricMean(warm)), rounded(geometricMean(fresh)), rounded(slices.Min(warm)))
	}
	row("all", nil)
	row("studied", s.studied().Families)
	return g.String()
}

// verdictFiles carry CPython's verdicts. Other files of their folder may hold endless loops, and are not read.
var verdictFiles = []struct{ file, holds string }{
	{"p3.jsonl.gz", "solutions to P3, Codex's among them"},
	{"generated.jsonl.gz", "solutions to model-written puzzles"},
	{"wider.jsonl.gz", "model-written programs that use more of Python"},
	{"crux.jsonl.gz", "CRUXEval"},
	{"edges.jsonl", "model-written edge cases"},
	{"modern.jsonl", "model-written cases of newer syntax"},
}

// quickCases is about how many cases of a file a quick run takes.
const quickCases = 50

// cases returns a plain file of cases, and the verdict that each expects.
func (s *session) cases(file string) (path string, expected []eval.Verdict) {
	lines := slices.Collect(strings.Lines(string(must(bench.ReadFile(filepath.Join(s.locate("verdicts"), file))))))
	var text []byte
	for group := range slices.Chunk(lines, scaled(s, 1, max(1, len(lines)/quickCases))) {
		var c struct{ Expect eval.Verdict }
		check(json.Unmarshal([]byte(group[0]), &c))
		text, expected = append(text, group[0]...), append(expected, c.Expect)
	}
	return s.linesFile("cases.jsonl", text), expected
}

func (s *session) verdictsTable() string {
	g := newGrid("`judge` on", "cases", "agreed: screen", "agreed: gpython", "misjudged by either")
	for _, set := range verdictFiles {
		path, expected := s.cases(set.file)
		cells, misjudged := []any{set.holds, len(expected)}, map[int]bool{}
		for _, engine := range []string{"screen", "gpython"} {
			agreed, judged := 0, json.NewDecoder(strings.NewReader(s.outputOf(s.p3synth(), "judge", path, "--engine", engine)))
			for i, want := range expected {
				var got struct{ Verdict eval.Verdict }
				check(judged.Decode(&got))
				if got.Verdict == want {
					agreed++
				} else if got.Verdict != eval.Limit && got.Verdict != eval.Unsupported {
					misjudged[i] = true
				}
			}
			cells = append(cells, agreed)
		}
		g.row(append(cells, len(misjudged))...)
	}
	return g.String()
}

func (s *session) forkedTable() string {
	const script = "tools/peers/forked.py"
	path, expected := s.cases(verdictFiles[0].file)
	type timing struct {
		Label        string
		Seconds, CPU float64
		Passed       int
	}
	sources := append(must(filepath.Glob("python/src/p3synth/*.py")), script, path, s.p3synth(), s.python)
	timings := remember(s.pathFor("forked.json", sources...), func() (timings []timing) {
		cmd := onCores(1, s.python, "-B", script, path)
		cmd.Env = append(cmd.Env, "P3SYNTH_BINARY="+s.p3synth(), "PYTHONPATH="+filepath.Join(must(os.Getwd()), "python", "src"))
		announce(cmd.Args)
		check(json.Unmarshal(execute(cmd), &timings))
		return timings
	})
	g := newGrid(count(len(expected))+" solutions to P3", "time", "CPU time", "accepted")
	for _, t := range timings {
		g.row(t.Label, duration(t.Seconds), duration(t.CPU), t.Passed)
	}
	return g.String()
}
