package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

func TestEveryFormShowsProgramsAndTheirKinds(t *testing.T) {
	t.Chdir(t.TempDir())
	results := []synth.Result{{Name: "same", Digest: "unsolved", Status: synth.OutOfTime, NearestMiss: &synth.NearestMiss{Sol: "def sol(n): return nearly", Case: 2}}}
	for n := range mostPrograms + 2 {
		solution := synth.Solution{Sol: fmt.Sprintf("def sol(n):\n    return n * %d", n), Program: synth.Direct}
		if n == 0 {
			solution.Program, solution.MadeUp = synth.Search, &synth.MadeUp{Passed: 7, Failed: 1}
		}
		results = append(results, synth.Result{Name: "same", Digest: fmt.Sprint(n), Status: synth.Solved, Solution: solution})
	}
	save(t, "run.jsonl", bench.Settings{bench.CommandSetting: bench.Synthesize, "seed": 1}, results...)

	var text, asJSON, page strings.Builder
	figures, err := LoadFigures("run.jsonl")
	check(t, err)
	check(t, figures.WriteText(&text))
	check(t, mustLoad(t, "run.jsonl").WriteJSON(&asJSON))
	check(t, mustLoad(t, "run.jsonl").WriteHTML(&page))
	for got, parts := range map[string][]string{
		strings.Join(strings.Fields(text.String()), " "): {
			"run: synthesize --seed 1", "same: search, passes 7 of 8 made-up instances def sol(n): return n * 0", "and 2 more", "Programs run direct 26 search 1",
		},
		asJSON.String(): {`"by_program":{"direct":26,"search":1}`, `"program":"search","made_up":{"passed":7,"failed":1}`, "return nearly"},
		page.String():   {"<td>direct</td><td>26</td>", `"program":"search"`, "return n * 26", "return nearly"},
	} {
		for _, part := range parts {
			if !strings.Contains(got, part) {
				t.Errorf("%q is not in %.2000s", part, got)
			}
		}
	}
}
