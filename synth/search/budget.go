package search

import "github.com/p3synth/p3synth/eval"

// The fewest steps that a try gets, without and with feedback.
const (
	plainFloor    = 10_000
	feedbackFloor = 100_000
)

// A tryBudget sets the steps of each try. A try always gets a few times what the
// typical one takes. Beyond that it draws on credit that ordinary tries earn, so
// answers that run for ever cannot take more than a part of the work.
type tryBudget struct {
	typical int64 // tracks the median of the tries that finished
	credit  int64
	tries   int
}

// learningTries is for how long the typical try may grow without feedback. Blind answers
// only get larger, and each rise would let slower ones finish and raise it again.
const learningTries = 200

const (
	typicalTries = 4 // an ordinary try takes at most the steps of so many typical ones
	inertia      = 8 // one try changes the typical steps by about one part in so many
)

func (b *tryBudget) ordinary(floor int64) int64 { return max(floor, typicalTries*b.typical) }

func (b *tryBudget) limit(floor int64) int64 {
	return min(b.ordinary(floor)+b.credit, eval.DefaultLimits.Steps)
}

func (b *tryBudget) record(steps, floor int64, cutShort bool) {
	if extra := steps - b.ordinary(floor); extra > 0 {
		b.credit = max(b.credit+b.ordinary(floor)/4-extra, 0)
	} else {
		b.credit += steps / 2
	}
	b.tries++
	switch {
	case cutShort, floor == plainFloor && b.tries > learningTries:
	case steps > b.typical:
		b.typical += (steps - b.typical + inertia - 1) / inertia
	default:
		b.typical -= b.typical / inertia
	}
}
