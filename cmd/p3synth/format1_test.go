package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/models/transformer/roberta/robertatest"
	"github.com/p3synth/p3synth/synth"
)

// enterFormat1 works in a copy of the files that the first release wrote, and returns the text of its results.
func enterFormat1(t *testing.T) string {
	dir := t.TempDir()
	check(0, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "format1"))))
	t.Chdir(dir)
	return string(check(os.ReadFile("run.jsonl")))
}

func TestFormat1ResultsLoseNoField(t *testing.T) {
	written := parseLines[map[string]any](enterFormat1(t))
	for line, err := range bench.Results("run.jsonl") {
		var read map[string]any
		check(0, json.Unmarshal(check(bench.MarshalLine(check(line, err))), &read))
		for field, want := range written[0] {
			if !reflect.DeepEqual(read[field], want) {
				t.Errorf("%s: %s is %v, want %v", line.Name, field, read[field], want)
			}
		}
		written = written[1:]
	}
	if len(written) > 0 {
		t.Errorf("%d lines were not read", len(written))
	}
}

func TestFormat1ResultsResume(t *testing.T) {
	old := enterFormat1(t)
	lines := strings.SplitAfter(old, "\n")
	kept := strings.Join(lines[2:], "")
	check(0, os.WriteFile("cut.jsonl", []byte(kept+lines[0][:50]), 0o666))
	_, stderr := finish(t, p3synth(t, "solve", "run.jsonl", "--tries", "20000", "--solutions", "2", "--out", "cut.jsonl"), 0)
	wantText(t, stderr, "already had 41 results")
	added, ok := strings.CutPrefix(string(check(os.ReadFile("cut.jsonl"))), kept)
	if !ok || len(parseLines[bench.Line](added)) != 2 {
		t.Errorf("the old lines are kept: %v, and the new ones are\n%s", ok, added)
	}
}

func TestFormat1ResultsAreReportedJudgedAndLearnedFrom(t *testing.T) {
	enterFormat1(t)
	stdout, _ := finish(t, p3synth(t, "report", "run.jsonl", "--json", "--html", "run.html"), 0)
	wantText(t, stdout, `"solved":35,"puzzles":43`, `"invalid":1`, `"out_of_tries":6`, `"unsupported":1`)
	_, stderr := finish(t, p3synth(t, "judge", "run.jsonl"), 0)
	wantText(t, stderr, "35 correct")
	stdout, _ = finish(t, p3synth(t, "train", "run.jsonl", "--out", "forest.model"), 0)
	if learned := parseLines[training](stdout)[0].Solutions; learned < 25 {
		t.Errorf("train learned from %d solutions, and the first release from 25", learned)
	}
}

// Each model has learned these puzzles, so it must put more of their solutions first than the untrained prior does.
func TestFormat1ModelsRank(t *testing.T) {
	enterFormat1(t)
	check(0, os.CopyFS("encoder", os.DirFS(robertatest.Tiny(t))))
	for _, cache := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(cache, t.TempDir())
	}
	solvedAtOnce := func(model string) (solved int) {
		stdout, _ := finish(t, p3synth(t, "solve", "run.jsonl", "--solver", "enumerate", "--model", model, "--tries", "3"), 0)
		for _, line := range parseLines[bench.Line](stdout) {
			if line.Status == synth.Solved {
				solved++
			}
		}
		return solved
	}
	untrained := solvedAtOnce("copying")
	for _, model := range []string{"bag.model", "forest.model", "transformer.model"} {
		if solved := solvedAtOnce(model); solved <= untrained {
			t.Errorf("%s solves %d, and copying %d", model, solved, untrained)
		}
	}
}
