package roots

import (
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// Solvable reports whether a fault has a residual.
func Solvable(s *sample.Sampler, f *locate.Fault) bool {
	return Residual(s, f.Need, f.Left, f.Right).OK()
}

// Solve looks for the value of a parameter that mends a Solvable fault. It runs
// each answer through measure, which may return nil to stop it.
func Solve(s *sample.Sampler, f *locate.Fault, p Parameter, measure func(value.Value) *eval.Feedback) {
	residualAt := func(x value.Value) (value.Value, bool) {
		answer := p.At(x)
		s.Math.Clear()
		if !answer.OK() {
			return value.Fail, false
		}
		feedback := measure(answer)
		if feedback == nil {
			return value.Fail, true
		}
		miss, met := f.In(feedback)
		if miss == nil {
			return value.Fail, met
		}
		return ResidualOf(s, miss), false
	}
	start := Point{p.Value, Residual(s, f.Need, f.Left, f.Right)}
	for _, step := range firstSteps(s, f, p, start.Y) {
		x := s.Math.Add(start.X, step)
		y, stop := residualAt(x)
		if stop {
			return
		}
		if y.OK() && !s.Math.Equal(y, start.Y) {
			Find(s.Builder, residualAt, start, Point{x, y})
			return
		}
	}
}

// firstSteps returns the changes to try, in turn, until one moves the residual.
func firstSteps(s *sample.Sampler, f *locate.Fault, p Parameter, residual value.Value) []value.Value {
	// The long steps are odd, so that they are no multiple of a round modulus.
	const relativeStep, shortStep, middleStep, longStep, hugeFactor, smallAnswer = 1e-4, 61, -1021, 1<<20 + 7, 1<<40 + 1, 8
	switch {
	case p.Value.IsFloat():
		small := max(math.Abs(p.Value.Float()), 1) * relativeStep
		return []value.Value{value.Float(small), value.Float(-small), value.Float(1), value.Float(1 / relativeStep)}
	case !p.mayPlateau:
		return []value.Value{value.Int(1), value.Int(-1)}
	case tree.Size(f.Root.Value) >= smallAnswer:
		return []value.Value{value.Int(1), value.Int(middleStep)}
	}
	huge := s.Math.Mul(s.Coerce(residual, eval.Int), value.Int(hugeFactor))
	return []value.Value{value.Int(1), value.Int(-1), value.Int(shortStep), value.Int(longStep), huge}
}
