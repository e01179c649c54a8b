package derive

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/derive/reading"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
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
	for _, view := range g.views(distinctCounts...) {
		g.conditions = term.Conditions(term.Simplify(term.Replace(term.And(g.conditions...), view, term.Build(distinct, g.unknown()))))
	}
	const mostLengths = 2
	return tree.First(direct(g.about(term.Build("len(A)", g.unknown()), "length").solve()), mostLengths)
}

// For lengths: the number of distinct elements of A.
const allDistinct, allAlike = "len(A)", "1"

var distinctCounts = []string{"len(set(X))", "len({A for B in X})"}

func (g goal) countsDistinct() bool { return g.views(distinctCounts...) != nil }

func direct(drafts []draft) []draft {
	return slices.DeleteFunc(drafts, func(d draft) bool { return d.origin == searched })
}
