package synth

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/search"
)

// A hunt is the searches for one puzzle, one a core, and the solutions that they have found.
type hunt struct {
	*settings
	puzzle *eval.Puzzle
	// caller is the context without the time limit: an answer found in time is always confirmed.
	caller context.Context
	stop   context.CancelFunc

	mutex   sync.Mutex
	found   []Solution
	answers map[uint64]bool
	tries   int64 // of the search that found the first solution, up to then
	winner  int
	err     error
}

// soloTime is how long the first search runs before idle cores join it. Most puzzles need less.
const soloTime = 20 * time.Millisecond

func (s *settings) search(caller context.Context, puzzle *eval.Puzzle, start time.Time, cores int) (Result, error) {
	ctx, stop := s.timed(caller, start)
	defer stop()
	if s.tries > 0 || len(s.guided()) == 0 {
		cores = 1
	}
	h := &hunt{settings: s, puzzle: puzzle, caller: caller, stop: stop, answers: map[uint64]bool{}}
	outcomes := make([]search.Outcome, cores)
	var helpers sync.WaitGroup
	for core := 1; core < cores; core++ {
		helpers.Go(func() {
			select {
			case <-time.After(soloTime):
				outcomes[core] = h.run(ctx, core, cores)
			case <-ctx.Done():
			}
		})
	}
	outcomes[0] = h.run(ctx, 0, cores)
	stop()
	helpers.Wait()
	if h.err == nil && len(h.found) == 0 {
		h.err = caller.Err()
	}
	return h.result(outcomes), h.err
}

// run is one core's search. Each has a seed of its own.
func (h *hunt) run(ctx context.Context, core, cores int) search.Outcome {
	defer func() {
		if fault := recover(); fault != nil {
			h.fail(fmt.Errorf("a strategy panicked: %v", fault))
		}
	}()
	// The first search alone gets the memory for the largest checks, whatever the number of cores.
	checks := search.CheckShare(h.memory)
	memory := (h.memory - checks) / int64(cores)
	if core == 0 {
		memory += checks
	} else {
		checks = search.CheckShare(memory)
	}
	return search.Search{
		Puzzle:      h.puzzle,
		Strategies:  append([]search.Strategy{h.enumerator(core > 0)}, h.guided()...),
		Engine:      h.engine,
		Seed:        h.seed + uint64(core)<<32,
		MostTries:   h.settings.tries,
		Memory:      memory,
		CheckMemory: checks,
		Accept:      func(found search.Found, checker *eval.Checker) bool { return h.accept(core, found, checker) },
	}.Run(ctx)
}

func (h *hunt) fail(err error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.err = err
	h.stop()
}

// accept records the best-looking form of an answer that survives confirmation.
func (h *hunt) accept(core int, found search.Found, checker *eval.Checker) (enough bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if len(h.found) >= h.solutions || h.answers[value.Fingerprint(found.Answer)] {
		return len(h.found) >= h.solutions
	}
	for body := range h.presentations(found, checker) {
		if h.record(body, found.Strategy) {
			if len(h.found) == 1 {
				h.tries, h.winner = found.Tries, core
			}
			break
		}
	}
	if enough = len(h.found) >= h.solutions || h.err != nil; enough {
		h.stop()
	}
	return enough
}

func (h *hunt) record(body syntax.Expr, strategy string) bool {
	if body == nil || h.err != nil {
		return false
	}
	sol := h.puzzle.Solution(body)
	confirmation := h.puzzle.Confirm(h.caller, sol)
	if confirmation.Verdict != eval.Correct || h.caller.Err() != nil {
		return false
	}
	solution, key := NewSolution(sol, strategy, confirmation), value.Fingerprint(confirmation.Answer)
	accepted := solution.Answer != "" && !h.answers[key]
	if accepted && h.verifier != "" {
		accepted, h.err = verify(h.caller, h.verifier, h.puzzle, sol)
	}
	if accepted {
		h.found, h.answers[key] = append(h.found, solution), true
	}
	return accepted
}

func (h *hunt) result(outcomes []search.Outcome) (r Result) {
	var nearest *search.Miss
	for core, o := range outcomes {
		if len(h.found) > 0 && core == h.winner {
			o.Tries = h.tries
		}
		if r.Tries += o.Tries; o.Nearest != nil && (nearest == nil || o.Nearest.Distance < nearest.Distance) {
			nearest = o.Nearest
		}
	}
	switch first := outcomes[0]; {
	case len(h.found) > 0:
		r.Status, r.Solution = Solved, h.found[0]
		r.More = append(r.More, h.found[1:]...)
		return r
	case first.Refusal != nil && first.Blocked:
		r.Status, r.Reason = Unsupported, first.Refusal.Reason
		return r
	case first.Exhausted && first.Cramped:
		r.Status = OutOfMemory
	case first.Exhausted:
		r.Status = Exhausted
	case h.settings.tries > 0 && first.Tries >= h.settings.tries:
		r.Status = OutOfTries
	default:
		r.Status = OutOfTime
	}
	if nearest != nil {
		const longestAnswer = 400
		r.NearestMiss = &NearestMiss{eval.Shorten(eval.Literal(nearest.Answer), longestAnswer), nearest.Line, nearest.Condition()}
	}
	return r
}
