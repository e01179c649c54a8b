package synthesis

import (
	"math/bits"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/madeup"
	"github.com/p3synth/p3synth/synth/search"
)

// How many instances are made up at first, and at most, and how many with an answer are enough for a program that was read off sat.
const fewestMadeUp, mostMadeUp, enoughSolvable = 8, 64, 24

// stepsPerSearch bounds the search for an answer to a made-up instance.
const stepsPerSearch = 1_000_000

// makeUp adds made-up trials until there are so many. Examples have none, since nothing could say what their outputs are.
func (s *synthesizer) makeUp(count int) {
	const stepsToParse, stepsPerByte, stepsForTopLevel = 20_000, 100, 10_000_000
	if s.given[0].puzzle == nil {
		return
	}
	if s.generator == nil {
		s.generator = madeup.New(casesOf(s.given), s.rand, s.Memory)
	}
	for ; s.attempts < min(count, mostMadeUp) && s.ctx.Err() == nil; s.attempts++ {
		c, ok := s.generator.Next()
		s.spent += s.generator.Settle()
		if !ok {
			continue
		}
		instance, err := s.Puzzle.PuzzleOf(s.ctx, c, eval.Limits{Steps: stepsForTopLevel, Memory: search.CheckShare(s.Memory)})
		if err == nil {
			s.spent += stepsToParse + stepsPerByte*int64(len(instance.Source))
			t := newTrial(c)
			t.puzzle = instance.Narrow(s.Puzzle.Type, nil)
			s.madeUp = append(s.madeUp, t)
		}
	}
}

// scrutinise looks for evidence against the best candidate: it makes up more instances while few have
// an answer, and has the strategies try those that the candidate fails. It takes about so many steps.
func (s *synthesizer) scrutinise(budget int64) {
	for until := s.spent + budget; len(s.fitting) > 0 && s.spent < until && s.Charge(0); {
		best := s.fitting[0]
		for i, t := range s.madeUp {
			if best.madeUpFailed>>i&1 != 0 && s.spent < until {
				s.solve(t, min(stepsPerSearch, budget/2))
			}
		}
		finished := s.given[0].puzzle == nil || s.attempts >= mostMadeUp || best.derived && bits.OnesCount64(s.solvable) >= enoughSolvable
		if !finished {
			s.makeUp(s.attempts + fewestMadeUp)
		}
		s.rank()
		if finished {
			return
		}
	}
}

// general reports whether the made-up instances show that a candidate holds for other parameters too.
// One that was not read off sat must have passed with another value of each parameter that it names, and a constant on every instance.
func (s *synthesizer) general(c *candidate) bool {
	const fewestPassed, passesPerFailure = 2, 3
	passed := bits.OnesCount64(c.madeUpPassed)
	if c.derived {
		return passed >= passesPerFailure*s.failures(c)
	}
	if s.GeneralOnly && c.madeUpFailed != 0 && len(c.Uses(s.Puzzle.Params)) == 0 {
		return false
	}
	for i, param := range s.Puzzle.Params {
		varied := false
		for j, t := range s.madeUp {
			varied = varied || c.madeUpPassed>>j&1 != 0 && t.Inputs[i].Hash() != param.Value.Hash()
		}
		if !varied && s.GeneralOnly && len(c.Uses([]eval.Param{param})) > 0 {
			return false
		}
	}
	return passed >= fewestPassed && s.failures(c) == 0
}

func casesOf(trials []*trial) []eval.Instance {
	cases := make([]eval.Instance, len(trials))
	for i, t := range trials {
		cases[i] = t.Instance
	}
	return cases
}
