package derive

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// splitCases solves each arm of the first condition that branches, and joins the drafts with "if" and "else".
func (g goal) splitCases() []draft {
	for i, c := range g.facing() {
		others := term.And(slices.Delete(slices.Clone(g.conditions), i, i+1)...)
		if m := term.Match(c, "A == B"); m != nil && !g.is(m.A) && g.types.Of(m.A) == eval.Bool && !g.in(m.B) {
			c = term.Build("A if B else C", m.A, m.B, term.Not(m.A))
		}
		if m := term.Match(c, "(A if B else C) == D"); m != nil && g.in(m.A, m.C) {
			c = m.Fill("A == D if B else C == D")
		}
		m := term.Match(c, "A if B else C")
		switch alternatives := term.Alternatives(c); {
		case m != nil && !g.in(m.B):
			var drafts []draft
			for _, arms := range combinations(g.under(m.A, others).solveOrBlank(), g.under(m.C, others).solveOrBlank()) {
				drafts = append(drafts, compose(undone, "A if C else B", arms[0], arms[1], known(m.B)))
			}
			return drafts
		case m != nil:
			return g.either(term.And(m.B, m.A), term.And(term.Not(m.B), m.C), others)
		case len(alternatives) > 1:
			return g.either(alternatives[0], term.Or(alternatives[1:]...), others)
		}
	}
	return nil
}

// either drafts an unknown that passes one of two tests, as well as some others.
func (g goal) either(a, b, others expr) (drafts []draft) {
	as, bs := g.under(a, others).solveOrBlank(), g.under(b, others).solveOrBlank()
	for _, pair := range combinations(as, bs) {
		drafts = slices.Concat(drafts, g.orElse(pair[0], a, pair[1]), g.orElse(pair[1], b, pair[0]))
	}
	return slices.Concat(drafts, as, bs)
}

// orElse takes one draft where it passes a test, and otherwise another.
func (g goal) orElse(preferred draft, test expr, fallback draft) []draft {
	if m := term.Match(preferred.expr, "next(A)"); m != nil && preferred.origin == searched {
		return []draft{compose(searched, "next(A, B)", known(m.A), fallback)}
	}
	open := slices.DeleteFunc(term.Conditions(test), func(c expr) bool { return term.Equal(c, preferred.meets) })
	guard := term.Simplify(term.Set(term.And(open...), g.name, preferred.expr))
	if len(term.Free(guard)) == 0 || preferred.meets == nil && g.in(open...) {
		return nil
	}
	return []draft{compose(undone, "A if B else C", preferred, known(guard), fallback)}
}
