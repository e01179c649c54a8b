package fmath

import "math"

// polynomial evaluates up to ten coefficients, lowest first, a pair at a time as glibc does.
func polynomial(x float64, coefficients []float64) (sum float64) {
	x2 := x * x
	x4 := x2 * x2
	powers := [...]float64{1, x2, x4, x4 * x2, x4 * x4}
	for i := 0; i < len(coefficients); i += 2 {
		pair := coefficients[i]
		if i+1 < len(coefficients) {
			pair += float64(x * coefficients[i+1])
		}
		sum += float64(powers[i/2] * pair)
	}
	return sum
}

// A rational is a quotient of polynomials.
type rational struct{ numerator, denominator []float64 }

func (r rational) at(x float64) float64 {
	return polynomial(x, r.numerator) / polynomial(x, r.denominator)
}

// The approximations of the error function that C libraries have from Sun's fdlibm.
var (
	// erf(x)/x - 1, in x², up to erfNearOneFrom
	erfNearZero = rational{
		[]float64{
			0.12837916709551256, -0.3250421072470015, -0.02848174957559851, -0.005770270296489442, -2.3763016656650163e-05,
		},
		[]float64{
			1, 0.39791722395915535, 0.0650222499887673, 0.005081306281875766, 0.00013249473800432164,
			-3.960228278775368e-06,
		},
	}
	// erf(x) - erfOffset, in x - 1, up to erfTailFrom
	erfNearOne = rational{
		[]float64{
			-0.0023621185607526594, 0.41485611868374833, -0.3722078760357013, 0.31834661990116175, -0.11089469428239668,
			0.035478304325618236, -0.002166375594868791,
		},
		[]float64{
			1, 0.10642088040084423, 0.540397917702171, 0.07182865441419627, 0.12617121980876164,
			0.01363708391202905, 0.011984499846799107,
		},
	}
	// log(x·erfc(x)) + x² + 9/16, in 1/x², up to erfFarTailFrom and beyond it
	erfTail = rational{
		[]float64{
			-0.009864944034847148, -0.6938585727071818, -10.558626225323291, -62.375332450326006, -162.39666946257347,
			-184.60509290671104, -81.2874355063066, -9.814329344169145,
		},
		[]float64{
			1, 19.651271667439257, 137.65775414351904, 434.56587747522923, 645.3872717332679,
			429.00814002756783, 108.63500554177944, 6.570249770319282, -0.0604244152148581,
		},
	}
	erfFarTail = rational{
		[]float64{
			-0.0098649429247001, -0.799283237680523, -17.757954917754752, -160.63638485582192, -637.5664433683896,
			-1025.0951316110772, -483.5191916086514,
		},
		[]float64{
			1, 30.33806074348246, 325.7925129965739, 1536.729586084437, 3199.8582195085955,
			2553.0504064331644, 474.52854120695537, -22.44095244658582,
		},
	}
)

const (
	erfNearOneFrom, erfTailFrom, erfFarTailFrom = 0.84375, 1.25, 0x1.6db6ep1
	erfIsOneFrom, erfcIsZeroFrom                = 6, 28
	erfOffset                                   = 0x1.b0ac16p-1
)

// erfcTail returns erfc(x) from erfTailFrom on.
func erfcTail(x float64, far bool) float64 {
	fit := erfTail
	if far {
		fit = erfFarTail
	}
	short := leading(x) // its square is exact
	return plain(Exp(-short*short-9.0/16)) * plain(Exp(float64((short-x)*(short+x))+fit.at(1/(x*x)))) / x
}

// Erf returns the error function.
func Erf(x float64) (y, slack float64) {
	const slope = 2/math.SqrtPi - 1
	switch size := math.Abs(x); {
	case x == 0 || math.IsNaN(x):
		return x, 0
	case size < 0x1p-1015: // scaled so that the product keeps its digits
		y = (16*size + float64(16*slope*size)) / 16
	case size < tiny:
		y = size + float64(slope*size)
	case size < erfNearOneFrom:
		y = size + float64(size*erfNearZero.at(x*x))
	case size < erfTailFrom:
		y = erfOffset + erfNearOne.at(size-1)
	case size < erfIsOneFrom:
		y = 1 - erfcTail(size, size >= erfFarTailFrom)
	default:
		return math.Copysign(1, x), 0
	}
	return within(erfSlack, math.Copysign(y, x))
}

// Erfc returns 1 - erf(x).
func Erfc(x float64) (y, slack float64) {
	const farTailFrom = erfFarTailFrom - 0x1p-19
	switch size := math.Abs(x); {
	case size < 0x1p-56 || math.IsNaN(x):
		return 1 - x, 0
	case x <= -erfIsOneFrom:
		return 2, 0
	case x >= erfcIsZeroFrom:
		return 0, 0
	case size < erfNearOneFrom && x < 0.25:
		y = 1 - (x + float64(x*erfNearZero.at(x*x)))
	case size < erfNearOneFrom:
		y = 0.5 - (float64(x*erfNearZero.at(x*x)) + (x - 0.5))
	case size < erfTailFrom && x > 0:
		y = 1 - erfOffset - erfNearOne.at(x-1)
	case size < erfTailFrom:
		y = 1 + (erfOffset + erfNearOne.at(size-1))
	case x > 0:
		y = erfcTail(x, x >= farTailFrom)
	default:
		y = 2 - erfcTail(size, size >= farTailFrom)
	}
	return within(erfcSlack, y)
}
