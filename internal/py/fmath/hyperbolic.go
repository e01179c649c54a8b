package fmath

import "math"

// From oneSided on, e**-x is lost beside e**x.
const oneSided = 22

// halfExp returns e**x / 2, also where e**x would overflow.
func halfExp(x float64) float64 {
	if x < leading(1024*math.Ln2) {
		return plain(Exp(x)) / 2
	}
	root := plain(Exp(x / 2))
	return root / 2 * root
}

// Sinh returns the hyperbolic sine.
func Sinh(x float64) (y, slack float64) {
	switch size := math.Abs(x); {
	case size < tiny:
		return x, 0
	case size < 1:
		t := expm1(size)
		y = (2*t - t*t/(t+1)) / 2
	case size < oneSided:
		t := expm1(size)
		y = (t + t/(t+1)) / 2
	default:
		y = halfExp(size)
	}
	return within(sinhSlack, math.Copysign(y, x))
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) (y, slack float64) {
	switch size := math.Abs(x); {
	case size < tiny:
		return 1, 0
	case leading(size) < math.Ln2/2:
		t := expm1(size)
		y = 1 + t*t/(2*(1+t))
	case size < oneSided:
		t := plain(Exp(size))
		y = t/2 + 0.5/t
	default:
		y = halfExp(size)
	}
	return within(coshSlack, y)
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) (y, slack float64) {
	switch size := math.Abs(x); {
	case size < 0x1p-55 || math.IsNaN(x):
		return x, 0
	case size < 1:
		t := expm1(-2 * size)
		y = -t / (t + 2)
	case size < oneSided:
		y = 1 - 2/(expm1(2*size)+2)
	default:
		return math.Copysign(1, x), 0
	}
	return within(tanhSlack, math.Copysign(y, x))
}

// Asinh returns the inverse hyperbolic sine.
func Asinh(x float64) (y, slack float64) {
	switch size, square := math.Abs(x), float64(x*x); {
	case size < tiny:
		return x, 0
	case leading(size) <= 2:
		y = plain(Log1p(size + square/(1+math.Sqrt(1+square))))
	case leading(size) <= 1/tiny:
		y = plain(Log(2*size + 1/(math.Sqrt(square+1)+size)))
	default:
		y = plain(Log(size)) + math.Ln2
	}
	return within(asinhSlack, math.Copysign(y, x))
}

// Acosh returns the inverse hyperbolic cosine.
func Acosh(x float64) (y, slack float64) {
	t := x - 1
	switch {
	case x < 1:
		return math.NaN(), 0
	case x == 1:
		return 0, 0
	case x <= 2:
		y = plain(Log1p(t + math.Sqrt(2*t+float64(t*t))))
	case x < 1/tiny:
		y = plain(Log(2*x - 1/(x+math.Sqrt(float64(x*x)-1))))
	default:
		y = plain(Log(x)) + math.Ln2
	}
	return within(acoshSlack, y)
}

// Atanh returns the inverse hyperbolic tangent.
func Atanh(x float64) (y, slack float64) {
	switch size := math.Abs(x); {
	case size < tiny:
		return x, 0
	case size < 0.5:
		y = plain(Log1p(2*size + 2*size*size/(1-size)))
	case size <= 1:
		y = plain(Log1p(2 * size / (1 - size)))
	default:
		return math.NaN(), 0
	}
	return within(atanhSlack, math.Copysign(y/2, x))
}
