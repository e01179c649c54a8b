package synth

import (
	"context"
	"iter"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// runAll solves a stream of puzzles or tasks, one a worker, and emits the results one at a time.
func runAll[T any](ctx context.Context, workers int, puzzles iter.Seq[T], solve func(ctx context.Context, puzzle T, cores int) (Result, error), emit func(Result) error) error {
	group, running := errgroup.WithContext(ctx)
	queue := make(chan job[T])
	go deal(running, workers, puzzles, queue)
	var emitting sync.Mutex
	for range workers {
		group.Go(func() error {
			for {
				next, more := receive(running, queue)
				if !more {
					return running.Err()
				}
				result, err := solve(running, next.puzzle, next.cores)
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

type job[T any] struct {
	puzzle T
	cores  int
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
func deal[T any](ctx context.Context, workers int, puzzles iter.Seq[T], queue chan<- job[T]) {
	const lookAhead = 2 * time.Millisecond
	defer close(queue)
	send := func(next job[T]) bool {
		select {
		case queue <- next:
			return true
		case <-ctx.Done():
			return false
		}
	}
	var first T
	var once sync.Once
	release := func(cores int) { once.Do(func() { send(job[T]{first, cores}) }) }
	started := false
	for p := range puzzles {
		if !started {
			first, started = p, true
			defer time.AfterFunc(lookAhead, func() { release(1) }).Stop()
			continue
		}
		release(1)
		if !send(job[T]{p, 1}) {
			return
		}
	}
	if started {
		release(workers)
	}
}
