package numeric

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/roots"
	"github.com/p3synth/p3synth/synth/internal/strategy"
)

// fitFloats drives the residuals of the failed conditions to zero by Gauss-Newton steps, from near an answer.
func fitFloats(c *strategy.Context, start value.Value) {
	const mostSteps, scalesOfNoise = 200, 6
	s := newSystem(c, start, eval.Float)
	if s == nil || !c.Uses(fittingFloats) {
		c.Measure(c.Mutate.Vary(c.Type, start))
		return
	}
	noise := math.Pow10(c.Rand.LogUniform(scalesOfNoise) - 1)
	for i, x := range s.unknowns {
		s.unknowns[i] = value.Float(x.Float() + noise*c.Rand.NormFloat64())
	}
	for range mostSteps {
		s.equations = nil
		s.addEquations(s.unknowns, func(*eval.Miss) bool { return true })
		if !s.descend() {
			return
		}
	}
}

// descend moves the unknowns to where the residuals are smaller, and reports whether it could.
func (s *system) descend() bool {
	const mostHalvings = 12
	base := s.residuals(s.unknowns)
	if len(base) == 0 {
		return false
	}
	direction := s.leastSquares(s.jacobian(base), approximate(base))
	for halvings := 0; halvings < mostHalvings && direction != nil; halvings++ {
		next := make([]value.Value, len(direction))
		for i, x := range s.unknowns {
			next[i] = value.Float(x.Float() - math.Ldexp(direction[i], -halvings))
		}
		if residuals := s.residuals(next); residuals != nil && floats.Norm(approximate(residuals), 2) < floats.Norm(approximate(base), 2) {
			s.unknowns = next
			return true
		}
	}
	return false
}

func (s *system) jacobian(base []value.Value) *mat.Dense {
	const relativeStep = 1e-8
	step := func(j int) float64 { return relativeStep * max(math.Abs(s.unknowns[j].Float()), 1) }
	jacobian := mat.NewDense(len(base), len(s.unknowns), nil)
	for j, column := range roots.Differences(s.Math, base, len(s.unknowns), func(j int) []value.Value {
		return s.residuals(s.nudged(j, value.Float(step(j))))
	}) {
		for i, change := range approximate(column) {
			jacobian.Set(i, j, change/step(j))
		}
	}
	return jacobian
}

// leastSquares returns the shortest x that brings a·x nearest to b, or nil.
func (s *system) leastSquares(a *mat.Dense, b []float64) []float64 {
	const stepsToStart, stepsPerOperation, rankTolerance = 2000, 20, 1e-10
	rows, columns := a.Dims()
	s.Charge(stepsToStart + stepsPerOperation*rows*columns*min(rows, columns))
	var svd mat.SVD
	size := mat.Norm(a, 1)
	if size == 0 || math.IsNaN(size) || math.IsInf(size, 0) || !svd.Factorize(a, mat.SVDThin) || svd.Rank(rankTolerance) == 0 {
		return nil
	}
	var x mat.VecDense
	svd.SolveVecTo(&x, mat.NewVecDense(rows, b), svd.Rank(rankTolerance))
	return x.RawVector().Data
}

// approximate returns numbers as floats, with NaN for Fail.
func approximate(numbers []value.Value) []float64 {
	approximations := make([]float64, len(numbers))
	for i, n := range numbers {
		approximations[i] = math.NaN()
		if n.OK() {
			approximations[i] = n.Approximate()
		}
	}
	return approximations
}
