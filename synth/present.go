package synth

import (
	"iter"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/shrink"
	"github.com/p3synth/p3synth/synth/search"
)

// The steps spent on making a solution read well: a little for any, and more for a long one.
const (
	polishingSteps        = 300_000
	polishingStepsPerPart = 3_000
	mostPolishingSteps    = 5_000_000
)

// presentations yields ways to write a solution, the most readable first. Some may be nil.
func (h *hunt) presentations(found search.Found, checker *eval.Checker) iter.Seq[syntax.Expr] {
	return func(yield func(syntax.Expr) bool) {
		if found.Source != nil && !yield(found.Source) || h.caller.Err() != nil {
			return
		}
		size, _ := found.Answer.Len()
		steps := min(polishingSteps+polishingStepsPerPart*int64(size), mostPolishingSteps)
		shrunk := shrink.Answer(checker, h.puzzle.Type, found.Answer, steps)
		if h.caller.Err() == nil && yield(enumerate.Express(h.puzzle, shrunk, steps)) && h.caller.Err() == nil {
			yield(eval.LiteralExpr(found.Answer))
		}
	}
}
