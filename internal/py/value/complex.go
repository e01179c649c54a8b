package value

import (
	"math"

	"github.com/p3synth/p3synth/internal/py/fmath"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

// ComplexOf returns any number as a complex128. It raises for anything else.
func (t *Thread) ComplexOf(v Value) (complex128, bool) {
	if v.Is(ComplexKind) {
		return v.Complex(), true
	}
	f, ok := t.Real(v)
	return complex(f, 0), ok
}

// operateComplex returns Fail without raising if complex numbers lack the operator.
func (t *Thread) operateComplex(op syntax.Op, a, b Value) Value {
	if op > syntax.Div && op != syntax.Pow {
		return Fail
	}
	x, okX := t.ComplexOf(a)
	y, okY := t.ComplexOf(b)
	t.Charge(4)
	switch {
	case !okX || !okY:
		return Fail
	case op == syntax.Add:
		return t.Complex(x + y)
	case op == syntax.Sub:
		return t.Complex(x - y)
	case op == syntax.Mul:
		return t.Complex(multiply(x, y))
	case op == syntax.Pow:
		return t.powComplex(x, y)
	case y == 0:
		return t.Raise(ZeroDivisionError, "complex division by zero")
	}
	return t.Complex(divide(x, y))
}

// The conversions to float64 below keep the compiler from fusing a product with a sum.

func multiply(x, y complex128) complex128 {
	return complex(float64(real(x)*real(y))-float64(imag(x)*imag(y)), float64(real(x)*imag(y))+float64(imag(x)*real(y)))
}

// divide is Smith's method.
func divide(x, y complex128) complex128 {
	if math.Abs(real(y)) >= math.Abs(imag(y)) {
		ratio := imag(y) / real(y)
		scale := real(y) + float64(imag(y)*ratio)
		return complex((real(x)+float64(imag(x)*ratio))/scale, (imag(x)-float64(real(x)*ratio))/scale)
	}
	ratio := real(y) / imag(y)
	scale := float64(real(y)*ratio) + imag(y)
	return complex((float64(real(x)*ratio)+imag(x))/scale, (float64(imag(x)*ratio)-real(x))/scale)
}

const zeroToAPower = "0.0 to a negative or complex power"

func (t *Thread) powComplex(x, y complex128) Value {
	const mostByMultiplying = 100
	t.Charge(100)
	power := complex128(1)
	switch n := real(y); {
	case x == 0 && (imag(y) != 0 || n < 0):
		return t.Raise(ZeroDivisionError, zeroToAPower)
	case imag(y) == 0 && n == math.Floor(n) && math.Abs(n) <= mostByMultiplying:
		for k := int(math.Abs(n)); k > 0; k, x = k>>1, multiply(x, x) {
			if k&1 != 0 {
				power = multiply(power, x)
			}
		}
		if n < 0 && power == 0 {
			return t.Raise(ZeroDivisionError, zeroToAPower)
		} else if n <= 0 {
			power = divide(1, power)
		}
	case x == 0:
		power = 0
	default:
		radius, angle := t.Settle(fmath.Modulus(x)), t.Settle(fmath.Atan2(imag(x), real(x)))
		length, phase := t.Pow(radius, n), float64(angle*n)
		if imag(y) != 0 {
			length /= t.Settle(fmath.Exp(angle * imag(y)))
			phase += float64(imag(y) * t.Settle(fmath.Log(radius)))
		}
		if math.IsInf(phase, 0) { // CPython takes the cosine's complaint for its own
			return t.Raise(ZeroDivisionError, zeroToAPower)
		}
		power = complex(length*t.Settle(fmath.Cos(phase)), length*t.Settle(fmath.Sin(phase)))
	}
	if math.IsInf(real(power), 0) || math.IsInf(imag(power), 0) {
		return t.Raise(OverflowError, "complex exponentiation")
	}
	return t.Complex(power)
}
