package derive

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// equation returns the side of a condition that holds the unknown and the side that does not, or nil.
// A bound on a distance counts, since no distance is less than 0, and so do equal counts of each element.
func (g goal) equation(condition expr) (side, wanted expr) {
	condition = term.Facing(condition, g.name)
	m := term.Match(condition, "X == W", "X is W", "math.isclose(X, W)", "math.isclose(X, W, rel_tol=A)")
	if near := term.Match(condition, "abs(X) < A", "abs(X) <= A"); near != nil {
		m = &term.Parts{X: near.X, W: term.Int(0)}
	} else if counts := term.Match(condition, "all(X.count(B) == A.count(B) for B in A)", "all(A.count(B) == X.count(B) for B in A)"); counts != nil {
		m = &term.Parts{X: counts.Fill("sorted(X)"), W: counts.Fill("sorted(A)")}
	}
	switch {
	case m == nil || !g.in(m.X):
		return nil, nil
	case !g.in(m.W):
		return m.X, m.W
	case g.of == eval.Int || g.of == eval.Float:
		return m.Fill("X - W"), term.Int(0)
	}
	return nil, nil
}

// undoEquations solves each equation for the unknown.
func (g goal) undoEquations() (drafts []draft) {
	for _, c := range g.conditions {
		if side, wanted := g.equation(c); side != nil {
			drafts = append(drafts, meeting(c, g.undo(side, known(wanted)))...)
		}
	}
	return drafts
}

// meetBounds takes for each inequality the value at its edge, and for other simple tests a value that passes.
func (g goal) meetBounds() (drafts []draft) {
	for i, c := range g.facing() {
		if side, _ := g.equation(c); side != nil {
			continue
		}
		for _, rule := range bounds {
			part, values := rule.apply(g, c, nil)
			for _, value := range values {
				drafts = append(drafts, meeting(g.conditions[i], g.undo(part, draft{expr: value, origin: undone}))...)
			}
		}
	}
	return drafts
}

func meeting(condition expr, drafts []draft) []draft {
	for i := range drafts {
		drafts[i].meets = condition
	}
	return drafts
}

// undo returns values of the unknown that may give e the wanted value.
func (g goal) undo(e expr, wanted draft) (drafts []draft) {
	const mostValues = 8
	if of := g.types.Of(e); of != eval.Float || g.is(e) {
		wanted.expr = g.convert(wanted.expr, of)
	}
	if wanted.expr = term.Simplify(wanted.expr); g.is(e) {
		if m := term.Match(wanted.expr, "int(A)", "''.join(A)"); m != nil && wanted.origin != copied && g.types.Of(m.A) == g.of {
			wanted.expr = m.A
		}
		return []draft{wanted}
	}
	wanted.origin = max(wanted.origin, undone)
	for _, rule := range inverses {
		part, values := rule.apply(g, e, wanted.expr)
		for i, value := range values {
			// What stops one value would stop the next.
			if (i == 0 || drafts != nil) && len(drafts) < mostValues && term.Size(value) <= largestGoal && g.tester.Charge(stepsPerRule) {
				drafts = append(drafts, g.undo(part, draft{expr: value, origin: wanted.origin})...)
			}
		}
		if values != nil {
			break
		}
	}
	if drafts != nil {
		return drafts
	} else if loop, ok := e.(*syntax.Comp); ok {
		return g.undoEach(loop, wanted)
	} else if body := g.inlined(e); body != nil && g.Uses(inlining) {
		return direct(g.under(term.Build("A == B", body, wanted.expr)).solve())
	} else if (g.of == eval.Int || g.of == eval.Float) && g.Uses(polynomials) {
		return g.roots(term.Polynomial(term.Build("A - B", e, wanted.expr), g.name))
	}
	return nil
}

// inlined returns a call of one of the puzzle's helpers as an expression without the call, or nil.
func (g goal) inlined(e expr) expr {
	call, ok := e.(*syntax.Call)
	for _, s := range slices.Concat(g.Statements, g.globals) {
		if def, isDef := s.(*syntax.Def); ok && isDef && def.Target.ID == term.NameOf(call.Fn) {
			return g.Inline(def.Func, call.Args, g.types)
		}
	}
	return nil
}

// roots returns those of a polynomial of the first or second degree.
func (g goal) roots(coefficients []expr) (drafts []draft) {
	var formulas []string
	switch len(coefficients) {
	case 2:
		formulas = []string{"-A / B"}
		if g.of == eval.Int && g.types.Of(term.Build("A + B", coefficients...)) != eval.Float {
			formulas = []string{"-A // B", "-(A // B)"} // rounded down, and up
		}
	case 3:
		formulas = []string{"(-B + math.sqrt(B ** 2 - 4 * C * A)) / (2 * C)", "(-B - math.sqrt(B ** 2 - 4 * C * A)) / (2 * C)"}
	}
	for _, formula := range formulas {
		drafts = append(drafts, draft{expr: g.convert(term.Build(formula, coefficients...), g.of), origin: undone})
	}
	return drafts
}

// undoEach undoes "[f(x) for x in xs]" element by element.
func (g goal) undoEach(loop *syntax.Comp, wanted draft) (drafts []draft) {
	source, name := loop.Clauses[0].Iter, term.NameOf(loop.Clauses[0].Target)
	if len(loop.Clauses) > 1 || name == "" || loop.Key != nil || g.in(loop.Item) || !g.in(source) {
		return nil
	}
	inner := g.within(loop.Clauses...)
	clause := syntax.Clause{Target: term.Name(inner.nameFor(inner.types.Of(loop.Item))), Iter: wanted.expr}
	if g.types.Of(source) == eval.Str && inner.types.Of(loop.Item) == eval.Str {
		clause.Target = term.Name(inner.fresh("char", "wanted"))
	}
	element := inner.within(clause).subgoal(name, inner.types[name], term.Build("A == B", loop.Item, clause.Target)).elementOf(g.types.Of(source))
	for _, item := range element.solve() {
		list := term.Loop(syntax.ListOf, item.expr, clause)
		drafts = append(drafts, g.undo(source, draft{expr: list, origin: max(lifted, item.origin, wanted.origin)})...)
	}
	return drafts
}

// changeVariable finds the value of a conversion of the unknown, and undoes the conversion.
func (g goal) changeVariable() (drafts []draft) {
	for _, view := range g.views("bin(X)[2:]", "str(X)", "int(X)", "int(X, A)", "X[::-1]", "X.split()", "X.split(A)", "X.lower()", "X[0] / X[1]") {
		changed := g.about(view, g.nameFor(g.types.Of(view)))
		changed.numeral = g.of == eval.Int
		for _, old := range tree.First(g.undo(view, known(changed.unknown())), 1) {
			for _, c := range g.conditions {
				if c = term.Replace(c, view, changed.unknown()); g.in(c) {
					changed.conditions = append(changed.conditions, term.Set(c, g.name, old.expr))
				}
			}
		}
		for _, value := range changed.solve() {
			drafts = append(drafts, g.undo(view, value)...)
		}
	}
	return drafts
}

// runForwards guesses at an equation that cannot be undone by running its side on known values: the
// side may add the unknown to something, or be its own inverse, or come round again after two more runs.
func (g goal) runForwards() (drafts []draft) {
	for _, c := range g.conditions {
		side, wanted := g.equation(c)
		if side == nil || g.is(side) || g.types.Of(wanted) != g.of || len(g.conditions) > 1 || len(g.undo(side, known(wanted))) > 0 {
			continue
		}
		at := func(value expr) expr { return term.Set(side, g.name, value) }
		guesses := []expr{wanted, at(wanted), at(at(wanted))}
		if g.of == eval.Int {
			guesses = []expr{term.Build("A - B", wanted, at(term.Int(0))), term.Build("B - A", wanted, at(term.Int(0)))}
		}
		for _, guess := range guesses {
			drafts = append(drafts, draft{guess, undone, c})
		}
	}
	return drafts
}
