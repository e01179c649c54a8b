package derive

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
)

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
	if !g.in(source) {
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
		var index expr // where each element goes, unless that is the number of the round
		if target != nil {
			name := term.NameOf(target)
			if name == "" {
				name = inner.fresh("item")
			}
			element = inner.subgoal(name, g.element(), g.unpacked(loop.test, target, name))
		} else if places := inner.views("X[A]"); len(places) == 1 && term.Mentions(places[0], term.Free(clause.Target)...) {
			element = inner.about(places[0], inner.nameFor(g.element()))
			if index = inner.match(places[0], "X[A]").A; term.NameOf(index) != "" {
				index = nil
			}
		} else {
			continue
		}
		anywhere := g.elementGoal()
		element.conditions = append(element.conditions, term.Conditions(term.Set(term.And(anywhere.conditions...), anywhere.name, element.unknown()))...)
		for _, item := range element.elementOf(g.of).solve() {
			if drafts = append(drafts, inner.collect(item, clause)); index != nil {
				pairs := term.Loop(syntax.GeneratorOf, term.Build("(A, B)", index, item.expr), clause)
				placed := syntax.Clause{Target: term.Build("(_, A)", element.unknown()), Iter: term.Build("sorted(A)", pairs)}
				drafts = append(drafts, inner.collect(draft{expr: element.unknown(), origin: item.origin}, placed))
			}
		}
	}
	return drafts
}
