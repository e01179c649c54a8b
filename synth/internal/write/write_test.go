package write_test

import (
	"testing"

	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
	"github.com/p3synth/p3synth/synth/internal/write"
)

func TestShortest(t *testing.T) {
	p := strategytest.Parse(t, "(answer: str, n=1000, a=5129, d=17, s='a text that is rather long', nums=[40, 7, 300, 12, 99]): return False")
	for _, c := range []struct{ value, want string }{
		{"'ab' * 1000", "'ab' * n"},
		{"'a' * 5129 + 'd' * 17", "'a' * a + 'd' * d"},
		{"[0] * 1000 + [29]", "[0] * n + [29]"},
		{"[1] * 1001", "[1] * (n + 1)"},
		{"[[0] * 17] * 5112", "[[0] * d] * (a - d)"},
		{"list(range(17, 1000))", "list(range(d, n))"},
		{"[7] + list(range(0, 5129, 17))", "[7] + list(range(0, a, d))"},
		{"set(range(1000))", "set(range(n))"},
		{"tuple(range(1, 1001))", "tuple(range(1, n + 1))"},
		{"' '.join(map(str, range(1000)))", "' '.join(map(str, range(n)))"},
		{"'(' * 17 + 'a text that is rather long'", "'(' * d + s"},
		{"2 ** 1000 - 1", "2 ** n - 1"},
		{"int('7' * 1000)", "int('7' * n)"},
	} {
		if got := syntax.Print(write.Shortest(grammar.Default().For(p).Copies(), strategytest.Value(t, c.value)).Expr); got != c.want {
			t.Errorf("%s is written as %.80s, want %s", c.value, got, c.want)
		}
	}
}
