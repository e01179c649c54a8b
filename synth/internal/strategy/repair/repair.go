// Package repair mends a whole answer until it passes. It has two schedules over the
// same moves, which are the fixes of package invert and the roots of package roots.
//
// Deduce is a best-first search that goes on from each fix at once, so a recurrence
// costs one pass. Anneal mixes them with random edits, and also accepts worse answers.
package repair

import (
	"iter"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/invert"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/roots"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/search"
)

// negligible is a change of distance that only rounding makes.
const negligible = 1e-12

func fixes(c *strategy.Context, fault *locate.Fault) iter.Seq[value.Value] {
	return invert.Fixes(fault, c.Sample, c.Mutate)
}

// solveFor solves for each parameter of a fault from the given one on, until more says to stop.
func solveFor(c *strategy.Context, fault *locate.Fault, first int, measure func(value.Value) *eval.Feedback, more func() bool) {
	for parameter := range roots.Parameters(c.Sample, fault) {
		if first > 0 {
			first--
			continue
		}
		roots.Solve(c.Sample, fault, parameter, measure)
		if !more() {
			return
		}
	}
}

// firstOfEachSite yields the first miss of each site in a run.
func firstOfEachSite(feedback *eval.Feedback) iter.Seq[*eval.Miss] {
	return func(yield func(*eval.Miss) bool) {
		var seen uint64
		for i := range feedback.Misses {
			m := &feedback.Misses[i]
			bit := uint64(1) << (m.Site.ID % 64)
			if seen&bit == 0 && !yield(m) {
				return
			}
			seen |= bit
		}
	}
}

// A stallLimit ends an episode that has gone so many moves, or the steps for them, without a new best.
type stallLimit struct {
	task     *search.Task
	moves    int
	left     int
	deadline int64
}

func (s *stallLimit) renew(stepsPerMove int64) {
	s.left, s.deadline = s.moves, s.task.Spent()+int64(s.moves)*stepsPerMove
}

func (s *stallLimit) reached() bool { return s.left <= 0 || s.task.Spent() >= s.deadline }
