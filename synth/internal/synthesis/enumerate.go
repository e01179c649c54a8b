package synthesis

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/split"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// enumerate looks for programs with the enumerator and by splitting outputs, for about so many steps.
func (s *synthesizer) enumerate(budget int64) {
	trials, problem := s.given, split.Problem{Required: len(s.given), Offer: s.offer, Start: s.chosen}
	if s.given[0].puzzle != nil {
		trials, problem.Start = s.enumerationTrials(budget)
		problem.Passes = func(i int, output value.Value) bool { return s.passesOften(trials[i], output) }
	}
	instances := casesOf(trials)
	for i, t := range trials {
		instances[i].Output = eval.Value(t.answer)
	}
	problem.Puzzle = s.Puzzle.WithInstances(instances)
	problem.Nearest = func(e syntax.Expr) {
		s.try(program.Program{Result: program.Tidy(s.Puzzle, e), Origin: split.Enumerated})
	}
	if s.EnumerateOnly && s.fitting == nil { // one enumeration, so that no candidate is tried twice
		budget = math.MaxInt64 / 2
	}
	enumerator := s.Enumerator
	const memoryPerEnumerator = 4 // one is alive at a time, beside what the splits keep
	enumerator.Memory = s.Memory / memoryPerEnumerator
	solver := split.Solver{
		Context: s.ctx, Enumerator: enumerator, Builder: tree.NewBuilder(s.Memory), WholeOnly: s.EnumerateOnly,
		Charge: func(steps, candidates int64) bool {
			s.tries += candidates
			return s.Charge(steps)
		},
	}
	s.chosen, s.exhausted = solver.Solve(problem, budget)
}

// enumerationTrials returns the given trials and then some made-up ones, and the indices of those to start
// with: a few small ones. It spends some of a budget on finding their answers, which are the wanted outputs.
func (s *synthesizer) enumerationTrials(budget int64) (trials []*trial, start []int) {
	const few, slack, largerFactor, budgetPerAnswer = 6, 200, 4, 8
	trials = append(trials, s.given...)
	for i, t := range s.given {
		if i < few && t.size <= largerFactor*s.given[0].size+slack || slices.Contains(s.chosen, i) {
			start = append(start, i)
		}
	}
	if len(start) < few {
		s.makeUp(fewestMadeUp)
	}
	for _, i := range start {
		if !s.EnumerateOnly {
			s.solve(trials[i], budget/budgetPerAnswer)
		}
	}
	for _, t := range s.madeUp {
		if len(start) < few && !s.EnumerateOnly {
			s.solve(t, min(budget/budgetPerAnswer, stepsPerSearch))
		}
		if len(start) < few && (t.answer.OK() || s.EnumerateOnly) {
			trials, start = append(trials, t), append(start, len(trials))
		}
	}
	return trials, start
}

// passesOften is check for the enumerator's candidates, of which many have the same value on one instance.
func (s *synthesizer) passesOften(t *trial, output value.Value) bool {
	const mostRemembered, slowdown, leastSteps = 1 << 16, 4, 20_000
	key := value.Fingerprint(output)
	passed, known := t.remembered[key]
	if known {
		return passed
	}
	passed = s.check(t, output, leastSteps+slowdown*t.steps) == passes
	if t.remembered == nil {
		t.remembered = map[uint64]bool{}
	}
	if len(t.remembered) < mostRemembered {
		t.remembered[key] = passed
	}
	return passed
}

// offer tries an expression, and reports whether this round need look no further.
func (s *synthesizer) offer(e syntax.Expr, method string) bool {
	known := len(s.tried)
	fits := s.try(program.Program{Result: e, Search: term.Mentions(e, "next"), Origin: method})
	if !fits || len(s.fitting) < s.Solutions {
		return false
	}
	// One that was found before must not end the round, or no later one would be reached.
	best := s.fitting[0]
	return len(s.tried) > known && s.failures(best) == 0 && !best.Search && method == split.Enumerated
}
