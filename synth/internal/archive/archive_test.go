package archive_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestKeepsTheNearestOfEachWayToFail(t *testing.T) {
	strategytest.With(t, "(x: int): return x >= 1000 and x <= 10", func(c *strategy.Context) {
		for _, n := range []int{0, 9, -50, 5000, 1001, 2000} {
			c.Measure(value.Int(n))
		}
		kept := map[int64]bool{}
		for range 100 {
			kept[c.Archive.Near(c.Rand).Answer.Small()] = true
		}
		if got := slices.Sorted(maps.Keys(kept)); !slices.Equal(got, []int64{9, 1001}) {
			t.Errorf("kept %v", got)
		}
	})
}

func TestWellFormedFavoursTheFirstConditions(t *testing.T) {
	strategytest.With(t, "(x: int): return x > 5 and x == -10 ** 9", func(c *strategy.Context) {
		c.Measure(value.Int(-1_000_000_000))
		c.Measure(value.Int(6))
		sixes := 0
		for range 400 {
			if c.Archive.WellFormed(c.Rand).Answer.Small() == 6 {
				sixes++
			}
		}
		if sixes < 240 {
			t.Errorf("6 came %d times of 400", sixes)
		}
	})
}
