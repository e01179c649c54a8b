package numeric

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

// fitFloats drives the residuals of the failed conditions to zero by Gauss-Newton steps.
func fitFloats(l *lab.Lab, start lab.Value) {
	const mostSteps = 200
	s := newSystem(l, start, eval.Float)
	if s == nil {
		l.Measure(l.Vary(l.Type, start))
		return
	}
	x, spread := make([]float64, len(s.unknowns)), math.Pow(10, float64(l.Early(6)-1))
	for i, v := range s.unknowns {
		x[i] = v.Float() + spread*l.Rand.NormFloat64()
	}
	for step := 0; step < mostSteps && x != nil; step++ {
		s.equations = nil
		s.note(s.at(x), func(*eval.Miss) bool { return true })
		x = s.descend(x)
	}
}

func (s *system) at(x []float64) *eval.Feedback {
	for i, f := range x {
		if !math.IsNaN(f) && !math.IsInf(f, 0) {
			s.unknowns[i] = value.Float(f)
		}
	}
	return s.measure(s.unknowns)
}

// errors returns the residuals at x, or nil.
func (s *system) errors(x []float64) (residuals []float64) {
	for _, r := range s.residuals(s.at(x)) {
		residuals = append(residuals, r.Approximate())
	}
	return residuals
}

// descend returns a point with smaller residuals, or nil.
func (s *system) descend(x []float64) []float64 {
	const mostHalvings, relativeNudge, rankTolerance = 12, 1e-8, 1e-10
	base := s.errors(x)
	if len(base) == 0 {
		return nil
	}
	jacobian := mat.NewDense(len(base), len(x), nil)
	for j := range x {
		nudged, nudge := slices.Clone(x), relativeNudge*max(math.Abs(x[j]), 1)
		nudged[j] += nudge
		for i, r := range s.errors(nudged) {
			jacobian.Set(i, j, (r-base[i])/nudge)
		}
	}
	s.Task.Charge(int64(2000 + 20*len(base)*len(x)*min(len(base), len(x))))
	var svd mat.SVD
	if size := mat.Norm(jacobian, 1); !(size > 0 && size < math.MaxFloat64) || !svd.Factorize(jacobian, mat.SVDThin) || svd.Rank(rankTolerance) == 0 {
		return nil
	}
	var direction mat.VecDense
	svd.SolveVecTo(&direction, mat.NewVecDense(len(base), base), svd.Rank(rankTolerance))
	for halvings := range mostHalvings {
		next := floats.AddScaledTo(make([]float64, len(x)), x, -math.Ldexp(1, -halvings), direction.RawVector().Data)
		if residuals := s.errors(next); residuals != nil && floats.Norm(residuals, 2) < floats.Norm(base, 2) {
			return next
		}
	}
	return nil
}
