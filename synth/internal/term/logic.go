package term

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// And joins tests, without those that are True or repeated.
func And(tests ...Expr) Expr { return join(syntax.And, True, False, tests) }

// Or joins tests, without those that are False or repeated.
func Or(tests ...Expr) Expr { return join(syntax.Or, False, True, tests) }

func join(op syntax.Op, neutral, decisive Expr, tests []Expr) Expr {
	var kept []Expr
	for _, test := range tests {
		for _, operand := range operands(op, test) {
			if Equal(operand, decisive) {
				return decisive
			} else if !Equal(operand, neutral) && !Contains(kept, operand) {
				kept = append(kept, operand)
			}
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return &syntax.Logic{Op: op, Operands: kept}
}

func operands(op syntax.Op, e Expr) []Expr {
	if logic, ok := e.(*syntax.Logic); ok && logic.Op == op {
		return logic.Operands
	}
	return []Expr{e}
}

// Operands returns those of an "and", or else the test itself.
func Operands(test Expr) []Expr { return operands(syntax.And, test) }

// Alternatives returns the operands of an "or", or else the test itself.
func Alternatives(test Expr) []Expr { return operands(syntax.Or, test) }

// Conditions splits a test into several. None is an "and", a chain of comparisons, or a bound on a sum of distances.
func Conditions(test Expr) (all []Expr) {
	for _, operand := range operands(syntax.And, test) {
		chain, ok := operand.(*syntax.Compare)
		if m := Match(operand, "A + abs(B) < C"); m != nil && Match(m.A, "abs(A)", "A + abs(B)") != nil {
			all = slices.Concat(all, Conditions(m.Fill("A < C")), []Expr{m.Fill("abs(B) < C")})
			continue
		}
		if !ok && !Equal(operand, True) {
			all = append(all, operand)
		}
		for i := 0; ok && i < len(chain.Ops); i++ {
			other := i + 1
			for chain.Ops[i] == syntax.Eq && other < len(chain.Ops) && chain.Ops[other] == syntax.Eq && Mentions(chain.Operands[other], Free(chain.Operands[i])...) {
				other++ // in "f(x) == g(x) == c" it is c that says something of each
			}
			all = append(all, Compare(chain.Operands[i], chain.Ops[i], chain.Operands[other]))
		}
	}
	return all
}

// Compare returns one comparison.
func Compare(a Expr, op syntax.Op, b Expr) Expr {
	return &syntax.Compare{Ops: []syntax.Op{op}, Operands: []Expr{a, b}}
}

var opposite = map[syntax.Op]syntax.Op{
	syntax.Eq: syntax.NotEq, syntax.NotEq: syntax.Eq, syntax.Less: syntax.GreaterEq, syntax.GreaterEq: syntax.Less,
	syntax.Greater: syntax.LessEq, syntax.LessEq: syntax.Greater, syntax.In: syntax.NotIn, syntax.NotIn: syntax.In,
	syntax.Is: syntax.IsNot, syntax.IsNot: syntax.Is,
}

var mirrored = map[syntax.Op]syntax.Op{
	syntax.Eq: syntax.Eq, syntax.NotEq: syntax.NotEq, syntax.Less: syntax.Greater, syntax.Greater: syntax.Less,
	syntax.LessEq: syntax.GreaterEq, syntax.GreaterEq: syntax.LessEq, syntax.Is: syntax.Is,
}

// Facing turns a comparison round if only its right side mentions a variable.
func Facing(test Expr, name string) Expr {
	if c, ok := test.(*syntax.Compare); ok && len(c.Ops) == 1 && !Mentions(c.Operands[0], name) {
		if op, ok := mirrored[c.Ops[0]]; ok {
			return Compare(c.Operands[1], op, c.Operands[0])
		}
	}
	return test
}

// Not returns the opposite of a test, with the negation pushed inwards.
func Not(test Expr) Expr {
	nots := func(tests []Expr) (list []Expr) {
		for _, t := range tests {
			list = append(list, Not(t))
		}
		return list
	}
	switch e := test.(type) {
	case *syntax.Const:
		if truth, ok := e.Value.(bool); ok {
			return &syntax.Const{Value: !truth}
		}
	case *syntax.Unary:
		if e.Op == syntax.Not {
			return e.X
		}
	case *syntax.Logic:
		if e.Op == syntax.And {
			return Or(nots(e.Operands)...)
		}
		return And(nots(e.Operands)...)
	case *syntax.Compare:
		if len(e.Ops) == 1 {
			return Compare(e.Operands[0], opposite[e.Ops[0]], e.Operands[1])
		}
	case *syntax.Binary:
		if e.Op == syntax.Mod {
			return Build("A == 0", e)
		}
	}
	if loop := Quantified(test, "any"); loop != nil {
		return All(Not(loop.Item), loop.Clauses...)
	}
	return &syntax.Unary{Op: syntax.Not, X: test}
}

// All returns the test that another holds in each round of a loop.
func All(test Expr, clauses ...syntax.Clause) Expr {
	if inner := Quantified(test, "all"); inner != nil {
		test, clauses = inner.Item, slices.Concat(clauses, inner.Clauses)
	} else if Equal(test, True) {
		return True
	}
	return Build("all(A)", Loop(syntax.GeneratorOf, test, clauses...))
}

// Quantified returns the comprehension that e passes to a function such as all, or nil.
func Quantified(e Expr, function string) *syntax.Comp {
	if call, ok := e.(*syntax.Call); ok && NameOf(call.Fn) == function && len(call.Args) == 1 && call.Keywords == nil {
		loop, _ := call.Args[0].(*syntax.Comp)
		return loop
	}
	return nil
}

// Either returns the test "then if test else otherwise" in its plainest form.
func Either(test, then, otherwise Expr) Expr {
	switch {
	case Equal(then, False):
		return And(Not(test), otherwise)
	case Equal(otherwise, False):
		return And(test, then)
	case Equal(then, True):
		return Or(test, otherwise)
	case Equal(otherwise, True):
		return Or(Not(test), then)
	}
	return &syntax.Cond{Test: test, Then: then, Else: otherwise}
}

// Without weakens a test by leaving out the parts that mention some variables.
func Without(test Expr, names ...string) Expr {
	if !Mentions(test, names...) {
		return test
	}
	switch e := test.(type) {
	case *syntax.Logic:
		var kept []Expr
		for _, operand := range e.Operands {
			kept = append(kept, Without(operand, names...))
		}
		if e.Op == syntax.And {
			return And(kept...)
		}
		return Or(kept...)
	case *syntax.Call:
		if loop := Quantified(e, "all"); loop != nil && !Mentions(Loop(loop.Kind, True, loop.Clauses...), names...) {
			return All(Without(loop.Item, names...), loop.Clauses...)
		}
	case *syntax.Cond:
		if !Mentions(e.Test, names...) {
			return Either(e.Test, Without(e.Then, names...), Without(e.Else, names...))
		}
	}
	return True
}

// chained joins neighbours such as "a < b and b < c".
func chained(tests []Expr) (joined []Expr) {
	for _, test := range tests {
		if n := len(joined); n > 0 {
			a, first := joined[n-1].(*syntax.Compare)
			b, second := test.(*syntax.Compare)
			if first && second && Equal(a.Operands[len(a.Ops)], b.Operands[0]) && direction(a.Ops[0]) == direction(b.Ops[0]) && direction(a.Ops[0]) != 0 {
				joined[n-1] = &syntax.Compare{Ops: slices.Concat(a.Ops, b.Ops), Operands: slices.Concat(a.Operands, b.Operands[1:])}
				continue
			}
		}
		joined = append(joined, test)
	}
	return joined
}

func direction(op syntax.Op) int {
	switch op {
	case syntax.Less, syntax.LessEq:
		return 1
	case syntax.Greater, syntax.GreaterEq:
		return -1
	}
	return 0
}
