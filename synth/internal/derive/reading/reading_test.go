package reading

import (
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

func TestRead(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{"assert x > 0, 'sign'\n if x % 2:\n  return False\n return x < n", "x > 0 and x % 2 == 0 and x < n"},
		{"y = x + 1\n y *= 2\n return y == n", "(x + 1) * 2 == n"},
		{"if n > 0:\n  return x == 1\n return x == 2", "x == 1 if n > 0 else x == 2"},
		{"a, b = x\n return a < b", "len(x) == 2 and x[0] < x[1]"},
		{"for v in x:\n  if v == 0:\n   continue\n  assert n % v == 0\n return True", "all(v == 0 or n % v == 0 for v in x)"},
		{"for v in x:\n  if v == n:\n   return True\n return False", "any(v == n for v in x)"},
		{"p = 1\n for v in x:\n  p *= v\n return p == n", "math.prod(x) == n"},
		{"s = ''\n for v in x:\n  s += str(v)\n return s == n", "''.join(str(v) for v in x) == n"},
		{"for x in x:\n  assert x < n\n return True", "all(x2 < n for x2 in x)"},
		{"x[0] = 1\n return x == n and n > 0", "n > 0"},
	} {
		module, err := syntax.Parse("def sat(x, n):\n " + c.body)
		if err != nil {
			t.Fatal(err)
		}
		r := Reader{}.Read(module.Body[0].(*syntax.Def).Func.Body, Types{"x": eval.Any, "n": eval.Int}, "x")
		if got := syntax.Print(r.Test); got != c.want {
			t.Errorf("%s\ngave %s, want %s", c.body, got, c.want)
		}
	}
}

func TestTypes(t *testing.T) {
	types := Types{"s": eval.Str, "xs": eval.ListOf(eval.Int)}
	for source, want := range map[string]string{
		"2 * s": "str", "xs[0] / 2": "float", "xs[1:]": "List[int]", "max(s.split())": "str",
		"[c for i, c in enumerate(s)]": "List[str]", "sum(v > 0 for v in xs)": "int", "f(s)": "Any",
	} {
		e, _, err := syntax.ParseExpr(source)
		if err != nil {
			t.Fatal(err)
		} else if got := types.Of(e).String(); got != want {
			t.Errorf("%s has type %s, want %s", source, got, want)
		}
	}
}
