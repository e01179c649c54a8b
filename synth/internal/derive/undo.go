package derive

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/derive/reading"
	"github.com/p3synth/p3synth/synth/internal/derive/term"
)

// An inverse says what X could be if its pattern is to have the value W. Only X holds the unknown.
type inverse struct {
	pattern string
	// kinds has a letter for each type that X may have: int, float, str, list, bool or other.
	kinds string
	// values are templates, with "; " between them.
	values string
}

// inverses are tried in order, and the first that fits is taken.
var inverses = []inverse{
	{"X + A", "if", "W - A"},
	{"A + X", "if", "W - A"},
	{"X - A", "if", "W + A"},
	{"A - X", "if", "A - W"},
	{"-X", "if", "-W"},
	{"X * A", "i", "W // A"},
	{"A * X", "i", "W // A"},
	{"X * A", "f", "W / A"},
	{"A * X", "f", "W / A"},
	{"X // A", "if", "W * A"},
	{"A // X", "i", "A // W; A // W if W else 2 * A + 1"},
	{"X / A", "if", "W * A"},
	{"A / X", "if", "A / W"},
	{"X % A", "if", "W; W + A"},
	{"X ** 2", "i", "math.isqrt(W); -math.isqrt(W)"},
	{"X * X", "i", "math.isqrt(W); -math.isqrt(W)"},
	{"X ** 2", "f", "math.sqrt(W); -math.sqrt(W)"},
	{"X * X", "f", "math.sqrt(W); -math.sqrt(W)"},
	{"X ** 0.5", "if", "W ** 2"},
	{"X ** A", "if", "W ** (1 / A)"},
	{"A ** X", "if", "math.log(W, A)"},
	{"X ^ A", "i", "W ^ A"},
	{"A ^ X", "i", "W ^ A"},
	{"abs(X)", "if", "W; -W"},
	{"round(X)", "f", "W"},
	{"round(X, A)", "f", "W"},
	{"math.sqrt(X)", "if", "W ** 2"},
	{"int(X)", "f", "W + 0.5"},
	{"int(X)", "s", "str(W)"},
	{"float(X)", "s", "str(W)"},
	{"int(X, 2)", "s", "format(W, 'b')"},
	{"int(X, 16)", "s", "format(W, 'x')"},
	{"bin(X)[2:]", "i", "int(W, 2)"},
	{"bin(X)", "i", "int(W, 2)"},
	{"hex(X)", "i", "int(W, 16)"},
	{"str(X)", "i", "int(W)"},
	{"str(X)", "f", "float(W)"},
	{"ord(X)", "s", "chr(W)"},
	{"chr(X)", "i", "ord(W)"},

	{"X[A:] + X[:A]", "sl", "W[-A:] + W[:-A]"},
	{"X + A", "s", "W.removesuffix(A)"},
	{"A + X", "s", "W.removeprefix(A)"},
	{"X + A", "l", "W[:len(W) - len(A)]"},
	{"A + X", "l", "W[len(A):]"},
	{"X * A", "sl", "W[:len(W) // A]; W[:len(W) // A] if A else W"},
	{"A * X", "sl", "W[:len(W) // A]"},
	{"X[::-1]", "sl", "W[::-1]"},
	{"X.lower()", "s", "W"},
	{"X.upper()", "s", "W"},
	{"X.strip()", "s", "W"},
	{"X.swapcase()", "s", "W.swapcase()"},
	{"X.replace(A, B)", "s", "W.replace(B, A); W"},
	{"X.split()", "s", "' '.join(W)"},
	{"X.split(A)", "s", "A.join(W)"},
	{"''.join(X)", "l", "list(W)"},
	{"' '.join(X)", "l", "W.split(); W.split(' ')"},
	{"A.join(X)", "l", "W.split(A)"},
	{"X[:]", "sl", "W"},
	{"X.copy()", "l", "W"},
	{"X[0] / X[1]", "l", "list(W.as_integer_ratio())"},
	{"list(X)", "slo", "W"},
	{"tuple(X)", "slo", "W"},
	{"sorted(X)", "sl", "W"},
	{"set(X)", "sl", "sorted(W)"},
	{"sum(X)", "l", "[W]"},
	{"math.prod(X)", "l", "[W]"},
	{"max(X)", "l", "[W]"},
	{"min(X)", "l", "[W]"},
	{"X.index(A)", "s", "' ' * W + A"},
	{"X.index(A)", "l", "[A + 1] * W + [A]"},
	{"A.index(X)", "s", "A[W:]; A[W]"},
	{"A.index(X)", "ifslo", "A[W]"},
	{"A[X]", "i", "A.index(W); A.index(W) - len(A)"},
}

// bounds are the conditions other than equations that suggest a value for X.
var bounds = []inverse{
	{"X <= A", "ifsl", "A"},
	{"X >= A", "ifsl", "A"},
	{"X < A", "if", "A - 1"},
	{"X > A", "if", "A + 1"},
	{"X != A", "if", "A + 1"},
	{"X != A", "b", "not A"},
	{"X != A", "s", "A + '!'"},
	{"X not in A", "i", "max(A) + 1"},
	{"X in A", "ifslo", "A[0]"},
	{"X in A", "s", "A"},
	{"X.isupper()", "s", "'A'"},
	{"X.islower()", "s", "'a'"},
	{"X.isalpha()", "s", "'a'"},
	{"X.isdigit()", "s", "'1'"},
	{"not X", "b", "False"},
	{"not X", "i", "0"},
	{"not X", "l", "[]"},
	{"not X", "s", "''"},
	{"X", "b", "True"},
	{"X", "i", "1"},
	{"all(X.count(B) == A.count(B) for B in A)", "sl", "sorted(A)"},
}

// apply returns the part of e that holds the unknown, and the values that the rule suggests for it.
func (rule inverse) apply(g goal, e, wanted expr) (part expr, values []expr) {
	m := term.Match(e, rule.pattern)
	if m == nil || !g.in(m.X) || g.in(m.A, m.B) || m.A != nil && g.types.Of(m.A).Kind == eval.DictKind {
		return nil, nil
	}
	of := g.types.Of(m.X)
	if kind := "ifsblo"[min(of.Kind, eval.SetKind)]; of != eval.Any && !strings.ContainsRune(rule.kinds, rune(kind)) {
		return nil, nil
	}
	m.W = wanted
	for template := range strings.SplitSeq(rule.values, "; ") {
		values = append(values, m.Fill(template))
	}
	return m.X, values
}

// equation returns the side of a condition that holds the unknown and the side that does not, or nil.
// A bound on a distance counts, since no distance is less than 0.
func (g goal) equation(condition expr) (side, wanted expr) {
	condition = term.Facing(condition, g.name)
	m := term.Match(condition, "X == W", "math.isclose(X, W)", "math.isclose(X, W, rel_tol=A)")
	if near := term.Match(condition, "abs(X) < A", "abs(X) <= A"); near != nil {
		m = &term.Parts{X: near.X, W: term.Int(0)}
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
		return []draft{wanted}
	}
	wanted.origin = max(wanted.origin, undone)
	for _, rule := range inverses {
		part, values := rule.apply(g, e, wanted.expr)
		for _, value := range values {
			if len(drafts) < mostValues && g.tester.Charge(stepsPerRule) {
				drafts = append(drafts, g.undo(part, draft{expr: value, origin: wanted.origin})...)
			}
		}
		if values != nil {
			return drafts
		}
	}
	if loop, ok := e.(*syntax.Comp); ok {
		return g.undoEach(loop, wanted)
	} else if body := g.inlined(e); body != nil && g.depth < deepestGoal {
		return direct(g.under(term.Build("A == B", body, wanted.expr)).solve())
	} else if g.of == eval.Int || g.of == eval.Float {
		return g.roots(term.Polynomial(term.Build("A - B", e, wanted.expr), g.name))
	}
	return nil
}

// inlined returns a call of one of the puzzle's helpers as an expression without the call, or nil.
func (g goal) inlined(e expr) expr {
	call, ok := e.(*syntax.Call)
	for _, s := range slices.Concat(g.Statements, g.globals) {
		if def, isDef := s.(*syntax.Def); ok && isDef && def.Target.ID == term.NameOf(call.Fn) {
			return reading.Inline(def.Func, call.Args, g.types)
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
		if g.of == eval.Int {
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
		for _, old := range first(g.undo(view, known(changed.unknown())), 1) {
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

// divisibility takes the greatest common divisor of what the unknown must divide, or the least common multiple of what must divide it.
func (g goal) divisibility() (drafts []draft) {
	for _, rule := range [][2]string{{"A % X == 0", "math.gcd"}, {"X % A == 0", "math.lcm"}} {
		var numbers []expr
		for _, c := range g.conditions {
			if m := g.match(c, rule[0]); m != nil {
				numbers = append(numbers, m.A)
			} else if m := term.Match(c, "all(A for B in C)"); m != nil && !g.in(m.C) {
				if each := g.match(m.A, rule[0]); each != nil {
					numbers = append(numbers, &syntax.Starred{X: term.Build("[A for B in C]", each.A, m.B, m.C)})
				}
			}
		}
		if len(numbers) > 1 || slices.ContainsFunc(numbers, syntax.IsStarred) {
			drafts = append(drafts, draft{expr: &syntax.Call{Fn: term.Build(rule[1]), Args: numbers}, origin: undone})
		}
	}
	return drafts
}
