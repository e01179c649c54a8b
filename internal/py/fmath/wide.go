// Package fmath holds the float functions whose last digit must agree with
// CPython's. Go's own differ from it on a quarter of all inputs.
//
// A good C library is off by barely more than half a unit in the last place. So
// each function here rounds correctly, and calls its result doubtful when the
// exact one is so near halfway between two floats that C might choose the other.
//
// A product that feeds a sum is wrapped in float64, which keeps the compiler from fusing the two.
package fmath

import "math"

// A wide is an unevaluated sum of two floats, which has about 106 bits.
type wide struct{ hi, lo float64 }

// TwoSum returns x + y and the error of rounding it.
func TwoSum(x, y float64) (sum, rest float64) {
	sum = x + y
	part := sum - x
	return sum, (x - (sum - part)) + (y - part)
}

// normal returns hi + lo, where lo is the smaller.
func normal(hi, lo float64) wide { return wide{hi + lo, lo - ((hi + lo) - hi)} }

func of(x float64) wide { return wide{x, 0} }

func (a wide) plus(b wide) wide {
	sum, rest := TwoSum(a.hi, b.hi)
	return normal(sum, rest+(a.lo+b.lo))
}

func (a wide) times(b wide) wide {
	p := float64(a.hi * b.hi)
	return normal(p, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, math.FMA(a.hi, b.hi, -p))))
}

// scaled multiplies by a power of two, or by its negative.
func (a wide) scaled(by float64) wide { return wide{float64(a.hi * by), float64(a.lo * by)} }

func (a wide) over(b wide) wide {
	q := a.hi / b.hi
	return normal(q, a.plus(b.times(of(-q))).hi/b.hi)
}

func (a wide) sqrt() wide {
	root := math.Sqrt(a.hi)
	if root == 0 {
		return of(0)
	}
	return normal(root, (math.FMA(-root, root, a.hi)+a.lo)/(2*root))
}

// rounded returns the nearest float. It is doubtful if an error of about a sixteenth of its last place could change it.
func (a wide) rounded() (float64, bool) { return a.hi, math.FMA(a.lo, 1.14, a.hi) != a.hi }

// ordinary reports whether x is so far from zero and from infinity that wide arithmetic on it loses nothing.
func ordinary(x float64) bool { return math.Abs(x) > 0x1p-900 && math.Abs(x) < 0x1p900 }

// ULP returns the value of x's last place.
func ULP(x float64) float64 {
	x = math.Abs(x)
	if x == math.MaxFloat64 {
		return x - math.Nextafter(x, 0)
	} else if math.IsInf(x, 0) {
		return x
	}
	return math.Nextafter(x, math.Inf(1)) - x
}

// Hypot returns the length of a vector.
func Hypot(coordinates ...float64) (length float64, doubtful bool) {
	longest := 0.0
	for _, x := range coordinates {
		if math.IsInf(x, 0) {
			return math.Inf(1), false
		}
		longest = max(longest, math.Abs(x))
	}
	if longest == 0 || math.IsNaN(longest) {
		return longest, false
	}
	_, exponent := math.Frexp(longest)
	var sum wide
	for _, x := range coordinates {
		x = math.Ldexp(x, -exponent)
		sum = sum.plus(of(x).times(of(x)))
	}
	return sum.sqrt().roundedTimes(exponent)
}

// roundedTimes is rounded for a times 2**exponent.
func (a wide) roundedTimes(exponent int) (float64, bool) {
	f, doubtful := a.rounded()
	result := math.Ldexp(f, exponent)
	return result, doubtful || result != 0 && result < 0x1p-1022 && math.Ldexp(result, -exponent) != f
}
