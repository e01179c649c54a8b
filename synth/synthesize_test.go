package synth_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/enumerate"
)

func family(body string, defaults ...string) (task synth.Task) {
	for _, d := range defaults {
		task.Instances = append(task.Instances, fmt.Sprintf(body, d))
	}
	return task
}

func examples(rows ...[]any) (task synth.Task) {
	for _, row := range rows {
		task.Examples = append(task.Examples, synth.Example{Inputs: row[:len(row)-1], Output: row[len(row)-1]})
	}
	return task
}

func synthesize(t *testing.T, task synth.Task, options ...synth.Option) synth.Result {
	t.Helper()
	r, err := synth.Synthesize(t.Context(), task, append([]synth.Option{synth.WithTries(200_000)}, options...)...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// holds reports whether a result's program gives an output for some arguments.
func holds(t *testing.T, r synth.Result, arguments, output string) bool {
	sol := strings.Replace(r.Sol, "def sol(", "def found(", 1) + "\ndef sol(): return found(" + arguments + ")"
	return eval.Judge{}.Check(t.Context(), "def sat(x): return x == "+output, sol).Verdict == eval.Correct
}

func TestProgramsHoldBeyondTheirCases(t *testing.T) {
	for _, c := range []struct {
		task              synth.Task
		kind              synth.ProgramKind
		arguments, output string
	}{
		{family("def sat(x: int, %s): return x - a == b", "a=3, b=3"), synth.Direct, "10, 500", "510"},
		{family("def sat(s: str, %s): return (s[::-1] == t) == flip", "t='ab', flip=True", "t='xyz', flip=False"), synth.Direct, "'hello', True", "'olleh'"},
		{family("def sat(n: int, %s): return n in xs and sum(x > n for x in xs) == 1", "xs=[4, 9, 1]", "xs=[7, 2, 30, 8]"), "", "[50, 1, 60, 70]", "60"},
		{family("def sat(n: int, %s): return n > 0 and pow(g, n, 101) == h", "g=3, h=17", "g=7, h=60"), synth.Search, "2, 32", "5"},
		{examples([]any{"ann lee", "LEE, a."}, []any{"bo van dyke", "DYKE, b."}, []any{"cy young", "YOUNG, c."}), synth.Direct, "'di ross'", "'ROSS, d.'"},
		{examples([]any{[]int{3, 1, 8}, 2, []int{5, 3, 10}}, []any{[]int{}, 9, []int{}}, []any{[]int{4, 40}, 7, []int{11, 47}}), synth.Direct, "[0, 6], 1", "[1, 7]"},
	} {
		r := synthesize(t, c.task)
		if r.Status != synth.Solved || !r.Confirmed || c.kind != "" && r.Program != c.kind || !holds(t, r, c.arguments, c.output) {
			t.Errorf("%v: got %+v", c.task, r)
		}
	}
}

func TestSolutionsAreDifferentProgramsAndRepeat(t *testing.T) {
	task := family("def sat(x: int, %s): return x > a", "a=3", "a=700")
	r := synthesize(t, task, synth.WithSolutions(3))
	if len(r.More) != 2 || r.Sol == r.More[0].Sol || r.More[0].Sol == r.More[1].Sol {
		t.Fatalf("got %+v", r)
	}
	if again := synthesize(t, task, synth.WithSolutions(3)); again.Tries != r.Tries || again.More[1].Sol != r.More[1].Sol {
		t.Errorf("got %+v and then %+v", r, again)
	}
}

func TestBadTasksAreInvalidWithTheirCause(t *testing.T) {
	for cause, task := range map[string]synth.Task{
		"examples 1 and 3 contradict": examples([]any{1, 2}, []any{2, 3}, []any{1, 5}),
		"output is str in example 2":  examples([]any{1, 2}, []any{2, "3"}),
		"input 1 is float":            examples([]any{1, 2}, []any{2.0, 3}),
		"example 2 has 2 inputs":      examples([]any{1, 2}, []any{2, 3, 4}),
		"has mixed types":             examples([]any{[]any{1, "a"}, 2}),
		"no examples":                 {},
		"instance 2 differs":          {Instances: []string{"def sat(x: int, a=1): return x == a", "def sat(x: int, a=2): return x > a"}},
		"instance 2: ":                {Instances: []string{"def sat(x: int, a=1): return x == a", "def sat("}},
	} {
		if r := synthesize(t, task); r.Status != synth.Invalid || !strings.Contains(r.Reason, cause) {
			t.Errorf("want %q, got %+v", cause, r)
		}
	}
}

func TestAnUnsolvedTaskShowsItsBestProgramAndNoTable(t *testing.T) {
	task := examples([]any{10, 20}, []any{11, 22}, []any{12, 24}, []any{13, 982451653}, []any{14, 28}, []any{15, 715827883})
	r := synthesize(t, task, synth.WithTries(20_000))
	if r.Status != synth.OutOfTries || r.NearestMiss == nil || r.NearestMiss.Case != 4 || r.NearestMiss.Answer != "26" {
		t.Errorf("got %+v %+v", r, r.NearestMiss)
	}
}

func TestCandidatesOfATaskHaveAValueForEachCase(t *testing.T) {
	p, err := examples([]any{"ab", 2}, []any{"wxyz", 4}).Parse(t.Context(), eval.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for c := range (enumerate.Enumerator{}).Candidates(t.Context(), p, p.Type) {
		values := fmt.Sprint(c.Values)
		if seen[values] || len(seen) > 1000 {
			t.Fatalf("%s gives %s, which is not new, or comes late", c.Source(), values)
		}
		seen[values] = true
		if c.Source() == "len(s)" && values == "[2 4]" {
			return
		}
	}
}

func TestSolvePrefersAProgramAndNamesNoParameterByAccident(t *testing.T) {
	lengths := "def sat(x: List[int], words=['seven', 'a', 'ox']): return [len(w) - n for w, n in zip(words, x)] == [0] * len(words)"
	if r := solve(t, lengths); r.Program == "" || r.MadeUp.Passed == 0 || !holds(t, r, "['abc', '']", "[3, 0]") {
		t.Errorf("got %+v", r)
	}
	if r := solve(t, lengths, synth.AnswersOnly()); r.Program != "" || r.Sol != "def sol():\n    return [5, 1, 2]" {
		t.Errorf("with answers only: %+v", r)
	}
	pair := "def sat(p: List[int], prices=[120, 345, 99, 410, 275, 830, 64], bill=685): return set(p) <= set(prices) and sum(p) == bill"
	if r := solve(t, pair); r.Program != "" && !strings.Contains(r.Sol, "bill") {
		t.Errorf("a literal passed for a program: %+v", r)
	}
	accident := "def sat(x: int, decoy=73519): return x * 1 == 73519"
	if r := solve(t, accident); r.Status != synth.Solved || strings.Contains(r.Sol, "decoy") {
		t.Errorf("got %+v", r)
	}
}
