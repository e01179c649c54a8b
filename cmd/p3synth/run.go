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

// A solver works through puzzles or tasks and emits a result for each, as [synth.SolveAll] does.
type solver[T any] func(ctx context.Context, items iter.Seq[T], emit func(synth.Result) error) error

// A ticket is what a run keeps of a puzzle or a task until it has a result.
type ticket struct {
	key          bench.Key
	name, module string
	digest       string // of a task
	place        bench.Place
	err          error // why its record could not be read
}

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
	pending  map[bench.Key][]ticket // handed to the solver and not yet answered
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
func (r *run) do(cmd *cobra.Command, solve solver[synth.Puzzle]) error {
	return carryOut(r, cmd, r.input.all, solve, func(p bench.Entry) (synth.Puzzle, ticket) {
		return p.Puzzle, ticket{key: bench.KeyOf(p.Name, p.Source), name: p.Name, module: p.Module, place: p.Place, err: p.Err}
	})
}

// doTasks runs synthesize over the tasks that have no result yet.
func (r *run) doTasks(cmd *cobra.Command, synthesize solver[synth.Task]) error {
	return carryOut(r, cmd, r.input.tasks(), synthesize, func(t bench.Task) (synth.Task, ticket) {
		digest := t.Digest()
		return t.Task, ticket{key: bench.KeyOf(t.Name, digest), name: t.Name, module: t.Module, digest: digest, place: t.Place, err: t.Err}
	})
}

// carryOut is a whole run. unpack parts a record into what the solver takes and what the run keeps.
func carryOut[Record, T any](r *run, cmd *cobra.Command, records iter.Seq2[Record, error], solve solver[T], unpack func(Record) (T, ticket)) (err error) {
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
	r.pending, r.screen = map[bench.Key][]ticket{}, newScreen(r.quiet)
	if !r.quiet {
		go r.screen.follow(ctx, func(ctx context.Context) int { return count(ctx, r.input, records) })
	}

	err = solve(ctx, func(yield func(T) bool) {
		for record, err := range readAhead(ctx, records) {
			item, t := unpack(record)
			fresh, err := r.admit(ctx, t, err)
			if err != nil {
				cancel()
			}
			if err != nil || fresh && !yield(item) {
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

// admit reports whether a puzzle or a task should go to the solver, and deals with it if not.
// An error ends the run, which one unreadable file does not.
func (r *run) admit(ctx context.Context, t ticket, readErr error) (bool, error) {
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
		if claim := r.file.ClaimKey(t.key); claim != bench.Fresh {
			r.screen.skip(claim)
			return false, nil
		}
	}
	r.pending[t.key] = append(r.pending[t.key], t)
	if t.err == nil {
		return true, nil
	}
	err := r.write(synth.Result{Format: synth.ResultFormat, Name: t.name, Digest: t.digest, Status: synth.Invalid, Reason: t.err.Error()})
	r.fail(err)
	return false, err
}

func (r *run) write(result synth.Result) error {
	line := &bench.Line{Result: result, Settings: r.settings}
	key := line.Key()
	waiting := r.pending[key]
	if len(waiting) == 0 {
		return fmt.Errorf("got a result for %s, which was not asked for", result.Name)
	}
	r.pending[key] = waiting[1:]
	if len(waiting) == 1 {
		delete(r.pending, key)
	}
	line.Module = waiting[0].module
	if place := waiting[0].place; result.Status == synth.Invalid && place.File != "" {
		line.Place = place.String()
	}
	if r.file != nil {
		if err := r.file.Write(line); err != nil {
			return err
		}
	}
	return r.screen.show(line, r.file == nil)
}
