package derive

import (
	"cmp"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/derive/term"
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
		}
		for _, length := range lengths {
			drafts = append(drafts, g.padded(g.joined(chosen[:tail]...), g.joined(chosen[tail:]...), length))
		}
	}
	return append(drafts, g.interleaved()...)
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

// interleaved merges the wanted values of the even and the odd places.
func (g goal) interleaved() (drafts []draft) {
	evens, odds := g.views("X[::2]"), g.views("X[1::2]")
	if evens == nil || odds == nil {
		return nil
	}
	for _, c := range combinations(g.about(evens[0], "evens").solve(), g.about(odds[0], "odds").solve()) {
		merged := compose(lifted, "[B[C // 2] if C % 2 else A[C // 2] for C in range(len(A) + len(B))]", c[0], c[1], known(term.Name(g.fresh("i", "j"))))
		merged.expr = g.convert(merged.expr, g.of)
		drafts = append(drafts, merged)
	}
	return drafts
}

// shareSum writes a wanted total as the sum of so many numbers: of the elements, or of a function of each.
func (g goal) shareSum() (drafts []draft) {
	if !g.isSequence() {
		return nil
	}
	for _, view := range g.views("sum(X)", "sum(A for B in X)") {
		summands := view.(*syntax.Call).Args[0]
		for _, total := range first(direct(g.about(view, "total").solve()), 1) {
			for _, shares := range g.shares(total) {
				drafts = append(drafts, first(g.undo(summands, shares), 1)...)
			}
		}
	}
	return drafts
}

// shares returns lists of numbers that add up to a total.
func (g goal) shares(total draft) (lists []draft) {
	lengths := g.lengths(allDistinct)
	if len(lengths) == 0 {
		return []draft{compose(undone, "[1] * A", total)}
	}
	length, i := lengths[0], known(term.Name(g.fresh("i", "j", "k")))
	if g.countsDistinct() {
		for _, others := range []string{"range(A - 1)", "range(1, A)", "range(1, 2 * A - 2, 2)"} {
			lists = append(lists, compose(undone, "[*A, B - sum(A)]", compose(undone, others, length), total))
		}
		return lists
	}
	for _, filler := range first(direct(g.elementGoal().solveOrBlank()), mostDirect/2) {
		if g.element() == eval.Int || g.element() == eval.Float {
			lists = append(lists, compose(undone, "[C] * (B - 1) + [A - C * (B - 1)]", total, length, filler))
		}
	}
	return append(lists, compose(undone, "[(A + B - 1 - C) // B for C in range(B)]", total, length, i))
}
