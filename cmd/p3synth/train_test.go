package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/p3synth/p3synth/bench"
)

func TestTrainThenSolve(t *testing.T) {
	solutions := saveFile(t, "s.jsonl", `{"name": "A:0", "sat": "def sat(x: int, a=70, b=900): return x + a == b", "sol": "def sol(a=70, b=900): return b - a"}
{"name": "Unsolved", "sat": "def sat(x: int): return False", "status": "out_of_time"}
{"name": "Wrong", "sat": "def sat(x: int): return x == 2", "sol": "def sol(): return 1"}
{oops
`)
	model := filepath.Join(t.TempDir(), "model")
	for _, kind := range [][]string{{"--model", "bag"}, {"--model", "forest", "--trainer", "golearn"}, {"--built-in"}} {
		stdout, stderr := finish(t, p3synth(t, append([]string{"train", solutions, "--out", model}, kind...)...), 0)
		wantText(t, stdout, `"solutions":`)
		wantText(t, stderr, "Skipped 1 with no solution", "not correct. The first is Wrong: wrong", "s.jsonl:4: not valid JSON")
		stdout, _ = finish(t, p3synth(t, "solve", "--code", easy, "--solver", "enumerate", "--model", model), 0)
		wantText(t, stdout, `"status":"solved"`)
	}
	for message, args := range map[string][]string{
		"needs result files":       {"train", "--out", model},
		"needs --model forest":     {"train", solutions, "--out", model, "--model", "bag", "--trainer", "golearn"},
		"both input and output":    {"train", solutions, "--out", solutions},
		"rows hold no puzzle text": {"train", "--built-in", "--model", "transformer", "--out", model},
	} {
		_, stderr := finish(t, p3synth(t, args...), exitWrongCall)
		wantText(t, stderr, message)
	}
	_, stderr := finish(t, p3synth(t, "solve", "--code", easy, "--model", solutions), exitFailed)
	wantText(t, stderr, "not a p3synth model")
}

func TestBootstrapLeavesResultsAndAModel(t *testing.T) {
	puzzles, dir := saveFile(t, "p.jsonl", puzzleLine("a", easy)+puzzleLine("b", impossible)+"{oops\n"), filepath.Join(t.TempDir(), "run")
	args := []string{"bootstrap", puzzles, "--model", "bag", "--round-tries", "500", "--tries", "2000", "--out", dir}
	first, _ := finish(t, p3synth(t, args...), 0)
	wantText(t, first, `"added":1,"last":false,"model":"uniform"`, `"last":true,"model":"bag"`)
	results := check(os.ReadFile(filepath.Join(dir, "results.jsonl")))
	lines := parseLines[bench.Line](string(results))
	if len(lines) != 3 || lines[2].Name != "b" || lines[2].Tries != 3000 {
		t.Errorf("the results are\n%s", results)
	}
	again, _ := finish(t, p3synth(t, args...), 0)
	if again != first || !slices.Equal(results, check(os.ReadFile(filepath.Join(dir, "results.jsonl")))) {
		t.Errorf("running again changes the results, or prints\n%s", again)
	}
	finish(t, p3synth(t, "solve", "--code", easy, "--model", filepath.Join(dir, "model")), 0)
	_, stderr := finish(t, p3synth(t, append(args, "--rounds", "2")...), exitFailed)
	wantText(t, stderr, "was written with --rounds 6")
}
