package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	for _, kind := range [][]string{{"--model", "bag"}, {"--trainer", "golearn"}, {"--built-in"}} {
		stdout, stderr := finish(t, p3synth(t, append([]string{"train", solutions, "--out", model}, kind...)...), 0)
		wantText(t, stdout, `"solutions":`)
		wantText(t, stderr, "Skipped 1 with no solution", "not correct. The first is Wrong: wrong", "s.jsonl:4: not valid JSON")
		stdout, _ = finish(t, p3synth(t, "solve", "--code", easy, "--solver", "enumerate", "--model", model), 0)
		wantText(t, stdout, `"status":"solved"`)
	}
	for message, args := range map[string][]string{
		"needs result files, --built-in or --practice": {"train", "--out", model},
		"needs --model forest":                         {"train", solutions, "--out", model, "--model", "bag", "--trainer", "golearn"},
		"both input and output":                        {"train", solutions, "--out", solutions},
		"rows hold no puzzle text":                     {"train", "--built-in", "--model", "transformer", "--out", model},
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

func TestPracticeRepeatsAndItsSolutionsTrainAgain(t *testing.T) {
	folder := t.TempDir()
	first, second, solutions := filepath.Join(folder, "first"), filepath.Join(folder, "second"), filepath.Join(folder, "solutions.jsonl")
	for range 2 { // the second run replaces the files of the first
		stdout, stderr := finish(t, p3synth(t, "train", "--practice", "60", "--seed", "3", "--out", first, "--save-solutions", solutions), 0)
		wantText(t, stdout, `"solutions":60`, `"copying_log2_likelihood":-`, `"built_in_log2_likelihood":-`)
		wantText(t, stderr, "Practising on 60 tasks", "30 of 60")
	}
	finish(t, p3synth(t, "train", solutions, "--out", second), 0)
	if !slices.Equal(check(os.ReadFile(first)), check(os.ReadFile(second))) {
		t.Error("the saved solutions give another model")
	}
	results := saveFile(t, "results.jsonl", `{"format":1,"name":"a","sat":"","status":"invalid"}`+"\n")
	_, stderr := finish(t, p3synth(t, "train", "--practice", "5", "--out", first, "--save-solutions", results), exitWrongCall)
	wantText(t, stderr, "solved tasks")
}

const twoTasks = `{"name": "Tail", "examples": [{"inputs": ["ab"], "output": "b"}, {"inputs": ["xyz"], "output": "yz"}, {"inputs": ["12345"], "output": "2345"}]}
{"name": "Odd", "examples": [{"inputs": [1], "output": 83512}, {"inputs": [2], "output": -77015}, {"inputs": [3], "output": 4001234}]}
{"name": "Bad", "examples": 3}
`

func TestBootstrapOnTasks(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run")
	args := []string{"bootstrap", saveFile(t, "tasks.jsonl", twoTasks), "--synthesize", "--round-tries", "300", "--tries", "400", "--out", dir}
	first, _ := finish(t, p3synth(t, args...), 0)
	wantText(t, first, `"added":1,"last":false,"model":"uniform","puzzles":2,"round":1`, `"last":true,"model":"forest","puzzles":2,"round":3`)
	results := string(check(os.ReadFile(filepath.Join(dir, "results.jsonl"))))
	wantText(t, results, "s[1:]", `"status":"invalid"`, `"command":"synthesize"`)
	if again, _ := finish(t, p3synth(t, args...), 0); again != first || strings.Count(results, "\n") != 3 {
		t.Errorf("running again prints\n%s\nand the results are\n%s", again, results)
	}
	stdout, _ := finish(t, p3synth(t, "explain", filepath.Join(dir, "model")), 0)
	wantText(t, stdout, `"class":"str/outputs/root"`, `"rule":"{0}[1:] : (S) -> S"`)
}

func TestGuidedStrategiesTeachABootstrap(t *testing.T) {
	const puzzle = "def sat(x: int): return 3 * x + 7 == 2_999_999_707"
	for flag, want := range map[string]string{"--guided=false": `"solved":0`, "--guided": `"solved":1`} {
		stdout, _ := finish(t, p3synth(t, "bootstrap", "--code", puzzle, flag, "--rounds", "1", "--round-tries", "200", "--tries", "200", "--out", t.TempDir()), 0)
		wantText(t, stdout, want)
	}
}

func TestExplain(t *testing.T) {
	stdout, _ := finish(t, p3synth(t, "explain", "bag", "--example", `"one" -> "ONE"`, "--example", `"Two b" -> "TWO B"`), 0)
	e := parseLines[explanation](stdout)[0]
	if top := e.Rules[0]; top.Rule != "{0}.upper() : (str) -> str" || len(top.Reasons) == 0 || e.Candidates[0].Source != "s.upper()" || e.Candidates[0].Value != "'ONE'" {
		t.Errorf("the explanation is %+v", e)
	}
	stdout, _ = finish(t, p3synth(t, "explain", "copying", "--code", "def sat(x: bool): return x"), 0)
	if e := parseLines[explanation](stdout)[0]; len(e.Candidates) != 2 {
		t.Errorf("the candidates for a bool are %+v", e.Candidates)
	}
	for message, args := range map[string][]string{"needs a model": {"explain"}, "is not trained": {"explain", "copying"}} {
		_, stderr := finish(t, p3synth(t, args...), exitWrongCall)
		wantText(t, stderr, message)
	}
	_, stderr := finish(t, p3synth(t, "explain", "bag", "--example", "1 -> 2", "--example", "1 -> 3"), exitFailed)
	wantText(t, stderr, "contradict")
}
