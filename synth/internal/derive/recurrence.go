package derive

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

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
		for _, last := range tree.First(g.about(term.Build("A[-1]", g.unknown()), "last").solve(), 1) {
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
