package synth

import (
	"iter"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/simplify"
	"github.com/p3synth/p3synth/synth/search"
)

// The steps spent on making a solution read well: a little for any, and more for a long one.
const (
	polishingSteps        = 300_000
	polishingStepsPerPart = 3_000
	mostPolishingSteps    = 5_000_000
)

// presentations yields ways to write a solution, the most readable first, each with its value. Some may be nil.
func (s *searches) presentations(narrowed *eval.Puzzle, found search.Found, checker *eval.Checker) iter.Seq2[*eval.Expr, eval.Value] {
	return func(yield func(*eval.Expr, eval.Value) bool) {
		answer := narrowed.Answer(found.Answer)
		if found.Source != nil && !yield(found.Source, answer) || s.confirming.Err() != nil || !narrowed.Type.Concrete() {
			return
		}
		size, _ := found.Answer.Len()
		steps := min(polishingSteps+polishingStepsPerPart*int64(size), mostPolishingSteps)
		shrunk := narrowed.Answer(eval.Value(simplify.Answer(checker, narrowed.Type, value.Value(found.Answer), steps)))
		writer := enumerate.Enumerator{Grammar: s.grammar, Model: s.model}
		if s.confirming.Err() == nil && yield(writer.Express(narrowed, shrunk, steps), shrunk) && s.confirming.Err() == nil {
			yield(eval.LiteralExpr(answer), answer)
		}
	}
}
