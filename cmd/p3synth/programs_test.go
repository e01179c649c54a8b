package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/p3synth/p3synth/synth"
)

func TestProgramsAreJudgedReportedAndLearnedFrom(t *testing.T) {
	t.Chdir(t.TempDir())
	family := saveFile(t, "family.jsonl", instanceRecord("Gap:0", "a=17, b=400", "x + a == b")+instanceRecord("Gap:1", "a=-5, b=61", "x + a == b"))
	finish(t, p3synth(t, "synthesize", family, "--example", `"ab", 2 -> "abab"`, "--example", `"xyz", 3 -> "xyzxyzxyz"`, "--tries", "1e6", "--out", "run.jsonl"), 0)
	lines := linesByName(string(check(os.ReadFile("run.jsonl"))))
	wantText(t, lines["Gap"].Sol, "def sol(a=17, b=400):", "return b - a")
	if line := lines["example"]; line.Status != synth.Solved || line.Program != synth.Direct || line.Cases != 2 || line.Answer != "'abab'" {
		t.Errorf("the inline task gives %+v", line)
	}

	_, stderr := finish(t, p3synth(t, "judge", "run.jsonl"), 0)
	wantText(t, stderr, "2 correct")
	stdout, _ := finish(t, p3synth(t, "report", "run.jsonl", "--text"), 0)
	wantText(t, stdout, "Gap: direct", "return b - a")
	stdout, _ = finish(t, p3synth(t, "train", "run.jsonl", "--model", "bag", "--out", filepath.Join("models", "bag")), 0)
	wantText(t, stdout, `"solutions":2`)
}
