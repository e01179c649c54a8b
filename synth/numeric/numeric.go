// Package numeric treats an answer as a few numbers. It scans small ints, tuples of
// them and the runs in the puzzle's sequences, solves linear equations and congruences exactly, follows the curve
// on which an equation holds, and fits floats by least squares.
package numeric

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/lab"
	"github.com/p3synth/p3synth/synth/search"
)

// Strategy is the search.Strategy.
type Strategy struct{}

// Name implements search.Strategy.
func (Strategy) Name() string { return "numeric" }

// Share implements search.Sharer.
func (Strategy) Share(p *eval.Puzzle) float64 {
	switch {
	case p.Type == eval.Int || contains(p.Type, eval.Float):
		return 3
	case contains(p.Type, eval.Int):
		return 0.7
	case p.Type == eval.Str || p.Type.Kind == eval.ListKind:
		return 0.3
	}
	return 0
}

func contains(t, leaf *eval.Type) bool {
	for _, elem := range t.Elems {
		if contains(elem, leaf) {
			return true
		}
	}
	return t == leaf
}

// Search implements search.Strategy.
func (Strategy) Search(task *search.Task) {
	l := lab.New(task)
	if l.Type == eval.Int {
		scanInts(l)
	}
	if l.Type == eval.Str || l.Type.Kind == eval.ListKind {
		scanWindows(l)
	}
	if !contains(l.Type, eval.Int) && !contains(l.Type, eval.Float) {
		return
	}
	scanner := tupleScanner{Lab: l, scans: map[uint64]*scan{}}
	var followed *contour
	for {
		before, start := task.Spent(), l.Start()
		if contains(l.Type, eval.Float) {
			fitFloats(l, start)
		} else {
			solveInts(l, start)
			solveCongruences(l, start)
		}
		if contains(l.Type, eval.Int) {
			const scanningShare, leastSteps = 4, 50_000
			steps := max(scanningShare*(task.Spent()-before), leastSteps)
			scanner.advance(l.NearMiss(), steps)
			scanner.advance(l.Archive.Nearest(), steps)
			// The longer a curve has been followed, the longer it is kept.
			if followed == nil || !followed.follow(steps) || l.Chance(100/float64(2000+followed.x)) {
				followed = newContour(l, l.NearMiss())
			}
		}
	}
}

// A system is the numbers of one type in an answer, and the conditions that they fail.
type system struct {
	*lab.Lab
	shape     lab.Value
	of        *eval.Type
	unknowns  []lab.Value
	equations []lab.Miss
}

const mostUnknowns, mostEquations = 40, 48

func newSystem(l *lab.Lab, answer lab.Value, of *eval.Type) *system {
	if lab.Size(answer) > 4*mostUnknowns {
		return nil
	}
	s := &system{Lab: l, shape: answer, of: of, unknowns: l.Leaves(l.Type, answer, of)}
	if len(s.unknowns) == 0 || len(s.unknowns) > mostUnknowns {
		return nil
	}
	return s
}

func (s *system) measure(unknowns []lab.Value) *eval.Feedback {
	answer := s.WithLeaves(s.Type, s.shape, s.of, unknowns)
	if !answer.OK() {
		answer = s.shape
	}
	return s.Measure(answer)
}

// note adds the numeric conditions in feedback that wanted accepts, and that are new.
func (s *system) note(feedback *eval.Feedback, wanted func(*eval.Miss) bool) {
next:
	for i := range feedback.Misses {
		m := &feedback.Misses[i]
		for _, known := range s.equations {
			if known.Site == m.Site && known.Visit == m.Visit {
				continue next
			}
		}
		if len(s.equations) < mostEquations && wanted(m) && s.Residual(m).OK() {
			s.equations = append(s.equations, lab.Miss{Miss: eval.Miss{Site: m.Site, Visit: m.Visit}})
		}
	}
}

// residuals returns the residual of each equation, or nil if one has none.
func (s *system) residuals(feedback *eval.Feedback) []lab.Value {
	residuals := make([]lab.Value, len(s.equations))
	for i := range s.equations {
		if again, met := s.equations[i].Again(feedback); met {
			residuals[i] = s.Zero(eval.Int)
		} else if again != nil {
			residuals[i] = s.Residual(again)
		}
		if !residuals[i].OK() {
			return nil
		}
	}
	return residuals
}
