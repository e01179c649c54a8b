package program

import (
	"slices"
	"sync"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

var templates sync.Map

// Fill returns a template with expressions in place of some of its names. It takes each name and then its syntax.Expr.
func Fill(template string, namesAndExprs ...any) syntax.Expr {
	tree, known := templates.Load(template)
	if !known {
		parsed, _, err := syntax.ParseExpr(template)
		if err != nil {
			panic("program: the template " + template + " does not parse")
		}
		tree, _ = templates.LoadOrStore(template, parsed)
	}
	return syntax.Rewrite(tree.(syntax.Expr), func(e syntax.Expr) syntax.Expr {
		name, ok := e.(*syntax.Name)
		for i := 0; ok && i < len(namesAndExprs); i += 2 {
			if namesAndExprs[i] == name.ID {
				return namesAndExprs[i+1].(syntax.Expr)
			}
		}
		return nil
	})
}

// Mentions reports whether a name occurs in e.
func Mentions(e syntax.Node, id string) (found bool) {
	syntax.Walk(e, func(n syntax.Node) bool {
		name, ok := n.(*syntax.Name)
		found = found || ok && name.ID == id
		return !found
	})
	return found
}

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

// Tidy rewrites what a reviewer would object to in an expression that was put together from parts.
// It takes a conditional with True or False in a branch to be about bools, and no builtin to be hidden.
func Tidy(e syntax.Expr) syntax.Expr {
	top := true
	return tidyTop(syntax.Rewrite(e, func(part syntax.Expr) syntax.Expr {
		if top {
			top = false
			return nil
		}
		return Tidy(part)
	}))
}

// tidyTop tidies a node whose parts are tidy, and may change it.
func tidyTop(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.Unary:
		if e.Op == syntax.Not {
			return negation(e.X)
		}
	case *syntax.Compare:
		if mirror, ok := mirrors[e.Ops[0]]; ok && len(e.Ops) == 1 && isLiteral(e.Operands[0]) && !isLiteral(e.Operands[1]) {
			return &syntax.Compare{Ops: []syntax.Op{mirror}, Operands: []syntax.Expr{e.Operands[1], e.Operands[0]}}
		}
	case *syntax.Cond:
		return tidyConditional(e)
	case *syntax.Logic:
		var operands []syntax.Expr
		for _, operand := range e.Operands {
			if inner, ok := operand.(*syntax.Logic); ok && inner.Op == e.Op {
				operands = append(operands, inner.Operands...)
			} else {
				operands = append(operands, operand)
			}
		}
		e.Operands = operands
	case *syntax.Comp:
		for i := range e.Clauses {
			e.Clauses[i].Iter = iterable(e.Clauses[i].Iter)
		}
		return fuse(e)
	case *syntax.Call:
		if len(e.Args) > 0 && iterates(e) {
			e.Args[0] = iterable(e.Args[0])
			if list, ok := e.Args[0].(*syntax.Comp); ok && list.Kind == syntax.ListOf && len(e.Args)+len(e.Keywords) == 1 {
				list.Kind = syntax.GeneratorOf
			}
		}
		for i := 1; i < len(e.Args) && callee(e) == "zip"; i++ {
			e.Args[i] = iterable(e.Args[i])
		}
	}
	return e
}

var opposites = map[syntax.Op]syntax.Op{
	syntax.Eq: syntax.NotEq, syntax.NotEq: syntax.Eq, syntax.In: syntax.NotIn, syntax.NotIn: syntax.In,
	syntax.Less: syntax.GreaterEq, syntax.GreaterEq: syntax.Less, syntax.Greater: syntax.LessEq, syntax.LessEq: syntax.Greater,
}

var mirrors = map[syntax.Op]syntax.Op{
	syntax.Eq: syntax.Eq, syntax.NotEq: syntax.NotEq,
	syntax.Less: syntax.Greater, syntax.Greater: syntax.Less, syntax.LessEq: syntax.GreaterEq, syntax.GreaterEq: syntax.LessEq,
}

func isLiteral(e syntax.Expr) bool { return len(syntax.Names(e)) == 0 }

// negation takes values to be in a total order.
func negation(test syntax.Expr) syntax.Expr {
	switch test := test.(type) {
	case *syntax.Unary:
		if test.Op == syntax.Not {
			return test.X
		}
	case *syntax.Compare:
		if opposite, ok := opposites[test.Ops[0]]; ok && len(test.Ops) == 1 {
			return &syntax.Compare{Ops: []syntax.Op{opposite}, Operands: test.Operands}
		}
	}
	return &syntax.Unary{Op: syntax.Not, X: test}
}

func tidyConditional(e *syntax.Cond) syntax.Expr {
	is := func(e syntax.Expr, truth bool) bool {
		literal, ok := e.(*syntax.Const)
		return ok && literal.Value == truth
	}
	logic := func(a syntax.Expr, op syntax.Op, b syntax.Expr) syntax.Expr {
		return tidyTop(&syntax.Logic{Op: op, Operands: []syntax.Expr{a, b}})
	}
	not, negated := e.Test.(*syntax.Unary)
	_, chained := e.Else.(*syntax.Cond)
	switch {
	case is(e.Then, true) && is(e.Else, false):
		return e.Test
	case is(e.Then, false) && is(e.Else, true):
		return negation(e.Test)
	case is(e.Then, true):
		return logic(e.Test, syntax.Or, e.Else)
	case is(e.Then, false):
		return logic(negation(e.Test), syntax.And, e.Else)
	case is(e.Else, true):
		return logic(negation(e.Test), syntax.Or, e.Then)
	case is(e.Else, false):
		return logic(e.Test, syntax.And, e.Then)
	case negated && not.Op == syntax.Not && !chained:
		return &syntax.Cond{Test: not.X, Then: e.Else, Else: e.Then}
	}
	return e
}

// callee returns the name of the function or method that is called, or "".
func callee(e *syntax.Call) string {
	switch fn := e.Fn.(type) {
	case *syntax.Name:
		return fn.ID
	case *syntax.Attr:
		return fn.Name
	}
	return ""
}

// iterates reports whether a call only runs once over its first argument.
func iterates(e *syntax.Call) bool {
	name := callee(e)
	if name == "min" || name == "max" {
		return len(e.Args) == 1
	}
	return slices.Contains([]string{"sum", "any", "all", "sorted", "set", "tuple", "join", "prod", "zip", "enumerate", "accumulate"}, name)
}

// iterable drops a list(…) around something that is only run over.
func iterable(e syntax.Expr) syntax.Expr {
	if call, ok := e.(*syntax.Call); ok && len(call.Args) == 1 {
		if name, isName := call.Fn.(*syntax.Name); isName && name.ID == "list" {
			return call.Args[0]
		}
	}
	return e
}

// fuse joins a comprehension with a filter that it runs over, if both call the item the same.
func fuse(e *syntax.Comp) syntax.Expr {
	outer := &e.Clauses[0]
	inner, ok := outer.Iter.(*syntax.Comp)
	if !ok || inner.Kind != syntax.ListOf || len(inner.Clauses) != 1 {
		return e
	}
	if item := syntax.Print(inner.Item); item == syntax.Print(inner.Clauses[0].Target) && item == syntax.Print(outer.Target) {
		outer.Iter, outer.Ifs = inner.Clauses[0].Iter, slices.Concat(inner.Clauses[0].Ifs, outer.Ifs)
		if len(outer.Ifs) > 1 {
			outer.Ifs = []syntax.Expr{tidyTop(&syntax.Logic{Op: syntax.And, Operands: outer.Ifs})}
		}
	}
	return e
}
