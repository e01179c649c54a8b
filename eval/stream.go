package eval

import (
	"context"
	"iter"
	"runtime"
	"sync"
)

// A Case is a solution to judge.
type Case struct {
	Name string `json:"name"`
	Sat  string `json:"sat"`
	Sol  string `json:"sol"`
	// Err says why the case could not be read. Its verdict is then Error.
	Err error `json:"-"`
}

// All judges a stream of cases on the given number of goroutines, or on every
// core for 0. It yields them in order, each as soon as it can, and compiles a
// repeated puzzle once. It reads cases on a goroutine of its own, and ends early if ctx does.
// The cases hold about one and a half times Limits.Memory between them: past that, they take turns.
func (j Judge) All(ctx context.Context, cases iter.Seq[Case], workers int) iter.Seq2[Case, Judgement] {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	type job struct {
		Case
		done chan Judgement
	}
	return func(yield func(Case, Judgement) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		const aheadPerWorker = 256 // so that one slow case does not idle the others
		ordered, waiting := make(chan job, aheadPerWorker*workers), make(chan job, aheadPerWorker*workers)
		go func() {
			defer close(ordered)
			defer close(waiting)
			for c := range cases {
				next := job{c, make(chan Judgement, 1)}
				select {
				case ordered <- next:
					waiting <- next
				case <-ctx.Done():
					return
				}
			}
		}()
		var puzzles satCache
		shared := newMemoryBudget(j.Limits.orDefault().Memory / 2)
		for range workers {
			go func() {
				for next := range waiting {
					next.done <- j.judgeCase(ctx, &puzzles, shared, next.Case)
				}
			}()
		}
		for {
			select {
			case next, more := <-ordered:
				if !more {
					return
				}
				if judgement := <-next.done; ctx.Err() != nil || !yield(next.Case, judgement) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}

func (j Judge) judgeCase(ctx context.Context, puzzles *satCache, shared *memoryBudget, c Case) Judgement {
	if c.Err != nil {
		return Judgement{Verdict: Error, Reason: c.Err.Error()}
	} else if ctx.Err() != nil {
		return Judgement{Verdict: Limit}
	}
	puzzle, fault := puzzles.get(c.Sat)
	if fault != nil {
		return fault.judgement()
	}
	return j.check(ctx, puzzle, c.Sol, shared)
}

// A satCache remembers parsed puzzles, and starts again when it is full.
type satCache struct {
	mutex   sync.Mutex
	entries map[string]func() (*sat, *Fault)
	bytes   int
}

func (c *satCache) get(source string) (*sat, *Fault) {
	const mostSourceBytes, overhead = 2 << 20, 100 // compiled code is some fifty times its source
	c.mutex.Lock()
	parse := c.entries[source]
	if parse == nil {
		if c.bytes += len(source) + overhead; c.entries == nil || c.bytes > mostSourceBytes {
			c.entries, c.bytes = map[string]func() (*sat, *Fault){}, len(source)
		}
		parse = sync.OnceValues(func() (*sat, *Fault) { return parseSat(source) })
		c.entries[source] = parse
	}
	c.mutex.Unlock()
	return parse()
}
