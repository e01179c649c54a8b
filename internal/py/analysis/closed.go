// Package analysis reads from a resolved tree what depends on a puzzle's answer.
//
// It has two views. Closed shows that a piece of code reads only what is known, so that it can be
// computed ahead. A Flow shows where the answer is seen to go, which is a hint for a search.
package analysis

import "github.com/p3synth/p3synth/internal/py/syntax"

// Closed reports whether each name in n is known, or is bound by a function or a comprehension
// within n. Such code has the same value whenever those names do, unless it has effects.
func Closed(n syntax.Node, known func(*syntax.Name) bool) bool {
	inner, closed := map[*syntax.Scope]bool{}, true
	syntax.Walk(n, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			closed = closed && (inner[n.Var.Scope] || known(n))
		case *syntax.Comp:
			inner[n.Scope] = true
		case *syntax.Lambda:
			inner[n.Func.Scope] = true
		case *syntax.Def:
			inner[n.Func.Scope] = true
		case *syntax.Walrus, *syntax.Yield, *syntax.Unsupported:
			closed = false
		}
		return closed
	})
	return closed
}
