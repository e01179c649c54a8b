package derive

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// filter lists all the values that may stand in the unknown, or repeats one of them.
func (g goal) filter() (drafts []draft) {
	if !g.isSequence() {
		return nil
	}
	element, lengths := g.elementGoal(), g.lengths(allDistinct)
	if len(element.conditions) == 0 && !g.countsDistinct() {
		return nil
	}
	for _, gen := range tree.First(element.generators(), mostDirect) {
		all := term.Loop(syntax.ListOf, gen.item, gen.clauses...)
		if g.countsDistinct() && gen.repeats && g.element().Kind != eval.ListKind {
			all = term.Build("sorted(set(A))", all)
		}
		if !gen.endless && len(element.conditions) > 0 {
			drafts = append(drafts, draft{expr: g.convert(all, g.of), origin: lifted})
		}
		for _, length := range lengths {
			some := term.Build("A[:B]", all, length.expr)
			if gen.endless {
				some = term.Build("list(itertools.islice(A, B))", gen.expr(), length.expr)
			}
			drafts = append(drafts, draft{expr: g.convert(some, g.of), origin: lifted})
		}
	}
	if len(lengths) > 0 && len(element.conditions) > 0 {
		for _, c := range combinations(element.solve(), lengths) {
			drafts = append(drafts, compose(lifted, "A * B", g.single(c[0]), c[1]))
		}
	}
	return drafts
}

// required lists the values that a loop demands of the unknown: those for which its test fails if they are missing.
func (g goal) required() (drafts []draft) {
	if !g.isSequence() {
		return nil
	}
	for _, loop := range g.forAlls() {
		inner := g.within(loop.Clause)
		inner.conditions = []expr{loop.test}
		var member, copies expr
		missing := loop.test
		for _, view := range inner.views("A in X", "A not in X", "X.count(A) == B", "B == X.count(A)", "X.count(A) >= B") {
			m := g.match(view, "A in X", "A not in X", "X.count(A) == B", "B == X.count(A)", "X.count(A) >= B")
			if member == nil || term.Equal(member, m.A) {
				member, copies = m.A, m.B
			} else if g.of == eval.Str {
				member = term.Build("A + B", member, m.A)
			}
			missing = term.Replace(missing, view, &syntax.Const{Value: g.match(view, "A not in X") != nil})
		}
		clause := loop.Clause
		if table := term.Match(copies, "A[B]"); table != nil && g.is(clause.Iter) {
			clause.Iter = table.A
		}
		if member == nil || g.is(clause.Iter) {
			continue
		}
		clause.Iter = term.Set(clause.Iter, g.name, blank(g.of))
		clauses := term.Where([]syntax.Clause{clause}, term.Not(term.Without(term.Simplify(missing), g.name)))
		distinct := draft{expr: inner.convert(term.Loop(syntax.SetOf, member, clauses...), eval.ListOf(g.element())), origin: lifted}
		if distinct.expr = inner.convert(distinct.expr, g.of); copies != nil && !term.Equal(copies, term.Int(1)) {
			clauses = append(clauses, syntax.Clause{Target: term.Name("_"), Iter: term.Build("range(A)", copies)})
		}
		drafts = append(drafts, inner.collect(known(member), clauses...), distinct)
	}
	return drafts
}
