package term

import (
	"testing"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// check requires what a function makes of each expression.
func check(t *testing.T, f func(Expr) Expr, cases ...[2]string) {
	t.Helper()
	for _, c := range cases {
		e := parse(c[0])
		before := syntax.Print(e)
		if got := syntax.Print(f(e)); got != c[1] || syntax.Print(e) != before {
			t.Errorf("%s gave %s and became %s, want %s", c[0], got, syntax.Print(e), c[1])
		}
	}
}

func TestMatch(t *testing.T) {
	if m := Match(parse("s[k:] + s[:k]"), "A - B", "X[A:] + X[:A]"); m == nil || NameOf(m.X) != "s" || NameOf(m.A) != "k" {
		t.Errorf("got %v", m)
	}
	for _, c := range [][2]string{{"s[k:] + s[:j]", "X[A:] + X[:A]"}, {"s[1:]", "X[A]"}, {"f(*a)", "f(A)"}, {"x + 1.0", "X + 1"}} {
		if Match(parse(c[0]), c[1]) != nil {
			t.Errorf("%s matches %s", c[0], c[1])
		}
	}
}

func TestSubstitutionRespectsScopes(t *testing.T) {
	check(t, func(e Expr) Expr { return Set(e, "n", parse("xs[i]")) },
		[2]string{"n + 1", "xs[i] + 1"},
		[2]string{"[n for n in n]", "[n for n in xs[i]]"},
		[2]string{"[n * i for i in r]", "[xs[i] * i2 for i2 in r]"},
		[2]string{"lambda n: n", "lambda n: n"},
	)
}

func TestSimplify(t *testing.T) {
	check(t, Simplify,
		[2]string{"0 - (b - a) + 0", "a - b"},
		[2]string{"n + 1 - 1 + m - n", "m"},
		[2]string{"--x * 1", "x"},
		[2]string{"s + t + s", "s + t + s"},
		[2]string{"not a == b", "a != b"},
		[2]string{"not (a < b or not c)", "a >= b and c"},
		[2]string{"0 <= i and i < j and 2 > 1", "0 <= i < j"},
		[2]string{"True if a else False", "a"},
		[2]string{"[a, b][1]", "b"},
		[2]string{"sum([v for v in list(xs)])", "sum(xs)"},
		[2]string{"[v + 1 for i, v in enumerate(xs) if True]", "[v + 1 for v in xs]"},
		[2]string{"[str(v) for v in (w * 2 for w in ws)]", "[str(w * 2) for w in ws]"},
		[2]string{"{(a, b) for a, b in pairs}", "{(a, b) for a, b in pairs}"},
		[2]string{"math.prod(3 for i in range(n))", "3 ** n"},
	)
}

func TestWithoutOnlyWeakens(t *testing.T) {
	check(t, func(e Expr) Expr { return Without(e, "u") },
		[2]string{"a and u > 1", "a"},
		[2]string{"a or u > 1", "True"},
		[2]string{"all(v > 0 and u for v in xs)", "all(v > 0 for v in xs)"},
		[2]string{"all(v > 0 for v in u)", "True"},
	)
}

func TestPolynomial(t *testing.T) {
	check(t, func(e Expr) Expr { return &syntax.Display{Items: Polynomial(e, "x")} },
		[2]string{"(x + a) * (x - 1)", "[-a, a - 1, 1]"},
		[2]string{"x / 2 - b", "[-b, 1 / 2]"},
		[2]string{"x * x * x", "[]"},
		[2]string{"1 / x", "[]"},
	)
}
