package fmath

import "math"

var ln2 = wide{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56}

// ln2High is so short that its product with an exponent is exact. ln2Low is the rest of log(2).
const ln2High, ln2Low = 0x1.62e42feep-1, 0x1.a39ef35793c76p-33

// expSeries returns e**x for |x| < 1. It is slow, and serves to fill tables.
func expSeries(x wide) (sum wide) {
	for n := len(inverseFactorials) - 1; n >= 0; n-- {
		sum = sum.times(x).plus(inverseFactorials[n])
	}
	return sum
}

// tableSize is the number of parts into which exp and log divide a binade.
const tableSize = 128

// rootsOfTwo holds 2**(i/tableSize) as a float, and the share of that float that is missing.
var rootsOfTwo = func() (table [tableSize]struct{ root, missing float64 }) {
	for i := range table {
		exact := expSeries(ln2.times(of(float64(i) / tableSize)))
		table[i].root, table[i].missing = exact.hi, exact.lo/exact.hi
	}
	return table
}()

// exp is Tang's method, with the table size and the polynomial of glibc and musl.
// Like theirs it errs by up to 0.51 ulp, and it breaks ties such as 10.0 ** 23 as they do.
func exp(x wide) (y, slack float64) {
	const (
		outOfRange        = 750
		partHigh, partLow = 0x1.62e42fefap-8, 0x1.cf79abc9e3b3ap-47 // log(2)/tableSize
		c2, c3, c4, c5    = 0x1.ffffffffffdbdp-2, 0x1.555555555543cp-3, 0x1.55555cf172b91p-5, 0x1.1111167a4d017p-7
		rounder           = 0x1.8p52 // a sum with it is a whole number
	)
	if !(math.Abs(x.hi) < outOfRange) {
		return math.Exp(x.hi), 0
	}
	parts := math.FMA(x.hi, tableSize/math.Ln2, rounder) - rounder
	r := math.FMA(parts, -partLow, math.FMA(parts, -partHigh, x.hi)) + x.lo
	entry, exponent := rootsOfTwo[int(parts)&(tableSize-1)], int(math.Floor(parts/tableSize))
	r2 := r * r
	growth := math.FMA(r2*r2, math.FMA(r, c5, c4), math.FMA(r2, math.FMA(r, c3, c2), entry.missing+r))
	y = math.FMA(entry.root, growth, entry.root)
	power := wide{y, math.FMA(entry.root, growth, entry.root-y)}
	if math.Abs(x.hi) < 512 {
		return power.scaled(twoTo(exponent)).rounded()
	}
	if exponent < 0 { // here the libraries round the product
		power = normal(entry.root, float64(entry.root*growth))
	}
	return power.roundedTimes(exponent)
}

// Exp returns e**x.
func Exp(x float64) (y, slack float64) { return exp(of(x)) }

// Exp2 returns 2**x.
func Exp2(x float64) (y, slack float64) { return Pow(2, x) }

// Pow returns x to the power y. The shortcuts for common powers leave near ties to the general method.
func Pow(x, y float64) (power, slack float64) {
	const mostByMultiplying, generalError = 8, 0.52
	switch {
	case y == 2 && ordinary(x*x):
		if p := product(x, x); p.sure(generalError) {
			return p.rounded()
		}
	case y == 0.5 && ordinary(x):
		if p := of(x).sqrt(); p.sure(generalError) {
			return p.rounded()
		}
	case y > 2 && y <= mostByMultiplying && y == math.Floor(y):
		p := product(x, x)
		for range int(y) - 2 {
			p = p.times(of(x))
		}
		if ordinary(p.hi) && p.sure(generalError) {
			return p.rounded()
		}
	}
	return generalPower(x, y)
}

func generalPower(x, y float64) (power, slack float64) {
	if !positive(math.Abs(x)) || !positive(math.Abs(y)) || x < 0 && y != math.Floor(y) {
		return math.Pow(x, y), 0
	}
	l := log(math.Abs(x))
	p := product(y, l.hi)
	power, slack = exp(wide{p.hi, math.FMA(y, l.lo, p.lo)})
	if x < 0 && y/2 != math.Floor(y/2) {
		power = -power
	}
	return power, slack
}

// expm1Fit approaches 6/r · (coth(r/2) - 2/r), given r²/2, by the polynomial that C libraries use.
func expm1Fit(z float64) float64 {
	const (
		c1, c2, c3 = -0x1.11111111110f4p-5, 0x1.a01a019fe5585p-10, -0x1.4ce199eaadbb7p-14
		c4, c5     = 0x1.0cfca86e65239p-18, -0x1.afdb76e09c32dp-23
	)
	z2 := z * z
	return math.FMA(z2*z2, math.FMA(z, c5, c4), math.FMA(z2, math.FMA(z, c3, c2), math.FMA(z, c1, 1)))
}

// Expm1 returns e**x - 1.
func Expm1(x float64) (y, slack float64) {
	const isMinusOneBelow, overflowsAbove = -56 * math.Ln2, 1024 * math.Ln2
	switch {
	case math.Abs(x) < 0x1p-54 || math.IsNaN(x):
		return x, 0
	case x < isMinusOneBelow:
		return -1, 0
	case x > overflowsAbove:
		return math.Inf(1), 0
	}
	return within(expm1Slack, expm1(x))
}

// expm1 splits x into k·log(2) + r, and finds e**r - 1 as r - excess.
func expm1(x float64) float64 {
	k := 0
	if size := leading(math.Abs(x)); size >= leading(1.5*math.Ln2) {
		k = int(float64(x*math.Log2E) + math.Copysign(0.5, x))
	} else if size > math.Ln2/2 {
		k = int(math.Copysign(1, x))
	}
	reduced := normal(x-float64(k)*ln2High, float64(float64(-k)*ln2Low))
	r := reduced.hi
	halfSquare := float64(r * (r / 2))
	fit := expm1Fit(halfSquare)
	t := math.FMA(-fit, r/2, 3)
	cubic := float64(halfSquare * ((fit - t) / math.FMA(-r, t, 6)))
	excess := math.FMA(r, cubic-reduced.lo, -reduced.lo) - halfSquare
	switch {
	case k == 0:
		return r - math.FMA(r, cubic, -halfSquare)
	case k == -1:
		return (r-excess)/2 - 0.5
	case k == 1 && r < -0.25:
		return 2 * (r + 0.5 - excess)
	case k == 1:
		return 1 + 2*(r-excess)
	case k < 0 || k > 56:
		return (1+(r-excess))*2*twoTo(k-1) - 1
	case k < 20:
		return (1 - twoTo(-k) + (r - excess)) * twoTo(k)
	}
	return (r - (excess + twoTo(-k)) + 1) * twoTo(k)
}
