package fmath

import "math"

// HugeAngle is the size from which an angle is reduced by the digits of 2/π, which takes longer.
const HugeAngle = 0x1.921fbp26

// reductionError bounds what glibc loses in reducing the angle x.
func reductionError(x float64) float64 {
	const shareOfOrdinary, ofHuge = 0x1p-108, 0x1p-90
	if math.Abs(x) >= HugeAngle/2 { // its tangent changes method a little earlier
		return ofHuge
	}
	return math.Abs(x) * shareOfOrdinary
}

var halfPi = wide{0x1.921fb54442d18p0, 0x1.1a62633145c07p-54}

// reduce splits a finite x into r + quarters·π/2, with |r| at most about π/4.
func reduce(x float64) (r wide, quarters int64) {
	const restOfHalfPi = -0x1.f1976b7ed8fbcp-110
	if math.Abs(x) >= HugeAngle {
		return reduceHuge(x)
	}
	k := math.RoundToEven(x * (2 / math.Pi))
	r = of(math.FMA(-k, halfPi.hi, x)) // exact
	return r.plus(product(halfPi.lo, -k)).plus(of(float64(-k * restOfHalfPi))), int64(k)
}

// twoOverPi holds the digits of 2/π in base 2**24.
var twoOverPi = [...]float64{
	0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb, 0xc561b7, 0x246e3a,
	0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5, 0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41,
	0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d, 0x367ecf,
	0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d, 0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f,
}

// headroom is the power of two by which a huge angle is divided, so that no product overflows.
const headroom = 600

// reduceHuge is Payne and Hanek's method, on two halves of x whose products with a digit are exact.
func reduceHuge(x float64) (r wide, quarters int64) {
	const splitter = 1<<27 + 1
	small := x * twoTo(-headroom)
	spread := float64(small * splitter)
	upper := spread - (spread - small)
	a, quartersOfA := quarterTurns(upper)
	b, quartersOfB := quarterTurns(small - upper)
	sum, rest := TwoSum(a.hi, b.hi)
	whole := math.RoundToEven(sum)
	sum -= whole
	hi := sum + (rest + a.lo + b.lo)
	return normal(hi, sum-hi+rest+(a.lo+b.lo)).times(halfPi), quartersOfA + quartersOfB + int64(whole)
}

// quarterTurns returns x·2**headroom·2/π as a fraction and a whole number, which is right modulo 4. It takes
// six digits of 2/π: those before them give whole turns, and those after them next to nothing.
func quarterTurns(x float64) (fraction wide, whole int64) {
	const digitBits, wholeTurnsFrom, digitsWithWholePart = 24, 27, 3
	exponent := int(math.Float64bits(math.Abs(x))>>52) - 1023 + headroom
	first := max(exponent-wholeTurnsFrom, 0) / digitBits
	x *= twoTo(headroom - digitBits*first)
	var products [6]float64
	for i := range products {
		x /= 1 << digitBits
		products[i] = float64(x * twoOverPi[first+i])
		if i < digitsWithWholePart {
			nearest := math.RoundToEven(products[i])
			products[i], whole = products[i]-nearest, whole+int64(nearest)
		}
	}
	sum := 0.0
	for i := len(products) - 1; i >= 0; i-- {
		sum += products[i]
	}
	lost := -sum
	for _, p := range products {
		lost += p
	}
	nearest := math.RoundToEven(sum)
	return normal(sum-nearest, lost), whole + int64(nearest)
}
