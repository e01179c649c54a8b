package value

import (
	"math"
	"math/bits"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// Add returns a + b.
func (t *Thread) Add(a, b Value) Value {
	if a.IsSmall() && b.IsSmall() {
		if sum, ok := AddSmall(a.Small(), b.Small()); ok {
			return Int(sum)
		}
	} else if a.IsFloat() && b.IsFloat() {
		return Float(a.Float() + b.Float())
	}
	return t.operate(syntax.Add, a, b, false)
}

// Sub returns a - b.
func (t *Thread) Sub(a, b Value) Value {
	if a.IsSmall() && b.IsSmall() {
		if difference, ok := SubSmall(a.Small(), b.Small()); ok {
			return Int(difference)
		}
	} else if a.IsFloat() && b.IsFloat() {
		return Float(a.Float() - b.Float())
	}
	return t.operate(syntax.Sub, a, b, false)
}

// Mul returns a * b.
func (t *Thread) Mul(a, b Value) Value {
	if a.IsSmall() && b.IsSmall() {
		if product, ok := MulSmall(a.Small(), b.Small()); ok {
			return Int(product)
		}
	} else if a.IsFloat() && b.IsFloat() {
		return Float(a.Float() * b.Float())
	}
	if b.IsSmall() && (a.IsSmall() || a.Is(BigIntKind)) {
		return t.operateInts(syntax.Mul, a, b)
	}
	return t.operate(syntax.Mul, a, b, false)
}

// FloorDiv returns a // b.
func (t *Thread) FloorDiv(a, b Value) Value {
	if a.IsSmall() && b.IsSmall() && b.Small() > 0 {
		quotient, _ := DivModSmall(a.Small(), b.Small())
		return Int(quotient)
	}
	return t.operate(syntax.FloorDiv, a, b, false)
}

// Mod returns a % b.
func (t *Thread) Mod(a, b Value) Value {
	if a.IsSmall() && b.IsSmall() && b.Small() > 0 {
		_, rest := DivModSmall(a.Small(), b.Small())
		return Int(rest)
	}
	return t.operate(syntax.Mod, a, b, false)
}

// AddSmall returns x + y, and whether that fits.
func AddSmall(x, y int64) (int64, bool) { return x + y, (x+y > x) == (y > 0) }

// SubSmall returns x - y, and whether that fits.
func SubSmall(x, y int64) (int64, bool) { return x - y, (x-y < x) == (y > 0) }

// MulSmall returns x * y, and whether that fits.
func MulSmall(x, y int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	return int64(lo), int64(hi)-(x>>63&y)-(y>>63&x) == int64(lo)>>63
}

// DivModSmall returns x // y and x % y. y is neither 0 nor -1.
func DivModSmall(x, y int64) (quotient, rest int64) {
	if uint64(x|y)>>32 == 0 { // many processors divide 32 bits several times as fast
		return int64(uint32(x) / uint32(y)), int64(uint32(x) % uint32(y))
	}
	if quotient, rest = x/y, x%y; rest != 0 && rest^y < 0 {
		return quotient - 1, rest + y
	}
	return quotient, rest
}

// Binary returns "a op b" for an arithmetic or bit operator.
func (t *Thread) Binary(op syntax.Op, a, b Value) Value { return t.operate(op, a, b, false) }

// InPlace returns the value that "a op= b" assigns.
func (t *Thread) InPlace(op syntax.Op, a, b Value) Value { return t.operate(op, a, b, true) }

func (t *Thread) operate(op syntax.Op, a, b Value, inPlace bool) Value {
	if op <= syntax.Pow && (a.IsFloat() && (b.IsFloat() || b.IsSmall()) || a.IsSmall() && b.IsFloat()) {
		return t.operateFloats(op, a, b)
	} else if op == syntax.Add && a.Is(StrKind) && b.Is(StrKind) {
		return t.concatText(a, b)
	}
	ka, kb := a.Kind(), b.Kind()
	result := Fail
	switch {
	case a.IsNumber() && b.IsNumber():
		switch max(ka, kb) {
		case ComplexKind:
			result = t.operateComplex(op, a, b)
		case FloatKind:
			result = t.operateFloats(op, a, b)
		default:
			result = t.operateInts(op, a.Unbool(), b.Unbool())
			if ka == BoolKind && kb == BoolKind && op >= syntax.BitAnd && op <= syntax.BitXor {
				result = Bool(result.Truth())
			}
		}
	case op == syntax.Add && ka == ListKind && inPlace:
		if t.EditList(a).Extend(t, b) {
			result = a
		}
	case op == syntax.Add && ka == kb && ka == BytesKind:
		return t.concatText(a, b)
	case op == syntax.Add && ka == kb && (ka == ListKind || ka == TupleKind):
		return t.concatItems(a, b)
	case op == syntax.Mul && ka == ListKind && inPlace && b.Same(Int(1)):
		return a
	case op == syntax.Mul && ka >= StrKind && ka <= ListKind && b.IsInt():
		if result = t.repeat(a, b); result.OK() && inPlace && ka == ListKind {
			t.EditList(a).Items, result = result.List().Items, a
		}
	case op == syntax.Mul && kb >= StrKind && kb <= ListKind && a.IsInt():
		return t.repeat(b, a)
	case a.IsSet() && b.IsSet():
		result = t.operateSets(op, a, b, inPlace)
	default:
		result, _ = t.operateCustom(op, a, b, inPlace)
	}
	switch sequence := ka == StrKind || ka == TupleKind || ka == ListKind; {
	case result.OK() || t.Failed():
		return result
	case sequence && op == syntax.Add:
		return t.Raise(TypeError, `can only concatenate %t (not "%t") to %t`, a, b, a)
	case sequence && op == syntax.Mul:
		return t.Raise(TypeError, "can't multiply sequence by non-int of type '%t'", b)
	}
	return t.Raise(TypeError, "unsupported operand type(s) for %s: '%t' and '%t'", ASCII(op.String()), a, b)
}

// operateCustom asks the types of a and b, and then their bases.
func (t *Thread) operateCustom(op syntax.Op, a, b Value, inPlace bool) (Value, bool) {
	for x, y := a.Type(), b.Type(); x != nil || y != nil; x, y = x.base(), y.base() {
		for _, class := range [...]*Type{x, y} {
			if class != nil && class.Operate != nil {
				if result, known := class.Operate(t, op, a, b, inPlace); known {
					return result, true
				}
			}
		}
	}
	return Fail, false
}

func (c *Type) base() *Type {
	if c == nil {
		return nil
	}
	return c.Base
}

// Neg returns -v.
func (t *Thread) Neg(v Value) Value {
	if v.IsSmall() && v.Small() != math.MinInt64 {
		return Int(-v.Small())
	}
	return t.Unary(syntax.Neg, v)
}

// Unary returns "op v".
func (t *Thread) Unary(op syntax.Op, v Value) Value {
	switch {
	case op == syntax.Not:
		return Bool(!v.Truth())
	case op == syntax.Plus && v.IsNumber():
		return v.Unbool()
	case op == syntax.Invert && v.IsInt():
		return t.Sub(Int(-1), v)
	case op == syntax.Neg && v.IsInt():
		return t.Sub(Int(0), v)
	case op == syntax.Neg && v.IsFloat():
		return Float(-v.Float())
	case op == syntax.Neg && v.IsNumber():
		return t.Complex(-v.Complex())
	}
	if result, known := t.operateCustom(op, v, Fail, false); known {
		return result
	}
	return t.Raise(TypeError, "bad operand type for unary %s: '%t'", ASCII(op.String()), v)
}

// Sign returns -1, 0 or 1 for an int or a bool.
func (v Value) Sign() int {
	if v.Is(BigIntKind) {
		return v.Big().Sign()
	}
	n := v.Unbool().Small()
	return int(n>>63 | int64(uint64(-n)>>63))
}
