package synthesis

import (
	"cmp"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/program"
)

// A candidate is a program that is being tested.
type candidate struct {
	program.Program
	code    *program.Code
	size    int
	derived bool // it was read off the source of sat
	// passed counts the given trials that it has passed, in their order.
	passed int
	// steps is how many it last got for a trial, and slowest is the most that it took.
	steps, slowest int64
	// These have a bit for each made-up trial.
	madeUpTried, madeUpPassed, madeUpFailed uint64
	tries                                   int64 // up to and including it
}

// firstSteps is what a new program gets for each trial.
const firstSteps = 100_000

// Try implements program.Tester.
func (s *synthesizer) Try(p program.Program) (fits bool) {
	if !s.Charge(0) {
		return false
	}
	s.tries++
	return s.try(p)
}

// try is Try for a program that has been counted.
func (s *synthesizer) try(p program.Program) (fits bool) {
	const stepsToPrint = 2000
	text := p.Text(s.Puzzle.Params)
	s.spent += stepsToPrint
	if known, tried := s.tried[text]; tried {
		return known
	}
	s.tried[text] = false
	s.spent += program.StepsToCompile(text)
	code, err := program.Compile(text)
	if err != nil {
		return false
	}
	return s.advance(&candidate{Program: p, code: code, size: p.Size(), derived: s.deriving, tries: s.tries}, firstSteps)
}

// advance goes on testing a candidate on the given trials, and reports whether it passes them all.
func (s *synthesizer) advance(c *candidate, steps int64) bool {
	const mostWaiting, trustedFactor = 256, 8
	for c.steps = steps; c.passed < len(s.given); c.passed++ {
		if c.passed > 0 { // it is likely to be right, and the later trials are larger
			c.steps = min(steps*trustedFactor, eval.DefaultLimits.Steps)
		}
		before := s.spent
		verdict := s.run(c.code, s.given[c.passed], c.steps)
		c.slowest = max(c.slowest, s.spent-before)
		if verdict == passes {
			continue
		}
		if verdict == slow && c.steps < eval.DefaultLimits.Steps && (len(s.waiting) < mostWaiting || c.passed > 0) {
			s.waiting = append(s.waiting, c)
		}
		if s.nearest == nil || c.passed > s.nearest.passed {
			s.nearest = c
		}
		return false
	}
	s.tried[c.code.Text] = true
	s.keep(c)
	return true
}

// retry gives the slow candidates so many more steps between them.
func (s *synthesizer) retry(budget int64) {
	waiting := s.waiting
	s.waiting = nil
	slices.SortStableFunc(waiting, func(a, b *candidate) int { return cmp.Compare(b.passed, a.passed) })
	for i, c := range waiting {
		const harmonicSum = 4 // roughly, so that all the shares add up to the budget
		steps := min(max(budget/int64(harmonicSum*(i+1)), budget/int64(2*len(waiting))), eval.DefaultLimits.Steps)
		if steps > c.steps && s.Charge(0) {
			s.advance(c, steps)
		} else {
			s.waiting = append(s.waiting, c)
		}
	}
}
