package search

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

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
}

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
	switch {
	case cutShort:
	case steps > a.typical:
		a.typical += (steps - a.typical + 7) / 8
	default:
		a.typical -= a.typical / 8
	}
}

// A postponed answer ran out of steps.
type postponed struct {
	answer   eval.Value
	strategy string
	steps    int64 // what it gets next
}

const mostPostponed, longestPostponed = 48, 1 << 16

func (s *search) postpone(from *Task, answer eval.Value) {
	if size, _ := answer.Len(); len(s.postponed) < mostPostponed && size <= longestPostponed {
		s.postponed = append(s.postponed, postponed{value.Clone(answer), from.name, 8 * s.checker.Limits.Steps})
	}
}

// patience is the strategy that runs postponed answers again, with eight times the steps each round.
type patience struct{}

func (patience) Name() string { return "patience" }

func (patience) Share(*eval.Puzzle) float64 { return 0.25 }

func (patience) Search(t *Task) {
	for s := t.search; ; {
		if len(s.postponed) == 0 {
			t.pause()
			continue
		}
		next := s.postponed[0]
		s.postponed = slices.Delete(s.postponed, 0, 1)
		checker := t.begin(min(next.steps, eval.DefaultLimits.Steps))
		passes := checker.Passes(next.answer)
		t.spent += checker.Steps()
		if t.lastTry = t.spent; passes {
			t.submit(next.strategy, next.answer, nil)
		} else if checker.OutOfSteps() && next.steps < eval.DefaultLimits.Steps {
			next.steps *= 8
			s.postponed = append(s.postponed, next)
		}
	}
}
