// Package fmath holds the float functions whose last digit must agree with
// CPython's. Go's own differ from it on a quarter of all inputs.
package fmath

import "math"

// Pow returns x to the power y. It is doubtful if a C library might round it the other way.
func Pow(x, y float64) (power float64, doubtful bool) {
	switch {
	case y == 2:
		power = x * x
		return power, math.FMA(x, x, -power) != 0
	case y == 0.5 && x > 0:
		power = math.Sqrt(x)
		return power, math.FMA(power, power, -x) != 0
	}
	return math.Pow(x, y), true
}

// Hypot returns the length of the vector (x, y).
func Hypot(x, y float64) (length float64, doubtful bool) { return math.Hypot(x, y), true }
