package synth

import (
	"cmp"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/write"
)

// generalisingSteps is the work, about 25 ms, that goes into finding a program once a puzzle has an answer.
const generalisingSteps = 12_500_000

// prefersPrograms reports whether the one solution that is wanted should be a program if it can.
func (s *searches) prefersPrograms() bool {
	return !s.answersOnly && !s.enumerateOnly && s.solutions == 1 && len(s.puzzle.Params) > 0
}

// generalise returns a solution that also holds on made-up instances, if it finds one soon.
// body is an expression for an answer.
func (s *searches) generalise(answer eval.Value, body *eval.Expr, strategy string) (Solution, bool) {
	confirmer := programConfirmer{settings: s.settings, ctx: s.confirming, puzzle: s.puzzle}
	task := s.synthesisOf(s.puzzle, &confirmer)
	task.MostSteps, task.Answer, task.GeneralOnly = generalisingSteps, answer, true
	if body != nil {
		task.First = &program.Program{Result: handle.Unwrap(body), Origin: strategy}
		if s.strategies == nil { // the expression of a user's strategy stays as it is written
			task.First.Result = program.Tidy(s.puzzle, task.First.Result)
		}
	}
	fits := task.Run(s.confirming).Fits
	s.err = cmp.Or(s.err, confirmer.err)
	if len(fits) == 0 {
		return Solution{}, false
	}
	return confirmer.solution(fits[0]), true
}

// withoutParams returns an expression for the same answer that names no parameter, since nothing
// shows that a match with one is more than an accident. It may return nil.
func withoutParams(p *eval.Puzzle, body *eval.Expr, answer eval.Value) *eval.Expr {
	tree := handle.Unwrap(body)
	if tree == nil || !slices.ContainsFunc(p.Params, func(param eval.Param) bool { return term.Mentions(tree, param.Name) }) {
		return body
	}
	best := write.Literal(value.Value(answer))
	if best.Expr == nil {
		return nil
	}
	inlined := syntax.Rewrite(tree, func(e syntax.Expr) syntax.Expr {
		name, ok := e.(*syntax.Name)
		for _, param := range p.Params {
			if ok && name.ID == param.Name {
				defaulted, _, _ := syntax.ParseExpr(param.Source)
				return defaulted
			}
		}
		return nil
	})
	const readableLength = 40 // of a literal, which is then plainer than any expression
	for _, term := range []write.Term{write.Shortest(nil, value.Value(answer)), write.TermOf(handle.Wrap[eval.Expr](inlined))} {
		if best.Length > readableLength && term.Length < best.Length {
			best = term
		}
	}
	return best.Public()
}
