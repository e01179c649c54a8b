// Package synth solves Python Programming Puzzles: given the source of a function
// sat, it writes a function sol whose value makes sat return True.
//
// Solve takes one puzzle and SolveAll a stream of them. Synthesize and SynthesizeAll write one
// program for a family of puzzles, or for examples. All work with no options.
package synth

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/search"
)

// Solve searches for a solution. A puzzle that is malformed or stays unsolved is
// no error: the Result says why. If ctx ends first, Solve returns its error.
func Solve(ctx context.Context, p Puzzle, options ...Option) (Result, error) {
	s, err := newSettings(options)
	if err != nil {
		return Result{}, err
	}
	return s.solve(ctx, p, s.workers)
}

// SolveAll solves a stream of puzzles, one a core, and calls emit with each result
// as it is found, one call at a time. A stream of just one puzzle gets every core.
// An error from emit ends the run.
func SolveAll(ctx context.Context, puzzles iter.Seq[Puzzle], emit func(Result) error, options ...Option) error {
	s, err := newSettings(options)
	if err != nil {
		return err
	}
	return runAll(ctx, s.workers, puzzles, s.solve, emit)
}

// parse reads a puzzle within the search's limits. A Solver has its own.
func (s *settings) parse(ctx context.Context, p Puzzle, start time.Time) (*eval.Puzzle, error) {
	if s.solver != nil {
		return eval.ParseContext(ctx, p.Source, eval.DefaultLimits)
	}
	ctx, release := s.timed(ctx, start)
	defer release()
	return eval.ParseContext(ctx, p.Source, eval.Limits{Memory: search.CheckShare(s.memory)})
}

// timed returns a context that ends when the time of a puzzle that was begun at start is up.
func (s *settings) timed(ctx context.Context, start time.Time) (context.Context, context.CancelFunc) {
	if s.time == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, start.Add(s.time))
}

// confirmingTime is how long after the time limit a solution that was found in time may still be confirmed.
const confirmingTime = 3 * time.Second

// overtime is timed with the time for confirming added.
func (s *settings) overtime(ctx context.Context, start time.Time) (context.Context, context.CancelFunc) {
	if s.verifier != "" {
		start = start.Add(verifyTime)
	}
	return s.timed(ctx, start.Add(confirmingTime))
}

func (s *settings) solve(ctx context.Context, p Puzzle, cores int) (Result, error) {
	start := time.Now()
	var result Result
	parsed, err := s.parse(ctx, p, start)
	switch {
	case err != nil:
		result, err = resultOfParsing(ctx, err)
	case s.solver != nil:
		result, err = s.solver.Solve(ctx, p, parsed)
	default:
		result, err = s.search(ctx, parsed, start, cores)
	}
	return result.of(p.Name, p.Source, parsed, start), err
}

// resultOfParsing turns an error of eval.ParseContext into a Result.
func resultOfParsing(ctx context.Context, err error) (Result, error) {
	var fault *eval.Fault
	switch {
	case errors.As(err, &fault) && fault.Verdict == eval.Unsupported:
		return Result{Status: Unsupported, Reason: fault.Reason}, nil
	case fault != nil:
		return Result{Status: Invalid, Reason: fault.Reason}, nil
	case errors.Is(err, eval.ErrMemory):
		return Result{Status: OutOfMemory, Reason: err.Error()}, nil
	}
	return Result{Status: OutOfTime, Reason: "the puzzle's top level and defaults did not finish"}, ctx.Err()
}
