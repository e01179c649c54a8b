package synth

import (
	"iter"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/search"
)

// presentations yields ways to write a solution, the most readable first. Some may be nil.
func (h *hunt) presentations(found search.Found, _ *eval.Checker) iter.Seq[syntax.Expr] {
	return func(yield func(syntax.Expr) bool) {
		if yield(found.Source) {
			yield(eval.LiteralExpr(found.Answer))
		}
	}
}
