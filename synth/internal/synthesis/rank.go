package synthesis

import (
	"cmp"
	"math/bits"
	"slices"
)

// keep adds a candidate that fits to the ranking.
func (s *synthesizer) keep(c *candidate) {
	const mostRivals = 16
	if s.fitting == nil {
		s.firstFit = s.spent
	}
	s.fitting = append(s.fitting, c)
	s.makeUp(fewestMadeUp)
	s.rank()
	s.fitting = s.fitting[:min(len(s.fitting), s.Solutions+mostRivals)]
}

// rank brings each fitting candidate up to date on the made-up trials, and puts the best first.
func (s *synthesizer) rank() {
	const slowdown = 4
	for _, c := range s.fitting {
		for i, t := range s.madeUp {
			bit := uint64(1) << i
			if c.madeUpTried&bit != 0 || s.ctx.Err() != nil {
				continue
			}
			c.madeUpTried |= bit
			switch s.run(c.code, t, min(firstSteps+slowdown*c.slowest, mostMadeUpSteps)) {
			case passes:
				c.madeUpPassed |= bit
			case fails:
				c.madeUpFailed |= bit
			}
		}
	}
	s.solvable = 0
	for i, t := range s.madeUp {
		if t.answer.OK() {
			s.solvable |= 1 << i
		}
	}
	slices.SortStableFunc(s.fitting, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(s.demerit(a), s.demerit(b)), cmp.Compare(a.size, b.size))
	})
}

// mostMadeUpSteps bounds a run on a made-up trial.
const mostMadeUpSteps = 10_000_000

// failures counts the made-up trials that a candidate fails although they have an answer.
func (s *synthesizer) failures(c *candidate) int {
	return bits.OnesCount64(c.madeUpFailed & s.solvable)
}

// largestPlain is the size above which a program that was not read off sat may be put together from accidents.
const largestPlain = 8

// demerit is lower for a better candidate. A direct program wins a tie with a search, unless it is a large guess or a constant
// that fails somewhere. One that was read off sat is also forgiven one failure, since a made-up instance may break the family's rules.
func (s *synthesizer) demerit(c *candidate) float64 {
	const demeritOfSearch, demeritOfGuess, demeritOfLargeGuess = 1.5, 1, 2
	demerit := float64(bits.OnesCount64(s.solvable &^ c.madeUpPassed))
	switch {
	case !c.derived && s.madeUp != nil && (c.size > largestPlain || c.madeUpFailed != 0 && len(c.Uses(s.Puzzle.Params)) == 0):
		demerit += demeritOfLargeGuess
	case c.Search:
		demerit += demeritOfSearch
	case !c.derived:
		demerit += demeritOfGuess
	}
	return demerit
}
