package enumerate

import (
	"context"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/write"
)

// Express returns a short expression for v over the puzzle's parameters, such as
// 'ab' * n for a long string. It takes v apart, and enumerates for about the given
// number of steps. If neither beats v's literal it returns that, or nil if there is none.
func Express(p *eval.Puzzle, v eval.Value, steps int64) *eval.Expr {
	return Enumerator{}.Express(p, v, steps)
}

// Express is the function Express with n's grammar and model.
func (n Enumerator) Express(p *eval.Puzzle, v eval.Value, steps int64) *eval.Expr {
	// plain is the length of source that is as readable as anything a search could find.
	const plain = 8
	best, t := write.Literal(value.Value(v)), p.Type
	if !t.Holds(v) {
		t = eval.TypeOf(v)
	}
	if best.Expr == nil || t == nil || best.Length <= plain {
		return best.Public()
	}
	e := n.start(p.WithInstances(nil), t)
	defer e.close()
	consider := func(found write.Term) {
		if found.Length < best.Length && gives(p, found.Public(), v) {
			best = found
		}
	}
	consider(write.Shortest(e.language.Copies(), value.Value(v)))
	if best.Length <= plain {
		return best.Public()
	}
	wanted := v.Hash()
	e.mostSizeLimit = min(e.mostSizeLimit, 2*sizeOf(value.Value(v), e.mostSizeLimit)+leastSizeLimit)
	e.charge = func(used int) bool {
		steps -= int64(used)
		return steps > 0
	}
	e.try = func(candidate eval.Value) bool {
		if candidate.Hash() != wanted {
			return true
		}
		consider(write.TermOf(e.language.Syntax(e.candidate())))
		return false
	}
	e.run(t)
	return best.Public()
}

// gives reports whether an expression over p's parameters has the value v, in any CPython.
func gives(p *eval.Puzzle, e *eval.Expr, v eval.Value) bool {
	const mostSteps, mostBytes = 20_000_000, 64 << 20
	result, err := p.Evaluate(context.Background(), e, eval.Limits{Steps: mostSteps, Memory: mostBytes})
	return err == nil && result.Portable && result.Value.Hash() == v.Hash()
}
