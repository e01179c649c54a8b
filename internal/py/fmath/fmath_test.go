package fmath_test

import (
	"math"
	"testing"

	"github.com/p3synth/p3synth/internal/py/fmath"
)

// Package lib sweeps all of these functions against CPython.

func TestExactPowersHaveNoSlack(t *testing.T) {
	for _, c := range [][3]float64{
		{2, 1000, 0x1p1000}, {2, -1074, 0x1p-1074}, {-3, 5, -243}, {10, 22, 1e22}, {81, 0.25, 3}, {4, -1.5, 0.125},
		{1, 1e300, 1}, {-1, 1e300, 1}, {2, 1e300, math.Inf(1)}, {0.5, 1e300, 0}, {7, 0, 1},
	} {
		if got, slack := fmath.Pow(c[0], c[1]); got != c[2] || slack != 0 {
			t.Errorf("%v ** %v: got %v with slack %v", c[0], c[1], got, slack)
		}
	}
}

var sink float64

func BenchmarkFunctions(b *testing.B) {
	power := func(y float64) func(float64) (float64, float64) {
		return func(x float64) (float64, float64) { return fmath.Pow(x, y) }
	}
	for name, f := range map[string]func(float64) (float64, float64){
		"square": power(2), "root": power(0.5), "cube": power(3), "pow": power(1.7),
		"exp": fmath.Exp, "log": fmath.Log, "log10": fmath.Log10, "sin": fmath.Sin, "tan": fmath.Tan, "asin": fmath.Asin, "atan": fmath.Atan,
		"expm1": fmath.Expm1, "log1p": fmath.Log1p, "sinh": fmath.Sinh, "tanh": fmath.Tanh, "asinh": fmath.Asinh, "cbrt": fmath.Cbrt,
		"erfc": fmath.Erfc, "gamma": fmath.Gamma, "lgamma": fmath.Lgamma,
		"huge sin": func(x float64) (float64, float64) { return fmath.Sin(x * 1e200) },
		"hypot":    func(x float64) (float64, float64) { return fmath.Hypot(x, 2) },
		"modulus":  func(x float64) (float64, float64) { return fmath.Modulus(complex(x, 2)) },
	} {
		b.Run(name, func(b *testing.B) {
			for i := range b.N {
				sink, _ = f(float64(i%997+1) / 1000)
			}
		})
	}
}
