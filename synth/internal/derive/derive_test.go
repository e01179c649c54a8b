package derive

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/testenv"
	"github.com/p3synth/p3synth/synth/internal/program"
)

// A recorder is a Tester that keeps what it is offered, and runs nothing.
type recorder struct {
	offered []program.Program
	steps   int64
	// mostSteps is 0 for no bound.
	mostSteps int64
}

func (r *recorder) Try(p program.Program) bool {
	r.offered = append(r.offered, p)
	return false
}

func (r *recorder) Charge(steps int64) bool {
	r.steps += steps
	return r.mostSteps == 0 || r.steps < r.mostSteps
}

func parse(t *testing.T, source string) *eval.Puzzle {
	t.Helper()
	if !strings.Contains(source, "def sat") {
		source = "def sat" + source
	}
	p, err := eval.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// firstFit returns the origin and the statements of the first offered program that passes a puzzle.
func firstFit(ctx context.Context, p *eval.Puzzle) (origin, text string) {
	var r recorder
	Programs(ctx, p, &r)
	checker := eval.NewChecker(ctx, p, eval.Screen)
	defer checker.Close()
	for _, offered := range r.offered {
		const steps = 1_000_000
		if output := offered.Output(ctx, p, steps); output.OK() && checker.Passes(eval.Value(output)) {
			if offered.Search != (offered.Origin == "search") {
				return "mislabelled", ""
			}
			_, body, _ := strings.Cut(offered.Text(p.Params), "def sol")
			_, body, _ = strings.Cut(body, ":\n    ")
			return offered.Origin, strings.ReplaceAll(body, "\n    ", "\n")
		}
	}
	return "", ""
}

// An example is the source of a puzzle after "def sat", and the origin and the statements of its program.
type example struct{ sat, origin, want string }

// check requires each example's program, and that it is lost when the method is left out.
func check(t *testing.T, method string, examples ...example) {
	t.Helper()
	for _, e := range examples {
		p := parse(t, e.sat)
		if origin, text := firstFit(t.Context(), p); origin != e.origin || text != e.want {
			t.Errorf("%s\ngot (%s)\n%s\nwant (%s)\n%s", e.sat, origin, text, e.origin, e.want)
		} else if _, text := firstFit(ablation.Without(t.Context(), ablation.Part("derive/"+method)), p); text == e.want {
			t.Errorf("%s\nneeds no %q", e.sat, method)
		}
	}
}

func TestSearchesComeLast(t *testing.T) {
	var r recorder
	Programs(t.Context(), parse(t, "(i: int, xs=[4, 6], v=6): return xs[i] == v"), &r)
	if n := len(r.offered); n < 2 || r.offered[0].Search || !r.offered[n-1].Search {
		t.Errorf("offered %v", r.offered)
	}
}

func TestNothingIsOfferedWithoutSteps(t *testing.T) {
	r := recorder{mostSteps: 1}
	if Programs(t.Context(), parse(t, "(x: int, a=3): return x == a"), &r); r.offered != nil {
		t.Errorf("offered %v", r.offered)
	}
}

func TestNoProgramLeansOnSat(t *testing.T) {
	for _, source := range []string{
		"(x: int, n=3): return x == 0 if n == 0 else sat(x - 1, n - 1)",
		"def again(x):\n    return sat(x, 0)\ndef sat(x: int, n=3): return x > 5 if n == 0 else again(x)",
		// A helper for this loop would be sat under another name.
		"(x: int, want=5):\n    for i in range(3):\n        x = x // 2 + i\n    return x == want",
	} {
		p, r := parse(t, source), recorder{}
		Programs(t.Context(), p, &r)
		for _, offered := range r.offered {
			if text := offered.Text(p.Params); strings.Contains(text, "sat(") || strings.Count(text, "def ") > 1 {
				t.Errorf("%s\ngave\n%s", source, text)
			}
		}
	}
}

// survives requires that a puzzle gets only a few programs, at a bounded cost.
func survives(t *testing.T, p *eval.Puzzle) {
	t.Helper()
	const mostPrograms, mostSteps = 200, 50_000_000
	var r recorder
	Programs(t.Context(), p, &r)
	for _, offered := range r.offered {
		_ = offered.Text(p.Params)
	}
	if len(r.offered) > mostPrograms || r.steps > mostSteps {
		t.Errorf("%s\ngave %d programs in %d steps", p.Source, len(r.offered), r.steps)
	}
}

func TestOddPuzzles(t *testing.T) {
	for _, source := range []string{
		"(x): pass",
		"(x: Dict[str, Set[int]], a={}): return x[()] == a",
		"(x: Tuple[()], a=1): return x[0] == a",
		"(x: Tuple[int, ...], a=1): return x[5] == a",
		"(x: List[int], a=[1]): return len(x) == -2 and x[-9] == a[7] and [*x][0] and x[:][::] == a",
		"(x: List[int], a=1):\n    b, *c = x\n    [] = c\n    x[0] = x.y = b\n    del x\n    return (d := b) == a",
		"(x: List[int], a=1):\n    for x[0] in x:\n        assert x[0]\n    for () in x: pass\n    else: return\n    return all(v for x[1] in x)",
		"(x: List[int], a=1): return all(p for p in zip(x)) and all(p for p, in zip(*x, x)) and all(1 for p, q in enumerate(x, x))",
		"(x: str, a=1):\n    try:\n        class K: pass\n    finally:\n        x += 'a'\n    return f'{x!r:>{a}}' == (lambda x, *y, **z: x)(a)",
		"(x: int, a=1):\n    def f(v): return g(v) + 1\n    def g(v): return f(v) * 2\n    return f(x) == a",
		"(len: List[int], range=2, set=3): return len[range] == set",
		"(x: int, a=1):\n" + strings.Repeat("    x = x * x + x\n", 60) + "    return x == a",
		"(x: int, a=1):\n" + strings.Repeat("    if x > a:\n        if x % 3: return x == 7\n", 40) + "    return x == a",
		"(x: int, a=1): return " + strings.Repeat("abs(1 + ", 40) + "x" + strings.Repeat(")", 40) + " == a",
		"(x: int, a=1): return " + strings.Repeat("abs(1 + ", 40) + "x ** x" + strings.Repeat(")", 40) + " == a",
		"(x: List[List[List[List[List[List[List[int]]]]]]], a=1): return all(all(all(all(len(s) > a for s in r) for r in q) for q in p) for p in x)",
	} {
		survives(t, parse(t, source))
	}
}

func TestPuzzlesOfOthers(t *testing.T) {
	for _, name := range []string{"generated.jsonl", "inputs.jsonl"} {
		data, err := os.ReadFile(testenv.Data(t, name))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			var record struct{ Sat string }
			if err := json.Unmarshal([]byte(line), &record); err != nil {
				t.Fatal(err)
			} else if p, err := eval.Parse(record.Sat); err == nil {
				survives(t, p)
			}
		}
	}
}
