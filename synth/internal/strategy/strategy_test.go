package strategy_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestLuby(t *testing.T) {
	for i, want := range []int{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8} {
		if got := strategy.Luby(i + 1); got != want {
			t.Errorf("term %d is %d, want %d", i+1, got, want)
		}
	}
}

func TestArityComesFromUnpacking(t *testing.T) {
	for source, want := range map[string]int{
		"(x: List[List[int]]): return sum(a + b + c for a, b, c in x) == 9": 3,
		"(x: Set[Tuple[int, int, int, str]]): return False":                 4,
		"(x: List[int]): return False":                                      0,
	} {
		strategytest.With(t, source, func(c *strategy.Context) {
			if got := c.Arity(); got != want {
				t.Errorf("%s: got %d", source, got)
			}
		})
	}
}

func TestMembersAreDistinct(t *testing.T) {
	strategytest.With(t, "(x: List[int], coins=[25, 7, 25]): return False", func(c *strategy.Context) {
		if got := fmt.Sprint(c.Members(eval.Int)); got != "[25 7]" {
			t.Errorf("got %s", got)
		}
	})
}

func TestMissCountsForgiveAnAnswerThatIsOnlyShort(t *testing.T) {
	strategytest.With(t, "(x: List[int]): return all(x[i] > 0 for i in range(4))", func(c *strategy.Context) {
		allowed := strategy.CountMisses(c.Measure(c.Zero(c.Type)), nil)
		if slices.Max(allowed) != 0 || !allowed.Allow(c.Measure(strategytest.Value(t, "[1, 2]"))) || allowed.Allow(c.Measure(strategytest.Value(t, "[1, 0]"))) {
			t.Errorf("allowed %v", allowed)
		}
	})
}
