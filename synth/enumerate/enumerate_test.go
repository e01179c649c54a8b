package enumerate

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/internal/testenv"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/search"
)

// never returns a puzzle with no answer, and with parameters of many types. One is named as a rule's variable is.
func never(answer string) string {
	return "def sat(a: " + answer + `, n=12, x=-5, f=2.5, s="Hello, wörld", nums=[4, 17, 2, 9], words=['b', 'ca'], d={'k': 3}):
    return a == n + 100 and a == 'no'`
}

var answerTypes = []string{
	"int", "float", "str", "List[int]", "List[float]", "List[str]", "List[bool]", "List[List[int]]", "List[List[List[int]]]",
	"Set[int]", "Set[Tuple[int, str]]", "Tuple[int, str]", "Tuple[str]", "Tuple[int, ...]", "Dict[str, int]", "Dict[int, List[str]]",
}

func first[T any](n int, all iter.Seq[T]) (items []T) {
	for item := range all {
		if items = append(items, item); len(items) == n {
			break
		}
	}
	return items
}

func sources(candidates []Candidate) (all []string) {
	for _, c := range candidates {
		all = append(all, c.Source())
	}
	return all
}

func TestCPythonGivesTheSameValues(t *testing.T) {
	const script = `
import json, sys
def same(a, b):
    if isinstance(a, (set, dict)):
        return a == b and type(a) is type(b)
    return repr(a) == repr(b)
wrong = []
for header, source, literal in json.load(sys.stdin):
    scope = {name: __import__(name) for name in ("functools", "itertools", "math")}
    exec(header + " return " + source, scope)
    if not same(scope["sol"](), eval(literal)):
        wrong.append(source + " is not " + literal)
print(json.dumps(wrong))`
	testenv.Python(t)
	testenv.Seeds(t, func(seed uint64) {
		var cases [][3]string
		random := rand.New(rand.NewPCG(seed, 0))
		for _, answer := range answerTypes {
			p := parse(t, never(answer))
			for _, c := range first(4000, Enumerator{Model: randomModel(seed)}.Candidates(t.Context(), p, p.Type)) {
				if sizeOf(value.Value(c.Value), leastSizeLimit) <= leastSizeLimit && random.IntN(8) == 0 {
					cases = append(cases, [3]string{p.Header(), c.Source(), eval.Literal(c.Value)})
				}
			}
		}
		var wrong []string
		testenv.RunPython(t, script, cases, &wrong)
		if len(wrong) > 0 || len(cases) < 1000 {
			t.Errorf("of %d expressions, CPython disagrees on %d: %q", len(cases), len(wrong), wrong[:min(len(wrong), 5)])
		}
	})
}

func TestEveryAnswerTypeHasManyValues(t *testing.T) {
	const count = 3000
	for _, answer := range answerTypes {
		for _, source := range []string{never(answer), "def sat(a: " + answer + "): return False"} {
			p, seen := parse(t, source), map[uint64]bool{}
			for _, c := range first(count, Enumerator{}.Candidates(t.Context(), p, p.Type)) {
				seen[c.Value.Hash()] = true
			}
			if len(seen) != count {
				t.Errorf("%d different values among the first %d of\n%s", len(seen), count, source)
			}
		}
	}
}

func TestSmallTypesAreExhausted(t *testing.T) {
	for answer, want := range map[string]int{"bool": 2, "Tuple[bool, bool]": 4, "Set[bool]": 4, "Dict[bool, bool]": 13, "Tuple[()]": 1} {
		p := parse(t, never(answer))
		if got := first(100, Enumerator{}.Candidates(t.Context(), p, p.Type)); len(got) != want {
			t.Errorf("%s has the values %v, want %d", answer, sources(got), want)
		}
	}
}

func TestSmallGrammarsAreExhausted(t *testing.T) {
	p := parse(t, never("int"))
	for want, rules := range map[int][]string{
		0: {"-{0} : (int) -> int"},
		5: {"1 : int", "({0} + 1) % 5 : (int) -> int"},
		4: {"1 : int", "{0} + 1 : (int) -> int if {0} < 4"},
		1: {"1 : int", "str({0}) if {0} else 0 : (int) -> int"}, // its value has the wrong type
	} {
		if got := first(100, Enumerator{Grammar: mustGrammar(t, rules...)}.Candidates(t.Context(), p, p.Type)); len(got) != want {
			t.Errorf("%q gives %v, want %d values", rules, sources(got), want)
		}
	}
}

func TestParametersHideBuiltins(t *testing.T) {
	p := parse(t, "def sat(a: int, len=3, sum=[5, 6], max='abc'): return False")
	for _, c := range first(2000, Enumerator{}.Candidates(t.Context(), p, p.Type)) {
		if !gives(p, c.Expr(), c.Value) && !slices.Contains([]string{"int({0} ** 0.5)"}, c.Derivation.Production.Rule.Template()) {
			t.Fatalf("%s is not %v", c.Source(), c.Value)
		}
	}
}

func TestTheOrderIsAlwaysTheSame(t *testing.T) {
	p := parse(t, never("List[int]"))
	list := func() []string { return sources(first(5000, Enumerator{}.Candidates(t.Context(), p, p.Type))) }
	if !slices.Equal(list(), list()) {
		t.Error("two enumerations differ")
	}
}

func TestCancellingEndsTheList(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p, count := parse(t, never("str")), 0
	for range (Enumerator{}).Candidates(ctx, p, p.Type) {
		cancel()
		if count == batchSize {
			t.Fatal("the list goes on")
		}
		count++
	}
}

func TestAFullMemoryStreams(t *testing.T) {
	const memory, tries = 2 << 20, 600_000
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	p := parse(t, never("List[int]"))
	e := Enumerator{Memory: memory}.start(p, p.Type)
	defer e.close()
	var early int64
	e.charge = func(int) bool { return true }
	e.try = func(eval.Value) bool {
		if e.candidates == 1000 {
			early = live()
		}
		return e.candidates < tries
	}
	e.run(p.Type)
	if grown := live() - early; e.candidates != tries || !e.full() || !e.tried.forgets || grown > memory {
		t.Errorf("%d candidates, full: %v, forgets: %v, and the heap grew by %d bytes", e.candidates, e.full(), e.tried.forgets, grown)
	}
}

// A watcher is a strategy that looks at the pool.
type watcher struct{ sizes map[*eval.Type]int }

func (watcher) Name() string { return "watcher" }

func (w watcher) Search(task *search.Task) {
	for {
		task.Charge(10_000)
		for _, t := range []*eval.Type{eval.Int, eval.Str, task.Puzzle.Type} {
			w.sizes[t] = len(task.Pool.Values(t))
		}
	}
}

func TestTheStrategyFillsThePool(t *testing.T) {
	p, w := parse(t, never("List[int]")), watcher{map[*eval.Type]int{}}
	search.Search{Puzzle: p, Strategies: []search.Strategy{Strategy{}, w}, MostTries: 50_000, Memory: 64 << 20}.Run(t.Context())
	if w.sizes[p.Type] != search.PoolSize || w.sizes[eval.Int] < 100 || w.sizes[eval.Str] < 5 {
		t.Errorf("the pool holds %v", w.sizes)
	}
}

func BenchmarkTries(b *testing.B) {
	for _, answer := range answerTypes {
		for _, tries := range []int64{1, 1e5, 1e7} {
			b.Run(fmt.Sprintf("%s/%d", answer, tries), func(b *testing.B) {
				run := search.Search{Puzzle: parse(b, never(answer)), Strategies: []search.Strategy{Strategy{}}, MostTries: tries, Memory: 1 << 30}
				for b.Loop() {
					run.Run(b.Context())
				}
				b.ReportMetric(float64(tries)*float64(b.N)/b.Elapsed().Seconds(), "tries/s")
			})
		}
	}
}

func ExampleEnumerator_Candidates() {
	g, _ := grammar.New("<copy> : A", "1 : int", "{0} + {1} : (int, int) -> int")
	p, _ := eval.Parse("def sat(a: int, n=10): return a > n")
	for c := range (Enumerator{Grammar: g, Model: models.Copying{}}).Candidates(context.Background(), p, eval.Int) {
		if c.Probability < 0.01 {
			break
		}
		fmt.Printf("%.3f %s is %v\n", c.Probability, c.Source(), c.Value)
	}
	// Output:
	// 0.500 n is 10
	// 0.250 1 is 1
	// 0.062 n + n is 20
	// 0.031 n + 1 is 11
	// 0.016 1 + 1 is 2
}
