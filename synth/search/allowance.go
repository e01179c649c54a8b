package search

import "github.com/p3synth/p3synth/eval"

// The fewest steps that a try gets, without and with feedback.
const (
	plainFloor  = 10_000
	gaugedFloor = 100_000
)

// An allowance sets the steps of each try. A try always gets a few times what the
// typical one takes. Beyond that it draws on credit that ordinary tries earn, so
// answers that run for ever cannot take more than a part of the work.
type allowance struct {
	typical int64 // tracks the median of the tries that finished
	credit  int64
	tries   int
}

// learningTries is for how long the typical try may grow without feedback. Blind answers
// only get larger, and each rise would let slower ones finish and raise it again.
const learningTries = 200

func (a *allowance) ordinary(floor int64) int64 { return max(floor, 4*a.typical) }

func (a *allowance) limit(floor int64) int64 {
	return min(a.ordinary(floor)+a.credit, eval.DefaultLimits.Steps)
}

func (a *allowance) record(steps, floor int64, cutShort bool) {
	if extra := steps - a.ordinary(floor); extra > 0 {
		a.credit = max(a.credit+a.ordinary(floor)/4-extra, 0)
	} else {
		a.credit += steps / 2
	}
	switch a.tries++; {
	case cutShort, floor == plainFloor && a.tries > learningTries:
	case steps > a.typical:
		a.typical += (steps - a.typical + 7) / 8
	default:
		a.typical -= a.typical / 8
	}
}
