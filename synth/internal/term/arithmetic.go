package term

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// A sum is a constant and some terms that are added or subtracted.
type sum struct {
	terms    []signed
	constant int64
	numeric  bool // a constant or a minus sign shows that it joins no sequences
}

type signed struct {
	sign int64 // how many times it is added
	Expr
}

func (s *sum) add(sign int64, e Expr) {
	if n, ok := IntOf(e); ok {
		s.constant, s.numeric = s.constant+sign*n, true
	} else if m := Match(e, "A + B"); m != nil {
		s.add(sign, m.A)
		s.add(sign, m.B)
	} else if m := Match(e, "A - B", "-B"); m != nil {
		if m.A != nil {
			s.add(sign, m.A)
		}
		s.add(-sign, m.B)
		s.numeric = true
	} else if i := slices.IndexFunc(s.terms, func(t signed) bool { return Equal(t.Expr, e) }); i >= 0 {
		if s.terms[i].sign += sign; s.terms[i].sign == 0 {
			s.terms = slices.Delete(s.terms, i, i+1)
		}
	} else {
		s.terms = append(s.terms, signed{sign, e})
	}
}

// expr writes the sum, starting with something positive if it can.
func (s *sum) expr() (e Expr) {
	terms := s.terms
	for i, t := range terms {
		if times := max(t.sign, -t.sign); times > 1 {
			terms[i].Expr = Build("A * B", Int(times), t.Expr)
		}
	}
	if s.constant != 0 || len(terms) == 0 {
		terms = append(terms, signed{s.constant, Int(max(s.constant, -s.constant))})
	}
	first := max(slices.IndexFunc(terms, func(t signed) bool { return t.sign >= 0 }), 0)
	if e = terms[first].Expr; terms[first].sign < 0 {
		e = &syntax.Unary{Op: syntax.Neg, X: e}
	}
	for i, t := range terms {
		if i != first && t.sign < 0 {
			e = &syntax.Binary{Op: syntax.Sub, X: e, Y: t.Expr}
		} else if i != first {
			e = &syntax.Binary{Op: syntax.Add, X: e, Y: t.Expr}
		}
	}
	return e
}

// arithmetic folds small constants and cancels terms.
func arithmetic(e Expr) Expr {
	if product, ok := e.(*syntax.Binary); ok && product.Op != syntax.Add && product.Op != syntax.Sub {
		a, left := IntOf(product.X)
		b, right := IntOf(product.Y)
		switch natural := left && right && a >= 0 && b > 0; {
		case product.Op == syntax.Mul && left && (right || a == 0):
			return Int(a * b)
		case product.Op == syntax.Mul && right && b == 0:
			return Int(0)
		case product.Op == syntax.Pow && natural && a <= 1:
			return product.X
		case product.Op == syntax.FloorDiv && natural:
			return Int(a / b)
		case product.Op == syntax.Mod && natural:
			return Int(a % b)
		}
		return e
	}
	var s sum
	if s.add(1, e); !s.numeric {
		return e
	}
	return s.expr()
}

// Polynomial returns the coefficients of e in a variable, the constant first. It is nil above the second degree.
func Polynomial(e Expr, name string) []Expr {
	const mostCoefficients = 3
	if !Mentions(e, name) {
		return []Expr{e}
	} else if NameOf(e) == name {
		return []Expr{Int(0), Int(1)}
	} else if m := Match(e, "A ** 2"); m != nil {
		return Polynomial(m.Fill("A * A"), name)
	} else if m := Match(e, "-A"); m != nil {
		return Polynomial(m.Fill("0 - A"), name)
	}
	if loop := Quantified(e, "sum"); loop != nil && !Mentions(Loop(loop.Kind, True, loop.Clauses...), name) {
		coefficients := Polynomial(loop.Item, name)
		for i, c := range coefficients {
			coefficients[i] = Simplify(Build("sum(A)", Loop(syntax.GeneratorOf, c, loop.Clauses...)))
		}
		return coefficients
	}
	op, ok := e.(*syntax.Binary)
	if !ok || op.Op > syntax.Div {
		return nil
	}
	a := Polynomial(op.X, name)
	if a == nil {
		return nil
	}
	b := Polynomial(op.Y, name)
	size := max(len(a), len(b))
	if op.Op >= syntax.Mul {
		size = len(a) + len(b) - 1
	}
	if b == nil || size > mostCoefficients || op.Op == syntax.Div && len(b) > 1 {
		return nil
	}
	result := slices.Repeat([]Expr{Int(0)}, size)
	if op.Op < syntax.Mul {
		copy(result, a)
	}
	for j, y := range b {
		if op.Op < syntax.Mul {
			result[j] = Simplify(&syntax.Binary{Op: op.Op, X: result[j], Y: y})
			continue
		}
		for i, x := range a {
			result[i+j] = Simplify(Build("A + B", result[i+j], &syntax.Binary{Op: op.Op, X: x, Y: y}))
		}
	}
	return result
}
