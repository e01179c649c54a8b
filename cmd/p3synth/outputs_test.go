//go:build unix

package main

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// filesHere returns the content of every regular file below the current folder.
func filesHere() map[string]string {
	files := map[string]string{}
	check(0, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[path] = string(check(os.ReadFile(path)))
		}
		return err
	}))
	return files
}

func TestNoSlipLosesAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	check(0, os.Mkdir("boot", 0o777))
	for name, content := range map[string]string{"p.py": "def sat(x: int, n=77): return x - 1 == n", "boot/model": "my notes", "empty.rules": ""} {
		check(0, os.WriteFile(name, []byte(content), 0o666))
	}
	finish(t, p3synth(t, "solve", "p.py", "--out", "run.jsonl"), 0)
	finish(t, p3synth(t, "train", "run.jsonl", "--out", "my.model", "--save-rows", "rows.gz"), 0)
	finish(t, p3synth(t, "report", "run.jsonl", "--html", "page.html", "--svg", "plot.svg", "--cpuprofile", "cpu.prof"), 0)
	check(0, os.Link("run.jsonl", "hard.jsonl"))
	check(0, os.Symlink("new", "dangling"))
	check(0, os.Symlink(".", "here"))
	before := filesHere()
	for call, message := range map[string]string{
		"train --built-in --out run.jsonl":                      "is not a model",
		"train run.jsonl --out hard.jsonl":                      "both input and output",
		"train run.jsonl --out new --save-rows my.model":        "is not a file of training rows",
		"train run.jsonl --out new --save-rows dangling":        "are one file",
		"train run.jsonl --out empty.rules --rules empty.rules": "both input and output",
		"report run.jsonl --html p.py":                          "is not a web page",
		"report run.jsonl --html new --svg page.html":           "is not an SVG picture",
		"report run.jsonl --html new --svg here/new":            "are one file",
		"report run.jsonl --cpuprofile hard.jsonl":              "is not a CPU profile",
		"report run.jsonl --json --html page.html > page.html":  "are one file",
		"report mine=run.jsonl --json > hard.jsonl":             "both input and output",
		"bootstrap p.py --out boot":                             "is not a model",
		"solve p.py --rules empty.rules --out here/empty.rules": "both input and output",
		"solve p.py --model my.model > my.model":                "both input and output",
		"solve - --out hard.jsonl < run.jsonl":                  "both input and output",
		"judge run.jsonl > hard.jsonl":                          "both input and output",
	} {
		args := strings.Fields(call)
		var stdin, stdout *os.File
		if n := len(args) - 2; args[n] == "<" {
			args, stdin = args[:n], check(os.Open(args[n+1]))
		} else if args[n] == ">" {
			args, stdout = args[:n], check(os.OpenFile(args[n+1], os.O_WRONLY|os.O_APPEND, 0))
		}
		var stderr strings.Builder
		cmd := p3synth(t, args...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &stderr
		_ = cmd.Run()
		if cmd.ProcessState.ExitCode() != exitWrongCall || !strings.Contains(stderr.String(), message) || !maps.Equal(filesHere(), before) {
			t.Fatalf("%s: %v, or a file changed\n%s", call, cmd.ProcessState, &stderr)
		}
	}
	// Each output may replace its own kind.
	finish(t, p3synth(t, "train", "run.jsonl", "--out", "my.model", "--save-rows", "rows.gz"), 0)
	finish(t, p3synth(t, "report", "run.jsonl", "--html", "page.html", "--svg", "plot.svg", "--cpuprofile", "cpu.prof"), 0)
	if model, _ := finish(t, p3synth(t, "train", "run.jsonl", "--out", "/dev/stdout"), 0); model != before["my.model"] {
		t.Error("a model that goes to standard output differs from one in a file")
	}
}

func TestBootstrapDoesNotReadItsOwnResults(t *testing.T) {
	dir := filepath.Dir(saveFile(t, "p.py", easy))
	for range 2 {
		stdout, _ := finish(t, p3synth(t, "bootstrap", dir, "--model", "bag", "--tries", "2000", "--out", filepath.Join(dir, "run")), 0)
		wantText(t, stdout, `"puzzles":1,`)
	}
}
