package fmath

import "math"

// log scales its argument into the binade that starts at the float with these bits, which is near √½.
const (
	logStart = 0x3fe69555 << 32
	partBits = 1 << 52 / tableSize // the floats in one part of that binade
)

// logTable holds a short inverse of the middle of each part, and minus the logarithm of that inverse.
var logTable = func() (table [tableSize]struct{ inverse, high, low float64 }) {
	const highUnit = 0x1p-43 // makes the sum of high with a multiple of log(2) exact
	for i := range table {
		middle, grid := math.Float64frombits(logStart+uint64(i)*partBits+partBits/2), float64(tableSize)
		if middle > 1 {
			grid *= 2
		}
		inverse := math.Round(grid/middle) / grid
		high := math.Round(-math.Log(inverse)/highUnit) * highUnit
		gap := of(1).minus(expSeries(of(high)).times(of(inverse))).hi
		table[i].inverse, table[i].high, table[i].low = inverse, high, gap+gap*gap/2
	}
	return table
}()

// log returns about 68 bits of the logarithm of a positive, finite x, as the pow of glibc and musl finds them.
func log(x float64) wide {
	const (
		twoHigh, twoLow = 0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45 // log(2)
		c3, c4, c5      = 0x1.555555555556p-2, -0x1.0000000000006p-2, 0x1.999999959554ep-3
		c6, c7, c8      = -0x1.555555529a47ap-3, 0x1.2495b9b4845e9p-3, -0x1.0002b8b263fc3p-3
	)
	k := 0.0
	if x < 0x1p-1022 {
		x, k = x*0x1p52, -52
	}
	offset := int64(math.Float64bits(x) - logStart)
	entry := logTable[uint64(offset)/partBits%tableSize]
	k += float64(offset >> 52)
	r := math.FMA(math.Float64frombits(logStart+uint64(offset)%(1<<52)), entry.inverse, -1) // exact
	r2 := float64(r * r)
	linear := normal(k*twoHigh+entry.high, r)
	quadratic := normal(linear.hi, -r2/2)
	rest := math.FMA(k, twoLow, entry.low) + linear.lo - math.FMA(r, r, -r2)/2 + quadratic.lo
	tail := math.FMA(r2, math.FMA(r2, math.FMA(r, c8, c7), math.FMA(r, c6, c5)), math.FMA(r, c4, c3))
	return normal(quadratic.hi, math.FMA(r*r2, tail, rest))
}

// Log returns the natural logarithm.
func Log(x float64) (y, slack float64) {
	if !positive(x) {
		return math.Log(x), 0
	}
	return log(x).rounded()
}

// Log2 returns the binary logarithm.
func Log2(x float64) (y, slack float64) {
	if !positive(x) {
		return math.Log(x), 0
	}
	return log(x).over(ln2).rounded()
}

// Log10 returns the decimal logarithm. It is sure only of the powers of ten.
func Log10(x float64) (y, slack float64) {
	const log2High, log2Low = 0x1.34413509f6p-2, 0x1.9fef311f12b36p-42
	if !positive(x) {
		return math.Log(x), 0
	}
	m, exponent := math.Frexp(x)
	if exponent > 0 {
		m, exponent = 2*m, exponent-1
	}
	k := float64(exponent)
	y = float64(k*log2Low) + float64(math.Log10E*log(m).hi) + float64(k*log2High)
	if y == math.Floor(y) && x == math.Pow10(int(y)) {
		return y, 0
	}
	return within(log10Slack, y)
}

// log1pFit approaches 2·atanh(s)/s - 2, given s², by the polynomial that C libraries use.
func log1pFit(z float64) float64 {
	const (
		c1, c2, c3     = 0x1.5555555555593p-1, 0x1.999999997fa04p-2, 0x1.2492494229359p-2
		c4, c5, c6, c7 = 0x1.c71c51d8e78afp-3, 0x1.7466496cb03dep-3, 0x1.39a09d078c69fp-3, 0x1.2f112df3e5244p-3
	)
	z2 := z * z
	z4 := z2 * z2
	lowTerms := math.FMA(z, c1, z2*math.FMA(z, c3, c2))
	return math.FMA(z4*z2, math.FMA(z, c7, c6), math.FMA(z4, math.FMA(z, c5, c4), lowTerms))
}

// Log1p returns log(1 + x).
func Log1p(x float64) (y, slack float64) {
	switch size := math.Abs(x); {
	case !positive(1 + x):
		return math.Log(1 + x), 0
	case size < 0x1p-54:
		return x, 0
	case size < tiny/2:
		return within(log1pSlack, x-x*x/2)
	}
	return within(log1pSlack, log1p(x))
}

// log1p splits 1 + x into 2**k · (1 + f), with 1 + f between √½ and √2.
func log1p(x float64) float64 {
	const lowest, highest = -0x1.2bec4p-2, 0x1.a827ap-2 // about √½ - 1 and √2 - 1
	k, f, lost := 0.0, x, 0.0
	if x <= lowest || x >= highest {
		sum := x
		if x < 1<<53 {
			sum, lost = TwoSum(1, x)
		}
		m, exponent := math.Frexp(sum)
		if m < leading(math.Sqrt2/2) {
			m, exponent = 2*m, exponent-1
		}
		k, f, lost = float64(exponent), m-1, lost/sum
	}
	halfSquare, small := float64(f/2*f), math.FMA(k, ln2Low, lost)
	if k != 0 && f >= -3*0x1p-21 && f < 0x1p-20 { // two terms of the series are enough
		return k*ln2High - (float64(halfSquare*math.FMA(-2.0/3, f, 1)) - small - f)
	}
	s := f / (2 + f)
	cubic := float64(s * (halfSquare + log1pFit(s*s)))
	if k == 0 {
		return f - (halfSquare - cubic)
	}
	return k*ln2High - (halfSquare - (cubic + small) - f)
}
