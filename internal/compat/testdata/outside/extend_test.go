package outside

import (
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/search"
)

// inverses is the strategy of strategies.md that tries expressions.
type inverses struct{}

func (inverses) Name() string { return "inverses" }

func (inverses) Search(task *search.Task) {
	for _, a := range task.Puzzle.Params {
		for _, m := range task.Puzzle.Params {
			if e, err := eval.ParseExpr("pow(" + a.Name + ", -1, " + m.Name + ")"); err == nil {
				_ = task.TryExpr(e) // some have no inverse
			}
		}
	}
}

func TestStrategyThatTriesExpressions(t *testing.T) {
	const inverse = "def sat(x: int, note='', a=31415926535, p=1000000000039): return 0 < x < p and x * a % p == 1"
	result := solve(t, inverse, synth.OnlyStrategies(inverses{}))
	want(t, result.Sol, "def sol(a=31415926535, p=1000000000039):\n    return pow(a, -1, p)")
	want(t, result.Strategy, "inverses")
}

// following makes a list of the length that the feedback asks for, and submits it with an expression.
type following struct{}

func (following) Name() string { return "following" }

func (following) Search(task *search.Task) {
	miss := task.Measure(eval.ListValue(eval.IntValue(0)), eval.Focus{}).Misses[0]
	length, _ := miss.Right.Int()
	if miss.Need != eval.Equal || !miss.Site.Fixed[1] || miss.Site.Source() != "len(xs) == n" {
		return
	}
	items := make([]eval.Value, length)
	for i := range items {
		items[i] = eval.IntValue(i)
	}
	if answer := eval.ListValue(items...); task.Passes(answer) {
		task.Submit(answer, must(eval.ParseExpr("[i for i in range(n)]")))
	}
}

func TestStrategyThatSubmitsAnExpression(t *testing.T) {
	result := solve(t, "def sat(xs: List[int], n=50): return len(xs) == n and len(set(xs)) == n", synth.OnlyStrategies(following{}))
	want(t, result.Sol, "def sol(n=50):\n    return [i for i in range(n)]")
	want(t, result.Tries, int64(2))
}

func TestOnlyStrategiesRunsNothingElse(t *testing.T) {
	for _, easy := range []string{"def sat(x: int, a=4): return x == a", "def sat(x, a=4): return x == a"} {
		want(t, solve(t, easy, synth.OnlyStrategies(fibonacci{})).Status, synth.Exhausted)
	}
	for _, options := range [][]synth.Option{{synth.OnlyStrategies()}, {synth.OnlyStrategies(fibonacci{}), synth.EnumerateOnly()}} {
		_, err := synth.Solve(t.Context(), synth.Puzzle{Source: square}, options...)
		want(t, err != nil, true)
	}
}

// undoing is the model of library.md that reads the puzzle's tree.
type undoing struct{}

func (undoing) Name() string { return "undoing" }

func (undoing) For(language *grammar.Language) models.Ranker {
	opposite := map[string]string{"+": "{0} - {1}", "-": "{0} + {1}", "*": "{0} // {1}", "^": "{0} ^ {1}"}
	favoured := map[string]bool{}
	for node := range language.Puzzle.Sat().All() {
		if node.Kind() == eval.BinaryNode && node.DependsOnAnswer() {
			favoured[opposite[node.Text()]] = true
		}
	}
	return func(_ grammar.Slot, choices []*grammar.Production, weights []float64) {
		for i, choice := range choices {
			weights[i] = 1
			if favoured[choice.Rule.Template()] || choice.Rule.Kind() == grammar.Copy {
				weights[i] = 30
			}
		}
	}
}

func TestModelThatReadsTheTree(t *testing.T) {
	const puzzle = "def sat(x: int, a=7001, b=90017, c=555555): return (x ^ a) + b == c"
	tries := func(m models.Model) int64 {
		return solve(t, puzzle, synth.EnumerateOnly(), synth.WithModel(m), synth.WithTries(1e5)).Tries
	}
	if own, copying := tries(undoing{}), tries(models.Copying{}); own >= copying {
		t.Errorf("the model takes %d tries, and copying %d", own, copying)
	}
}

func TestExpressionsPassBetweenPackages(t *testing.T) {
	puzzle, long := must(eval.Parse(repeat)), eval.StrValue(strings.Repeat("ab", 1000))
	language := grammar.Default().For(puzzle)
	var derivation *grammar.Derivation = language.Parse(enumerate.Express(puzzle, long, 1e6), eval.Str)
	var e *eval.Expr = language.Syntax(derivation)
	want(t, puzzle.Solution(e), "def sol(n=1000):\n    return 'ab' * n")
	want(t, must(puzzle.Evaluate(t.Context(), e, eval.Limits{})).Value.Hash(), long.Hash())
}
