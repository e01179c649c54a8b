// Package fmath holds the float functions whose last digit must agree with
// CPython's, which is to say with the C library's. Go's own often differ from it.
//
// The model is glibc 2.36 on x86-64 with FMA. Where it is off by barely more than half a unit in the
// last place (an ulp), a function here rounds correctly. Where it rounds a known formula
// step by step, a function here takes the same steps, so their order must not change.
//
// Each function also returns its slack: how far from the result another C library's
// may be. The slack is 0 where they agree.
//
// A product that feeds a sum is wrapped in float64, which keeps the compiler from fusing the two.
package fmath

import "math"

// ULP returns the value of x's last place.
func ULP(x float64) float64 {
	x = math.Abs(x)
	if !finite(x) {
		return x
	}
	const exponentBits = 0x7ff << 52
	return max(math.Float64frombits(math.Float64bits(x)&exponentBits)*0x1p-52, math.SmallestNonzeroFloat64)
}

// within gives y a slack of so many ulps.
func within(ulps, y float64) (_, slack float64) {
	if !finite(y) {
		return y, 0
	}
	return y, ulps * ULP(y)
}

// plain drops the slack of a step whose error the whole formula's slack covers.
func plain(y, _ float64) float64 { return y }

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func positive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// leading returns the first 21 bits of x. C libraries choose a formula by these alone.
func leading(x float64) float64 { return math.Float64frombits(math.Float64bits(x) >> 32 << 32) }

// twoTo returns 2**k, for k from -1022 to 1023.
func twoTo(k int) float64 { return math.Float64frombits(uint64(k+1023) << 52) }

// The slack, in ulps, of the formulas that are not nearly correctly rounded. Each is twice the largest
// error known in glibc's (Gladman, Innocente, Mather and Zimmermann, "Accuracy of mathematical
// functions"), because another library, or a build that fuses products, may err the other way.
const (
	expm1Slack, log1pSlack, log10Slack = 1, 1, 3
	sinhSlack, coshSlack, tanhSlack    = 3, 3, 4
	asinhSlack, acoshSlack, atanhSlack = 3, 4, 3
	cbrtSlack, erfSlack, erfcSlack     = 7, 2, 10
)

// Below tiny, x² is lost beside 1, and so is 1 beside the square of 1/tiny.
const tiny = 0x1p-28
