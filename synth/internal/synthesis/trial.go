package synthesis

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

// A trial is a case, given or made up, that outputs are tested against.
type trial struct {
	eval.Instance
	size int // of the inputs

	puzzle  *eval.Puzzle  // nil for an example
	checker *eval.Checker // if one is kept open
	// answer is one that is known to pass, or Fail.
	answer value.Value
	// searched is the most steps that a search for an answer has had.
	searched int64
	// steps is the most that a check which passed has taken.
	steps      int64
	remembered map[uint64]bool // whether each of the enumerator's outputs passes, by its fingerprint
}

type verdict uint8

const (
	fails verdict = iota
	passes
	slow // more steps might decide it
)

func newTrial(c eval.Instance) *trial {
	t := &trial{Instance: c, answer: value.Value(c.Output)}
	for _, input := range c.Inputs {
		t.size += tree.Size(value.Value(input))
		if n := value.Value(input); n.IsSmall() { // a large number often means a large answer
			t.size += value.Value(input).Big().BitLen()
		}
	}
	return t
}

// mostCheckers bounds the checkers that are kept open.
const mostCheckers = 32

// check tests an output, for at most so many steps.
func (s *synthesizer) check(t *trial, output value.Value, steps int64) verdict {
	switch {
	case !output.OK():
		return fails
	case t.answer.OK() && tree.Same(output, t.answer):
		return passes
	case t.puzzle == nil:
		return fails
	}
	checker := t.checker
	if checker == nil {
		checker = eval.NewChecker(s.ctx, t.puzzle, s.Engine)
		checker.Limits.Memory = search.CheckShare(s.Memory) / 2
		if len(s.checkers) < mostCheckers {
			t.checker, s.checkers = checker, append(s.checkers, checker)
		} else {
			defer checker.Close()
		}
	}
	checker.Limits.Steps = steps
	passed := checker.Passes(eval.Value(output))
	s.spent += checker.Steps()
	switch {
	case passed:
		t.steps = max(t.steps, checker.Steps())
		if !t.answer.OK() {
			t.answer = value.Clone(output)
		}
		return passes
	case checker.OutOfSteps():
		return slow
	}
	return fails
}

// run tests a program on a trial. It and the check get so many steps each.
func (s *synthesizer) run(code *program.Code, t *trial, steps int64) verdict {
	const stepsToLoad = 300
	run := s.runner.Run(code, t.Inputs, s.Puzzle.Annotation, steps)
	s.spent += run.Steps + stepsToLoad
	if run.Slow {
		return slow
	}
	return s.check(t, run.Output, steps)
}

// solve looks for an answer to a trial with the guided strategies, for about so many steps.
func (s *synthesizer) solve(t *trial, steps int64) {
	if t.answer.OK() || t.puzzle == nil || t.searched >= steps || !s.Charge(0) {
		return
	}
	const stepsToStart = 50_000
	t.searched = steps
	running := search.Search{
		Puzzle: t.puzzle, Strategies: s.Solvers, Engine: s.Engine, Seed: s.Seed, Memory: s.Memory / 2,
		Accept: func(found search.Found, checker *eval.Checker) bool {
			t.answer, t.steps = value.Value(t.puzzle.Answer(found.Answer)), checker.Steps()
			return true
		},
	}.Start(s.ctx)
	defer running.Close()
	for running.Outcome().Steps < steps && running.Turn(steps) {
	}
	s.spent += running.Outcome().Steps + stepsToStart
}
