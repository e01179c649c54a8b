package derive

import (
	"cmp"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// A piece is a run of elements that a sequence must have.
type piece struct {
	// place orders the pieces: a fixed index counts from 0 or back from atEnd.
	place  int64
	drafts []draft
}

const inMiddle, atEnd = 1 << 32, 1 << 33

// assemble joins the pieces that the conditions ask of a sequence, and pads them to its length.
func (g goal) assemble() (drafts []draft) {
	if !g.isSequence() {
		return nil
	}
	pieces := slices.Concat(g.placedPieces(), g.countedPieces())
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.place, b.place) })
	lengths := g.lengths(allAlike)
	if len(pieces) == 0 && len(lengths) > 0 {
		pieces = []piece{{0, append(g.undoEquations(), known(blank(g.of)))}}
	}
	var choices [][]draft
	tail := len(pieces)
	for i, p := range pieces {
		if choices = append(choices, p.drafts); p.place > inMiddle {
			tail = min(tail, i)
		}
	}
	for _, chosen := range combinations(choices...) {
		if len(chosen) > 0 && !term.Equal(chosen[0].expr, blank(g.of)) {
			drafts = append(drafts, g.joined(chosen...))
			if g.views("X == X[::-1]", "X[::-1] == X") != nil {
				drafts = append(drafts, compose(undone, "A + A[::-1]", g.joined(chosen...)))
			}
		}
		for _, length := range lengths {
			drafts = append(drafts, g.padded(g.joined(chosen[:tail]...), g.joined(chosen[tail:]...), length))
		}
	}
	return drafts
}

func (g goal) joined(pieces ...draft) draft {
	whole := known(blank(g.of))
	for _, p := range pieces {
		whole = compose(undone, "A + B", whole, p)
	}
	whole.expr = term.Simplify(whole.expr)
	return whole
}

// padded fills the gap between a head and a tail.
func (g goal) padded(head, tail, length draft) draft {
	filler := known(blank(g.element()))
	switch {
	case g.numeral:
		filler.expr = term.Build("'1'")
	case g.of == eval.Str:
		filler.expr = term.Build("' '")
	case g.element() == eval.Str:
		filler.expr = term.Build("'a'")
	}
	if element := g.elementGoal(); len(element.conditions) > 0 {
		filler = append(direct(element.solve()), filler)[0]
	}
	switch {
	case g.of != eval.Str:
		return compose(undone, "A + [D] * (C - len(A) - len(B)) + B", head, tail, length, filler)
	case term.Equal(head.expr, blank(g.of)):
		return compose(undone, "D * (C - len(B)) + B", head, tail, length, filler)
	}
	return compose(undone, "A.ljust(C - len(B), D) + B", head, tail, length, filler)
}

// placedPieces returns the affixes, and the values of fixed indices and slices.
func (g goal) placedPieces() (pieces []piece) {
	for _, c := range g.conditions {
		if m := g.match(c, "X.startswith(A)"); m != nil {
			pieces = append(pieces, piece{0, []draft{known(m.A)}})
		} else if m := g.match(c, "X.endswith(A)"); m != nil {
			pieces = append(pieces, piece{atEnd, []draft{known(m.A)}})
		}
	}
	for _, view := range g.views("X[A]", "X[:B]", "X[A:]", "X[A:B]") {
		m := g.match(view, "X[C]", "X[:B]", "X[A:]", "X[A:B]")
		start, fixed := term.IntOf(cmp.Or(m.C, m.A, term.Int(0)))
		if start < 0 {
			start += atEnd
		} else if !fixed {
			start = inMiddle
		}
		values := g.about(view, "part").solve()
		for i := 0; m.C != nil && i < len(values); i++ {
			values[i] = g.single(values[i])
		}
		if len(values) > 0 && (fixed || m.C == nil) {
			pieces = append(pieces, piece{start, values})
		}
	}
	return pieces
}

// countedPieces returns what must occur in the sequence, once or so many times.
func (g goal) countedPieces() (pieces []piece) {
	repeat := func(elements []draft, count expr) {
		p := piece{place: inMiddle}
		for _, c := range combinations(elements, direct(g.about(count, "count").solve())) {
			p.drafts = append(p.drafts, compose(undone, "A * B", g.single(c[0]), c[1]))
		}
		if p.drafts != nil {
			pieces = append(pieces, p)
		}
	}
	for _, c := range g.conditions {
		if m := g.match(c, "A in X"); m != nil {
			pieces = append(pieces, piece{inMiddle, []draft{g.single(known(m.A))}})
		} else if m := g.match(c, "any(A for B in X)"); m != nil && term.NameOf(m.B) != "" {
			p := piece{place: inMiddle}
			for _, element := range g.subgoal(term.NameOf(m.B), g.element(), m.A).elementOf(g.of).solve() {
				p.drafts = append(p.drafts, g.single(element))
			}
			pieces = append(pieces, p)
		}
	}
	for _, view := range g.views("X.count(A)") {
		repeat([]draft{known(g.match(view, "X.count(A)").A)}, view)
	}
	counters := []string{"sum(1 for A in X if B)", "len([A for A in X if B])", "sum(B for A in X)"}
	for _, view := range g.views(counters...) {
		m := g.match(view, counters...)
		if name := term.NameOf(m.A); name != "" && g.types.With(m.A, g.element()).Of(m.B) == eval.Bool {
			repeat(direct(g.subgoal(name, g.element(), m.B).elementOf(g.of).solve()), view)
		}
	}
	return pieces
}
