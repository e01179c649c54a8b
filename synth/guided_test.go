package synth_test

import (
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/search"
)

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

func TestAnAnswerIsWrittenWithTheUsersGrammar(t *testing.T) {
	rules, err := grammar.Default().With("{0}.center(30, '~') : (str) -> str")
	if err != nil {
		t.Fatal(err)
	}
	model := &countingModel{}
	answer := fixedAnswer("~~~~~~~~~a few words~~~~~~~~~~")
	r := solve(t, "def sat(s: str, word='a few words'): return s.count('~') == 19 and s[9:20] == word",
		synth.WithGrammar(rules), synth.WithModel(model), synth.WithStrategies(answer), synth.WithTries(1e4))
	if r.Strategy != "fixed" || !strings.HasSuffix(r.Sol, "return word.center(30, '~')") || model.asked < 2 {
		t.Errorf("got %+v, and the model was asked %d times", r, model.asked)
	}
}

type fixedAnswer string

func (fixedAnswer) Name() string { return "fixed" }

func (a fixedAnswer) Search(task *search.Task) {
	answer, _ := eval.ValueOf(string(a))
	task.Try(answer)
}

type countingModel struct {
	models.Uniform
	asked int
}

func (m *countingModel) For(l *grammar.Language) models.Ranker {
	m.asked++
	return m.Uniform.For(l)
}
