package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/p3synth/p3synth/bench"
)

// TestMain lets the test binary stand in for the command.
func TestMain(m *testing.M) {
	if os.Getenv("P3SYNTH_TEST_AS_COMMAND") != "" {
		main()
	}
	os.Exit(m.Run())
}

// p3synth returns the command, ready to start. It is killed if it outlives the test.
func p3synth(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), check(os.Executable()), args...)
	cmd.Env = append(os.Environ(), "P3SYNTH_TEST_AS_COMMAND=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

func check[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// finish runs cmd to its end, requires an exit status, and returns what it printed.
func finish(t *testing.T, cmd *exec.Cmd, status int) (stdout, stderr string) {
	t.Helper()
	var out, messages bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &messages
	err := cmd.Run()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%v: %v, want status %d\n%s", cmd.Args[1:], err, status, &messages)
	}
	return out.String(), messages.String()
}

func saveFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	check(0, os.WriteFile(path, []byte(content), 0o666))
	return path
}

func parseLines[T any](text string) (lines []T) {
	for text := range strings.Lines(text) {
		var line T
		check(0, json.Unmarshal([]byte(text), &line))
		lines = append(lines, line)
	}
	return lines
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}

const (
	easy       = "def sat(s: str): return s + 'world' == 'Hello world'"
	impossible = "def sat(x: int): return x != x"
)

func puzzleLine(name, sat string) string {
	return string(check(bench.MarshalLine(map[string]string{"name": name, "sat": sat})))
}

func TestSolveWritesTheContractsFields(t *testing.T) {
	stdout, stderr := finish(t, p3synth(t, "solve", "--code", easy, "--tries", "1e6"), 0)
	wantText(t, stdout, `{"format":1,"name":"code","sat":"def sat(`, `"status":"solved"`, `"sol":"def sol(`, `"answer":"'Hello '"`,
		`"strategy":`, `"tries":`, `"seconds":`, `"confirmed":`, `"time":"0s"`, `"tries":1000000`)
	wantText(t, stderr, "Solved 1 of 1")
}

func TestBadPuzzlesAreReportedAndTheRestRun(t *testing.T) {
	path := saveFile(t, "p.jsonl", "{oops\n"+puzzleLine("broken", "def sat(x: int): return x +")+puzzleLine("twin", easy)+puzzleLine("twin", impossible))
	out := filepath.Join(filepath.Dir(path), "out.jsonl")
	_, stderr := finish(t, p3synth(t, "solve", filepath.Dir(path), "--tries", "1e5", "--out", out), 0)
	wantText(t, stderr, path+":1: p#1: not valid JSON", path+":2: broken: ", "SyntaxError", "Solved 1 of 4")
	_, stderr = finish(t, p3synth(t, "solve", filepath.Dir(path), "--tries", "1e5", "--out", out), 0)
	wantText(t, stderr, "already had 4 results")
	if lines := resultSet(out); len(lines) != 4 {
		t.Errorf("got %q", lines)
	}
}

func TestFaultsGetTheirStatusAndMessage(t *testing.T) {
	puzzles := saveFile(t, "p.jsonl", puzzleLine("a", easy))
	results := filepath.Join(t.TempDir(), "r.jsonl")
	finish(t, p3synth(t, "solve", puzzles, "--out", results), 0)
	for _, c := range []struct {
		status  int
		message string
		args    []string
	}{
		{exitWrongCall, "Did you mean", []string{"slove"}},
		{exitWrongCall, "unknown flag", []string{"solve", "--fast"}},
		{exitWrongCall, "such as 500ms", []string{"solve", "--time", "-1"}},
		{exitWrongCall, "whole number", []string{"solve", "--tries", "1.5"}},
		{exitWrongCall, "16MiB or more", []string{"solve", "--memory", "512"}},
		{exitWrongCall, "0 to N-1", []string{"solve", "--shard", "4/4"}},
		{exitWrongCall, "auto, enumerate, lm", []string{"solve", "--solver", "z3"}},
		{exitWrongCall, "--retry needs --out", []string{"solve", "--retry"}},
		{exitWrongCall, "both input and output", []string{"solve", puzzles, "--out", puzzles}},
		{exitWrongCall, "would be overwritten", []string{"report", "--html", results, results}},
		{exitWrongCall, "judge needs", []string{"judge"}},
		{exitFailed, "nowhere.json: file does not exist", []string{"solve", "nowhere.json"}},
		{exitFailed, "add --retry", []string{"solve", puzzles, "--out", results, "--time", "3"}},
		{exitFailed, "line 1 is not a result", []string{"report", puzzles}},
		{exitFailed, "not closed", []string{"solve", saveFile(t, "cut.json", "[")}},
	} {
		_, stderr := finish(t, p3synth(t, c.args...), c.status)
		wantText(t, stderr, c.message)
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		wantText(t, cmd.Example, "p3synth "+cmd.Name())
	}
	stdout, _ := finish(t, p3synth(t, "__complete", "solve", "--engine", ""), 0)
	wantText(t, stdout, "screen\ngpython\n")
}

// converse starts cmd, and returns a function that sends it one line and waits for one back.
func converse(t *testing.T, cmd *exec.Cmd) (ask func(string) string) {
	stdin, stdout := check(cmd.StdinPipe()), bufio.NewReader(check(cmd.StdoutPipe()))
	check(0, cmd.Start())
	watchdog := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() { watchdog.Stop() })
	return func(line string) string {
		check(io.WriteString(stdin, line))
		return check(stdout.ReadString('\n'))
	}
}

func TestEachLineIsAnsweredAsItArrives(t *testing.T) {
	judge := converse(t, p3synth(t, "judge", "-"))
	wantText(t, judge("x\n"), `{"name":"stdin#1","verdict":"error","reason":"stdin:1: not valid JSON`)
	for sol, verdict := range map[string]string{"'Hello '": "correct", "''": "wrong", "1": "wrong_type", "1 / 0": "error"} {
		line := fmt.Sprintf(`{"name": "n", "sat": %q, "sol": "def sol(): return %s"}`+"\n", easy, sol)
		wantText(t, judge(line), `{"name":"n","verdict":"`+verdict+`","reason":`)
	}
	solve := converse(t, p3synth(t, "solve", "-"))
	for range 3 {
		wantText(t, solve(puzzleLine("a", easy)), `"status":"solved"`)
	}
}

func TestJudgeKeepsOrder(t *testing.T) {
	var cases strings.Builder
	for i := range 300 {
		fmt.Fprintf(&cases, `{"name": %d, "sat": "def sat(x: int): return x > 0", "sol": "def sol(): return sum(range(%d))"}`+"\n", i, i%7*3000)
	}
	stdout, stderr := finish(t, p3synth(t, "judge", saveFile(t, "c.jsonl", cases.String()), "--workers", "4"), 0)
	for i, line := range parseLines[struct{ Name, Verdict string }](stdout) {
		if line.Name != fmt.Sprint(i) || (line.Verdict == "wrong") != (i%7 == 0) {
			t.Fatalf("line %d is %v", i, line)
		}
	}
	wantText(t, stderr, "Judged 300 cases", "257 correct, 43 wrong")
}
