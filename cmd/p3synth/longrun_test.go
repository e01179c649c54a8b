package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/internal/testenv"
)

// resultSet returns the lines of result files, with order, timings and shards set aside.
func resultSet(paths ...string) (lines []string) {
	for _, path := range paths {
		for _, line := range parseLines[bench.Line](string(check(os.ReadFile(path)))) {
			line.Seconds = 0
			delete(line.Settings, "shard")
			lines = append(lines, string(check(bench.MarshalLine(line))))
		}
	}
	slices.Sort(lines)
	return lines
}

// A longRun is a run over a mixed file of puzzles, with the results that it gives when left alone.
type longRun struct {
	*testing.T
	puzzles string
	want    []string
	size    int64
}

func newLongRun(t *testing.T) *longRun {
	var puzzles strings.Builder
	for i := range 60 {
		sat := []string{"def sat(x: int, n=%d): return x - 3 == n", "def sat(s: str): return len(s) == %d", impossible + " + %d * 0", "def sat(x: %d"}[i%4]
		puzzles.WriteString(puzzleLine(fmt.Sprint("P", i/2), fmt.Sprintf(sat, i)))
	}
	r := &longRun{T: t, puzzles: saveFile(t, "p.jsonl", puzzles.String())}
	out := r.newOut()
	finish(t, r.command(out, "--workers", "1"), 0)
	if r.want, r.size = resultSet(out), sizeOf(out); len(r.want) != 60 {
		t.Fatalf("%d results, want 60", len(r.want))
	}
	return r
}

func (r *longRun) newOut() string { return filepath.Join(r.TempDir(), "out.jsonl") }

func (r *longRun) command(out string, flags ...string) *exec.Cmd {
	return p3synth(r.T, append([]string{"solve", r.puzzles, "--tries", "2000", "--seed", "7", "--out", out}, flags...)...)
}

func (r *longRun) requireSame(paths ...string) {
	r.Helper()
	if got := resultSet(paths...); !slices.Equal(got, r.want) {
		r.Fatalf("got:\n%s\nwant:\n%s", got, r.want)
	}
}

func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

// startUntil starts cmd, and returns when the file at path has reached size.
func startUntil(t *testing.T, cmd *exec.Cmd, path string, size int64) {
	check(0, cmd.Start())
	for start := time.Now(); sizeOf(path) < size; time.Sleep(200 * time.Microsecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("%s does not grow", path)
		}
	}
}

func TestKilledRunResumes(t *testing.T) {
	r := newLongRun(t)
	testenv.Seeds(t, func(seed uint64) {
		random, out := rand.New(rand.NewPCG(seed, 0)), r.newOut()
		for range 12 {
			cmd := r.command(out, "--workers", fmt.Sprint(1+random.IntN(3)))
			startUntil(t, cmd, out, min(sizeOf(out)+random.Int64N(r.size/10)-r.size/50, r.size*9/10))
			time.Sleep(time.Duration(random.IntN(2000)) * time.Microsecond)
			_ = cmd.Process.Kill() // It may have finished.
			_ = cmd.Wait()
		}
		finish(t, r.command(out), 0)
		r.requireSame(out)
	})
}

func TestFourShardsEqualOneRun(t *testing.T) {
	r := newLongRun(t)
	var outs []string
	for i := range 4 {
		outs = append(outs, r.newOut())
		finish(t, r.command(outs[i], "--shard", fmt.Sprintf("%d/4", i)), 0)
	}
	r.requireSame(outs...)
	stdout, _ := finish(t, p3synth(t, append([]string{"report"}, outs...)...), 0)
	if runs := parseLines[struct{ Runs []struct{ Puzzles int } }](stdout)[0].Runs; len(runs) != 1 || runs[0].Puzzles != 60 {
		t.Errorf("the report has runs %v", runs)
	}
}

func needUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix signals and limits")
	}
}

// A limit on file size fails a write part-way, as a full disk does.
func TestFullDiskResumes(t *testing.T) {
	needUnix(t)
	r := newLongRun(t)
	out := r.newOut()
	cmd := r.command(out)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 8; exec "$@"`, "sh"}, cmd.Args...)
	_, stderr := finish(t, cmd, exitFailed)
	wantText(t, stderr, "the same command resumes")
	if n := len(resultSet(out)); n == 0 || n >= len(r.want) {
		t.Errorf("%d results were written", n)
	}
	finish(t, r.command(out), 0)
	r.requireSame(out)
}

func TestInterruptPrintsTheSummary(t *testing.T) {
	needUnix(t)
	out := filepath.Join(t.TempDir(), "out.jsonl")
	args := []string{"solve", "-", "--time", "0", "--workers", "1", "--out", out}
	cmd, stderr := p3synth(t, args...), new(bytes.Buffer)
	cmd.Stderr = stderr
	check(check(cmd.StdinPipe()).Write([]byte(puzzleLine("a", easy) + puzzleLine("b", impossible))))
	startUntil(t, cmd, out, 1)

	_, refusal := finish(t, p3synth(t, args...), exitFailed)
	wantText(t, refusal, "in use by another run")

	check(0, cmd.Process.Signal(os.Interrupt))
	err := cmd.Wait()
	if cmd.ProcessState.ExitCode() != exitInterrupted || len(resultSet(out)) != 1 {
		t.Errorf("%v, with results %q", err, resultSet(out))
	}
	wantText(t, stderr.String(), "Interrupted. Solved 1 of 1", "The same command resumes")
}
