package derive

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// A generator yields the values that meet a goal, out of some domains.
type generator struct {
	item    expr
	clauses []syntax.Clause
	// endless says that it may never stop, and repeats that it may yield a value twice.
	endless, repeats bool
}

func (gen generator) expr() expr { return term.Loop(syntax.GeneratorOf, gen.item, gen.clauses...) }

// search takes the first value of a domain that meets all the conditions.
func (g goal) search() (drafts []draft) {
	if len(g.conditions) == 0 {
		return nil
	}
	for i, gen := range g.generators() {
		if only := gen.clauses[0]; len(gen.clauses) == 1 && only.Ifs == nil && !gen.repeats {
			continue // it would take the first of a range
		}
		search := draft{expr: term.Build("next(A)", gen.expr()), origin: searched}
		if drafts = append(drafts, search); i == 0 && g.depth == 1 && !gen.endless {
			drafts = append(drafts, compose(searched, "next(A, B)", known(gen.expr()), known(blank(g.of))))
		}
	}
	return drafts
}

// generators returns one for each choice of domains, the narrowest first.
func (g goal) generators() (list []generator) {
	const mostGenerators = 8
	s := g.split()
	for choice, more := 0, true; more && choice < mostGenerators && g.tester.Charge(stepsPerRule); choice++ {
		var gen generator
		if gen, more = s.nest(choice); gen.clauses != nil {
			list = append(list, gen)
		}
	}
	if len(s.unknowns) > 1 {
		whole := system{g, []string{g.name}, g.conditions, g.unknown()}
		if gen, _ := whole.nest(0); gen.clauses != nil {
			list = append(list, gen)
		}
	}
	return list
}

// nest writes a loop for each unknown that no equation gives, with each test in the earliest loop that
// it can be. Each loop takes the domain of the given rank, or its last. more says that some loop has a later one.
func (s system) nest(rank int) (gen generator, more bool) {
	var counter expr
	for len(s.unknowns) > 0 {
		if name, value := s.determined(); value != nil && gen.clauses != nil {
			s = s.set(name, value)
		} else {
			name := s.unknowns[0]
			domains := s.domains(name)
			if len(domains) == 0 {
				return generator{}, false
			}
			d := domains[min(rank, len(domains)-1)]
			if m := term.Match(d.values, "itertools.count(A)"); m != nil && counter != nil { // or the outer loop would never go on
				d.values = term.Build("range(A, B + 1)", m.A, counter)
			} else if m != nil {
				counter = term.Name(name)
			}
			gen.clauses = append(gen.clauses, syntax.Clause{Target: term.Name(name), Iter: d.values, Ifs: d.tests})
			gen.endless, gen.repeats = gen.endless || d.endless, gen.repeats || !lazy(d.values)
			more, s = more || rank < len(domains)-1, s.without(name)
			s.tests = slices.DeleteFunc(slices.Clone(s.tests), func(test expr) bool { return term.Contains(d.implies, test) })
		}
		var waiting []expr
		s.tests = slices.SortedStableFunc(slices.Values(s.tests), func(a, b expr) int { return s.cost(a) - s.cost(b) })
		for _, test := range s.tests {
			if term.Mentions(test, s.unknowns...) {
				waiting = append(waiting, test)
			} else {
				gen.clauses = term.Where(gen.clauses, test)
			}
		}
		s.tests = waiting
	}
	gen.item = s.whole
	return gen, more
}

// cost is 1 for a test that loops or calls a helper, and otherwise 0.
func (s system) cost(test expr) (cost int) {
	term.Each(test, func(e expr) {
		call, isCall := e.(*syntax.Call)
		if _, isLoop := e.(*syntax.Comp); isLoop || isCall && s.types[term.NameOf(call.Fn)] != nil {
			cost = 1
		}
	})
	return cost
}

// determined returns an unknown that an equation gives in terms of what is known, and its value or nil.
func (s system) determined() (name string, value expr) {
	for _, name := range s.unknowns {
		g := s.only(name)
		if g.of != eval.Int && g.of != eval.Str {
			continue
		}
		for _, d := range g.undoEquations() {
			// These have many solutions, or may have none and raise.
			if d.origin <= undone && g.under(d.meets).views("A[X]", "X % A", "A % X", "X // A") == nil && term.Count(d.meets, term.Name("abs")) == 0 {
				return name, d.expr
			}
		}
	}
	return "", nil
}
