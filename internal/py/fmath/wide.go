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

// product returns x·y exactly.
func product(x, y float64) wide {
	p := float64(x * y)
	return wide{p, math.FMA(x, y, -p)}
}

func (a wide) plus(b wide) wide {
	sum, rest := TwoSum(a.hi, b.hi)
	return normal(sum, rest+(a.lo+b.lo))
}

func (a wide) minus(b wide) wide { return a.plus(b.scaled(-1)) }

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

// usualError bounds, in ulps, the error of glibc's functions that are nearly correctly rounded.
const usualError = 0.56

// sure reports whether a function of C's that errs by up to so many ulps, which is below 1, must round a as we do.
func (a wide) sure(ulps float64) bool { return math.FMA(a.lo, 0.5/(1-ulps), a.hi) == a.hi }

// rounded returns the nearest float. It has slack if a is so near halfway between two floats that C might choose the other.
func (a wide) rounded() (y, slack float64) {
	if a.sure(usualError) {
		return a.hi, 0
	}
	return a.hi, ULP(a.hi)
}

// roundedTimes is rounded for a positive a times 2**exponent, which may overflow or be subnormal.
func (a wide) roundedTimes(exponent int) (y, slack float64) {
	const leastNormal = -1022
	if y = math.Ldexp(a.hi, exponent); y < twoTo(leastNormal) {
		// A sum with 1 keeps just the digits that a subnormal float has.
		up := exponent - leastNormal
		y, slack = of(1).plus(wide{math.Ldexp(a.hi, up), math.Ldexp(a.lo, up)}).rounded()
		return (y - 1) * twoTo(leastNormal), slack * twoTo(leastNormal)
	}
	if a.sure(usualError) {
		return y, 0
	}
	return within(1, y)
}

// ordinary reports whether x is so far from zero and from infinity that wide arithmetic on it loses nothing.
func ordinary(x float64) bool { return math.Abs(x) > 0x1p-900 && math.Abs(x) < 0x1p900 }

// inverseFactorials holds 1/n!, as far as a series on [-1, 1] needs.
var inverseFactorials = func() (table [30]wide) {
	table[0] = of(1)
	for n := 1; n < len(table); n++ {
		table[n] = table[n-1].over(of(float64(n)))
	}
	return table
}()
