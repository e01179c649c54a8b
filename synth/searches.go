package synth

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/infer"
	"github.com/p3synth/p3synth/synth/search"
)

// searches are those for one puzzle, on all its cores, with the solutions that they have found.
type searches struct {
	*settings
	puzzle *eval.Puzzle
	forms  []infer.Form // of the answer, the likeliest first
	// confirming outlasts the search, so that an answer found just in time is not lost.
	confirming context.Context
	stop       context.CancelFunc

	mutex       sync.Mutex
	found       []Solution
	answers     map[uint64]bool
	tries       int64 // of the search that found the first solution, up to then
	winner      int
	generalised bool // a program has been looked for
	unconfirmed bool // an answer has passed, and no solution came of it
	err         error
}

// soloTime is how long the first search runs before idle cores join it. Most puzzles need less.
const soloTime = 20 * time.Millisecond

func (s *settings) search(caller context.Context, puzzle *eval.Puzzle, start time.Time, cores int) (Result, error) {
	ctx, stop := s.timed(caller, start)
	defer stop()
	confirming, stopConfirming := s.overtime(caller, start)
	defer stopConfirming()
	if s.tries > 0 || len(s.guided()) == 0 {
		cores = 1
	}
	all := &searches{settings: s, puzzle: puzzle, forms: infer.Forms(puzzle), confirming: confirming, stop: stop, answers: map[uint64]bool{}}
	outcomes := make([]search.Outcome, cores)
	var helpers sync.WaitGroup
	for core := 1; core < cores; core++ {
		helpers.Go(func() {
			select {
			case <-time.After(soloTime):
				outcomes[core] = all.run(ctx, core, cores)
			case <-ctx.Done():
			}
		})
	}
	outcomes[0] = all.run(ctx, 0, cores)
	stop()
	helpers.Wait()
	if all.err == nil && len(all.found) == 0 {
		all.err = caller.Err()
	}
	return all.result(outcomes), all.err
}

// run is one core's work. Each core has a seed of its own.
func (s *searches) run(ctx context.Context, core, cores int) search.Outcome {
	defer func() {
		if fault := recover(); fault != nil {
			s.fail(fmt.Errorf("a strategy panicked: %v", fault))
		}
	}()
	config := search.Search{
		Puzzle:      s.puzzle,
		Strategies:  s.all(core),
		Engine:      s.engine,
		Seed:        s.seed + uint64(core)<<32,
		MostTries:   s.settings.tries,
		Memory:      s.memory,
		CheckMemory: search.CheckShare(s.memory),
	}
	outcome := searchForms(ctx, allot(config, 1/float64(cores), core == 0), s.untyped(), s.forms, func(narrowed *eval.Puzzle, found search.Found, checker *eval.Checker) bool {
		return s.accept(core, narrowed, found, checker)
	})
	if outcome.Stray != nil && outcome.Stray.Hopeless {
		s.stop()
	}
	return outcome
}

// allot leaves a search its part of the memory. Of several, the first alone gets the memory for the largest checks.
func allot(config search.Search, part float64, first bool) search.Search {
	config.Memory = int64(float64(config.Memory-config.CheckMemory) * part)
	if first {
		config.Memory += config.CheckMemory
	} else {
		config.CheckMemory = search.CheckShare(config.Memory)
	}
	return config
}

func (s *searches) fail(err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.err = err
	s.stop()
}

// accept records the best-looking form of an answer that survives confirmation.
func (s *searches) accept(core int, narrowed *eval.Puzzle, found search.Found, checker *eval.Checker) (enough bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.found) >= s.solutions || s.answers[narrowed.Answer(found.Answer).Hash()] {
		return len(s.found) >= s.solutions
	}
	for body, answer := range s.presentations(narrowed, found, checker) {
		if s.record(s.solutionOf(body, answer, found.Strategy)) {
			if len(s.found) == 1 {
				s.tries, s.winner = found.Tries, core
			}
			break
		}
	}
	s.unconfirmed = len(s.found) == 0
	if enough = len(s.found) >= s.solutions || s.err != nil; enough {
		s.stop()
	}
	return enough
}

// solutionOf returns a confirmed solution: a program if one turns up, and otherwise one for body's answer.
func (s *searches) solutionOf(body *eval.Expr, answer eval.Value, strategy string) (_ Solution, ok bool) {
	if s.prefersPrograms() && !s.generalised {
		s.generalised = true
		if program, ok := s.generalise(answer, body, strategy); ok {
			return program, true
		}
	}
	if !s.enumerateOnly { // the enumerator alone shows what it found
		body = withoutParams(s.puzzle, body, answer)
	}
	if body == nil || s.err != nil {
		return Solution{}, false
	}
	var solution Solution
	solution, ok, s.err = s.confirmSolution(s.confirming, s.puzzle, s.puzzle.Solution(body), strategy)
	return solution, ok
}

func (s *searches) record(solution Solution, confirmed bool) bool {
	answer, _ := eval.ValueOf(solution.Value)
	key := answer.Hash()
	accepted := confirmed && !s.answers[key]
	if accepted {
		s.found, s.answers[key] = append(s.found, solution), true
	}
	return accepted
}

func (s *searches) result(outcomes []search.Outcome) (r Result) {
	var nearest *search.NearMiss
	var stray *eval.Stray
	for core, o := range outcomes {
		if len(s.found) > 0 && core == s.winner {
			o.Tries = s.tries
		}
		r.Tries += o.Tries
		if o.Nearest != nil && (nearest == nil || o.Nearest.Distance < nearest.Distance) {
			nearest = o.Nearest
		}
		stray = cmp.Or(stray, o.Stray)
	}
	switch first := outcomes[0]; {
	case len(s.found) > 0:
		r.Status, r.Solution = Solved, s.found[0]
		r.More = append(r.More, s.found[1:]...)
		return r
	case stray != nil && stray.Hopeless:
		r.Status, r.Reason = Invalid, stray.Reason
		return r
	case first.Refusal != nil && first.Blocked:
		r.Status, r.Reason = Unsupported, first.Refusal.Reason
		return r
	case first.Exhausted && first.OutOfMemory:
		r.Status = OutOfMemory
	case first.Exhausted:
		r.Status = Exhausted
	case s.settings.tries > 0 && first.Tries >= s.settings.tries:
		r.Status = OutOfTries
	default:
		r.Status = OutOfTime
	}
	if stray != nil {
		r.Reason = stray.Reason
	} else if s.confirming.Err() != nil && s.unconfirmed {
		r.Reason = "an answer passed, but the time ran out before it was confirmed"
	}
	if nearest != nil {
		r.NearestMiss = &NearestMiss{Answer: eval.Shorten(eval.Literal(nearest.Answer), longestMiss), Line: nearest.Miss.Site.Line, Condition: eval.Describe(nearest.Miss)}
	}
	return r
}
