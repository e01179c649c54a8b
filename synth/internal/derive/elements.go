package derive

import (
	"cmp"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/derive/reading"
	"github.com/p3synth/p3synth/synth/internal/derive/term"
)

// A forAll is a condition that holds in each round of one loop, which has no test of its own.
type forAll struct {
	syntax.Clause
	test expr
}

// forAlls returns the conditions of the form all(…), with those of the same loop joined.
func (g goal) forAlls() (list []forAll) {
	for _, c := range g.conditions {
		loop := term.Quantified(c, "all")
		if loop == nil {
			continue
		}
		outer, test := loop.Clauses[0], loop.Item
		if len(loop.Clauses) > 1 {
			test = term.All(test, loop.Clauses[1:]...)
		}
		test = term.Or(term.Not(term.And(outer.Ifs...)), test)
		outer.Ifs = nil
		if i := slices.IndexFunc(list, func(f forAll) bool { return term.Equal(f.Iter, outer.Iter) && term.Equal(f.Target, outer.Target) }); i >= 0 {
			list[i].test = term.And(list[i].test, test)
		} else {
			list = append(list, forAll{outer, test})
		}
	}
	return list
}

// unpacked returns a test on a loop's target as a test on a variable that holds the whole item.
func (g goal) unpacked(test, target expr, name string) expr {
	values := map[string]expr{}
	var bind func(target, value expr)
	bind = func(target, value expr) {
		if list, ok := target.(*syntax.Display); ok {
			for i, item := range list.Items {
				bind(item, term.Build("A[B]", value, term.Int(int64(i))))
			}
		} else if id := term.NameOf(target); id != "" {
			values[id] = value
			g.Aliases = append(g.Aliases, reading.Alias{Name: id, Value: value})
		}
	}
	bind(target, term.Name(name))
	return term.Substitute(term.Without(test, g.name), values)
}

// elementGoal returns the goal of finding a value that may stand anywhere in the unknown.
func (g goal) elementGoal() goal {
	loops := slices.DeleteFunc(g.forAlls(), func(f forAll) bool { return !g.is(f.Iter) })
	name := g.nameFor(g.element())
	if len(loops) > 0 && term.NameOf(loops[0].Target) != "" {
		name = g.fresh(term.NameOf(loops[0].Target), name)
	} else if g.of == eval.Str {
		name = g.fresh("c", "char")
	}
	var tests []expr
	for _, loop := range loops {
		tests = append(tests, g.unpacked(loop.test, loop.Target, name))
	}
	for _, c := range g.facing() {
		for _, rule := range [][2]string{
			{"min(X) > A", "W > A"}, {"min(X) >= A", "W >= A"}, {"max(X) < A", "W < A"}, {"max(X) <= A", "W <= A"},
			{"set(X) <= set(A)", "W in A"}, {"set(X) <= A", "W in A"}, {"set(X).issubset(A)", "W in A"},
			{"X.isupper()", "W.isupper()"}, {"X.islower()", "W.islower()"}, {"X.isalpha()", "W.isalpha()"}, {"X.isdigit()", "W.isdigit()"},
		} {
			if m := g.match(c, rule[0]); m != nil {
				m.W = term.Name(name)
				tests = append(tests, m.Fill(rule[1]))
				break
			}
		}
	}
	return g.subgoal(name, g.element(), tests...).elementOf(g.of)
}

// lengths returns drafts for the length of the unknown, where so many of its elements are distinct.
func (g goal) lengths(distinct string) []draft {
	g.conditions = slices.Clone(g.conditions)
	for i, c := range g.conditions {
		g.conditions[i] = term.Replace(c, term.Build("len(set(A))", g.unknown()), term.Build(distinct, g.unknown()))
	}
	const mostLengths = 2
	return first(direct(g.about(term.Build("len(A)", g.unknown()), "length").solve()), mostLengths)
}

// For lengths: the number of distinct elements of A.
const allDistinct, allAlike = "len(A)", "1"

func (g goal) countsDistinct() bool { return g.views("len(set(X))") != nil }

func direct(drafts []draft) []draft {
	return slices.DeleteFunc(drafts, func(d draft) bool { return d.origin == searched })
}

// unzip takes a sequence out of a loop over zip(…), which may be within enumerate(…).
// It returns the rest of the loop, and the target of the sequence's elements or nil.
func unzip(c syntax.Clause, sequence expr) (rest syntax.Clause, element expr) {
	targets, ok := c.Target.(*syntax.Display)
	if m := term.Match(c.Iter, "enumerate(A)"); m != nil && ok && len(targets.Items) == 2 {
		inner, element := unzip(syntax.Clause{Target: targets.Items[1], Iter: m.A}, sequence)
		if element == nil {
			return c, nil
		}
		return syntax.Clause{Target: term.Build("(A, B)", targets.Items[0], inner.Target), Iter: term.Build("enumerate(A)", inner.Iter)}, element
	}
	call, isCall := c.Iter.(*syntax.Call)
	if !ok || !isCall || term.NameOf(call.Fn) != "zip" || len(call.Args) != len(targets.Items) || len(call.Args) < 2 {
		return c, nil
	}
	i := slices.IndexFunc(call.Args, func(arg expr) bool { return term.Equal(arg, sequence) })
	if i < 0 {
		return c, nil
	}
	names, sources := slices.Delete(slices.Clone(targets.Items), i, i+1), slices.Delete(slices.Clone(call.Args), i, i+1)
	if len(names) == 1 {
		return syntax.Clause{Target: names[0], Iter: sources[0]}, targets.Items[i]
	}
	return syntax.Clause{Target: &syntax.Display{Kind: syntax.TupleOf, Items: names}, Iter: &syntax.Call{Fn: call.Fn, Args: sources}}, targets.Items[i]
}

// sized returns a loop's source with the wanted length in place of the unknown's.
func (g goal) sized(source expr) expr {
	if m := g.match(source, "enumerate(X)"); m != nil || !g.in(source) {
		return source
	}
	for _, length := range g.lengths(allDistinct) {
		return term.Replace(source, term.Build("len(A)", g.unknown()), length.expr)
	}
	return source
}

// mapElements solves for the element that each round of a loop tests.
func (g goal) mapElements() (drafts []draft) {
	if !g.isSequence() {
		return nil
	}
	for _, loop := range g.forAlls() {
		clause, target := unzip(loop.Clause, g.unknown())
		if m := term.Match(loop.Target, "(A, B)"); m != nil && g.match(loop.Iter, "enumerate(X)") != nil {
			clause, target = syntax.Clause{Target: m.A, Iter: term.Build("range(len(A))", g.unknown())}, m.B
		}
		if clause.Iter = g.sized(clause.Iter); g.in(clause.Iter) {
			continue
		}
		inner := g.within(clause)
		inner.conditions = []expr{loop.test}
		var element goal
		if target != nil {
			name := term.NameOf(target)
			if name == "" {
				name = inner.fresh("item")
			}
			element = inner.subgoal(name, g.element(), g.unpacked(loop.test, target, name))
		} else if places := inner.views("X[A]"); len(places) == 1 && term.Mentions(places[0], term.Free(clause.Target)...) {
			element = inner.about(places[0], inner.nameFor(g.element()))
		} else {
			continue
		}
		anywhere := g.elementGoal()
		element.conditions = append(element.conditions, term.Conditions(term.Set(term.And(anywhere.conditions...), anywhere.name, element.unknown()))...)
		for _, item := range element.elementOf(g.of).solve() {
			drafts = append(drafts, inner.collect(item, clause))
		}
	}
	return drafts
}

// recurrence builds a list in which each element follows from the one before it.
func (g goal) recurrence() (drafts []draft) {
	if g.of.Kind != eval.ListKind {
		return nil
	}
	for _, loop := range g.forAlls() {
		previous, next := term.Name(g.fresh("previous")), term.Name(g.fresh("following"))
		test := g.neighbours(loop, previous, next)
		if test == nil {
			continue
		}
		inner := g
		inner.types = g.types.With(previous, g.element())
		steps := direct(inner.subgoal(term.NameOf(next), g.element(), test).solve())
		for _, c := range combinations(steps, g.about(term.Build("A[0]", g.unknown()), "start").solveOrBlank()) {
			drafts = append(drafts, g.progressions(c[1], previous, c[0].expr)...)
		}
	}
	return drafts
}

// progressions returns lists that go from a start by steps, to the wanted length or last element.
func (g goal) progressions(start draft, previous, next expr) (drafts []draft) {
	i, name := known(term.Name(g.fresh("i", "j", "k"))), term.NameOf(previous)
	template, step := "list(itertools.accumulate(range(C - 1), B, initial=A))", term.Build("lambda previous, _: A", term.Set(next, name, term.Name("previous")))
	switch line := term.Polynomial(next, name); {
	case len(line) == 2 && term.Equal(line[1], term.Int(1)):
		template, step = "[A + B * D for D in range(C)]", line[0]
		for _, last := range first(g.about(term.Build("A[-1]", g.unknown()), "last").solve(), 1) {
			drafts = append(drafts, compose(lifted, "list(range(A, C + 1, B))", start, known(step), last))
		}
	case len(line) == 2 && term.Equal(line[0], term.Int(0)):
		template, step = "[A * B ** D for D in range(C)]", line[1]
	}
	for _, length := range g.lengths(allDistinct) {
		drafts = append(drafts, compose(lifted, template, start, known(step), length, i))
	}
	return drafts
}

// filter lists all the values that may stand in the unknown, or that must, or repeats one of them.
func (g goal) filter() (drafts []draft) {
	if !g.isSequence() {
		return nil
	}
	drafts = g.required()
	element, lengths := g.elementGoal(), g.lengths(allDistinct)
	if len(element.conditions) == 0 && !g.countsDistinct() {
		return drafts
	}
	for _, gen := range first(element.generators(), mostDirect) {
		all := term.Loop(syntax.ListOf, gen.item, gen.clauses...)
		if g.countsDistinct() && gen.repeats {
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
		if member == nil || g.in(clause.Iter) {
			continue
		}
		clauses := term.Where([]syntax.Clause{clause}, term.Not(term.Without(term.Simplify(missing), g.name)))
		distinct := draft{expr: inner.convert(term.Loop(syntax.SetOf, member, clauses...), eval.ListOf(g.element())), origin: lifted}
		if distinct.expr = inner.convert(distinct.expr, g.of); copies != nil && !term.Equal(copies, term.Int(1)) {
			clauses = append(clauses, syntax.Clause{Target: term.Name("_"), Iter: term.Build("range(A)", copies)})
		}
		drafts = append(drafts, inner.collect(known(member), clauses...), distinct)
	}
	return drafts
}

// neighbours returns a loop's test in terms of two variables for an element and the next one, or nil if it needs more.
func (g goal) neighbours(loop forAll, previous, next expr) expr {
	at := func(index string) expr { return term.Build("A["+index+"]", g.unknown(), loop.Target) }
	earlier, later := at("B"), at("B + 1")
	if m := term.Match(loop.Target, "(A, B)"); m != nil && g.match(loop.Iter, "zip(X, X[1:])", "zip(X[:-1], X[1:])") != nil {
		earlier, later = m.A, m.B
	} else if term.Count(loop.test, later) == 0 {
		earlier, later = at("B - 1"), at("B")
	}
	test := term.Without(term.Replace(term.Replace(loop.test, earlier, previous), later, next), append(term.Free(loop.Target), g.name)...)
	if !term.Mentions(test, term.NameOf(previous)) {
		return nil
	}
	return test
}

// sort puts in order a sequence that meets the other conditions.
func (g goal) sort() (drafts []draft) {
	previous, next := term.Name(g.fresh("item", "element")), term.Name(g.fresh("following"))
	var orders, others []expr
	for _, c := range g.conditions {
		if m := g.match(c, "X == sorted(X)", "sorted(X) == X", "list(X) == sorted(X)"); m != nil {
			orders = append(orders, term.Build("A <= B", previous, next))
		} else if loops := g.under(c).forAlls(); len(loops) == 1 && g.neighbours(loops[0], previous, next) != nil {
			orders = append(orders, term.Conditions(g.neighbours(loops[0], previous, next))...)
		} else {
			others = append(others, c)
		}
	}
	for _, order := range first(orders, 1) {
		m := term.Match(term.Facing(order, term.NameOf(previous)), "A < B", "A <= B", "A > C", "A >= C")
		if m == nil || !term.Equal(term.Set(m.A, term.NameOf(previous), next), cmp.Or(m.B, m.C)) {
			continue
		}
		template := "sorted(A"
		if !term.Equal(m.A, previous) {
			template += ", key=B"
		}
		if m.C != nil {
			template += ", reverse=True"
		}
		key := term.Build("lambda item: A", term.Set(m.A, term.NameOf(previous), term.Name("item")))
		for _, unsorted := range direct(g.under(others...).solve()) {
			sorted := compose(lifted, template+")", unsorted, known(key))
			drafts = append(drafts, draft{expr: g.convert(sorted.expr, g.of), origin: lifted})
		}
	}
	return drafts
}
