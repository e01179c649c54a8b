// Package synth solves Python Programming Puzzles: given the source of a function
// sat, it writes a function sol whose value makes sat return True.
//
// Solve takes one puzzle and SolveAll a stream of them. Both work with no options.
package synth

import (
	"context"
	"errors"
	"iter"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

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
	group, running := errgroup.WithContext(ctx)
	queue := make(chan job)
	go s.deal(running, puzzles, queue)
	var emitting sync.Mutex
	for range s.workers {
		group.Go(func() error {
			for {
				next, more := receive(running, queue)
				if !more {
					return running.Err()
				}
				result, err := s.solve(running, next.Puzzle, next.cores)
				if err == nil {
					emitting.Lock()
					err = emit(result)
					emitting.Unlock()
				}
				if err != nil {
					return err
				}
			}
		})
	}
	return group.Wait()
}

type job struct {
	Puzzle
	cores int
}

func receive[T any](ctx context.Context, from <-chan T) (item T, more bool) {
	select {
	case item, more = <-from:
	case <-ctx.Done():
	}
	return item, more
}

// deal queues the puzzles. The first waits a moment to learn whether it is the
// only one, but no longer, since a stream may be waiting for its result.
func (s *settings) deal(ctx context.Context, puzzles iter.Seq[Puzzle], queue chan<- job) {
	const lookAhead = 2 * time.Millisecond
	defer close(queue)
	send := func(next job) bool {
		select {
		case queue <- next:
			return true
		case <-ctx.Done():
			return false
		}
	}
	var first Puzzle
	var once sync.Once
	release := func(cores int) { once.Do(func() { send(job{first, cores}) }) }
	started := false
	for p := range puzzles {
		if !started {
			first, started = p, true
			defer time.AfterFunc(lookAhead, func() { release(1) }).Stop()
		} else if release(1); !send(job{p, 1}) {
			return
		}
	}
	if started {
		release(s.workers)
	}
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

func (s *settings) solve(ctx context.Context, p Puzzle, cores int) (Result, error) {
	start := time.Now()
	var result Result
	parsed, err := s.parse(ctx, p, start)
	fault := (*eval.Fault)(nil)
	switch {
	case errors.As(err, &fault) && fault.Verdict == eval.Unsupported:
		result, err = Result{Status: Unsupported, Reason: fault.Reason}, nil
	case fault != nil:
		result, err = Result{Status: Invalid, Reason: fault.Reason}, nil
	case errors.Is(err, eval.ErrMemory):
		result, err = Result{Status: OutOfMemory}, nil
	case err != nil:
		result, err = Result{Status: OutOfTime}, ctx.Err()
	case s.solver != nil:
		result, err = s.solver.Solve(ctx, p, parsed)
	default:
		result, err = s.search(ctx, parsed, start, cores)
	}
	if parsed != nil {
		result.Type = parsed.Annotation.String()
	}
	result.Format, result.Name, result.Sat = ResultFormat, p.Name, p.Source
	result.Seconds = float64(time.Since(start).Microseconds()) / 1e6
	return result, err
}
