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

// presentations yields ways to write a solution, the most readable first. Some may be nil.
func (s *searches) presentations(narrowed *eval.Puzzle, found search.Found, checker *eval.Checker) iter.Seq[*eval.Expr] {
	return func(yield func(*eval.Expr) bool) {
		if found.Source != nil && !yield(found.Source) || s.caller.Err() != nil || !narrowed.Type.Concrete() {
			return
		}
		size, _ := found.Answer.Len()
		steps := min(polishingSteps+polishingStepsPerPart*int64(size), mostPolishingSteps)
		shrunk := narrowed.Answer(eval.Value(simplify.Answer(checker, narrowed.Type, value.Value(found.Answer), steps)))
		writer := enumerate.Enumerator{Grammar: s.grammar, Model: s.model}
		if s.caller.Err() == nil && yield(writer.Express(narrowed, shrunk, steps)) && s.caller.Err() == nil {
			yield(eval.LiteralExpr(narrowed.Answer(found.Answer)))
		}
	}
}
