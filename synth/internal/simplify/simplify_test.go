package simplify_test

import (
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/simplify"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestAnswer(t *testing.T) {
	const ceiling = 200_000 // steps
	for _, c := range []struct{ source, from, want string }{
		{"(x: List[int]): return 7 in x", "[3, 900, 7, -4]", "[7]"},
		{"(x: int): return abs(x) > 50", "-876543", "87"},
		{"(x: float): return 3.1 < x < 3.2", "3.14159", "3.14"},
		{"(s: str): return len(s) == 6 and s[3] == '!'", "'qZ8!r%'", "'aaa!aa'"},
		{"(x: List[int]): return set(x) == {1, 5, 9}", "[9, 1, 5, 1]", "[1, 5, 9]"},
	} {
		p := strategytest.Parse(t, c.source)
		checker := eval.NewChecker(t.Context(), p, eval.Screen)
		if got := simplify.Answer(checker, p.Type, strategytest.Value(t, c.from), ceiling).String(); got != c.want {
			t.Errorf("%s became %s, want %s", c.from, got, c.want)
		}
	}
}
