package derive

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// shareSum writes a wanted total as the sum of so many numbers: of the elements, or of a function of each.
func (g goal) shareSum() (drafts []draft) {
	if !g.isSequence() {
		return nil
	}
	for _, view := range g.views("sum(X)", "sum(A for B in X)") {
		summands := view.(*syntax.Call).Args[0]
		for _, total := range tree.First(direct(g.about(view, "total").solve()), 1) {
			for _, shares := range g.shares(total) {
				drafts = append(drafts, tree.First(g.undo(summands, shares), 1)...)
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
	for _, filler := range tree.First(direct(g.elementGoal().solveOrBlank()), mostDirect/2) {
		if g.element() == eval.Int || g.element() == eval.Float {
			lists = append(lists, compose(undone, "[C] * (B - 1) + [A - C * (B - 1)]", total, length, filler))
		}
	}
	return append(lists, compose(undone, "[(A + B - 1 - C) // B for C in range(B)]", total, length, i))
}
