package fmath

import "math"

// largestReduced bounds the angles that sine can reduce without losing digits.
const largestReduced = 1 << 40

// series returns the Taylor series of cos(r) if first is 1, or of sin(r)/r if it is 2, given -r².
func series(minusSquare wide, first int) wide {
	const terms, wideTerms = 11, 4
	sum := of(1)
	for i := terms - 1; i >= 0; i-- {
		divisor := float64((first + 2*i) * (first + 2*i + 1))
		if i >= wideTerms {
			sum.hi = math.FMA(sum.hi, minusSquare.hi/divisor, 1)
		} else {
			sum = of(1).plus(sum.times(minusSquare.over(of(divisor))))
		}
	}
	return sum
}

// sine returns sin(x + quarters·π/2).
func sine(x float64, quarters int64) wide {
	k := math.RoundToEven(x * (2 / math.Pi))
	r := of(x)
	for _, part := range [...]float64{0x1.921fb54442d18p0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110} { // of π/2
		r = r.plus(of(part).times(of(-k)))
	}
	minusSquare := r.times(r).scaled(-1)
	quarters += int64(k)
	sign := float64(1 - quarters&2)
	if quarters&1 != 0 {
		return series(minusSquare, 1).scaled(sign)
	}
	return series(minusSquare, 2).times(r).scaled(sign)
}

func reducible(x float64) bool { return ordinary(x) && math.Abs(x) < largestReduced }

// Sin returns the sine.
func Sin(x float64) (y float64, doubtful bool) {
	if !reducible(x) {
		return math.Sin(x), math.Abs(x) > 1
	}
	return sine(x, 0).rounded()
}

// Cos returns the cosine.
func Cos(x float64) (y float64, doubtful bool) {
	if !reducible(x) {
		return math.Cos(x), math.Abs(x) > 1
	}
	return sine(x, 1).rounded()
}

// Tan returns the tangent.
func Tan(x float64) (y float64, doubtful bool) {
	if !reducible(x) {
		return math.Tan(x), math.Abs(x) > 1
	}
	return sine(x, 0).over(sine(x, 1)).rounded()
}

// angle corrects Go's angle of the point (x, y) with a step of Newton's method.
func angle(y, x wide) (float64, bool) {
	guess := math.Atan2(y.hi, x.hi)
	if !ordinary(x.hi) || !ordinary(y.hi) || !ordinary(guess) {
		return guess, positive(math.Abs(x.hi)) && positive(math.Abs(y.hi))
	}
	sin, cos := sine(guess, 0), sine(guess, 1)
	across, along := y.times(cos).plus(x.times(sin).scaled(-1)), x.times(cos).plus(y.times(sin))
	return normal(guess, across.hi/along.hi).rounded()
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) (radians float64, doubtful bool) { return angle(of(y), of(x)) }

// otherLeg returns the square root of 1 - x².
func otherLeg(x float64) wide { return of(1).plus(of(x).times(of(-x))).sqrt() }

// Asin returns the inverse sine.
func Asin(x float64) (radians float64, doubtful bool) { return angle(of(x), otherLeg(x)) }

// Acos returns the inverse cosine.
func Acos(x float64) (radians float64, doubtful bool) { return angle(otherLeg(x), of(x)) }
