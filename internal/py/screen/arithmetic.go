package screen

import (
	"math"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// arithmetic compiles "x op right". The common operators have closures of their
// own, which handle machine-sized ints without a call.
func (c *compiler) arithmetic(op syntax.Op, x operand, right syntax.Expr, inPlace bool) expr {
	y := c.operand(right)
	general := func(f *frame, a, b value.Value) value.Value {
		switch {
		case !b.OK():
			return b
		case op <= syntax.Mul && a.IsSmall() && b.IsFloat():
			return floats(op, float64(a.Small()), b.Float())
		case op <= syntax.Mul && a.IsFloat() && b.IsSmall():
			return floats(op, a.Float(), float64(b.Small()))
		case inPlace:
			return f.t.InPlace(op, a, b)
		}
		return f.t.Binary(op, a, b)
	}
	if k := literal(right); k.IsSmall() && k.Small() > 0 {
		if special := byConstant(op, x, k.Small(), general); special != nil {
			return special
		}
	}
	switch op {
	case syntax.Add:
		return func(f *frame) value.Value {
			a := x.get(f)
			if !a.OK() {
				return a
			}
			b := y.get(f)
			if n, ok := value.AddSmall(a.Small(), b.Small()); ok && a.IsSmall() && b.IsSmall() {
				return value.Int(n)
			} else if a.IsFloat() && b.IsFloat() {
				return value.Float(a.Float() + b.Float())
			}
			return general(f, a, b)
		}
	case syntax.Sub:
		return func(f *frame) value.Value {
			a := x.get(f)
			if !a.OK() {
				return a
			}
			b := y.get(f)
			if n, ok := value.SubSmall(a.Small(), b.Small()); ok && a.IsSmall() && b.IsSmall() {
				return value.Int(n)
			} else if a.IsFloat() && b.IsFloat() {
				return value.Float(a.Float() - b.Float())
			}
			return general(f, a, b)
		}
	case syntax.Mul:
		return func(f *frame) value.Value {
			a := x.get(f)
			if !a.OK() {
				return a
			}
			b := y.get(f)
			if n, ok := value.MulSmall(a.Small(), b.Small()); ok && a.IsSmall() && b.IsSmall() {
				return value.Int(n)
			} else if a.IsFloat() && b.IsFloat() {
				return value.Float(a.Float() * b.Float())
			}
			return general(f, a, b)
		}
	}
	return func(f *frame) value.Value {
		a := x.get(f)
		if !a.OK() {
			return a
		}
		b := y.get(f)
		if a.IsSmall() && b.IsSmall() {
			switch m, n := a.Small(), b.Small(); {
			case op == syntax.Mod && n > 0:
				_, rest := value.DivModSmall(m, n)
				return value.Int(rest)
			case op == syntax.FloorDiv && n > 0:
				quotient, _ := value.DivModSmall(m, n)
				return value.Int(quotient)
			case op == syntax.BitAnd:
				return value.Int(m & n)
			case op == syntax.BitOr:
				return value.Int(m | n)
			case op == syntax.BitXor:
				return value.Int(m ^ n)
			case op == syntax.RShift && n >= 0:
				return value.Int(m >> n)
			}
		}
		return general(f, a, b)
	}
}

// floats adds, subtracts or multiplies.
func floats(op syntax.Op, x, y float64) value.Value {
	switch op {
	case syntax.Add:
		return value.Float(x + y)
	case syntax.Sub:
		return value.Float(x - y)
	}
	return value.Float(x * y)
}

// signed returns what adding or subtracting k adds.
func signed(op syntax.Op, k int64) int64 {
	if op == syntax.Sub {
		return -k
	}
	return k
}

// byConstant compiles "x op k" for a positive k, or returns nil if it has nothing faster.
func byConstant(op syntax.Op, x operand, k int64, general func(f *frame, a, b value.Value) value.Value) expr {
	other := func(f *frame, a value.Value) value.Value {
		if !a.OK() {
			return a
		}
		return general(f, a, value.Int(k))
	}
	switch {
	case op == syntax.Add || op == syntax.Sub:
		step := signed(op, k)
		return func(f *frame) value.Value {
			a := x.get(f)
			if n, ok := value.AddSmall(a.Small(), step); ok && a.IsSmall() {
				return value.Int(n)
			}
			return other(f, a)
		}
	case op == syntax.Mod && k&(k-1) == 0:
		return func(f *frame) value.Value {
			a := x.get(f)
			if a.IsSmall() {
				return value.Int(a.Small() & (k - 1))
			}
			return other(f, a)
		}
	case op == syntax.Mod || op == syntax.FloorDiv:
		return func(f *frame) value.Value {
			a := x.get(f)
			if !a.IsSmall() {
				return other(f, a)
			}
			quotient, rest := value.DivModSmall(a.Small(), k)
			if op == syntax.Mod {
				return value.Int(rest)
			}
			return value.Int(quotient)
		}
	case op == syntax.Pow && k == 2:
		return func(f *frame) value.Value {
			a := x.get(f)
			if n := a.Small(); a.IsSmall() && n <= math.MaxInt32 && n >= math.MinInt32 {
				return value.Int(n * n)
			} else if a.IsFloat() && math.Abs(a.Float()) < 1e150 { // so it cannot overflow
				return value.Float(f.t.Pow(a.Float(), 2))
			}
			return other(f, a)
		}
	}
	return nil
}
