package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/cmd/p3synth/internal/play"
	"github.com/p3synth/p3synth/synth"
)

// A solver works through puzzles and emits a result for each, as [synth.SolveAll] does.
type solver func(ctx context.Context, puzzles iter.Seq[synth.Puzzle], emit func(synth.Result) error) error

// A run is all that surrounds a solver: input, resuming, output, progress and the summary.
type run struct {
	input    *input
	out      string // the result file, or "" for standard output
	retry    bool
	settings bench.Settings
	quiet    bool // the solver talks to the terminal itself, so draw no progress and print no solutions

	mu       sync.Mutex // guards the rest, which the solver's reading and emitting share
	file     *bench.ResultFile
	screen   *screen
	pending  map[bench.Key][]bench.Puzzle // handed to the solver and not yet answered
	failures []error
}

// outputs returns the result file, if there is one.
func (r *run) outputs() []string {
	if r.out == "" || r.out == "-" {
		return nil
	}
	return []string{r.out}
}

// do runs solve over the puzzles that have no result yet.
func (r *run) do(cmd *cobra.Command, solve solver) (err error) {
	if shard := r.input.selection.Shard; shard.Count > 1 {
		r.settings["shard"] = shard.String()
	}
	if r.outputs() != nil {
		if r.file, err = bench.OpenResults(r.out, r.settings, r.retry); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	r.pending, r.screen = map[bench.Key][]bench.Puzzle{}, newScreen(r.quiet)
	if !r.quiet {
		go r.screen.follow(ctx, r.input.count)
	}

	err = solve(ctx, func(yield func(synth.Puzzle) bool) {
		for p, err := range readAhead(ctx, r.input.all) {
			fresh, err := r.admit(ctx, p, err)
			if err != nil {
				cancel()
			}
			if err != nil || fresh && !yield(p.Puzzle) {
				return
			}
		}
	}, func(result synth.Result) error {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.write(result)
	})

	r.mu.Lock()
	defer r.mu.Unlock()
	err = cmp.Or(err, ctx.Err())
	cancel()
	if r.file != nil {
		r.fail(r.file.Close())
	}
	r.screen.summarize(r, cmd.Context().Err() != nil || errors.Is(err, play.ErrInterrupted), err != nil)
	if len(r.failures) > 0 && errors.Is(err, context.Canceled) {
		err = nil
	}
	return errors.Join(append(r.failures, err)...)
}

func (r *run) fail(err error) {
	if err != nil {
		r.failures = append(r.failures, err)
	}
}

// admit reports whether a puzzle should go to the solver, and deals with it if not.
// An error ends the run, which one unreadable file does not.
func (r *run) admit(ctx context.Context, p bench.Puzzle, readErr error) (bool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := ctx.Err(); err != nil { // The run may be over, and its file closed.
		return false, err
	}
	if readErr != nil {
		r.fail(readErr)
		return false, nil
	}
	if r.file != nil {
		if claim := r.file.Claim(p.Puzzle); claim != bench.Fresh {
			r.screen.skip(claim)
			return false, nil
		}
	}
	key := bench.KeyOf(p.Name, p.Source)
	r.pending[key] = append(r.pending[key], p)
	if p.Err == nil {
		return true, nil
	}
	err := r.write(synth.Result{Format: synth.ResultFormat, Name: p.Name, Status: synth.Invalid, Reason: p.Err.Error()})
	r.fail(err)
	return false, err
}

func (r *run) write(result synth.Result) error {
	key := bench.KeyOf(result.Name, result.Sat)
	waiting := r.pending[key]
	if len(waiting) == 0 {
		return fmt.Errorf("got a result for %s, which was not asked for", result.Name)
	}
	if r.pending[key] = waiting[1:]; len(waiting) == 1 {
		delete(r.pending, key)
	}
	line := &bench.Line{Result: result, Module: waiting[0].Module, Settings: r.settings}
	if place := waiting[0].Place; result.Status == synth.Invalid && place.File != "" {
		line.Place = place.String()
	}
	if r.file != nil {
		if err := r.file.Write(line); err != nil {
			return err
		}
	}
	return r.screen.show(line, r.file == nil)
}
