package derive

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/derive/reading"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A system is a goal whose unknown is an expression of several others.
type system struct {
	goal     // in whose scope all the unknowns are
	unknowns []string
	tests    []expr
	whole    expr
}

// mostParts is the most elements of a sequence that are each given a variable.
const mostParts = 4

// arity returns how many elements a sequence has, if that is plain from its type or from the conditions, and otherwise 0.
func (g goal) arity() (n int64) {
	if g.of.Kind == eval.TupleKind && !g.of.Variadic {
		return int64(len(g.of.Elems))
	} else if g.of.Kind != eval.ListKind {
		return 0
	}
	for _, c := range g.facing() {
		if m := g.match(c, "len(X) == A"); m != nil {
			n, _ = term.IntOf(m.A)
			return n
		}
	}
	for _, view := range g.views("X[A]") {
		i, ok := term.IntOf(g.match(view, "X[A]").A)
		if !ok || i < 0 {
			return 0
		}
		n = max(n, i+1)
	}
	if n == 1 {
		return 0
	}
	return n
}

// split returns the system of the unknown's elements, if it has a fixed few, and otherwise of the unknown alone.
func (g goal) split() system {
	n := g.arity()
	if n <= 0 || n > mostParts {
		return system{g, []string{g.name}, g.conditions, g.unknown()}
	}
	whole := &syntax.Display{Kind: syntax.ListOf}
	if g.of.Kind == eval.TupleKind {
		whole.Kind = syntax.TupleOf
	}
	s := system{goal: g, whole: whole}
	for i := range n {
		name := s.fresh(g.aliasOf(term.Build("A[B]", g.unknown(), term.Int(i)), "a"), "b", "c", "d", "e", "f")
		s.unknowns, whole.Items = append(s.unknowns, name), append(whole.Items, term.Name(name))
		s.types = s.types.With(term.Name(name), reading.Element(g.of, int(i)))
	}
	s.tests = term.Conditions(term.Simplify(term.Set(term.And(g.conditions...), g.name, whole)))
	return s
}

// without returns the system once an unknown is known.
func (s system) without(name string) system {
	s.unknowns = slices.DeleteFunc(slices.Clone(s.unknowns), func(other string) bool { return other == name })
	return s
}

// set returns the system with a value for an unknown.
func (s system) set(name string, value expr) system {
	s = s.without(name)
	s.tests = term.Conditions(term.Simplify(term.Set(term.And(s.tests...), name, value)))
	s.whole = term.Set(s.whole, name, value)
	s.Aliases = append(s.Aliases, reading.Alias{Name: name, Value: term.Simplify(value)})
	return s
}

// only returns the goal of one unknown, under the tests that mention no other.
func (s system) only(name string) goal {
	return s.subgoal(name, s.types[name], term.Without(term.And(s.tests...), s.without(name).unknowns...))
}

// solveParts finds the elements of a short sequence one after another.
func (g goal) solveParts() []draft {
	if s := g.split(); len(s.unknowns) > 1 {
		return s.solveInTurn(undone)
	}
	return nil
}

func (s system) solveInTurn(least origin) (drafts []draft) {
	if len(s.unknowns) == 0 {
		return []draft{{expr: s.whole, origin: least}}
	}
	next := s.only(s.unknowns[0])
	for _, name := range s.unknowns[1:] {
		if other := s.only(name); len(next.conditions) == 0 && len(other.conditions) > 0 {
			next = other
		}
	}
	values := direct(next.solveOrBlank())
	if len(s.unknowns) > 1 { // an equation may give it in terms of the others
		values = append(s.subgoal(next.name, next.of, s.tests...).undoEquations(), values...)
	}
	const mostValues = 3
	for _, value := range tree.First(values, mostValues) {
		if rest := s.set(next.name, value.expr); !term.Contains(rest.tests, term.False) && len(drafts) < mostDirect {
			drafts = append(drafts, rest.solveInTurn(max(least, value.origin))...)
		}
	}
	return drafts
}
