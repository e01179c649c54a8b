package fmath

import "math"

// reducedSine returns sin(r + quarters·π/2) by Taylor's series, for an r from reduce.
func reducedSine(r wide, quarters int64) wide {
	const terms, wideTerms = 11, 4
	lowest := int(1 - quarters&1) // the power in the first term
	minusSquare := r.times(r).scaled(-1)
	var sum wide
	for i := terms - 1; i >= wideTerms; i-- {
		sum.hi = math.FMA(sum.hi, minusSquare.hi, inverseFactorials[lowest+2*i].hi)
	}
	for i := wideTerms - 1; i >= 0; i-- {
		sum = sum.times(minusSquare).plus(inverseFactorials[lowest+2*i])
	}
	if lowest == 1 {
		sum = sum.times(r)
	}
	return sum.scaled(float64(1 - quarters&2))
}

// sine returns sin(x + quarters·π/2).
func sine(x float64, quarters int64) wide {
	r, k := reduce(x)
	return reducedSine(r, k+quarters)
}

func sineAndCosine(x float64) (sin, cos wide) {
	r, k := reduce(x)
	return reducedSine(r, k), reducedSine(r, k+1)
}

// reducible reports whether x is finite, and too large to be its own sine.
func reducible(x float64) bool { return math.Abs(x) >= tiny && finite(x) }

// roundedAt rounds the value of a function at the angle x, given bounds on its slope there and on the ulps by which C errs.
func roundedAt(x float64, value wide, slope, ulps float64) (y, slack float64) {
	ulp, drift := ULP(value.hi), float64(reductionError(x)*slope)
	if math.Abs(value.lo)+drift < (1-ulps)*ulp && value.sure(ulps) {
		return value.hi, 0
	}
	return value.hi, ulp + drift
}

// Sin returns the sine.
func Sin(x float64) (y, slack float64) {
	if !reducible(x) {
		return x + 0*x, 0
	}
	return roundedAt(x, sine(x, 0), 1, usualError)
}

// Cos returns the cosine.
func Cos(x float64) (y, slack float64) {
	if !reducible(x) {
		return 1 + 0*x, 0
	}
	return roundedAt(x, sine(x, 1), 1, usualError)
}

// Tan returns the tangent.
func Tan(x float64) (y, slack float64) {
	const largestError = 0.63
	if !reducible(x) {
		return x + 0*x, 0
	}
	sin, cos := sineAndCosine(x)
	return roundedAt(x, sin.over(cos), 1/(cos.hi*cos.hi), largestError)
}

// angle corrects Go's angle of the point (x, y) with a step of Newton's method.
func angle(y, x wide) (radians, slack float64) {
	const flat = 0x1p-60 // a slope that is lost beside π/2, and is its own angle
	guess := math.Copysign(math.Atan2(math.Abs(y.hi), x.hi), y.hi)
	if slope := math.Abs(y.hi / x.hi); !(slope > flat && slope < 1/flat) {
		return guess, 0
	}
	if !ordinary(x.hi) {
		_, exponent := math.Frexp(x.hi)
		y, x = of(math.Ldexp(y.hi, -exponent)), of(math.Ldexp(x.hi, -exponent))
	}
	sin, cos := sineAndCosine(guess)
	across, along := y.times(cos).minus(x.times(sin)), float64(x.hi*cos.hi)+float64(y.hi*sin.hi)
	return normal(guess, across.hi/along).rounded()
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) (radians, slack float64) { return angle(of(y), of(x)) }

// Atan returns the inverse tangent.
func Atan(x float64) (radians, slack float64) { return Atan2(x, 1) }

// otherLeg returns the square root of 1 - x².
func otherLeg(x float64) wide { return of(1).minus(product(x, x)).sqrt() }

// Asin returns the inverse sine.
func Asin(x float64) (radians, slack float64) { return angle(of(x), otherLeg(x)) }

// Acos returns the inverse cosine.
func Acos(x float64) (radians, slack float64) { return angle(otherLeg(x), of(x)) }
