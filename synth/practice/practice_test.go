package practice

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestEveryBlankHasASection(t *testing.T) {
	for section, idioms := range sections() {
		for _, idiom := range idioms {
			for _, found := range blank.FindAllString(idiom.text, -1) {
				name := strings.FieldsFunc(found, func(r rune) bool { return strings.ContainsRune("{}:*", r) })[0]
				if sections()[name] == nil && name != "separator" && !strings.Contains(name, "..") {
					t.Errorf("[%s] names %s, which has no section", section, found)
				}
			}
		}
	}
}

func TestPracticeRepeatsForASeed(t *testing.T) {
	const tasks = 40
	done := 0
	one := must(Run(t.Context(), Plan{Tasks: tasks, Seed: 7, Workers: 1, Progress: func(count int) { done = count }}))
	if len(one.Solutions) != tasks || done != tasks {
		t.Fatalf("made %d tasks and reported %d", len(one.Solutions), done)
	}
	if three := must(Run(t.Context(), Plan{Tasks: tasks, Seed: 7, Workers: 3})); !reflect.DeepEqual(one, three) {
		t.Error("the outcome depends on the workers")
	}
	if other := must(Run(t.Context(), Plan{Tasks: 1, Seed: 8})); other.Solutions[0].Sat == one.Solutions[0].Sat {
		t.Error("the outcome does not depend on the seed")
	}
	kinds := map[bool]int{}
	for _, r := range one.Solutions {
		kinds[must(eval.Parse(r.Sat)).OfExamples()]++
	}
	if kinds[true] == 0 || kinds[false] == 0 {
		t.Errorf("%d tasks are examples, and %d are puzzles", kinds[true], kinds[false])
	}
}

func TestPracticeTeaches(t *testing.T) {
	examples := must(Run(t.Context(), Plan{Tasks: firstRound + 50})).Examples
	if l := must(models.HeldOut(t.Context(), models.BagTrainer{}, examples)); l.Model < l.Copying+0.5 {
		t.Errorf("on tasks that it has not seen: %+v", l)
	}
}

func TestTheLabelIsTheShortestProgramFound(t *testing.T) {
	e := &exercise{program: handle.Unwrap(must(eval.ParseExpr("sorted(xs[::-1])[-1]"))), names: []string{"xs"}}
	e.cases = casesOf(t.Context(), "[([4, 9, 2],), ([7, 1],), ([0, 3, 5, 8],), ([6, 11, 2, 4],)]")
	p := practice{Plan: Plan{Grammar: grammar.Default()}, model: models.Copying{}}
	if !e.run(t.Context()) || !strings.HasSuffix(p.cheapest(t.Context(), e), "return max(xs)") {
		t.Errorf("the label is %s", e.sol())
	}
}

func TestVariationsResembleTheirOriginal(t *testing.T) {
	original := synth.Result{
		Name: "Tail", Sat: "def sat(output: str, code='ab#cd'):\n    return output == 'CD'",
		MoreInputs: []string{"('x#Yz',)", "('One#two',)", "('k#lm#n',)"},
		Solution:   synth.Solution{Sol: "def sol(code='ab#cd'):\n    return code.partition('#')[2].upper()"},
	}
	var programs []string
	for _, r := range must(Run(t.Context(), Plan{Tasks: 20, Like: []synth.Result{original}})).Solutions {
		if strings.Contains(r.Sol, "code='ab#cd'") && !slices.Contains(programs, r.Sol) {
			programs = append(programs, r.Sol)
		}
	}
	if len(programs) < 5 {
		t.Errorf("the variations are %q", programs)
	}
}

func TestPracticeThatCannotGoOn(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(cancelled, Plan{Tasks: 1e6}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
	if _, err := Run(t.Context(), Plan{Tasks: 1, Grammar: must(grammar.New("0.5 : float"))}); err == nil || !strings.Contains(err.Error(), "can write none") {
		t.Errorf("a grammar of one constant gives %v", err)
	}
}
