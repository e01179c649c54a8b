package fmath_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/p3synth/p3synth/internal/py/fmath"
	"github.com/p3synth/p3synth/internal/testenv"
)

type function = func(x, y float64) (float64, bool)

func ofX(f func(float64) (float64, bool)) function {
	return func(x, _ float64) (float64, bool) { return f(x) }
}

// x is positive, and y is between -1 and 1.
var functions = map[string]function{
	"x ** 2":        func(x, _ float64) (float64, bool) { return fmath.Pow(x, 2) },
	"(-x) ** 3":     func(x, _ float64) (float64, bool) { return fmath.Pow(-x, 3) },
	"x ** -7":       func(x, _ float64) (float64, bool) { return fmath.Pow(x, -7) },
	"x ** 0.5":      func(x, _ float64) (float64, bool) { return fmath.Pow(x, 0.5) },
	"x ** (32 * y)": func(x, y float64) (float64, bool) { return fmath.Pow(x, 32*y) },
	"exp(512 * y)":  func(_, y float64) (float64, bool) { return fmath.Exp(512 * y) },
	"asin(y)":       func(_, y float64) (float64, bool) { return fmath.Asin(y) },
	"acos(y)":       func(_, y float64) (float64, bool) { return fmath.Acos(y) },
	"hypot(x, y)":   func(x, y float64) (float64, bool) { return fmath.Hypot(x, y) },
	"atan2(x, y)":   fmath.Atan2,
	"log(x)":        ofX(fmath.Log), "log2(x)": ofX(fmath.Log2), "log10(x)": ofX(fmath.Log10),
	"sin(x)": ofX(fmath.Sin), "cos(x)": ofX(fmath.Cos), "tan(x)": ofX(fmath.Tan),
}

func TestOnlyDoubtfulResultsDifferFromCPython(t *testing.T) {
	const script = `
import json, math, sys
names, points = json.load(sys.stdin)
json.dump([[f(float(x), float(y)) for x, y in points] for f in [eval("lambda x, y: " + n, vars(math)) for n in names]], sys.stdout)
`
	testenv.Seeds(t, func(seed uint64) {
		rng, points := rand.New(rand.NewPCG(seed, 0)), make([][2]float64, 5000)
		for i := range points {
			points[i] = [2]float64{math.Exp(20*rng.Float64() - 8), 2*rng.Float64() - 1}
		}
		var names []string
		for name := range functions {
			names = append(names, name)
		}
		var want [][]float64
		testenv.RunPython(t, script, []any{names, points}, &want)
		for k, name := range names {
			differing := 0
			for i, p := range points {
				if got, doubtful := functions[name](p[0], p[1]); got != want[k][i] {
					if differing++; !doubtful || math.Nextafter(got, want[k][i]) != want[k][i] {
						t.Errorf("%s at %v: got %v (doubtful: %v), want %v", name, p, got, doubtful, want[k][i])
					}
				}
			}
			t.Logf("%s differs on %d of %d", name, differing, len(points))
		}
	})
}

func TestExactPowersAreNotDoubted(t *testing.T) {
	for _, c := range [][3]float64{
		{2, 1000, 0x1p1000}, {2, -1074, 0x1p-1074}, {-3, 5, -243}, {10, 22, 1e22}, {81, 0.25, 3}, {4, -1.5, 0.125},
		{1, 1e300, 1}, {-1, 1e300, 1}, {2, 1e300, math.Inf(1)}, {0.5, 1e300, 0}, {7, 0, 1},
	} {
		if got, doubtful := fmath.Pow(c[0], c[1]); got != c[2] || doubtful {
			t.Errorf("%v ** %v: got %v (doubtful: %v)", c[0], c[1], got, doubtful)
		}
	}
}
