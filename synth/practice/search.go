package practice

import (
	"context"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/program"
)

// searchSteps is the work, a few milliseconds, that goes into finding a cheaper program.
const searchSteps = 1_000_000

// cheapest returns the solution of an exercise, after it has looked for a shorter program with the same outputs.
func (p *practice) cheapest(ctx context.Context, e *exercise) string {
	puzzle, err := e.task("", casesMade).Parse(ctx, eval.DefaultLimits)
	if err != nil {
		return e.sol()
	}
	left := searchSteps
	charge := func(steps int) bool {
		left -= steps
		return left > 0
	}
	const memory = 32 << 20
	enumerator := enumerate.Enumerator{Grammar: p.Grammar, Model: p.model, Memory: memory}
	enumerator.Each(puzzle.WithInstances(e.cases), puzzle.Type, nil, charge, func(c enumerate.Cursor) bool {
		for i, wanted := range e.cases {
			if output := c.Value(i); !output.OK() || output.Hash() != wanted.Output.Hash() {
				return true
			}
		}
		if found := handle.Unwrap(c.Candidate().Expr()); program.SizeOf(found) <= program.SizeOf(e.program) {
			e.program = found
		}
		return false
	})
	return e.sol()
}
