package synth_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/p3synth/p3synth/bench/starter"
	"github.com/p3synth/p3synth/internal/testenv"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/search"
)

func solve(t *testing.T, source string, options ...synth.Option) synth.Result {
	t.Helper()
	result, err := synth.Solve(t.Context(), synth.Puzzle{Source: source}, options...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

const impossible = "def sat(x: int):\n assert x > 0\n return x * x == 2"

func TestStatusSaysWhy(t *testing.T) {
	for source, want := range map[string]string{
		impossible:                                        "out_of_tries ",
		"def sat(x: int):\n while True: pass":             "out_of_tries ",
		"def sat(x: int):\n return sat(x)":                "out_of_tries ",
		"def sat(x: str):\n return len(x * 9 ** 13) < 0":  "out_of_tries ",
		"def sat(x: int:\n":                               "invalid sat, line 1: SyntaxError",
		"def sat(x: int):\n import re\n return x == 1":    "unsupported sat, line 2: not supported: the module re",
		"def sat(x: int):\n return x == 1 or open('f')":   "solved ",
		"def sat(x: Set[List[int]]):\n return len(x) > 0": "",
	} {
		r := solve(t, source, synth.WithTries(3000))
		if got := fmt.Sprint(r.Status, " ", r.Reason); !strings.HasPrefix(got, want) || r.Tries > 3000 || (r.Sol != "") != (want == "solved ") {
			t.Errorf("%q: got %s after %d tries, want %s", source, got, r.Tries, want)
		}
	}
	if r := solve(t, impossible, synth.WithTime(time.Millisecond)); r.Status != synth.OutOfTime {
		t.Errorf("with a time limit: %s", r.Status)
	}
}

func TestNearestMiss(t *testing.T) {
	got := solve(t, impossible, synth.WithTries(20000)).NearestMiss
	if want := (synth.NearestMiss{Answer: "1", Line: 3, Condition: "x * x == 2 (needs 1 == 2)"}); got == nil || *got != want {
		t.Errorf("got %+v", got)
	}
}

func TestSeveralSolutionsDiffer(t *testing.T) {
	r := solve(t, "def sat(x: List[int]):\n return sum(x) == 1234", synth.WithSolutions(5), synth.WithTries(1e6))
	answers := map[string]bool{r.Answer: true}
	for _, s := range r.More {
		answers[s.Answer] = true
	}
	if len(answers) != 5 {
		t.Errorf("got %v", answers)
	}
}

func TestSlowAnswersAreFound(t *testing.T) {
	r := solve(t, "def sat(x: int):\n return x == 3 and sum(i % x for i in range(300000)) > 0", synth.EnumerateOnly(), synth.WithTries(2e6))
	if r.Answer != "3" {
		t.Errorf("got %+v", r)
	}
}

func TestTriesAloneGiveTheSameResults(t *testing.T) {
	puzzles := starter.Puzzles()
	run := func(workers int) map[string]string {
		found := map[string]string{}
		err := synth.SolveAll(t.Context(), slices.Values(puzzles), func(r synth.Result) error {
			found[r.Name] = fmt.Sprint(r.Status, r.Tries, r.Sol, r.NearestMiss)
			return nil
		}, synth.WithTries(5000), synth.WithSeed(7), synth.WithWorkers(workers))
		if err != nil || len(found) != len(puzzles) {
			t.Fatalf("%d results: %v", len(found), err)
		}
		return found
	}
	if one, three := run(1), run(3); !maps.Equal(one, three) {
		t.Errorf("one worker: %v\nthree: %v", one, three)
	}
}

// canceller cancels from within the search, and then never lets go of its own accord.
type canceller struct{ cancel func() }

func (canceller) Name() string { return "canceller" }

func (c canceller) Search(task *search.Task) {
	for c.cancel(); ; {
		task.Charge(100)
	}
}

func TestCancellingEndsTheSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := synth.Solve(ctx, synth.Puzzle{Source: impossible}, synth.WithTime(0), synth.WithStrategies(canceller{cancel}))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnErrorFromEmitEndsTheRun(t *testing.T) {
	endless := func(yield func(synth.Puzzle) bool) {
		for yield(synth.Puzzle{Source: "def sat(x: int): return x == 1"}) {
		}
	}
	full := errors.New("disk full")
	if err := synth.SolveAll(t.Context(), endless, func(synth.Result) error { return full }); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for i, option := range []synth.Option{
		synth.WithTime(-1), synth.WithTries(-1), synth.WithMemory(1), synth.WithSolutions(0), synth.WithVerifier("no-such-python"),
	} {
		if _, err := synth.Solve(t.Context(), synth.Puzzle{Source: impossible}, option); err == nil {
			t.Errorf("option %d was accepted", i)
		}
	}
}

func TestVerifierHasTheLastWord(t *testing.T) {
	options := []synth.Option{synth.WithVerifier(testenv.Python(t)), synth.WithTries(2000)}
	if r := solve(t, "def sat(x: Dict[str, int]):\n print(x)\n return x == {'é': 1}", options...); r.Status != synth.Solved {
		t.Errorf("got %+v", r)
	}
	for _, source := range []string{"def sat(x: Optional[list]): return x == [1, None]", "def sat(x: list[Any] | int): return x == 4", "def sat(x): return x == 'a'"} {
		if r := solve(t, source, options...); r.Status != synth.Solved {
			t.Errorf("got %+v", r)
		}
	}
	// CPython evaluates a quoted annotation only when asked to, and the verifier asks.
	if r := solve(t, "def sat(x: int, n: 'Missing' = 1):\n return x == n", options...); r.Status == synth.Solved {
		t.Errorf("got %+v", r)
	}
}

// BenchmarkCancel reports how long Solve goes on after its context ends.
func BenchmarkCancel(b *testing.B) {
	var worst time.Duration
	for i := 0; b.Loop(); i++ {
		source := []string{impossible, "def sat(x: int):\n return 7 ** abs(x) % 10 == 0", "def sat(x: List[int]):\n return sorted(x * 9999) == [0.5]"}[i%3]
		ctx, cancel := context.WithTimeout(b.Context(), 300*time.Millisecond)
		if _, err := synth.Solve(ctx, synth.Puzzle{Source: source}, synth.WithWorkers(1)); err == nil {
			b.Fatal("it was not cancelled")
		}
		deadline, _ := ctx.Deadline()
		worst = max(worst, time.Since(deadline))
		cancel()
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
}
