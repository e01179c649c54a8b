package locate_test

import (
	"testing"

	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestFirstSuspectIsWhatTheConditionRead(t *testing.T) {
	for source, want := range map[string]int{
		"(x: List[int]): return x[37] == 5":                            37,
		"(x: List[int]): return all(v != 61 for v in x)":               61,
		"(x: List[int]): return x == list(range(80)) + [0] + [1] * 19": 80,
	} {
		strategytest.With(t, source, func(c *strategy.Context) {
			answer := strategytest.Value(t, "list(range(100))")
			fault := locate.New(c.Sample, answer, &c.Measure(answer).Misses[0])
			if got := fault.Scalars()[0].Index; got != want {
				t.Errorf("%s: suspects item %d, want %d", source, got, want)
			}
		})
	}
}

func TestAdvanced(t *testing.T) {
	strategytest.With(t, "(s: str): return s == 'abcd' and len(s) == 9", func(c *strategy.Context) {
		answer := strategytest.Value(t, "'aXXX'")
		fault := locate.New(c.Sample, answer, &c.Measure(answer).Misses[0])
		for next, want := range map[string]bool{"'abXX'": true, "'abcd'": true, "'aXcd'": false, "'XXXX'": false} {
			if got := fault.Advanced(c.Measure(strategytest.Value(t, next))); got != want {
				t.Errorf("%s: advanced is %v", next, got)
			}
		}
	})
}
