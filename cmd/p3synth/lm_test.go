package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/p3synth/p3synth/bench"
)

func threePuzzles(t *testing.T) string {
	var lines string
	for n := range 3 {
		lines += puzzleLine(fmt.Sprint("p", n), fmt.Sprintf("def sat(x: int, n=%d): return x == n", n))
	}
	return saveFile(t, "p.jsonl", lines)
}

func TestLanguageModelRunFailsClearlyAndResumes(t *testing.T) {
	const key = "sk-0123456789abcdef"
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := string(check(io.ReadAll(r.Body)))
		switch requests.Add(1) {
		case 1:
			http.Error(w, "loading", http.StatusServiceUnavailable)
		case 4:
			http.Error(w, "revoked: "+r.Header.Get("Authorization"), http.StatusUnauthorized)
		case 5:
			wantText(t, body, "def g3(n=2):")
			fallthrough
		default:
			fmt.Fprint(w, `{"choices":[{"text":" return -1"},{"text":" return n"}]}`)
		}
	}))
	defer server.Close()
	puzzles, dir := threePuzzles(t), t.TempDir()
	out := filepath.Join(dir, "out.jsonl")
	solve := func(status int) string {
		cmd := p3synth(t, "solve", puzzles, "--solver", "lm", "--url", server.URL, "--lm-model", "tiny",
			"--prompt", "bootstrap", "--samples", "2", "--reply-cache", dir, "--out", out)
		cmd.Env = append(cmd.Env, "OPENAI_API_KEY="+key)
		_, stderr := finish(t, cmd, status)
		return stderr
	}
	messages := solve(exitFailed)
	wantText(t, messages, "Trying again", "Solved 2 of 2", "wants a valid key", "Bearer [key]")
	wantText(t, solve(0), "Solved 3 of 3")
	results := string(check(os.ReadFile(out)))
	wantText(t, results, `"samples":2,"correct":1`, `"lm-model":"tiny"`)
	if strings.Contains(messages+results, key) || requests.Load() != 5 {
		t.Errorf("the key was written, or there were %d requests:\n%s%s", requests.Load(), messages, results)
	}
}

func TestWrongCallsOfLMAndPlay(t *testing.T) {
	for args, message := range map[string]string{
		"solve --solver lm":                         "needs --url",
		"solve --samples 5":                         "needs --solver lm",
		"solve --solver lm --verify python3":        "never run unsandboxed",
		"solve --solver lm --url here --lm-model m": "http://",
		"play -": "must be in a file",
	} {
		_, stderr := finish(t, p3synth(t, strings.Fields(args)...), exitWrongCall)
		wantText(t, stderr, message)
	}
}

func TestPlayWritesResultLines(t *testing.T) {
	cmd := p3synth(t, "play", threePuzzles(t))
	cmd.Stdin = strings.NewReader("7\nn\nskip\nquit\n")
	stdout, stderr := finish(t, cmd, 0)
	wantText(t, stderr, "def sat(x: int, n=2)", "Solved 1 of 2")
	lines := parseLines[bench.Line](stdout)
	if len(lines) != 2 || lines[0].Answer != "0" || lines[0].Tries != 2 || lines[1].Settings.Flags("solver", "time") != "--solver human --time 6m0s" {
		t.Error(stdout)
	}
}
