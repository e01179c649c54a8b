package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

// exampleRecord takes examples as --example does.
func exampleRecord(name string, examples ...string) string {
	return string(check(bench.MarshalLine(map[string]any{"name": name, "examples": examples})))
}

func instanceRecord(name, parameters, test string) string {
	return fmt.Sprintf(`{"name": %q, "sat": "def sat(x: int, %s):\n    return %s"}`+"\n", name, parameters, test)
}

func linesByName(text string) map[string]bench.Line {
	lines := map[string]bench.Line{}
	for _, line := range parseLines[bench.Line](text) {
		lines[line.Name] = line
	}
	return lines
}

func TestBadTasksAreInvalidAndTheRunGoesOn(t *testing.T) {
	tasks := saveFile(t, "tasks.jsonl", instanceRecord("bodies:0", "n=1", "x == n")+
		exampleRecord("contradiction", "1 -> 2", "3 -> 4", "1 -> 3")+exampleRecord("types", "1 -> 2", "2 -> 3.0")+
		exampleRecord("inputs", "1 -> 2", "1, 2 -> 3")+"{broken\n"+exampleRecord("unhashable", "{[1]} -> 2")+
		instanceRecord("bodies:1", "n=1", "x > n")+exampleRecord("good", "1 -> 1"))
	logic := saveFile(t, "logic.sl", "(synth-fun f ((x Int)) Int)\n(declare-var x Int)\n(constraint (> (f x) x))")
	stdout, stderr := finish(t, p3synth(t, "synthesize", logic, tasks, "--tries", "10"), 0)
	lines := linesByName(stdout)
	for name, cause := range map[string]string{
		"bodies": "instance 2 differs", "contradiction": "1 and 3 contradict", "types": "mixed types", "inputs": "has 2 inputs",
		"tasks#5": "not valid JSON", "unhashable": "not hashable", "logic": "line 3: (> (f x) x) is not an example",
	} {
		if line := lines[name]; line.Status != synth.Invalid || !strings.Contains(line.Reason, cause) || line.Place == "" {
			t.Errorf("%s is %s at %q: %s; want %q", name, line.Status, line.Place, line.Reason, cause)
		}
	}
	if lines["good"].Cases != 1 || lines["good"].Status == synth.Invalid {
		t.Errorf("the good task gives %+v", lines["good"])
	}
	wantText(t, stderr, "7 invalid", "tasks.jsonl:2: contradiction")
}

func TestTasksResumeUnlessACaseChanges(t *testing.T) {
	out := filepath.Join(t.TempDir(), "run.jsonl")
	run := func(last int, flags ...string) string {
		tasks := instanceRecord("Next:0", "n=1", "x == n + 1") + exampleRecord("Twice", "1 -> 2", fmt.Sprint(last, "->", 2*last)) +
			exampleRecord("Same", "1 -> 1") + `{"name": "Bad", "examples": 1}` + "\n" + exampleRecord("Bad", "1") +
			instanceRecord("Next:1", fmt.Sprint("n=", last), "x == n + 1")
		_, stderr := finish(t, p3synth(t, append([]string{"synthesize", saveFile(t, "tasks.jsonl", tasks), "--out", out, "--tries", "10"}, flags...)...), 0)
		return fmt.Sprintf("%s%d lines", stderr, len(parseLines[bench.Line](string(check(os.ReadFile(out))))))
	}
	wantText(t, run(5), "5 lines")
	wantText(t, run(5), "already had 5 results", "5 lines")
	wantText(t, run(6), "already had 3 results", "7 lines")
	wantText(t, run(6, "--retry", "--seed", "1"), "7 lines")
}

func TestSolveAndSynthesizeKeepTheirResultsApart(t *testing.T) {
	for first, second := range map[string]string{"solve": "synthesize", "synthesize": "solve"} {
		flags := []string{"--code", "def sat(x: int): return x == 1", "--tries", "10", "--out", filepath.Join(t.TempDir(), "run.jsonl")}
		finish(t, p3synth(t, append([]string{first}, flags...)...), 0)
		_, stderr := finish(t, p3synth(t, append([]string{second}, flags...)...), exitFailed)
		wantText(t, stderr, "holds results of "+first)
	}
	stdout, _ := finish(t, p3synth(t, "solve", saveFile(t, "tasks.jsonl", exampleRecord("Same", "1 -> 1"))), 0)
	wantText(t, stdout, "p3synth synthesize")
}

func TestWrongCallsOfSynthesize(t *testing.T) {
	_, stderr := finish(t, p3synth(t, "synthesize", "--example", "ann -> ANN"), exitWrongCall)
	wantText(t, stderr, "--example ann -> ANN: the inputs: ann is not a literal")
	_, stderr = finish(t, p3synth(t, "synthesize", "--solver", "lm"), exitWrongCall)
	wantText(t, stderr, "does not take --solver lm")
}

func TestAnswersOnlyIsASettingThatOlderResultsLack(t *testing.T) {
	enterFormat1(t)
	flags := []string{"solve", "--code", "def sat(x: int): return x == 1", "--tries", "20000", "--solutions", "2", "--out", "run.jsonl"}
	finish(t, p3synth(t, append(flags, "--answers-only")...), 0)
	_, stderr := finish(t, p3synth(t, flags...), exitFailed)
	wantText(t, stderr, "written with --answers-only, and this run has no --answers-only")
}

func TestTasksAreDescribed(t *testing.T) {
	line := &bench.Line{Result: synth.Result{Name: "T", Digest: "d", Cases: 3, Status: synth.OutOfTime, NearestMiss: &synth.NearestMiss{
		Sol: "def sol(n):\n    return n", Case: 2, Answer: "4", Condition: "the output should be 5",
	}}}
	wantText(t, describe(line), "best program:\n    def sol(n):\n        return n\n    fails case 2 of 3: the output should be 5\n    it gives 4\n")
	line.Status, line.Solution = synth.Solved, synth.Solution{Sol: "def sol(n):\n    return n", Answer: "4", Program: synth.Search, MadeUp: &synth.MadeUp{Passed: 9, Failed: 2}}
	wantText(t, describe(line), "return n\n    # search, passes 9 of 11 made-up instances\n")
}
