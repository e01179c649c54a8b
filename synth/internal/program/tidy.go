package program

import (
	"context"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// SizeOf counts the nodes of a tree. A long literal counts for more, and so does a conditional, since those fit cases by accident.
func SizeOf(tree syntax.Node) (nodes int) {
	const charactersPerNode, nodesPerConditional = 4, 4
	syntax.Walk(tree, func(n syntax.Node) bool {
		nodes++
		switch n := n.(type) {
		case *syntax.Const:
			nodes += len(syntax.Print(n)) / charactersPerNode
		case *syntax.Cond:
			nodes += nodesPerConditional
		}
		return true
	})
	return nodes
}

// Tidy is term.Simplify for an expression that the enumerator made, which may also have
// operands in any order, and constants as sums. What it gives must be tested.
func Tidy(p *eval.Puzzle, e syntax.Expr) syntax.Expr { return term.Simplify(normalise(p, e)) }

func normalise(p *eval.Puzzle, e syntax.Expr) syntax.Expr {
	if literal := fold(p, e); literal != nil {
		return literal
	}
	e = term.Map(e, func(part syntax.Expr) syntax.Expr { return normalise(p, part) })
	if c, ok := e.(*syntax.Compare); ok && len(c.Ops) == 1 && term.Free(c.Operands[0]) == nil {
		if free := term.Free(c.Operands[1]); free != nil {
			return term.Facing(c, free[len(free)-1])
		}
	} else if m := term.Match(e, "A + A"); m != nil {
		return m.Fill("2 * A")
	} else if m := term.Match(e, "A + B + C"); m != nil && fold(p, m.Fill("B + C")) != nil {
		return term.Build("A + B", m.A, fold(p, m.Fill("B + C")))
	} else if m := term.Match(e, "[A for B in [C for C in D if E]]"); m != nil {
		return term.Build("[A for B in C if D]", m.A, m.B, m.D, term.Set(m.E, term.NameOf(m.C), m.B))
	} else if m := term.Match(e, "list(A)[B]"); m != nil {
		return m.Fill("A[B]")
	}
	return e
}

// fold returns the value that an operation on literals gives, unless that is longer.
func fold(p *eval.Puzzle, e syntax.Expr) syntax.Expr {
	const mostSteps = 1000
	switch e.(type) {
	case *syntax.Binary, *syntax.Call, *syntax.Index:
	default:
		return nil
	}
	for _, name := range term.Free(e) {
		if !lib.Lookup(name).OK() || slices.ContainsFunc(p.Params, func(param eval.Param) bool { return param.Name == name }) {
			return nil
		}
	}
	result, err := p.Evaluate(context.Background(), handle.Wrap[eval.Expr](e), eval.Limits{Steps: mostSteps})
	longest := len(syntax.Print(e))
	if _, isContainer := result.Value.Items(); isContainer { // a range says more than its items
		longest /= 2
	}
	if literal := eval.Literal(result.Value); err != nil || literal == "" || len(literal) > longest {
		return nil
	}
	tree, _, _ := syntax.ParseExpr(eval.Literal(result.Value))
	return tree
}
