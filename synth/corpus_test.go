package synth_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/synth"
)

var doubling = synth.Task{Name: "Doubling", InputNames: []string{"xs"}, Examples: []synth.Example{
	{Inputs: []any{[]int{3, 1, 2}}, Output: []int{2, 4, 6}},
	{Inputs: []any{[]int{9, -4}}, Output: []int{-8, 18}},
	{Inputs: []any{[]int{7, 0, 5, 5}}, Output: []int{0, 10, 10, 14}},
}}

func doublingSol(body string) string { return "def sol(xs=[3, 1, 2]):\n    " + body }

// roots returns the templates at the root slots of each example.
func roots(corpus *synth.Corpus) (all []string) {
	for _, example := range corpus.Examples() {
		var own []string
		for _, step := range example.Steps {
			if template, _, _ := strings.Cut(step.Rule, " : "); step.Parent == "" {
				own = append(own, template)
			}
		}
		all = append(all, strings.Join(own, " & "))
	}
	return all
}

func TestCorpusLearnsAProgramAndItsParts(t *testing.T) {
	var corpus synth.Corpus
	if err := corpus.AddTask(t.Context(), "Doubling", doubling, doublingSol("return [x * 2 for x in sorted(xs)]")); err != nil {
		t.Fatal(err)
	}
	if got, want := roots(&corpus), []string{"[{1} for x in {0}] & sorted({0})", "{0} * {1}"}; !slices.Equal(got, want) {
		t.Errorf("the roots are %q, want %q", got, want)
	}

	var again synth.Corpus
	if err := again.AddResult(t.Context(), "Doubling", corpus.Solutions()[0]); err != nil || !reflect.DeepEqual(again.Examples(), corpus.Examples()) {
		t.Errorf("the kept solution gives other examples, with the error %v", err)
	}
	rules, err := grammar.Default().With("{0} * 2 : (int) -> int")
	if err != nil {
		t.Fatal(err)
	}
	changed := synth.Corpus{Grammar: rules}
	if err := changed.AddResult(t.Context(), "Doubling", corpus.Solutions()[0]); err != nil || roots(&changed)[1] != "{0} * 2" {
		t.Errorf("in a changed grammar the roots are %q, with the error %v", roots(&changed), err)
	}
}

func TestCorpusSaysWhyItSkipsAProgram(t *testing.T) {
	for _, c := range []struct {
		body, reason string
		want         error
	}{
		{"return [2, 4, 6]", "fails case 2", synth.ErrNotCorrect},
		{"return sorted(map(lambda x: 2 * x, xs))", "no rule writes map(", synth.ErrNotInRules},
		{"ys = sorted(xs)\n    return [2 * y for y in ys]", "other statements", synth.ErrNotInRules},
	} {
		err := new(synth.Corpus).AddTask(t.Context(), "Doubling", doubling, doublingSol(c.body))
		if !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s gives %v, want %q", c.body, err, c.reason)
		}
	}
}

func TestCorpusLearnsFromSynthesize(t *testing.T) {
	family := synth.Task{Name: "Gap", Instances: []string{
		"def sat(x: int, a=4, b=8): return x + a == b", "def sat(x: int, a=15, b=2): return x + a == b", "def sat(x: int, a=70, b=900): return x + a == b",
	}}
	result, err := synth.Synthesize(t.Context(), family, synth.WithTries(10_000))
	if err != nil {
		t.Fatal(err)
	}
	var corpus synth.Corpus
	if err := corpus.AddTask(t.Context(), "Gap", family, "def sol(a=4, b=8): return a"); !errors.Is(err, synth.ErrNotCorrect) {
		t.Errorf("a program that passes only the first instance gives %v", err)
	}
	if err := corpus.AddResult(t.Context(), "Gap", result); err != nil {
		t.Fatal(err)
	}
	// One is for a search that knows the outputs, and one for a search that does not.
	if got, want := roots(&corpus), []string{"{0} - {1}", "{0} - {1}"}; !slices.Equal(got, want) {
		t.Errorf("the roots are %q, want %q", got, want)
	}
}

func TestCorpusPrefersAProgramToAnAccident(t *testing.T) {
	const sat = "def sat(x: int, a=4, b=8): return x + a == b"
	accident := synth.Result{Sat: sat, Solution: synth.Solution{Sol: "def sol(a=4): return a"}}
	program := synth.Result{Sat: sat, Solution: synth.Solution{Sol: "def sol(a=4, b=8): return b - a", Program: synth.Direct}}
	for _, order := range [][]synth.Result{{accident, program}, {program, accident}} {
		var corpus synth.Corpus
		first, second := corpus.AddResult(t.Context(), "Gap", order[0]), corpus.AddResult(t.Context(), "Gap", order[1])
		if first != nil || !errors.Is(second, synth.ErrNotNew) || corpus.Solutions()[0].Sol != program.Sol {
			t.Errorf("kept %v, with the errors %v and %v", corpus.Solutions(), first, second)
		}
	}
}
