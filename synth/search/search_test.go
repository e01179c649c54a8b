package search_test

import (
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/search"
)

// counter tries the ints from a start by a step, up to so many or without end.
type counter struct {
	name              string
	start, step, most int
}

func (c counter) Name() string { return c.name }

func (c counter) Search(task *search.Task) {
	for i := 0; i < c.most || c.most == 0; i++ {
		task.Try(eval.IntValue(c.start + i*c.step))
	}
}

func run(t *testing.T, sat string, mostTries int64, strategies ...search.Strategy) (found search.Found, outcome search.Outcome) {
	t.Helper()
	puzzle, err := eval.Parse(sat)
	if err != nil {
		t.Fatal(err)
	}
	outcome = search.Search{
		Puzzle: puzzle, Strategies: strategies, MostTries: mostTries, Memory: 1 << 28,
		Accept: func(f search.Found, _ *eval.Checker) bool { found = f; return true },
	}.Run(t.Context())
	return found, outcome
}

func TestAnEndlessStrategyGivesWay(t *testing.T) {
	found, _ := run(t, "def sat(x: int): return x == -5000", 20_000, counter{"up", 0, 1, 0}, counter{"down", 0, -1, 0})
	if found.Strategy != "down" {
		t.Errorf("got %+v", found)
	}
}

func TestTriesAndExhaustionEndASearch(t *testing.T) {
	const never = "def sat(x: int): return x < 0"
	if _, outcome := run(t, never, 123, counter{"up", 0, 1, 0}); outcome.Tries != 123 || outcome.Exhausted {
		t.Errorf("with a limit: %+v", outcome)
	}
	if _, outcome := run(t, never, 0, counter{"few", 0, 1, 7}); outcome.Tries != 7 || !outcome.Exhausted {
		t.Errorf("with few answers: %+v", outcome)
	}
}

func TestASlowAnswerIsRunAgain(t *testing.T) {
	found, _ := run(t, "def sat(x: int): return x == 3 and sum(i % 7 for i in range(100000)) > 0", 1_000_000, counter{"up", 0, 1, 0})
	if n, _ := found.Answer.Int(); n != 3 {
		t.Errorf("got %+v", found)
	}
}
