package synthesis_test

import (
	"strings"
	"testing"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/strategy/repair"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
	"github.com/p3synth/p3synth/synth/internal/synthesis"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/search"
)

func taskOf(t *testing.T, sat string) synthesis.Task {
	return synthesis.Task{
		Puzzle: strategytest.Parse(t, sat), Enumerator: enumerate.Enumerator{Model: models.Copying{}}, Solvers: []search.Strategy{repair.Deduce{}},
		Memory: 1 << 28, MostSteps: 30_000_000, Solutions: 1, Confirm: func(program.Program) bool { return true },
	}
}

func best(t *testing.T, task synthesis.Task) (synthesis.Fit, string) {
	t.Helper()
	fits := task.Run(t.Context()).Fits
	if len(fits) == 0 {
		t.Fatal("no program fits")
	}
	return fits[0], syntax.Print(fits[0].Result)
}

func TestMadeUpInstancesExposeAnAccident(t *testing.T) {
	task := taskOf(t, "(x: int, a=2, b=2): return x - a == b")
	task.First = &program.Program{Result: term.Build("a * b")}
	if fit, text := best(t, task); text != "b + a" || fit.MadeUpPassed == 0 || fit.MadeUpFailed > 0 {
		t.Errorf("got %s, which passed %d and failed %d", text, fit.MadeUpPassed, fit.MadeUpFailed)
	}
}

func TestAShortDirectProgramBeatsASearch(t *testing.T) {
	if fit, text := best(t, taskOf(t, "(x: int, xs=[4, 9, 2, 7]): return x in xs and all(x >= y for y in xs)")); fit.Search || text != "max(xs)" {
		t.Errorf("got %s", text)
	}
}

func TestAProgramThatIsNotConfirmedGivesWay(t *testing.T) {
	task := taskOf(t, "(x: int, xs=[4, 9, 2, 7]): return x in xs and all(x >= y for y in xs)")
	task.Confirm = func(p program.Program) bool { return !strings.Contains(syntax.Print(p.Result), "max") }
	if _, text := best(t, task); strings.Contains(text, "max") {
		t.Errorf("got %s", text)
	}
}

func TestTriesBoundTheSearch(t *testing.T) {
	task := taskOf(t, "(x: int, n=5): return x * x == -n")
	task.MostTries = 300
	if outcome := task.Run(t.Context()); outcome.Fits != nil || outcome.Tries < task.MostTries || outcome.Tries > 2*task.MostTries {
		t.Errorf("got %+v", outcome)
	}
}
