package synth_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth"
)

func TestCorpus(t *testing.T) {
	const sum = "def sat(x: int, a=123456, b=99999999): return a + x == b"
	var corpus synth.Corpus
	for _, c := range []struct {
		sat, sol string
		want     error
	}{
		{sum, "def sol(a=123456, b=99999999):\n return b - a + 1 - 1", nil},
		{sum, "def sol():\n total = 99999999\n total -= 123456\n return total + 0 * len([])", synth.ErrNotNew},
		{sum, "def sol(a=99999999, b=123456):\n return a - b", synth.ErrNotNew}, // the names are swapped
		{sum, "def sol(a=123456, b=99999999):\n return b - a", synth.ErrNotNew},
		{sum, "def sol(): return 1", synth.ErrNotCorrect},
		{"def sat(): return True", "def sol(): return 1", synth.ErrBadPuzzle},
		{"def sat(s: str): return len(set(s)) == 20", "def sol(): return 'qwertyuiopasdfghjklz'", synth.ErrNotInRules},
		{"def sat(s: str, n=500): return len(s) == n", "def sol():\n s = ''\n for _ in range(500): s += 'a'\n return s", nil},
	} {
		if err := corpus.Add(t.Context(), "Family", c.sat, c.sol); !errors.Is(err, c.want) {
			t.Errorf("%s gives %v, want %v", c.sol, err, c.want)
		}
	}
	var rules []string
	for _, example := range corpus.Examples() {
		rules = append(rules, fmt.Sprint(len(example.Steps), " ", example.Steps[0].Rule))
	}
	if want := []string{"3 {0} - {1} : (int, int) -> int", "3 {0} * {1} : (S, int) -> S"}; !slices.Equal(rules, want) {
		t.Errorf("kept %q, want %q", rules, want)
	}
}

// masks are puzzles of which the easy ones teach the rule that the hard ones need twice.
func masks() (puzzles []synth.Puzzle) {
	for i := range 24 {
		source := fmt.Sprintf("def sat(x: int, a=%d, b=%d): return x ^ a == b", 918273+i*1111, 564738+i*777)
		if i%4 == 3 {
			source = fmt.Sprintf("def sat(x: int, a=%d, b=%d, c=7711335): return x ^ a ^ c == b", 918273+i*1111, 564738+i*777)
		}
		puzzles = append(puzzles, synth.Puzzle{Name: fmt.Sprint("Mask", i), Source: source})
	}
	return append(puzzles, synth.Puzzle{Name: "Never", Source: "def sat(x: int): return False"}, synth.Puzzle{Name: "Broken", Source: "def sat("})
}

// outcomes returns what became of each puzzle in the end.
func outcomes(results []synth.Result) map[string]string {
	last := map[string]string{}
	for _, r := range results {
		last[r.Name] = fmt.Sprint(r.Status, " in round ", r.Round, " after ", r.Tries, r.Sol)
	}
	return last
}

func TestBootstrapLearnsAndResumes(t *testing.T) {
	interruption := errors.New("interrupted")
	var rounds []string
	run := func(earlier []synth.Result, stopAt int) ([]synth.Result, *models.Trained, error) {
		results := slices.Clone(earlier)
		plan := synth.Plan{RoundTries: 1000, Earlier: earlier, Report: func(r synth.Round) error {
			rounds = append(rounds, fmt.Sprint(r.Number, " ", r.Model.Name(), " ", r.Added))
			return nil
		}}
		rounds = nil
		model, err := synth.Bootstrap(t.Context(), masks(), plan, func(r synth.Result) error {
			if len(results) == stopAt {
				return interruption
			}
			results = append(results, r)
			return nil
		}, synth.WithTries(2000))
		return results, model, err
	}
	want := []string{"1 uniform 18", "2 forest 6", "3 forest 0", "4 forest 0"}
	whole, model, err := run(nil, -1)
	if err != nil || model == nil || !slices.Equal(rounds, want) {
		t.Fatalf("the rounds are %q with the error %v, want %q", rounds, err, want)
	}
	if got := outcomes(whole); got["Never"] != "out_of_tries in round 4 after 5000" || got["Broken"] != "invalid in round 1 after 0" {
		t.Errorf("Never is %s, and Broken is %s", got["Never"], got["Broken"])
	}
	for _, stopAt := range []int{5, 29, len(whole) - 1} {
		part, _, err := run(nil, stopAt)
		if !errors.Is(err, interruption) {
			t.Fatal(err)
		}
		resumed, _, err := run(part, -1)
		if err != nil || len(resumed) != len(whole) || !maps.Equal(outcomes(resumed), outcomes(whole)) || !slices.Equal(rounds, want) {
			t.Errorf("resuming after %d results gives %v and %q with the error %v", stopAt, outcomes(resumed), rounds, err)
		}
	}
}
