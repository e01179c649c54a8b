package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
)

func parse(t testing.TB, source string) *eval.Puzzle {
	t.Helper()
	p, err := eval.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func valueOf(t testing.TB, x any) eval.Value {
	t.Helper()
	v, err := eval.ValueOf(x)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// Each puzzle accepts 3 and rejects 2 only if every check starts afresh.
func TestChecksShareNoState(t *testing.T) {
	for name, source := range map[string]string{
		"default":        "def sat(x: int, seen=[]):\n seen.append(x)\n return seen == [3]",
		"nested default": "def sat(x: int, rows=[[0], [0]]):\n rows[1][0] += x\n return rows == [[0], [3]]",
		"constant":       "def sat(x: int):\n a = [0] * 2\n a[0] += x\n return a == [3, 0]",
		"alias":          "def sat(x: int, n=2):\n a = [[0] * n]\n b = a[0]\n b[x - 2] += 1\n return a == [[0, 1]]",
		"in a loop":      "def sat(x: int):\n rows = [[1] for _ in range(x)]\n rows[0].append(x)\n return sum(map(len, rows)) == 4",
		"identity":       "def sat(x: int):\n rows = [[1] for _ in range(x)]\n return rows[0] is not rows[1] and x == 3",
		"global":         "total = 0\ndef sat(x: int):\n global total\n total += x\n return total == 3",
		"global list":    "log = []\ndef note(x):\n log.append(x)\n return len(log)\ndef sat(x: int):\n return note(0) + x == 4",
		"iterator":       "digits = iter([3, 2])\ndef sat(x: int):\n return next(digits) == x",
		"local iterator": "def sat(x: int):\n it = zip([3, 2])\n return next(it) == (x,)",
		"random":         "import random\nrandom.seed(0)\ndef sat(x: int):\n return [random.randrange(4) for _ in range(3)] == [x, 3, 0]",
		"helper default": "def sat(x: int):\n def f(memo=[]):\n  memo.append(1)\n  return len(memo)\n return f() + f() == x",
		"lazy constant":  "def sat(x: int, d=0):\n return x == 3 or x == 2 and 1 // d == 0",
		"recursion":      "def sat(x: int, n=0):\n return x == n + 2 if n + 0 else sat(x, 1)",
		"set":            "def sat(x: int, s={1}):\n s |= {x}\n return s == {1, 3}",
		"dict":           "def sat(x: int):\n d = {'a': 0}\n d['a'] += x\n return d['a'] == 3",
	} {
		t.Run(name, func(t *testing.T) {
			checker := eval.NewChecker(t.Context(), parse(t, source), eval.Screen)
			defer checker.Close()
			for _, x := range []int{2, 3, 3, 2, 3} {
				if got := checker.Check(valueOf(t, x)); (got == eval.Correct) != (x == 3) {
					t.Fatalf("Check(%d) = %s", x, got)
				}
				if got := checker.Measure(valueOf(t, x), eval.Focus{}).Distance; (got == 0) != (x == 3) {
					t.Fatalf("Measure(%d) = %v", x, got)
				}
			}
		})
	}
}

func TestCheckLeavesTheAnswerAlone(t *testing.T) {
	checker := eval.NewChecker(t.Context(), parse(t, "def sat(x: List[List[int]]):\n x[0].append(1)\n return x == [[1]]"), eval.Screen)
	answer := valueOf(t, [][]int{{}})
	for range 2 {
		if got := checker.Check(answer); got != eval.Correct || answer.String() != "[[]]" {
			t.Fatalf("got %s, and the answer is now %s", got, answer)
		}
	}
}

func TestConstantsAreComputedOnce(t *testing.T) {
	checker := eval.NewChecker(t.Context(), parse(t, "def sat(x: int, n=9999):\n table = [i * i for i in range(n)]\n return x == sum(table)"), eval.Screen)
	checker.Check(valueOf(t, 0))
	first := checker.Steps()
	checker.Check(valueOf(t, 1))
	if first < 10000 || checker.Steps() > 100 {
		t.Errorf("the checks took %d and %d steps", first, checker.Steps())
	}
}

func TestDistanceFallsAsAnswersComeNearer(t *testing.T) {
	for _, c := range []struct {
		sat     string
		answers []any // each nearer than the last, and the last right
	}{
		{"(x: int):\n return x * x == 10 ** 24", []any{0, 999_999_000_000, 1_000_000_000_000}},
		{"(x: int):\n return x < -50 or 70 < x < 80", []any{10, 60, 69, 75}},
		{"(x: float):\n return abs(x - 2) < 1e-3", []any{9.0, 1.5, 2.01, 2.0}},
		{"(x: str):\n return x == 'puzzle'", []any{"", "pu", "puzzel", "puzzle"}},
		{"(x: str):\n return 'needle' in x", []any{"hay", "hay need", "haynexdle hay neexle", "a needle"}},
		{"(x: List[int]):\n for i in range(3):\n  assert x[i] == i\n return True", []any{[]int{}, []int{5}, []int{5, 5, 5}, []int{0, 5, 2}, []int{0, 1, 2}}},
		{"(x: List[int]):\n for v in x:\n  if v != 7:\n   return False\n return len(x) == 2", []any{[]int{1, 1}, []int{1, 7}, []int{7, 7}}},
		{"(x: List[int]):\n for v in x:\n  if v == 7:\n   return True\n return False", []any{[]int{}, []int{90, 1}, []int{90, 6}, []int{7}}},
		{"(x: int):\n def near(v):\n  return v > 9 and v < 11\n return near(x)", []any{0, 8, 10}},
		{"(x: List[int]):\n a, b = x\n return not any(v <= 0 for v in (a, b))", []any{[]int{1}, []int{-9, -9}, []int{-9, 1}, []int{1, 1}}},
		{"(x: Set[int]):\n return x >= {1, 2, 3}", []any{eval.Set{}, eval.Set{1, 9}, eval.Set{1, 2, 3}}},
	} {
		checker := eval.NewChecker(t.Context(), parse(t, "def sat"+c.sat), eval.Screen)
		last := 1e300
		for i, answer := range c.answers {
			distance := checker.Measure(valueOf(t, answer), eval.Focus{}).Distance
			if distance >= last || (distance == 0) != (i == len(c.answers)-1) {
				t.Errorf("%q: the distance of %v is %v, after %v", c.sat, answer, distance, last)
			}
			last = distance
		}
	}
}

func TestFeedbackNamesTheOperands(t *testing.T) {
	p := parse(t, "def sat(x: List[int]):\n assert len(x) > 0\n assert x[0] * 2 == 14\n return x[4] in (1, 2)")
	feedback := eval.NewChecker(t.Context(), p, eval.Screen).Measure(valueOf(t, []int{3}), eval.Focus{})
	if len(feedback.Misses) != 2 {
		t.Fatalf("got %d misses", len(feedback.Misses))
	}
	first, second := feedback.Misses[0], feedback.Misses[1]
	if got := eval.Describe(first); got != "x[0] * 2 == 14 (needs 6 == 14)" || first.Site.Line != 3 {
		t.Errorf("line %d: %s", first.Site.Line, got)
	}
	if second.Need != eval.Indexing || second.Left.String() != "[3]" || second.Right.String() != "4" {
		t.Errorf("got %+v", second)
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for source, want := range map[string]string{
		"def sat(x: int:\n return True":                   "SyntaxError",
		"def check(x: int):\n return True":                `no top-level "def sat"`,
		"def sat(x: int, n):\n return True":               "n needs a default",
		"def sat(x: bytes):\n return True":                "not supported: the type bytes",
		"import os\ndef sat(x: int):\n return True":       "line 1: not supported: the module os: import os",
		"\ndef sat(x: int, n=1 // 0):\n return True":      "line 2: ZeroDivisionError",
		"n = 10 ** 10 ** 10\ndef sat(x: int):\n return 1": "line 1: over the limit",
	} {
		if _, err := eval.Parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestConstants(t *testing.T) {
	p := parse(t, "def sat(s: str, n=5):\n 'A docstring.'\n k = n * 2\n assert s, 'a message'\n return len(s) == k + 1")
	var got []string
	for _, c := range p.Constants() {
		got = append(got, p.Solution(c.Expr)+" → "+c.Value.String())
	}
	want := "def sol(n=5):\n    return n * 2 → 10|def sol():\n    return 2 → 2|def sol(n=5):\n    return n * 2 + 1 → 11|def sol():\n    return 1 → 1"
	if strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestConfirmRejectsWhatCPythonLeavesOpen(t *testing.T) {
	for _, c := range []struct {
		sat, sol string
		stands   bool
	}{
		{"(x: int):\n return x == 1", "1", true},
		{"(x: str):\n return x == next(iter({'a', 'b', 'c'}))", "'a'", false},
		{"(x: str):\n return x == next(iter({'a', 'b', 'c'}))", "'b'", false},
		{"(x: str):\n return x == next(iter({'a', 'b', 'c'}))", "'c'", false},
		{"(x: str):\n return x == min({'a', 'b', 'c'})", "'a'", true},
		{"(x: float):\n import math\n return x == math.sinh(1)", "1.1752011936438014", false},
		{"(x: float):\n import math\n return abs(x - math.sinh(1)) < 1e-9", "1.1752011936438014", true},
		{"(x: float):\n import math\n return abs(x - math.cbrt(27)) < 1e-15", "3.0", false},
		{"(x: float):\n import math\n return math.sinh(x) - math.cosh(x) < 1e-15", "2.0", true},
		{"(x: float):\n import math\n return abs(math.sinh(x) - math.cosh(x) + math.exp(-x)) < 1e-15", "2.0", false},
		{"(x: float):\n import math\n return math.tanh(x) == 1", "30.0", true},
		{"(x: Set[int]):\n return list(x) == [8, 0]", "{8, 0}", false},
		{"(x: str, s='abc'):\n return x is s", "'abc'", false},
	} {
		got := parse(t, "def sat"+c.sat).Confirm(t.Context(), "def sol():\n return "+c.sol)
		if (got.Verdict == eval.Correct) != c.stands || got.Confirmed != c.stands {
			t.Errorf("%q with %s: %s, confirmed %v: %s", c.sat, c.sol, got.Verdict, got.Confirmed, got.Reason)
		}
	}
}

// BenchmarkTrivialCheck shows the fixed cost of a try.
func BenchmarkTrivialCheck(b *testing.B) {
	p, err := eval.Parse("def sat(x: int, a=5, b=77): return x + a == b")
	if err != nil {
		b.Fatal(err)
	}
	checker := eval.NewChecker(b.Context(), p, eval.Screen)
	answer, _ := eval.ValueOf(72)
	for b.Loop() {
		if checker.Check(answer) != eval.Correct {
			b.Fatal("the answer was rejected")
		}
	}
}

// Each bound is the least argument that overflows in CPython 3.11, or a little less.
func TestConfirmLeavesRoomForCPythonsFrames(t *testing.T) {
	for body, overflowing := range map[string]int{
		"f(n - 1)":                     960,
		"all(f(k) for k in [n - 1])":   330,
		"[f(k) for k in [n - 1]][0]":   495,
		"all(map(f, [n - 1]))":         495,
		"max([n - 1], key=f) == n - 1": 495,
	} {
		p, err := eval.Parse("def sat(x: int):\n def f(n): return n == 0 or " + body + "\n return f(x)")
		if err != nil {
			t.Fatal(err)
		}
		for n, want := range map[int]eval.Verdict{100: eval.Correct, overflowing: eval.Limit} {
			if got := p.Confirm(t.Context(), fmt.Sprint("def sol(): return ", n)); got.Verdict != want {
				t.Errorf("%s at %d is %s, want %s", body, n, got.Verdict, want)
			}
		}
	}
}

// BenchmarkMeasure shows the cost of a try with feedback, where nearly all of the work is to record misses.
func BenchmarkMeasure(b *testing.B) {
	p, err := eval.Parse("def sat(xs: List[int], n=10): return all(xs[i] == i + 1 for i in range(n))")
	if err != nil {
		b.Fatal(err)
	}
	checker := eval.NewChecker(b.Context(), p, eval.Screen)
	answer := valueOf(b, make([]int, 10))
	for b.Loop() {
		if len(checker.Measure(answer, eval.Focus{}).Misses) != 10 {
			b.Fatal("a miss is lost")
		}
	}
}

func TestConstantsThatUseAModule(t *testing.T) {
	for _, c := range []struct{ sat, want string }{
		{"import math\ndef sat(x: float): return math.isclose(x, 2.5 * math.tau)", "2.5 * math.tau|2.5|math.tau"},
		{"import math as m\ndef sat(x: int, n=5): return x % 2 == m.comb(n, 2)", "2|math.comb(n, 2)"},
		{"def sat(x: float):\n from math import e as base\n return x > base", "math.e"},
		{"from math import *\ndef sat(x: int): return x == floor(pi)", "math.floor(math.pi)|math.pi"},
		{"import math as m\ndef sat(x: float, math=1): return x == m.pi", ""},
		{"from math import pi\npi += 1\ndef sat(x: float): return x == pi", "1"},
		{"import random\ndef sat(x: float): return x == random.random()", ""},
	} {
		var got []string
		for _, constant := range parse(t, c.sat).Constants() {
			got = append(got, constant.Expr.String())
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q has the constants %q", c.sat, got)
		}
	}
}
