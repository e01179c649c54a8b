// Package term matches, builds and tidies Python expressions. It never changes a tree, so trees may share parts.
//
// A pattern or a template is Python in which the names A to E, W and X stand for any expression.
package term

import (
	"math/big"
	"slices"
	"sync"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// Expr is a Python expression.
type Expr = syntax.Expr

// Parts are the expressions that the letters of a pattern stand for.
type Parts struct{ A, B, C, D, E, W, X Expr }

func (p *Parts) slot(e Expr) *Expr {
	if name, ok := e.(*syntax.Name); ok && p != nil {
		switch name.ID {
		case "A":
			return &p.A
		case "B":
			return &p.B
		case "C":
			return &p.C
		case "D":
			return &p.D
		case "E":
			return &p.E
		case "W":
			return &p.W
		case "X":
			return &p.X
		}
	}
	return nil
}

var parsed sync.Map

func parse(pattern string) Expr {
	if known, ok := parsed.Load(pattern); ok {
		return known.(Expr)
	}
	e, _, err := syntax.ParseExpr(pattern)
	if err != nil {
		panic("term: bad pattern " + pattern)
	}
	parsed.Store(pattern, e)
	return e
}

// Match returns the parts of e by the first pattern that it fits, or nil.
func Match(e Expr, patterns ...string) *Parts {
	for _, pattern := range patterns {
		var p Parts
		if p.unify(parse(pattern), e) {
			return new(p)
		}
	}
	return nil
}

// Fill returns a template with the parts in place of its letters.
func (p *Parts) Fill(template string) Expr {
	return syntax.Rewrite(parse(template), func(e Expr) Expr {
		if slot := p.slot(e); slot != nil {
			return *slot
		}
		return nil
	})
}

// Build fills a template with parts for A, B, C and so on.
func Build(template string, parts ...Expr) Expr {
	var all [5]Expr
	copy(all[:], parts)
	return (&Parts{A: all[0], B: all[1], C: all[2], D: all[3], E: all[4]}).Fill(template)
}

// Equal reports whether two expressions, which may be nil, are written alike.
func Equal(a, b Expr) bool { return a == b || (*Parts)(nil).unify(a, b) }

// Contains reports whether an expression is in a list.
func Contains(list []Expr, e Expr) bool {
	return slices.ContainsFunc(list, func(other Expr) bool { return Equal(other, e) })
}

func (p *Parts) unifyAll(patterns, list []Expr) bool {
	if len(patterns) != len(list) {
		return false
	}
	for i := range list {
		if !p.unify(patterns[i], list[i]) {
			return false
		}
	}
	return true
}

func (p *Parts) unify(pattern, e Expr) bool {
	if pattern == nil || e == nil {
		return pattern == e
	}
	switch a := pattern.(type) {
	case *syntax.Name:
		if slot := p.slot(a); slot != nil && *slot != nil {
			return Equal(*slot, e)
		} else if slot != nil {
			*slot = e
			_, isSlice := e.(*syntax.Slice)
			return !isSlice && !syntax.IsStarred(e)
		}
		return NameOf(e) == a.ID
	case *syntax.Const:
		b, ok := e.(*syntax.Const)
		if _, large := a.Value.(*big.Int); ok && large {
			return syntax.Print(a) == syntax.Print(b)
		}
		return ok && a.Value == b.Value
	case *syntax.Unary:
		b, ok := e.(*syntax.Unary)
		return ok && a.Op == b.Op && p.unify(a.X, b.X)
	case *syntax.Binary:
		b, ok := e.(*syntax.Binary)
		return ok && a.Op == b.Op && p.unify(a.X, b.X) && p.unify(a.Y, b.Y)
	case *syntax.Logic:
		b, ok := e.(*syntax.Logic)
		return ok && a.Op == b.Op && p.unifyAll(a.Operands, b.Operands)
	case *syntax.Compare:
		b, ok := e.(*syntax.Compare)
		return ok && slices.Equal(a.Ops, b.Ops) && p.unifyAll(a.Operands, b.Operands)
	case *syntax.Cond:
		b, ok := e.(*syntax.Cond)
		return ok && p.unify(a.Test, b.Test) && p.unify(a.Then, b.Then) && p.unify(a.Else, b.Else)
	case *syntax.Call:
		b, ok := e.(*syntax.Call)
		ok = ok && len(a.Keywords) == len(b.Keywords) && p.unify(a.Fn, b.Fn) && p.unifyAll(a.Args, b.Args)
		for i, k := range a.Keywords {
			ok = ok && k.Name == b.Keywords[i].Name && p.unify(k.X, b.Keywords[i].X)
		}
		return ok
	case *syntax.Attr:
		b, ok := e.(*syntax.Attr)
		return ok && a.Name == b.Name && p.unify(a.X, b.X)
	case *syntax.Index:
		b, ok := e.(*syntax.Index)
		return ok && p.unify(a.X, b.X) && p.unify(a.Index, b.Index)
	case *syntax.Slice:
		b, ok := e.(*syntax.Slice)
		return ok && p.unify(a.Lo, b.Lo) && p.unify(a.Hi, b.Hi) && p.unify(a.Step, b.Step)
	case *syntax.Display:
		b, ok := e.(*syntax.Display)
		return ok && a.Kind == b.Kind && p.unifyAll(a.Items, b.Items)
	case *syntax.Comp:
		b, ok := e.(*syntax.Comp)
		ok = ok && a.Kind == b.Kind && len(a.Clauses) == len(b.Clauses) && p.unify(a.Key, b.Key) && p.unify(a.Item, b.Item)
		for i, c := range a.Clauses {
			ok = ok && p.unify(c.Target, b.Clauses[i].Target) && p.unify(c.Iter, b.Clauses[i].Iter) && p.unifyAll(c.Ifs, b.Clauses[i].Ifs)
		}
		return ok
	}
	return syntax.Print(pattern) == syntax.Print(e)
}

// Name returns a variable.
func Name(id string) Expr { return &syntax.Name{ID: id} }

// NameOf returns the name of a variable, and "" for anything else.
func NameOf(e Expr) string {
	if name, ok := e.(*syntax.Name); ok {
		return name.ID
	}
	return ""
}

// Int returns the literal of n.
func Int(n int64) Expr {
	if n < 0 {
		return &syntax.Unary{Op: syntax.Neg, X: Int(-n)}
	}
	return &syntax.Const{Value: n}
}

// IntOf reads a literal int that is small enough to multiply by another.
func IntOf(e Expr) (n int64, ok bool) {
	if negative, is := e.(*syntax.Unary); is && negative.Op == syntax.Neg {
		n, ok = IntOf(negative.X)
		return -n, ok
	}
	n, ok = literal[int64](e)
	return n, ok && n < 1<<31
}

func literal[T any](e Expr) (value T, ok bool) {
	if c, is := e.(*syntax.Const); is {
		value, ok = c.Value.(T)
	}
	return value, ok
}

// True and False are the literals.
var True, False Expr = &syntax.Const{Value: true}, &syntax.Const{Value: false}

// Loop returns a comprehension.
func Loop(kind syntax.Collection, item Expr, clauses ...syntax.Clause) Expr {
	return &syntax.Comp{Kind: kind, Item: item, Clauses: clauses}
}

// Where returns the clauses with more tests on the last.
func Where(clauses []syntax.Clause, tests ...Expr) []syntax.Clause {
	clauses = slices.Clone(clauses)
	last := &clauses[len(clauses)-1]
	last.Ifs = slices.Concat(last.Ifs, tests)
	return clauses
}
