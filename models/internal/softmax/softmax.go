// Package softmax is the arithmetic that the models' trainers share.
package softmax

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// Apply turns scores into probabilities.
func Apply(scores []float64) {
	top := floats.Max(scores)
	for i, score := range scores {
		scores[i] = math.Exp(score - top)
	}
	floats.Scale(1/floats.Sum(scores), scores)
}

// Loss returns the weighted cross-entropy of a choice, and turns the scores into its gradient.
func Loss(scores []float64, chosen int, weight float64) float64 {
	Apply(scores)
	loss := -weight * math.Log(max(scores[chosen], math.SmallestNonzeroFloat64))
	scores[chosen]--
	floats.Scale(weight, scores)
	return loss
}

// Fit minimises loss plus decay/2 times the squared weights, starting from the given ones.
// loss adds its gradient to the second argument. The iterations are bounded, so time is linear in the data.
func Fit(ctx context.Context, start []float64, decay float64, iterations int, loss func(weights, gradient []float64) float64) ([]float32, error) {
	if len(start) == 0 {
		return nil, ctx.Err()
	}
	var at, gradient []float64
	var total float64
	evaluate := func(weights []float64) float64 {
		if at == nil || !floats.Same(at, weights) {
			at, gradient = append(at[:0], weights...), append(gradient[:0], weights...)
			floats.Scale(decay, gradient)
			total = decay/2*floats.Dot(weights, weights) + loss(weights, gradient)
		}
		return total
	}
	problem := optimize.Problem{
		Func: evaluate,
		Grad: func(out, weights []float64) {
			evaluate(weights)
			copy(out, gradient)
		},
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}
	const history, flat = 6, 1e-3
	// A line search that stalls is an error to gonum, and the best weights so far are still good.
	result, err := optimize.Minimize(problem, start, &optimize.Settings{MajorIterations: iterations, GradientThreshold: flat}, &optimize.LBFGS{Store: history})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if result == nil {
		return nil, err
	}
	weights := make([]float32, len(result.X))
	for i, w := range result.X {
		weights[i] = float32(w)
	}
	return weights, nil
}
