package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
)

// wantVerdict judges a solution on both engines.
func wantVerdict(t *testing.T, want eval.Verdict, sat, sol string) {
	t.Helper()
	for _, engine := range []eval.Engine{eval.Screen, eval.GPython} {
		if got := (eval.Judge{Engine: engine}).Check(t.Context(), sat, sol); got.Verdict != want {
			t.Errorf("%s: got %s (%s), want %s\n%s\n%s", engine, got.Verdict, got.Reason, want, sat, sol)
		}
	}
}

// wantValue judges whether the body of a function returns what has the given repr.
func wantValue(t *testing.T, want eval.Verdict, body, repr string) {
	t.Helper()
	const imports = "import collections, copy, functools, heapq, random\n"
	wantVerdict(t, want, fmt.Sprintf("def sat(s: str): return s == %q", repr), imports+"def f():\n "+body+"\ndef sol(): return repr(f())")
}

func TestASolutionCannotRepeatUnseededNumbers(t *testing.T) {
	for _, draw := range []string{
		"random.getrandbits(60)", "random.Random().getrandbits(60)", "random.Random(None).getrandbits(60)",
		"random.seed() or random.getrandbits(60)", "random.seed(1) or random.seed(None) or random.getrandbits(60)",
	} {
		for _, sat := range []string{
			"def sat(x: int): return x == (%s)", "def sat(x: int, n=%s): return x == n", "N = %s\ndef sat(x: int): return x == N",
		} {
			sat = "import random\n" + fmt.Sprintf(sat, draw)
			wantVerdict(t, eval.Wrong, sat, "import random\ndef sol(): return "+draw)
			wantVerdict(t, eval.Wrong, sat, "import random\ndef sol():\n random.seed(0)\n n = random.getrandbits(60)\n random.seed(0)\n return n")
		}
	}
	const hidden = "import random\ndef sat(x: int, n=random.getrandbits(60), tell=False): return n if tell else x == n"
	wantVerdict(t, eval.Wrong, hidden, "def sol(): return sat(0, tell=True)")
	wantValue(t, eval.Correct, "return random.Random().random() == random.Random().random()", "False")
	wantValue(t, eval.Correct, "r = random.Random()\n r.gauss()\n r.seed(7)\n return r.randrange(1000)", "331")
}

func TestVerdictsRepeat(t *testing.T) {
	for _, varying := range []string{"random.getrandbits(60)", "hash(sol)", "hash((len, object(), int, iter('')))"} {
		sol := "import random\ndef sol(): return " + varying
		answers := map[string]bool{}
		for i := range 6 {
			answers[eval.Judge{Engine: eval.Engine(i % 2)}.Check(t.Context(), "def sat(x: int): return True", sol).Answer.String()] = true
		}
		if len(answers) != 1 || answers["<fail>"] {
			t.Errorf("%s gave %v", varying, answers)
		}
	}
}

func TestConfirmWantsWhatAStockCPythonAccepts(t *testing.T) {
	const estimate = "sum(random.random() for _ in range(900)) / 900"
	long := strings.Repeat("7", 4301)
	for _, c := range []struct {
		sat, sol string
		stands   bool
	}{
		{"(x: int): return random.random() < 0.9", "1", false},
		{"(x: int, r=random.Random()): return r.random() < 0.9", "1", false},
		{"(x: int): return x > 0", "random.randrange(9)", false},
		{"(x: float): return abs(x - " + estimate + ") < 0.05", "0.5", true},
		{"(x: float): return abs(x - " + estimate + ") < 0.05", "0.54", false},
		{"(x: int): return x == random.Random(7).randrange(1000)", "331", true},

		{"(x: int): return x == hash('key')", "hash('key')", false},
		{"(x: int): return x == hash(None)", "hash(None)", false},
		{"(x: int): return x == hash((1e999 - 1e999,))", "hash((1e999 - 1e999,))", false},
		{"(x: int): return x == hash((1, 2.5))", "hash((1, 2.5))", true},
		{"(x: int): return x == next(iter({1, 'a'}))", "1", false},
		{"(x: str): return x == ''.join(set('wxyz'))", "''.join(set('wxyz'))", false},
		{"(x: str): return sorted(x) == list('wxyz')", "''.join(set('wxyz'))", true},
		{"(x: List[List[int]]): return x[0] is x[1]", "[[]] * 2", false},
		{"(x: List[List[int]]): return x[0].append(1) or x == [[1], [1]]", "[[]] * 2", false},
		{"(x: List[List[int]]): return x == [[], []]", "[[]] * 2", true},

		{"(x: int): return x > 0", strings.Repeat("(----", 100) + "1" + strings.Repeat(")", 100), true},
		{"(x: int): return x > 0", strings.Repeat("(----", 199) + "1" + strings.Repeat(")", 199), false},
		{"(x: int):\n def r(n): return n == 0 or r(n - 1)\n return r(x) and all(d for d in [x])", "900", true},

		{"(x: int): return x > 0", "int('7' * 4300)", true},
		{"(x: int): return x > 0", "int('7' * 4301)", false},
		{"(x: int): return x > 0", "int('0' * 4301) + 1", false},
		{"(x: int): return x > 0", "int('7' * 4301, 16)", true},
		{"(x: int): return x > 0", long[1:], true},
		{"(x: int): return x > 0", long, false},
		{"(x: int): return x > 0", "len(f'{" + long + " % 2}')", false},
		{"(x: int): return x > 0", "eval('7' * 4301)", false},
		{"(x: int): return x > 0", "print(10 ** 4400) or 1", false},
		{"(x: int): return len(str(x)) > 9", "1 - 10 ** 4300", true},
		{"(x: int): return len(str(x)) > 9", "10 ** 4300", false},
		{"(x: int): return len('%d' % x) > 9", "10 ** 4300", false},
		{"(x: int): return x == len(str(10 ** 5000))", "5001", true}, // the puzzle itself needs the limit lifted
		{"(x: int): return x == " + long, long, true},
	} {
		got := parse(t, "import random\ndef sat"+c.sat).Confirm(t.Context(), "import random\ndef sol(): return "+c.sol)
		if (got.Verdict == eval.Correct) != c.stands {
			t.Errorf("%.80s with %.80s: %s: %s", c.sat, c.sol, got.Verdict, got.Reason)
		}
	}
}

func TestPrintedSolutionsNeedNothingUnusual(t *testing.T) {
	hex := "0x1" + strings.Repeat("0", 4000)
	if got := parse(t, "def sat(x: int, n=[-"+hex+"]): return True").Header(); got != "def sol(n=[-"+hex+"]):" {
		t.Errorf("the header is %.40s…", got)
	}
	shadowing := parse(t, "def sat(x: Set[int], set=1): return not x")
	if got := shadowing.Solution(eval.LiteralExpr(valueOf(t, eval.Set{}))); got != "def sol():\n    return set()" {
		t.Errorf("got %q", got)
	}
}

// The values are CPython's.
func TestAFailedChangeLeavesWhatCPythonLeaves(t *testing.T) {
	for _, c := range []struct{ start, change, left string }{
		{"[5, 2, None]", "a.sort()", "[5, 2, None]"},
		{"[2, 5, 1, None, 0]", "a.sort()", "[1, 2, 5, None, 0]"},
		{"[0, None, 1, 5, 2]", "a.sort(reverse=True)", "[0, None, 5, 2, 1]"},
		{"[2, 1, None]", "a.sort(key=abs)", "[2, 1, None]"},
		{"[0, 1, None, 3]", "heapq.heappop(a)", "[3, 1, None]"},
		{"[9, 8, 7, 6, 5, None, 4]", "heapq.heapify(a)", "[9, 8, 7, 6, 5, None, 4]"},
		{"[1]", "a.extend(map(abs, [2, None]))", "[1, 2]"},
	} {
		wantValue(t, eval.Correct, "a = "+c.start+"\n try: "+c.change+"\n except TypeError: return a", c.left)
	}
	wantValue(t, eval.Unsupported, "a = [*range(99), None]\n try: a.sort()\n except TypeError: return a[0]", "0")
	wantValue(t, eval.Unsupported, "a = collections.Counter('x')\n try: a += {'x': 1, 'y': None}\n except TypeError: return a['x']", "2")
	wantValue(t, eval.Unsupported, "a = iter([0, None, 1])\n try: heapq.nlargest(2, a)\n except TypeError: return list(a)", "[1]")
	wantValue(t, eval.Error, "[*range(99), None].sort()", "None")
}

func TestMethodsCompareAsInCPython(t *testing.T) {
	wantValue(t, eval.Correct, "return str.strip is str.strip, len({str.strip, str.strip, str.split})", "(True, 2)")
	wantValue(t, eval.Correct, "a = []\n return a.pop == a.pop, a.pop is a.pop, len({a.pop, a.pop, [].pop})", "(True, False, 2)")
	wantValue(t, eval.Unsupported, "p = functools.partial(len)\n return copy.copy(p) is p", "False")
}

func TestGeneratorsThatWouldSeeTheirClose(t *testing.T) {
	for clause, seesClose := range map[string]bool{
		"finally": true, "except": true, "except GeneratorExit": true, "except (KeyError, BaseException)": true,
		"except Exception": false, "except (KeyError, OSError)": false,
	} {
		define := "log = []\n def g():\n  try:\n   yield 1\n   yield from [2]\n   log.append({}[0])\n  " + clause + ": log.append(3)\n "
		if seesClose {
			wantValue(t, eval.Unsupported, define+"for x in g(): break\n return log", "[3]")
		} else {
			wantValue(t, eval.Correct, define+"for x in g(): break\n return log", "[]")
		}
		wantValue(t, eval.Correct, define+"try: log += g()\n except KeyError: pass\n return log[:2]", "[1, 2]")
	}
	wantValue(t, eval.Correct, "log = []\n def g():\n  try: yield 1\n  finally: log.append(2)\n return list(g()) + log", "[1, 2]")
}

// CPython 3.11 spends the given number of levels on each step, of the 1,000 that it has.
func TestRecursionGoesAsDeepAsInCPython(t *testing.T) {
	const recurse, nest = "def r(n): return 1 if n == 0 else %s\n r(N)", "a = 0\n for _ in range(N): a = %s"
	for body, levels := range map[string]int{
		fmt.Sprintf(recurse, "[k for k in [r(n - 1)]]"):                      1,
		fmt.Sprintf(recurse, "max(r(n - 1), 0)"):                             1,
		fmt.Sprintf(recurse, "sum(map(r, [n - 1]))"):                         1,
		fmt.Sprintf(recurse, "[r(k) for k in [n - 1]]"):                      2,
		fmt.Sprintf(recurse, "sum(r(k) for k in [n - 1])"):                   2,
		fmt.Sprintf(recurse, "sorted([n - 1], key=r)"):                       2,
		fmt.Sprintf(recurse, "set().update(map(r, [n - 1]))"):                2,
		fmt.Sprintf(recurse, "any(r(k) for k in [n - 1])"):                   3,
		fmt.Sprintf(recurse, "min(r(k) for k in [n - 1])"):                   3,
		fmt.Sprintf(recurse, "''.join(str(r(k)) for k in [n - 1])"):          3,
		"def g(n):\n  for x in g(n - 1) if n else [0]: yield x\n list(g(N))": 1,
		fmt.Sprintf(nest, "[a]\n repr(a)"):                                   1,
		fmt.Sprintf(nest, "frozenset([a])\n repr(a)"):                        2,
		fmt.Sprintf(nest, "{0: a}\n copy.deepcopy(a)"):                       2,
		fmt.Sprintf(nest, "(a,)\n copy.deepcopy(a)"):                         3,
		fmt.Sprintf(nest, "frozenset([a])\n copy.deepcopy(a)"):               5,
	} {
		wantValue(t, eval.Correct, fmt.Sprintf("N = %d\n %s", 960/levels, body), "None")
		wantValue(t, eval.Limit, fmt.Sprintf("N = %d\n %s", 1010/levels, body), "None")
	}
}
