package split_test

import (
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/split"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// examples returns a puzzle whose outputs are those of a Python expression over a, for each of some inputs.
func examples(t *testing.T, inputs, output string) *eval.Puzzle {
	e := eval.Examples{Names: []string{"a"}}
	pairs := strategytest.Value(t, "[(a, "+output+") for a in "+inputs+"]")
	values, _ := eval.Value(pairs).Items()
	for _, pair := range values {
		both, _ := pair.Items()
		e.Cases = append(e.Cases, eval.Instance{Inputs: both[:1], Output: both[1]})
	}
	p, err := e.Puzzle(t.Context(), eval.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

const (
	names   = "['ada king', 'Grace B Hopper', 'al x', 'Edsger Dijkstra', 'jo march', 'Don E Knuth', 'max born']"
	lists   = "[[4, 9, 2, 7], [15, 8, 8, 1, 30], [6, 11, 3], [21, 5, 12, 10], [13, 17, 40, 2, 9]]"
	numbers = "[37, 512, 90, 1204, 77, 8]"
)

// Each method must find, within a ceiling of steps, a program that the enumerator alone does not.
func TestEachMethod(t *testing.T) {
	const ceiling = 100_000_000
	for _, c := range []struct{ method, inputs, output string }{
		{"concatenate", names, "'<' + a.split()[-1] + ', ' + a[0] + '.>'"},
		{"concatenate", lists, "[0, 0] + sorted(a) + a[::-1] + [len(a)]"},
		{"arithmetic", lists, "sum(a) * max(a) - min(a) * len(a)"},
		{"map", lists, "[x * x - max(a) + 1 for x in a]"},
		{"map", lists, "[x * y + y for x, y in zip(a, a[::-1])]"},
		{"filter", lists, "[x for x in a if x > a[0] or x % 2 == 0]"},
		{"filter", lists, "[x for x, y in zip(a, a[::-1]) if x + 3 > y]"},
		{"fold", lists, "[sum(x * 3 ** (i - j) for j, x in enumerate(a[:i + 1])) for i in range(len(a))]"},
		{"join", names, "'-'.join(w[-1] + '.' + w for w in a.split())"},
		{"convert", numbers, "str(a * a - 3 * a - 1)"},
		{"conditional", names, "a.upper() + '!' if a.islower() else a[:3]"},
		{"conditional", "['Elm', 'Oak', 'FIR', 'ash']", "'loud' if a.isupper() else 'quiet'"},
	} {
		p := examples(t, c.inputs, c.output)
		solve := func(wholeOnly bool) (methods []string) {
			solver := split.Solver{
				Context: t.Context(), Enumerator: enumerate.Enumerator{Model: models.Copying{}}, Builder: tree.NewBuilder(1 << 30),
				WholeOnly: wholeOnly, Charge: func(int64, int64) bool { return true },
			}
			solver.Solve(split.Problem{Puzzle: p, Offer: func(e syntax.Expr, method string) bool {
				t.Log(method, syntax.Print(e))
				methods = append(methods, method)
				return method == c.method
			}}, ceiling)
			return methods
		}
		if methods := solve(false); len(methods) == 0 || methods[len(methods)-1] != c.method {
			t.Errorf("%s: found by %v, want %s", c.output, methods, c.method)
		}
		if methods := solve(true); methods != nil {
			t.Errorf("%s needs no split", c.output)
		}
	}
}

func TestAnInstanceThatIsFailedIsAdded(t *testing.T) {
	p := examples(t, "[[i % 9 + 1, 0] for i in range(9)] + [[i, i - 1, 0] for i in range(2, 200)] + [[3, 50, 1]]", "max(a)")
	solver := split.Solver{Context: t.Context(), Builder: tree.NewBuilder(1 << 30), Charge: func(int64, int64) bool { return true }}
	found := ""
	solver.Solve(split.Problem{Puzzle: p, Offer: func(e syntax.Expr, _ string) bool {
		found = syntax.Print(e)
		return true
	}}, 10_000_000)
	if found != "max(a)" {
		t.Errorf("got %q", found)
	}
}
