// These tests use every Go name that the first release's manual shows, as it shows them.
// They stand for its readers' programs, so a change to the library must leave them as they are.
package outside

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/bench/report"
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/models/golearn"
	_ "github.com/p3synth/p3synth/models/transformer"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/lm"
	"github.com/p3synth/p3synth/synth/search"
)

const (
	repeat     = "def sat(s: str, n=1000):\n    return s.count('ab') == n and len(s) == 2 * n"
	difference = "def sat(x: int, a=70, b=900): return x + a == b"
	square     = "def sat(x: int): return x * x == 49"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func want(t *testing.T, got, wanted any) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("got %#v, want %#v", got, wanted)
	}
}

func solve(t *testing.T, source string, options ...synth.Option) synth.Result {
	return must(synth.Solve(t.Context(), synth.Puzzle{Source: source}, options...))
}

// library.md

func TestSolve(t *testing.T) {
	result := solve(t, repeat, synth.WithTime(time.Minute), synth.WithTries(1e6), synth.WithMemory(1<<28),
		synth.WithSeed(1), synth.WithWorkers(1), synth.WithEngine(eval.GPython))
	want(t, result.Status, synth.Solved)
	want(t, strings.HasPrefix(result.Sol, "def sol("), true)
	want(t, strings.HasPrefix(string(must(json.Marshal(result))), `{"format":1,`), true)
	want(t, len(solve(t, square, synth.WithSolutions(2)).More), 1)

	want(t, solve(t, "def sat(x: int: pass").Reason != "", true)
	want(t, solve(t, "def sat(x: int): return x > 3 and x < 2", synth.WithTries(5000)).NearestMiss != nil, true)
	_, err := synth.Solve(t.Context(), synth.Puzzle{Source: square}, synth.WithVerifier("no such python"))
	want(t, err != nil, true)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = synth.Solve(ctx, synth.Puzzle{Source: square})
	want(t, errors.Is(err, context.Canceled), true)
}

func TestAnswersInGo(t *testing.T) {
	for typeAndValue, value := range map[string]any{
		"int = 3":                     3,
		"float = 0.5":                 0.5,
		"str = 'a'":                   "a",
		"bool = True":                 true,
		"List[int] = [1]":             []any{1},
		"Tuple[int, str] = (1, 'a')":  eval.Tuple{1, "a"},
		"Set[int] = {1}":              eval.Set{1},
		"Dict[str, int] = {'key': 1}": eval.Dict{{Key: "key", Value: 1}},
	} {
		annotation, literal, _ := strings.Cut(typeAndValue, " = ")
		want(t, solve(t, fmt.Sprintf("def sat(x: %s): return x == %s", annotation, literal)).Value, value)
	}
	want(t, solve(t, "def sat(x: int): return x == 2 ** 70").Value.(*big.Int).BitLen(), 71)
}

func TestJudge(t *testing.T) {
	judged := eval.Judge{}.Check(t.Context(), square, "def sol(): return 7.0")
	want(t, fmt.Sprint(judged.Verdict), "wrong_type")
	want(t, judged.Reason != "", true)
	judge := eval.Judge{Limits: eval.Limits{Steps: 10_000, Memory: 1 << 20}}
	want(t, judge.Check(t.Context(), square, "def sol():\n while True: pass").Verdict, eval.Limit)

	checker := eval.NewChecker(t.Context(), must(eval.Parse(square)), eval.Screen)
	defer checker.Close()
	want(t, checker.Check(must(eval.ValueOf(-7))), eval.Correct)
	want(t, checker.Check(must(eval.ValueOf(8))), eval.Wrong)
}

// files.md

func TestFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.WriteFile("puzzles.json", fmt.Appendf(nil, `[{"name": "a", "sat": %q}]`, square), 0o666))
	for p, err := range bench.Puzzles("puzzles.json") {
		want(t, must(p, err).Source, square)
	}
	puzzles, settings := must(bench.Load("puzzles.json")), bench.Settings{"solver": "mine"}
	file := must(bench.OpenResults("run.jsonl", settings, false))
	want(t, file.Claim(puzzles[0]), bench.Fresh)
	must(0, synth.SolveAll(t.Context(), slices.Values(puzzles), func(r synth.Result) error {
		want(t, r.Name, "a")
		return file.Write(&bench.Line{Result: r, Settings: settings})
	}))
	must(0, file.Close())

	var seen []any
	for line, err := range bench.Results("run.jsonl") {
		seen = append(seen, must(line, err).Status)
	}
	var cases []eval.Case
	for c, err := range bench.Cases("run.jsonl") {
		cases = append(cases, must(c, err))
	}
	for c, judged := range (eval.Judge{}).All(t.Context(), slices.Values(cases), 0) {
		seen = append(seen, c.Name, judged.Verdict)
	}
	want(t, seen, []any{synth.Solved, "a", eval.Correct})
	want(t, must(report.Load("run.jsonl")).Runs[0].Solved, 1)
}

// grammar.md

func TestRules(t *testing.T) {
	const inverse = "def sat(x: int, a=31415926535, p=1000000000039): return x * a % p == 1"
	rules := must(grammar.Default().With("pow({0}, -1, {1}) : (int, int) -> int if 2 <= {1}", "{0}.title() : (str) -> str", "remove {0} << {1}"))
	rules = must(rules.Without("{0} >> {1}"))
	want(t, solve(t, inverse, synth.WithGrammar(rules), synth.EnumerateOnly(), synth.WithTries(1e6)).Status, synth.Solved)
}

func TestCandidates(t *testing.T) {
	puzzle, rules := must(eval.Parse(difference)), must(grammar.New("1 : int", "-{0} : (int) -> int"))
	for every, wanted := range map[bool]string{false: "1=1 -1=-1", true: "1=1 -1=-1 --1=1"} {
		var got []string
		for c := range (enumerate.Enumerator{Model: models.Uniform{}, Grammar: rules, EveryExpression: every}).Candidates(t.Context(), puzzle, puzzle.Type) {
			want(t, c.Probability > 0 && c.Probability <= 1, true)
			if got = append(got, fmt.Sprint(c.Source(), "=", c.Value)); len(got) == 3 {
				break
			}
		}
		want(t, strings.Join(got, " "), wanted)
	}
	long := must(eval.ValueOf(strings.Repeat("ab", 1000)))
	want(t, enumerate.Express(must(eval.Parse(repeat)), long, 1e6) != nil, true)
}

// models.md, and examples/library

// subtracting is a model that bars every template but one.
type subtracting struct{}

func (subtracting) Name() string { return "subtracting" }

func (subtracting) For(language *grammar.Language) models.Ranker {
	uniform := models.Uniform{}.For(language)
	return func(slot grammar.Slot, choices []*grammar.Production, weights []float64) {
		uniform(slot, choices, weights)
		for i, choice := range choices {
			if template := choice.Rule.Template(); template != "{0} - {1}" && template != "<copy>" && strings.Contains(language.Puzzle.Source, "+") {
				weights[i] = 0
			}
		}
	}
}

// counting is a kind of trainer that hands the work on.
type counting struct{ fits *int }

func (c counting) Fit(ctx context.Context, data *models.Data) (models.Classifier, error) {
	*c.fits++
	return golearn.Trainer{}.Fit(ctx, data)
}

func TestModels(t *testing.T) {
	var corpus synth.Corpus
	must(0, corpus.Add(t.Context(), "Difference", difference, "def sol(a=70, b=900): return b - a"))
	fits := 0
	var trainer models.Trainer = counting{&fits}
	path := filepath.Join(t.TempDir(), "mine.model")
	must(0, must(models.Train(t.Context(), trainer, corpus.Examples())).Save(path))
	want(t, fits, 1)
	retrained := must(models.Train(t.Context(), models.ForestTrainer{}, slices.Concat(must(models.BuiltInExamples())[:20], corpus.Examples())))
	for _, model := range []models.Model{subtracting{}, retrained, models.Default(), must(models.Load(path)), must(models.Load("bag"))} {
		want(t, solve(t, difference, synth.EnumerateOnly(), synth.WithModel(model), synth.WithTries(1e5)).Value, 830)
	}
	want(t, slices.Contains(models.Names(), "transformer"), true)
}

func TestBootstrap(t *testing.T) {
	var last synth.Result
	model := must(synth.Bootstrap(t.Context(), []synth.Puzzle{{Name: "a", Source: difference}}, synth.Plan{}, func(r synth.Result) error {
		last = r
		return nil
	}, synth.WithTries(1000)))
	want(t, last.Status, synth.Solved)
	want(t, model.Name(), "forest")
}

// strategies.md

type fibonacci struct{}

func (fibonacci) Name() string { return "fibonacci" }

func (fibonacci) Search(task *search.Task) {
	for a, b := 1, 2; b > a; a, b = b, a+b {
		if answer, err := eval.ValueOf(b); err == nil {
			task.Try(answer)
		}
	}
}

// measuring notes the feedback on a wrong answer, and then guesses.
type measuring struct{ notes *[]bool }

func (measuring) Name() string { return "measuring" }

func (m measuring) Search(task *search.Task) {
	var feedback *eval.Feedback = task.Measure(must(eval.ValueOf(1)), eval.Focus{Watch: true})
	*m.notes = []bool{
		feedback.Distance > 0, len(feedback.Misses) == 1, len(feedback.Branches) > 0, len(feedback.Held) > 0,
		feedback.Progress > 0, feedback.Unreached == 0, len(slices.Collect(feedback.Variables)) > 0,
	}
	for {
		task.Charge(100)
		task.Try(must(eval.ValueOf(task.Rand.IntN(100))))
	}
}

func TestStrategies(t *testing.T) {

	var own search.Strategy = fibonacci{}
	want(t, solve(t, square, synth.WithStrategies(append(synth.Guided(), own)...)).Status, synth.Solved)
	const hidden = "def sat(n: int): return n % 1000003 == 231267 and n % 999983 == 482987"
	want(t, solve(t, hidden, synth.WithStrategies(fibonacci{})).Strategy, "fibonacci")

	const steered = "def sat(n: int):\n y = n * 2\n if n > 90:\n  y = 0\n for _ in range(2):\n  assert n > 0\n return y == 84"
	var notes []bool
	want(t, solve(t, steered, synth.WithStrategies(measuring{&notes}), synth.WithGrammar(must(grammar.New())), synth.WithTries(1e4)).Value, 42)
	want(t, notes, slices.Repeat([]bool{true}, 7))
}

// language-models.md

// givingUp is a solver in place of the search.
type givingUp struct{}

func (givingUp) Solve(context.Context, synth.Puzzle, *eval.Puzzle) (synth.Result, error) {
	return synth.Result{Status: synth.Exhausted}, nil
}

func TestSolvers(t *testing.T) {
	var own synth.Solver = givingUp{}
	want(t, solve(t, square, synth.WithSolver(own)).Status, synth.Exhausted)

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices": [{"text": "\n    return -7\n", "finish_reason": "stop"}]}`)
	}))
	defer server.Close()
	config := lm.DefaultConfig()
	config.URL, config.Model = server.URL+"/v1", "NAME"
	config.Samples, config.CacheDir = 1, t.TempDir()
	want(t, solve(t, square, synth.WithSolver(must(lm.New(config)))).Value, -7)
}
