package fmath

import "math"

// Hypot returns the length of a vector, as math.hypot does. That is CPython's own work, not C's.
func Hypot(coordinates ...float64) (length, slack float64) {
	longest := 0.0
	for _, x := range coordinates {
		if math.IsInf(x, 0) {
			return math.Inf(1), 0
		}
		longest = max(longest, math.Abs(x))
	}
	if longest == 0 || math.IsNaN(longest) {
		return longest, 0
	}
	_, exponent := math.Frexp(longest)
	var sum wide
	for _, x := range coordinates {
		x = math.Ldexp(x, -exponent)
		sum = sum.plus(product(x, x))
	}
	root := sum.sqrt()
	length = math.Ldexp(root.hi, exponent)
	if root.sure(usualError) && length >= 0x1p-1022 { // CPython is less exact with subnormal floats
		return length, 0
	}
	return within(1, length)
}

// Modulus returns the absolute value of a complex number, as C's hypot does.
func Modulus(c complex128) (length, slack float64) {
	const largestError, rescale = 0.8, 0x1p600
	x, y := math.Abs(real(c)), math.Abs(imag(c))
	if !finite(x) || !finite(y) {
		return math.Hypot(x, y), 0
	}
	long, short, scale := max(x, y), min(x, y), 1.0
	switch {
	case short*0x1p54 <= long:
		return long, 0
	case long > 0x1p400:
		scale = rescale
	case short < 0x1p-400:
		scale = 1 / rescale
	}
	long, short = long/scale, short/scale
	length = correctedRoot(long, short)
	exact := product(long, long).plus(product(short, short)).sqrt()
	if exact.sure(largestError) && exact.hi == length && length*scale >= 0x1p-1022 {
		return length * scale, 0
	}
	return within(1, length*scale)
}

// correctedRoot is Borges's "corrected unfused" hypotenuse.
func correctedRoot(long, short float64) float64 {
	root := math.Sqrt(float64(long*long) + float64(short*short))
	var excess float64 // of its square
	if root <= 2*short {
		d := root - short
		excess = float64(long*(2*d-long)) + float64((d-2*(long-short))*d)
	} else {
		d := root - long
		excess = float64(2*d*(long-2*short)) + (float64((4*d-short)*short) + float64(d*d))
	}
	return root - excess/(2*root)
}

// cbrtFit is glibc's first guess at a cube root between ½ and 1, highest power first.
var cbrtFit = [...]float64{
	-0.145263899385486377, 0.784932344976639262, -1.83469277483613086, 2.44693122563534430,
	-2.11499494167371287, 1.50819193781584896, 0.354895765043919860,
}

// Cbrt returns the cube root, by one step of Halley's method.
func Cbrt(x float64) (y, slack float64) {
	if !positive(math.Abs(x)) {
		return x, 0
	}
	m, exponent := math.Frexp(math.Abs(x))
	for _, c := range cbrtFit {
		y = float64(y*m) + c
	}
	const ofTwo, ofFour float64 = 1.2599210498948731648, 1.5874010519681994748
	cube := float64(y * y * y)
	y = y * (cube + 2*m) / (2*cube + m) * [...]float64{1 / ofFour, 1 / ofTwo, 1, ofTwo, ofFour}[2+exponent%3]
	return within(cbrtSlack, math.Copysign(y*twoTo(exponent/3), x))
}
