package fmath

import "math"

var ln2 = wide{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56}

// expm1 returns e**x - 1 for |x| < 0.4, by a series for x/32 and five doublings.
func expm1(x wide) wide {
	r := x.scaled(1.0 / 32)
	tail := 1.0 / 362880
	for _, c := range [...]float64{1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6} {
		tail = math.FMA(tail, r.hi, c)
	}
	p := r.plus(r.times(r).times(normal(0.5, float64(tail*r.hi))))
	for range 5 {
		p = p.scaled(2).plus(p.times(p))
	}
	return p
}

func exp(x wide) (float64, bool) {
	if !(math.Abs(x.hi) < 750) {
		return math.Exp(x.hi), false
	}
	k := math.RoundToEven(x.hi * math.Log2E)
	return of(1).plus(expm1(x.plus(ln2.times(of(-k))))).roundedTimes(int(k))
}

// log corrects Go's logarithm of a positive, finite x with a step of Newton's method.
func log(x float64) wide {
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = 2*m, exponent-1
	}
	guess := math.Log(m)
	correction := expm1(of(-guess)).times(of(m)).plus(of(m - 1))
	return ln2.times(of(float64(exponent))).plus(normal(guess, correction.hi))
}

func positive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Exp returns e**x.
func Exp(x float64) (y float64, doubtful bool) { return exp(of(x)) }

// Log returns the natural logarithm.
func Log(x float64) (y float64, doubtful bool) {
	if !positive(x) {
		return math.Log(x), false
	}
	return log(x).rounded()
}

// Log2 returns the binary logarithm.
func Log2(x float64) (y float64, doubtful bool) {
	if !positive(x) {
		return math.Log(x), false
	}
	return log(x).over(ln2).rounded()
}

// Log10 returns the decimal logarithm. C libraries do not round it correctly, so this takes
// the steps that most of them take, and is sure only of the powers of ten.
func Log10(x float64) (y float64, doubtful bool) {
	const log2High, log2Low = 0x1.34413509f6p-2, 0x1.9fef311f12b36p-42
	if !positive(x) {
		return math.Log(x), false
	}
	m, exponent := math.Frexp(x)
	if exponent > 0 {
		m, exponent = 2*m, exponent-1
	}
	k := float64(exponent)
	y = float64(k*log2Low) + float64(math.Log10E*log(m).hi) + float64(k*log2High)
	return y, y != math.Floor(y) || x != math.Pow10(int(y))
}

// Pow returns x to the power y.
func Pow(x, y float64) (power float64, doubtful bool) {
	const mostByMultiplying = 64
	if y == 2 && ordinary(x*x) {
		return of(x).times(of(x)).rounded()
	}
	whole := y == math.Floor(y)
	switch {
	case !positive(math.Abs(x)) || !positive(math.Abs(y)) || x < 0 && !whole:
		return math.Pow(x, y), false
	case y == 0.5 && ordinary(x):
		return of(x).sqrt().rounded()
	case whole && math.Abs(y) <= mostByMultiplying:
		if p := wholePower(of(x), int(math.Abs(y))); ordinary(p.hi) && y < 0 {
			return of(1).over(p).rounded()
		} else if ordinary(p.hi) {
			return p.rounded()
		}
	}
	if l := log(math.Abs(x)); math.Abs(l.hi*y) < 750 {
		power, doubtful = exp(l.times(of(y)))
	} else {
		power = math.Exp(l.hi * y)
	}
	if x < 0 && y/2 != math.Floor(y/2) {
		power = -power
	}
	return power, doubtful
}

func wholePower(x wide, n int) wide {
	power := of(1)
	for ; n > 1; n, x = n>>1, x.times(x) {
		if n&1 != 0 {
			power = power.times(x)
		}
	}
	return power.times(x)
}
