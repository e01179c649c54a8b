package numeric

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/roots"
	"github.com/p3synth/p3synth/synth/internal/strategy"
)

// A system is the numbers of one type in an answer, and the conditions that they fail.
type system struct {
	*strategy.Context
	shape     value.Value
	of        *eval.Type
	unknowns  []value.Value
	equations []locate.Condition
}

const mostUnknowns, mostEquations = 40, 48

// newSystem returns nil if the answer has no numbers of the type, or too many.
func newSystem(c *strategy.Context, answer value.Value, of *eval.Type) *system {
	unknowns := c.Leaves(c.Type, answer, of, mostUnknowns)
	if len(unknowns) == 0 {
		return nil
	}
	return &system{Context: c, shape: answer, of: of, unknowns: unknowns}
}

func (s *system) measure(unknowns []value.Value) *eval.Feedback {
	answer := s.WithLeaves(s.Type, s.shape, s.of, unknowns)
	if !answer.OK() {
		answer = s.shape
	}
	return s.Measure(answer)
}

// nudged returns the unknowns with one of them moved.
func (s *system) nudged(i int, step value.Value) []value.Value {
	unknowns := slices.Clone(s.unknowns)
	unknowns[i] = s.Math.Add(unknowns[i], step)
	return unknowns
}

// addEquations adds the numeric conditions that some unknowns fail, if they are wanted and new.
func (s *system) addEquations(unknowns []value.Value, wanted func(*eval.Miss) bool) {
	feedback := s.measure(unknowns)
	for i := range feedback.Misses {
		m := &feedback.Misses[i]
		known := slices.ContainsFunc(s.equations, func(e locate.Condition) bool { return e.Site == m.Site && e.Visit == m.Visit })
		if !known && len(s.equations) < mostEquations && wanted(m) && roots.ResidualOf(s.Sample, m).OK() {
			s.equations = append(s.equations, locate.ConditionOf(m))
		}
	}
}

// residuals returns the residual of each equation at some unknowns, or nil if one has none.
func (s *system) residuals(unknowns []value.Value) []value.Value {
	feedback, residuals := s.measure(unknowns), make([]value.Value, len(s.equations))
	for i, equation := range s.equations {
		if miss, met := equation.In(feedback); met {
			residuals[i] = value.Int(0)
		} else if miss != nil {
			residuals[i] = roots.ResidualOf(s.Sample, miss)
		}
		if !residuals[i].OK() {
			return nil
		}
	}
	return residuals
}
