package fmath

import "math"

// CPython has gamma functions of its own, on Lanczos's approximation with this parameter g and 13 terms.
const lanczosG = 6.024680040776729583740234375

// The terms add up to a quotient of polynomials. These are the coefficients above and below the line, lowest first.
var lanczosTerms = [...][2]float64{
	{23531376880.41076, 0}, {42919803642.6491, 39916800}, {35711959237.35567, 120543840}, {17921034426.03721, 150917976},
	{6039542586.352028, 105258076}, {1439720407.3117216, 45995730}, {248874557.86205417, 13339535},
	{31426415.585400194, 2637558}, {2876370.6289353725, 357423}, {186056.26539522348, 32670},
	{8071.672002365816, 1925}, {210.82427775157936, 66}, {2.5066282746310002, 1},
}

const (
	// gammaSlack, in ulps, covers builds of CPython that fuse products, and the last digits of exp, pow and sin.
	gammaSlack = 16
	// Within atPole of zero, the gamma function is 1/x.
	atPole = 1e-20
)

func lanczosSum(x float64) float64 {
	const inverseFrom = 5 // powers of x might overflow
	var above, below float64
	for i, c := range lanczosTerms {
		if x < inverseFrom {
			c = lanczosTerms[len(lanczosTerms)-1-i]
			above, below = float64(above*x)+c[0], float64(below*x)+c[1]
		} else {
			above, below = above/x+c[0], below/x+c[1]
		}
	}
	return above / below
}

// sinPi returns sin(π·x) for a positive x that is not whole.
func sinPi(x float64) float64 {
	x -= 2 * math.Floor(x/2)
	quarters := math.Round(2 * x)
	return sine(math.Pi*(x-quarters/2), int64(quarters)).hi
}

// Gamma returns the gamma function, or NaN at a pole.
func Gamma(x float64) (y, slack float64) {
	const lastExact, outOfRange, halvesFrom = 23, 200, 140
	size := math.Abs(x)
	switch whole := x == math.Floor(x); {
	case whole && x <= 0 || math.IsNaN(x):
		return math.NaN(), 0
	case whole && x <= lastExact:
		for y = 1; x > 1; x-- {
			y *= x - 1
		}
		return y, 0
	case size < atPole:
		return 1 / x, 0
	case x > outOfRange:
		return math.Inf(1), 0
	case x < -outOfRange:
		return math.Copysign(0, -sinPi(size)), 0
	}
	base, lost := TwoSum(size, lanczosG-0.5)
	correction := -lost * lanczosG / base
	power, times := size-0.5, 1
	if size >= halvesFrom { // the whole power might overflow
		power, times = power/2, 2
	}
	factor, growth := plain(Pow(base, power)), plain(Exp(base))
	if x > 0 {
		y = lanczosSum(size) / growth
		y += float64(correction * y)
	} else {
		y = -math.Pi / sinPi(size) / size * growth / lanczosSum(size)
		y -= float64(correction * y)
	}
	for range times {
		if x > 0 {
			y *= factor
		} else {
			y /= factor
		}
	}
	return within(gammaSlack, y)
}

// Lgamma returns the logarithm of the size of the gamma function, or NaN at a pole.
func Lgamma(x float64) (y, slack float64) {
	const logPi = 1.14472988584940017414
	size := math.Abs(x)
	switch {
	case !finite(x):
		return size, 0
	case x == 1 || x == 2:
		return 0, 0
	case x <= 0 && x == math.Floor(x):
		return math.NaN(), 0
	case size < atPole:
		y, slack = Log(size)
		return -y, slack
	}
	first, second := plain(Log(lanczosSum(size))), float64((size-0.5)*(plain(Log(size+lanczosG-0.5))-1))
	y = first - lanczosG + second
	if x < 0 {
		y = logPi - plain(Log(math.Abs(sinPi(size)))) - plain(Log(size)) - y
	}
	// The terms may cancel, so the slack goes by the largest.
	return y, gammaSlack / 4 * ULP(min(max(math.Abs(y), math.Abs(first), math.Abs(second)), math.MaxFloat64))
}
