package synth_test

import (
	"iter"
	"strconv"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/search"
)

// reach lists puzzles that each strategy must solve with no help.
var reach = map[string][]string{
	"deduce": {
		"(s: str):\n return ('<' + s + '>')[::-1] == '>drawkcab<'",
		"(x: List[int]):\n return len(x) == 60 and x[0] == 5 and all(x[i + 1] == 3 * x[i] - i for i in range(59))",
		"(n: int):\n return n ** 5 == 98765432109876543 ** 5",
		"(s: str):\n return s[1::2] + s[::2] == 'interleaved text'",
		"(s: str):\n return s.count('xy') == 4321 and len(s) == 9000",
		"(d: Dict[str, int]):\n return d['left'] + 1 == d['right'] == 77001",
		"(t: Tuple[str, int]):\n return t[0].upper() + str(t[1] * 2) == 'KEY9064'",
		"(s: Set[int]):\n return {v + 1 for v in s} == {101, 2002, 30003}",
	},
	"repair": {
		"(p: List[int]):\n return sorted(p) == list(range(12)) and all(abs(a - b) > 3 for a, b in zip(p, p[1:]))",
		"(s: str):\n return sorted(s) == sorted('aabbccdde') and s == s[::-1] and s[0] == 'c'",
		"(s: str, n=[2, 9, 5, 4]):\n return sorted(c for c in s if c.isdigit()) == sorted(map(str, n)) and len(s) <= 11 and eval(s) == 49.5",
		"(keep: List[bool], w=[31, 47, 59, 83, 101, 127, 149, 173]):\n return len(keep) == 8 and sum(v for v, k in zip(w, keep) if k) == 390",
	},
	"numeric": {
		"(n: int):\n return pow(5, n, 10007) == 4242",
		"(x: List[int]):\n a, b = x\n return 1234577 * a + 7654337 * b == 1",
		"(n: int):\n return n % 1000003 == 777 and 5 * n % 999983 == 4242 and n % 65537 == 1",
		"(x: List[int]):\n a, b = x\n return b > 0 and a * a - 31 * b * b == 1",
		"(s: str):\n return s in str(7 ** 900) and len(s) == 30 and sum(map(int, s)) == sum(map(int, str(7 ** 900)[400:430]))",
		"(x: List[float]):\n a, b = x\n return abs(a * a + b * b - 25) < 1e-9 and abs(a - 2 * b - 1) < 1e-9",
	},
	"collect": {
		"(x: List[int]):\n return len(set(x)) == 300 and all(v > 0 and '7' in str(v * v) for v in x)",
		"(x: Set[Tuple[int, int]]):\n return len(x) >= 40 and all(0 < a < b and (a + b) % 5 == 0 for a, b in x)",
	},
	"tally": {
		"(x: List[int]):\n return all(v in (3, 8) for v in x) and len(x) == 4000 and sum(x) == 20015",
		"(x: List[int], n=6 ** 40 * 35 ** 17):\n p = 1\n for v in x:\n  p *= v\n return p == n and set(x) <= {6, 11, 35}",
		"(keep: List[bool], w=[3 ** i for i in range(24)]):\n return len(keep) == 24 and sum(v for v, k in zip(w, keep) if k) == sum(w[1::3])",
		"(g: List[List[int]], r=[3, 1, 4, 2, 2], c=[2, 2, 4, 1, 3]):\n return all(v in (0, 1) for w in g for v in w) and [sum(w) for w in g] == r and [sum(w) for w in zip(*g)] == c",
	},
	"extend": {
		"(path: str, rows=['..#....', '#.#.##.', '#...#..', '#####.#', 'E.....#']):\n r = c = 0\n for m in path:\n  r, c = r + 'NXS'.find(m) % 3 * (m in 'NS') - (m in 'NS'), c + (m == 'R') - (m == 'L')\n  assert min(r, c) >= 0 and rows[r][c] != '#'\n return rows[r][c] == 'E'",
		"(path: List[int], edges=[[i, (i * i + k) % 211] for i in range(211) for k in (1, 5)]):\n return path[0] == 0 and path[-1] == 171 and all([a, b] in edges for a, b in zip(path, path[1:]))",
		"(x: List[int]):\n return len(x) < 1001 and all(abs(a - b) <= 7 for a, b in zip([0] + x, x + [7000]))",
		"(n: int):\n return n % 1237 == 0 and n > 0 and all(d in '25' for d in str(n))",
		"(moves: str):\n n = 1\n for m in moves:\n  n = {'d': 2 * n, 'p': n + 7}[m] % 1009\n return n == 777 and len(moves) < 14",
		"(path: List[int]):\n assert all(b in (a * 2 % 97, (a + 13) % 97) for a, b in zip([1] + path, path))\n return path[-1] == 50",
	},
}

func guidedPuzzles() iter.Seq2[string, string] {
	return func(yield func(name, source string) bool) {
		for strategy, sources := range reach {
			for i, source := range sources {
				if !yield(strategy+strconv.Itoa(i), "def sat"+source) {
					return
				}
			}
		}
	}
}

func TestEachStrategyAlone(t *testing.T) {
	for _, strategy := range synth.Guided() {
		for _, source := range reach[strategy.Name()] {
			p, err := eval.Parse("def sat" + source)
			if err != nil {
				t.Fatal(err)
			}
			solved := false
			outcome := search.Search{
				Puzzle: p, Strategies: []search.Strategy{strategy}, MostTries: 500_000, Memory: synth.DefaultMemory,
				Accept: func(found search.Found, _ *eval.Checker) bool {
					solved = p.Confirm(t.Context(), p.Solution(eval.LiteralExpr(found.Answer))).Verdict == eval.Correct
					return solved
				},
			}.Run(t.Context())
			if !solved {
				t.Errorf("%s did not solve %q: %+v", strategy.Name(), source, outcome.Nearest)
			}
		}
	}
}

func TestSolutionsReadWell(t *testing.T) {
	for source, longest := range map[string]int{
		"(s: str, a=4321, b=77):\n return s.count('p') == a and s.count('q') == b and len(s) == a + b + 5": 90,
		"(x: List[int], n=2500):\n return x[n] == 987654 and x[n + 1] == 1":                                90,
		"(x: float):\n return abs(x ** 3 - 700) < 0.5":                                                     40,
	} {
		if r := solve(t, "def sat"+source, synth.WithTries(1e6)); r.Status != synth.Solved || len(r.Sol) > longest {
			t.Errorf("%q: %s %s", source, r.Status, eval.Shorten(r.Sol, 200))
		}
	}
}

func TestNaNInFeedbackCrashesNothing(t *testing.T) {
	for _, source := range []string{
		"(x: Set[float]): return sum(x) - float('inf') == 1",
		"(x: List[List[float]]): return sum(sum(y) for y in x) == float('nan')",
		"(x: List[Tuple[float, float]], n=[(float('nan'), 1.0), (float('nan'), 2.0)]): return len(x) == 2 and x[0][0] == n[0][0]",
		"(x: Dict[float, int]): return sum(y * 1e300 * 1e300 - 1e308 * 10 for y in x) == 1",
	} {
		if r := solve(t, "def sat"+source, synth.WithTries(30_000)); r.Status != synth.OutOfTries {
			t.Errorf("%s: %+v", source, r)
		}
	}
}

func TestFiniteTypesAreExhausted(t *testing.T) {
	for _, annotation := range []string{"bool", "Set[bool]", "Tuple[bool, bool]"} {
		if r := solve(t, "def sat(x: "+annotation+"): return False", synth.WithTries(1e6)); r.Status != synth.Exhausted {
			t.Errorf("%s: %+v", annotation, r)
		}
	}
}

// Whatever the answer's type, no strategy may crash or offer a value of another.
func TestEveryAnswerType(t *testing.T) {
	for _, annotation := range []string{
		"int", "float", "str", "bool", "List[bool]", "List[List[float]]", "Set[str]", "Set[Tuple[int, str]]", "Tuple[()]",
		"Tuple[int, ...]", "Tuple[str, List[int], float]", "Dict[int, Set[int]]", "Dict[str, Dict[str, bool]]", "List[Dict[int, int]]", "list",
	} {
		for _, condition := range []string{"len(repr(x)) == 1", "x == [None]", "x[3][1] == 'é' * 3", "sum(x) == 2j", "0.5 in x and not x"} {
			r := solve(t, "def sat(x: "+annotation+", n=3, s='añb c'):\n return "+condition+" and n == 4", synth.WithTries(4000))
			if r.Status != synth.OutOfTries && r.Status != synth.Exhausted {
				t.Errorf("%s, %s: %+v", annotation, condition, r)
			}
		}
	}
}
