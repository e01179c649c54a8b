package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/internal/testenv"
	"github.com/p3synth/p3synth/synth"
)

func TestThePageHasEveryTable(t *testing.T) {
	t.Chdir("../..")
	var marked []string
	for _, match := range regexp.MustCompile(`<!-- table: (\w+) -->`).FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
		marked = append(marked, match[1])
	}
	if !slices.Equal(marked, tableNames()) {
		t.Errorf("the page has %v, and the program %v", marked, tableNames())
	}
}

func TestOnlyAFullRunRewritesItsTable(t *testing.T) {
	t.Chdir(t.TempDir())
	text := func(a string) string {
		return "Before.\n" + marker("a") + a + endMarker + "\nBetween.\n" + marker("b") + "old" + endMarker
	}
	keep(page, func() []byte { return []byte(text("old")) })
	fresh := table{"a", func(*session) string { return "new\n" }}
	failing := table{"a", func(*session) string { return string(must(os.ReadFile("missing"))) }}
	for _, c := range []struct {
		quick, fails bool
		table        table
		want         string
	}{{true, false, fresh, "old"}, {false, true, failing, "old"}, {false, false, fresh, "\nnew\n\n"}} {
		err := (&session{quick: c.quick, work: "work"}).produce(c.table)
		if got := string(must(os.ReadFile(page))); got != text(c.want) || (err != nil) != c.fails {
			t.Errorf("%+v gives %v and\n%s", c, err, got)
		}
	}
}

func TestWorkIsKeptUntilAnInputChanges(t *testing.T) {
	s := &session{work: t.TempDir()}
	input, runs := filepath.Join(s.work, "input"), 0
	var got []int
	for _, content := range []string{"a", "a", "b", "a"} {
		check(os.WriteFile(input, []byte(content), 0o666))
		got = append(got, remember(s.pathFor("count", input), func() int {
			runs++
			return runs
		}))
	}
	if want := []int{1, 1, 2, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFalseSolutionsDoNotCountAndSealedOnesAreNotNamed(t *testing.T) {
	t.Chdir("../..")
	var claimed run
	for name, answer := range map[string]string{"Right:0": "2", "Wrong:0": "3", "Sealed:0": "2.0"} {
		claimed = append(claimed, bench.Line{Result: synth.Result{
			Name: name, Sat: easy(1), Status: synth.Solved, Solution: synth.Solution{Sol: "def sol(): return " + answer, Answer: answer},
		}})
	}
	r := (&session{python: testenv.Python(t)}).confirm(claimed)
	names := neverSolved([]run{r}, bench.Selection{Families: map[string]bool{"Right": true, "Wrong": true}})
	if r.share() != "1 of 3" || r.rejected() != 2 || !strings.HasSuffix(names, "| Wrong |\n") {
		t.Errorf("solved %s, with %d rejected, and not\n%s", r.share(), r.rejected(), names)
	}
}

func TestProgramsAreGradedOnGivenAndFurtherCases(t *testing.T) {
	t.Chdir("../..")
	example := func(input, output any) any { return map[string]any{"inputs": []any{input}, "output": output} }
	set := taskSet{cases: map[string]cases{
		"examples": {[]any{example(1, []int{2})}, []any{example(5, []int{6})}},
		"family":   {[]any{map[string]string{"sat": easy(1)}}, []any{map[string]string{"sat": easy(1), "parameters": "{'n': 5}"}}},
	}}
	s := &session{python: testenv.Python(t)}
	for _, c := range []struct {
		name, sol string
		want      tally
	}{
		{"examples", "def sol(n): return [n + 1]", tally{tasks: 1, fit: 1, general: 1, direct: 1}},
		{"examples", "def sol(n): return [n * 2]", tally{tasks: 1, fit: 1}},
		{"examples", "def sol(n): return [n + 1.0]", tally{tasks: 1, rejected: 1}},
		{"family", "def sol(n=1): return n + 1", tally{tasks: 1, fit: 1, general: 1, direct: 1}},
		{"family", "def sol(): return 2", tally{tasks: 1, fit: 1}},
		{"family", "def sol(n=1): return n / 0", tally{tasks: 1, rejected: 1}},
	} {
		result := synth.Result{Name: c.name, Digest: "d", Status: synth.Solved, Solution: synth.Solution{Sol: c.sol, Program: synth.Direct}}
		if got := tallyOf(s.grade(run{{Result: result}}, set)); got != c.want {
			t.Errorf("%s gives %+v, want %+v", c.sol, got, c.want)
		}
	}
}
