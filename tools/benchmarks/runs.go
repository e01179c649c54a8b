package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

// A run is a solver's results, in which a solution that CPython rejects is no solution.
type run []bench.Line

// solve runs "p3synth solve", or goes on with it.
func (s *session) solve(puzzles []bench.Entry, flags ...string) run {
	return s.search("solve", "", []string{s.puzzleFile(puzzles)}, flags)
}

func (s *session) bootstrap(puzzles []bench.Entry, flags ...string) run {
	return s.search("bootstrap", "results.jsonl", []string{s.puzzleFile(puzzles)}, flags)
}

// search takes the name of the result file within --out, if that is a folder.
func (s *session) search(command, results string, files, flags []string) run {
	args := slices.Concat([]string{s.p3synth(), command}, flags, files)
	out := s.pathFor(command, args...)
	return readRun(keep(out+"-confirmed.jsonl", func() []byte {
		announce(args)
		execute(onCores(s.workers, append(args, "--out", out)...))
		return jsonLines(s.confirm(readRun(filepath.Join(out, results))))
	}))
}

func readRun(path string) (r run) {
	for line, err := range bench.Results(path) {
		r = append(r, must(line, err))
	}
	return r
}

const (
	verifier    = "synth/verify.py"
	confirmTime = 30 * time.Second
	rejection   = "CPython rejects the solution"
)

// confirm gives each solution to a fresh CPython.
func (s *session) confirm(r run) run {
	for i, line := range r {
		if isSolved(line) && !s.accepts(line.Sat, line.Solution) {
			r[i].Status, r[i].Reason = synth.Invalid, rejection
		}
	}
	return r
}

func (s *session) accepts(sat string, solution synth.Solution) bool {
	const longInts = true // P3 is older than CPython's limit on digits.
	ctx, cancel := context.WithTimeout(context.Background(), confirmTime)
	defer cancel()
	cmd := exec.CommandContext(ctx, s.python, "-I", verifier)
	cmd.Stdin = bytes.NewReader(must(json.Marshal([]any{sat, solution.Sol, solution.Answer, longInts})))
	verdict, err := cmd.Output()
	if err != nil && ctx.Err() == nil {
		failf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(verdict)) == "accepted"
}

func isSolved(line bench.Line) bool { return line.Status == synth.Solved }

func (r run) where(keep func(bench.Line) bool) run {
	return slices.DeleteFunc(slices.Clone(r), func(line bench.Line) bool { return !keep(line) })
}

func has(selection bench.Selection, line bench.Line) bool {
	return selection.Has(bench.Entry{Puzzle: synth.Puzzle{Name: line.Name}})
}

func (r run) in(selection bench.Selection) run {
	return r.where(func(line bench.Line) bool { return has(selection, line) })
}

func (r run) outside(selection bench.Selection) run {
	return r.where(func(line bench.Line) bool { return !has(selection, line) })
}

func (r run) solved() int { return len(r.where(isSolved)) }

func (r run) rejected() int {
	return len(r.where(func(line bench.Line) bool { return line.Reason == rejection }))
}

func (r run) solvedWithin(tries int) int {
	return r.where(func(line bench.Line) bool { return line.Tries <= int64(tries) }).solved()
}

// share says how many are solved, and of how many.
func (r run) share() string { return fmt.Sprintf("%s of %s", count(r.solved()), count(len(r))) }

// median is NaN for an empty run.
func (r run) median(of func(bench.Line) float64) float64 {
	if len(r) == 0 {
		return math.NaN()
	}
	values := make([]float64, len(r))
	for i, line := range r {
		values[i] = of(line)
	}
	slices.Sort(values)
	return values[len(values)/2]
}
