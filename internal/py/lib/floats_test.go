package lib_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/internal/testenv"
)

// floatPrelude runs both here and in CPython. An outcome is the numbers in a result, or the name of an exception.
const floatPrelude = `from math import *
def decode(word):
    if ',' in word:
        return complex(*map(float.fromhex, word.split(',')))
    return float.fromhex(word) if 'p' in word or 'n' in word else int(word, 16)
def outcome(f, words):
    try:
        result = f(*map(decode, words.split()))
    except (ArithmeticError, ValueError, TypeError) as e:
        return type(e).__name__
    parts = (result.real, result.imag) if type(result) is complex else result if type(result) is tuple else (result,)
    return ' '.join(map(repr, parts))
`

// A sweep is what CPython made of one expression on many arguments.
type sweep struct {
	Expression          string
	Arguments, Outcomes []string
}

func (s sweep) run(t *testing.T, arguments []string, variant uint64) []string {
	source := fmt.Sprintf("%sf = lambda x, y=0: %s\nresult = ';'.join(outcome(f, a) for a in %q.split(';'))",
		floatPrelude, s.Expression, strings.Join(arguments, ";"))
	got, stop, _ := run(t, source, variant)
	if stop != nil {
		t.Fatalf("%s: %v", s.Expression, stop)
	}
	return strings.Split(got, ";")
}

// numbersIn returns nil for an exception.
func numbersIn(outcome string) (numbers []float64) {
	for word := range strings.FieldsSeq(outcome) {
		f, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return nil
		}
		numbers = append(numbers, f)
	}
	return numbers
}

// ulpsApart is infinite for outcomes of different kinds.
func ulpsApart(got, want string) (ulps float64) {
	x, y := numbersIn(got), numbersIn(want)
	if x == nil || len(x) != len(y) {
		return math.Inf(1)
	}
	for i := range x {
		a, b := math.Float64bits(x[i]), math.Float64bits(y[i])
		if math.Signbit(x[i]) == math.Signbit(y[i]) {
			ulps = max(ulps, float64(max(a, b)-min(a, b)))
		} else {
			return math.Inf(1)
		}
	}
	return ulps
}

// variantsCover reports whether the variants reach want, or pass it on both sides.
func (s sweep) variantsCover(t *testing.T, arguments, want string) bool {
	const variants = 256
	wanted := numbersIn(want)
	below, above := make([]bool, len(wanted)), make([]bool, len(wanted))
	for variant := range uint64(variants) {
		got := s.run(t, []string{arguments}, variant)[0]
		if got == want {
			return true
		}
		if numbers := numbersIn(got); len(numbers) == len(wanted) && numbers != nil {
			for i, f := range numbers {
				below[i], above[i] = below[i] || f <= wanted[i], above[i] || f >= wanted[i]
			}
			if ulpsApart(got, want) < math.Inf(1) && !slices.Contains(below, false) && !slices.Contains(above, false) {
				return true
			}
		}
	}
	return false
}

// Run with -v for a table of the differences.
func TestFloatsAgreeWithCPython(t *testing.T) {
	const (
		draws = 600
		// Results may differ only seldom from those of the library whose formulas package fmath follows.
		followed, mostDiffering = "x86_64 glibc 2.36", 0.02
	)
	script, err := os.ReadFile("testdata/floats.py")
	if err != nil {
		t.Fatal(err)
	}
	var scores []struct {
		expression       string
		cases, differing int
		worst            float64
	}
	var cpython struct {
		Library string
		Sweeps  []sweep
	}
	testenv.Seeds(t, func(seed uint64) {
		testenv.RunPython(t, string(script), []any{floatPrelude, seed, draws}, &cpython)
		if !strings.Contains(cpython.Library, "x86_64 glibc") {
			t.Skip("the bounds are those of glibc on x86-64")
		}
		scores = slices.Grow(scores, len(cpython.Sweeps))[:len(cpython.Sweeps)]
		for k, s := range cpython.Sweeps {
			score := &scores[k]
			score.expression, score.cases = s.Expression, score.cases+len(s.Arguments)
			for i, got := range s.run(t, s.Arguments, 0) {
				if want := s.Outcomes[i]; got != want {
					score.differing, score.worst = score.differing+1, max(score.worst, ulpsApart(got, want))
					if !s.variantsCover(t, s.Arguments[i], want) {
						t.Errorf("%s at %s: got %s, want %s, which no variant covers", s.Expression, s.Arguments[i], got, want)
					}
				}
			}
		}
	})
	for _, s := range scores {
		share := float64(s.differing) / float64(s.cases)
		t.Logf("%-26s %8.3f%% of %d exact, worst %g ulps", s.expression, 100*(1-share), s.cases, s.worst)
		if cpython.Library == followed && share > mostDiffering {
			t.Errorf("%s differs too often", s.expression)
		}
	}
}
