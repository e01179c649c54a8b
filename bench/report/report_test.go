package report

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/internal/testenv"
	"github.com/p3synth/p3synth/synth"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// save writes a result file in the current folder.
func save(t *testing.T, path string, settings bench.Settings, results ...synth.Result) {
	f, err := bench.OpenResults(path, settings, false)
	check(t, err)
	for _, result := range results {
		result.Format = synth.ResultFormat
		check(t, f.Write(&bench.Line{Result: result, Module: "basic", Settings: settings}))
	}
	check(t, f.Close())
}

func mustLoad(t *testing.T, args ...string) *Report {
	r, err := Load(args...)
	check(t, err)
	return r
}

var types = map[string]string{"a": "int", "b": "int", "c": "int", "d": "str"}

func solved(name string, tries int64) synth.Result {
	return synth.Result{Name: name, Type: types[name], Status: synth.Solved, Tries: tries, Seconds: float64(tries) / 1000}
}

func unsolved(name string) synth.Result {
	return synth.Result{Name: name, Type: types[name], Status: synth.OutOfTries, Tries: 999, Seconds: 1}
}

func TestTwoRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	invalid := synth.Result{Name: "e", Status: synth.Invalid}
	save(t, "one.jsonl", nil, solved("a", 1), solved("b", 10), unsolved("c"), solved("c", 11), unsolved("d"), invalid)
	save(t, "two.jsonl", nil, unsolved("a"), solved("b", 500), solved("c", 50), solved("d", 5), invalid)
	r := mustLoad(t, "one.jsonl", "other=two.jsonl")
	one := r.Runs[0]
	if want := []Point{{1, 1}, {10, 2}, {100, 3}, {1000, 3}}; !slices.Equal(one.ByTries, want) {
		t.Errorf("by tries: %v", one.ByTries)
	}
	if want := map[string]Share{"int": {3, 3}, "str": {0, 1}}; !maps.Equal(one.ByType, want) || one.ByModule["basic"] != (Share{3, 5}) {
		t.Errorf("by type: %v, by module: %v", one.ByType, one.ByModule)
	}
	if c := r.Correlations[0]; c.Runs != [2]string{"one", "other"} || c.Puzzles != 4 || *c.Spearman > -0.999 {
		t.Errorf("correlation: %v, %v", c, *c.Spearman)
	}
	var text bytes.Buffer
	check(t, r.WriteText(&text))
	if words := strings.Join(strings.Fields(text.String()), " "); !strings.Contains(words, "Totals one other puzzles 5 5 solved 3 (60.0%) 3 (60.0%)") {
		t.Errorf("text:\n%s", &text)
	}
}

func TestJSONAndFiguresMatchTheWholeReport(t *testing.T) {
	t.Chdir(t.TempDir())
	first, namesake := solved("a", 1), solved("a", 20)
	first.Sat, first.Sol, namesake.Sat = "x < 1", "return 0", "x > 1"
	save(t, "r.jsonl", bench.Settings{"seed": 1}, first, namesake, unsolved("b"))
	whole := mustLoad(t, "r.jsonl")
	var streamed bytes.Buffer
	check(t, whole.WriteJSON(&streamed))
	want, err := bench.MarshalLine(whole)
	check(t, err)
	if streamed.String() != string(want) {
		t.Errorf("got %s\nwant %s", &streamed, want)
	}
	figures, err := LoadFigures("r.jsonl")
	check(t, err)
	if !reflect.DeepEqual(figures.Runs, whole.Runs) || figures.Puzzles[0].Sat != "" {
		t.Errorf("got %+v\nwant %+v", figures.Runs[0], whole.Runs[0])
	}
}

func TestPageOfAHugeRunListsOnlySome(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "r.jsonl", nil, solved("a", 1))
	r := mustLoad(t, "r.jsonl")
	r.Puzzles = slices.Repeat(r.Puzzles, mostListed+1)
	var page strings.Builder
	check(t, r.WriteHTML(&page))
	if listed := strings.Count(page.String(), `"name":"a"`); listed != mostListed || !strings.Contains(page.String(), "These are the first") {
		t.Errorf("%d are listed, or the page does not say so", listed)
	}
}

func TestShardsJoinTheirOwnRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, dir := range []string{"a", "b"} {
		for i := range 3 {
			save(t, fmt.Sprintf("%s/shard-%d.jsonl", dir, i), bench.Settings{"shard": fmt.Sprintf("%d/3", i), "model": dir}, solved(fmt.Sprint(i), 1))
		}
	}
	r := mustLoad(t, "b/shard-2.jsonl", "a", "b/shard-0.jsonl")
	if got := fmt.Sprint(r.Runs[0].Label, r.Runs[0].Share, r.Runs[1].Label, r.Runs[1].Share); len(r.Runs) != 2 || got != "b{2 2}a{3 3}" {
		t.Errorf("%d runs: %s", len(r.Runs), got)
	}
	if want := "b has results from 2 of its 3 shards (missing: 1)"; r.Warnings[0] != want {
		t.Errorf("warnings: %q", r.Warnings)
	}
}

func TestTextStaysText(t *testing.T) {
	t.Chdir(t.TempDir())
	const markup = "</script><b>\x1b[2J&"
	result := synth.Result{Name: markup, Sat: markup, Type: markup, Status: synth.Solved, Solution: synth.Solution{Sol: markup}}
	save(t, "r.jsonl", bench.Settings{"model": markup}, result)
	r := mustLoad(t, markup+"=r.jsonl")
	var page, plot, text bytes.Buffer
	check(t, r.WriteHTML(&page))
	check(t, r.WriteSVG(&plot))
	check(t, r.WriteText(&text))
	if strings.Contains(page.String(), "<b>") || strings.Count(page.String(), "</script>") != 1 {
		t.Error("markup reached the page")
	}
	if strings.Contains(text.String(), "\x1b") {
		t.Error("an escape reached the terminal")
	}
	check(t, xml.Unmarshal(plot.Bytes(), new(struct{})))
}

func TestPassAtKGivesThePublishedRow(t *testing.T) {
	table, err := os.ReadFile(testenv.Data(t, "p3/codex.csv"))
	check(t, err)
	rows, err := csv.NewReader(bytes.NewReader(table)).ReadAll()
	check(t, err)
	var results []synth.Result
	for _, row := range rows[1:] {
		correct, err := strconv.Atoi(row[slices.Index(rows[0], "long_of_1000")])
		check(t, err)
		status := synth.Solved
		if correct == 0 {
			status = synth.OutOfTries
		}
		results = append(results, synth.Result{Name: row[0], Status: status, Samples: 1000, Correct: correct})
	}
	path := filepath.Join(t.TempDir(), "codex.jsonl")
	save(t, path, nil, results...)
	got := fmt.Sprint(mustLoad(t, path).passTable()[1:5])
	if want := "[[pass@1 14.9%] [pass@10 42.4%] [pass@100 63.8%] [pass@1,000 76.6%]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
