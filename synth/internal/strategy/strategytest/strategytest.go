// Package strategytest sets up puzzles for the tests of the strategies and their shared methods.
// A puzzle is given as the source that follows "def sat".
package strategytest

import (
	"context"
	"slices"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/search"
)

const memory = 1 << 30

// Parse returns a puzzle.
func Parse(t testing.TB, source string) *eval.Puzzle {
	t.Helper()
	p, err := eval.Parse("def sat" + source)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Value returns the value of a Python expression.
func Value(t testing.TB, expression string) value.Value {
	t.Helper()
	return value.Value(Parse(t, "(x: int, v="+expression+"): return False").Params[0].Value)
}

// Tries returns how many tries a strategy takes to solve a puzzle with no help, or most+1.
func Tries(ctx context.Context, s search.Strategy, p *eval.Puzzle, seed uint64, most int64) int64 {
	tries := most + 1
	search.Search{
		Puzzle: p, Strategies: []search.Strategy{s}, Seed: seed, MostTries: most, Memory: memory,
		Accept: func(found search.Found, _ *eval.Checker) bool {
			if p.Confirm(ctx, p.Solution(eval.LiteralExpr(found.Answer))).Verdict == eval.Correct {
				tries = found.Tries
			}
			return tries <= most
		},
	}.Run(ctx)
	return tries
}

// A Case is a puzzle, and a ceiling on the tries that it may take.
type Case struct {
	Ceiling int64
	Source  string
}

// Solves checks that a strategy keeps to each ceiling, with the median of a few seeds.
func Solves(t *testing.T, s search.Strategy, cases []Case) {
	const seeds = 5
	t.Helper()
	for _, c := range cases {
		var tries []int64
		for seed := range uint64(seeds) {
			tries = append(tries, Tries(t.Context(), s, Parse(t, c.Source), seed, c.Ceiling))
		}
		slices.Sort(tries)
		t.Logf("%v tries, ceiling %d: %q", tries, c.Ceiling, c.Source)
		if tries[seeds/2] > c.Ceiling {
			t.Errorf("%s takes more than %d tries on %q", s.Name(), c.Ceiling, c.Source)
		}
	}
}

// A Func is a strategy that runs a function.
type Func func(*strategy.Context)

// Name implements search.Strategy.
func (Func) Name() string { return "test" }

// Search implements search.Strategy.
func (f Func) Search(task *search.Task) { f(strategy.NewContext(task)) }

// With calls test with the Context of a puzzle. An answer that passes does not end it.
func With(t *testing.T, source string, test func(*strategy.Context)) {
	t.Helper()
	finished := false
	search.Search{
		Puzzle: Parse(t, source), Memory: memory,
		Strategies: []search.Strategy{Func(func(c *strategy.Context) {
			test(c)
			finished = true
		})},
		Accept: func(search.Found, *eval.Checker) bool { return false },
	}.Run(t.Context())
	if !finished {
		t.Errorf("the test of %q did not finish", source)
	}
}
