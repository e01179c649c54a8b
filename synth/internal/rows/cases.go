package rows

import (
	"context"
	"fmt"

	"github.com/p3synth/p3synth/eval"
)

// limits bounds one run of a program or of a literal.
var limits = eval.Limits{Steps: 5_000_000}

// MoreInputs returns the inputs of a few cases after the first, each as the literal of a tuple. It leaves out long ones.
func MoreInputs(p *eval.Puzzle) (literals []string) {
	const mostCases, mostLooked, longest = 7, 32, 1000
	cases := p.Instances()
	for _, c := range cases[1:min(len(cases), mostLooked)] {
		if literal := eval.Literal(eval.TupleValue(c.Inputs...)); literal != "" && len(literal) <= longest && len(literals) < mostCases {
			literals = append(literals, literal)
		}
	}
	return literals
}

// WithMoreInputs returns a lone puzzle with further instances, as MoreInputs gives them.
func WithMoreInputs(ctx context.Context, first *eval.Puzzle, literals []string) (*eval.Puzzle, error) {
	cases := first.Instances()
	for _, literal := range literals {
		e, err := eval.ParseExpr(literal)
		if err != nil {
			return nil, err
		}
		tuple, err := first.Evaluate(ctx, e, limits)
		if err != nil {
			return nil, err
		}
		inputs, _ := tuple.Value.Items()
		if len(inputs) != len(first.Params) {
			return nil, fmt.Errorf("case %d has %d inputs, and the first has %d", len(cases)+1, len(inputs), len(first.Params))
		}
		cases = append(cases, eval.Instance{Inputs: inputs})
	}
	return first.WithInstances(cases), nil
}

// Run returns the instances with the values of an expression as their outputs.
// failed is the number of the first, from 1, where it has none or not the wanted one, or else 0.
func Run(ctx context.Context, p *eval.Puzzle, e *eval.Expr) (cases []eval.Instance, failed int) {
	given := p.Instances()
	for evaluation := range p.EvaluateEach(ctx, e, limits) {
		c := given[len(cases)]
		if !evaluation.Value.OK() || c.Output.OK() && c.Output.Hash() != evaluation.Value.Hash() {
			return nil, len(cases) + 1
		}
		cases = append(cases, eval.Instance{Inputs: c.Inputs, Output: evaluation.Value})
	}
	return cases, 0
}

// WithOutputs returns the puzzle as a search has it once it knows that the values of an expression are wanted.
func WithOutputs(ctx context.Context, p *eval.Puzzle, e *eval.Expr) (*eval.Puzzle, error) {
	cases, failed := Run(ctx, p, e)
	if failed > 0 {
		return nil, fmt.Errorf("its expression needs more than the parameters, or fails on case %d", failed)
	} else if !p.OfExamples() {
		return p.WithInstances(cases), nil
	}
	examples := eval.Examples{Cases: cases}
	for _, param := range p.Params {
		examples.Names = append(examples.Names, param.Name)
	}
	return examples.Puzzle(ctx, eval.DefaultLimits)
}
