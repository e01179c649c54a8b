package roots_test

import (
	"fmt"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/roots"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestSolvingForAParameter(t *testing.T) {
	for _, c := range []struct {
		ceiling      int
		source, from string
	}{
		{2, "(x: int): return 7 * x - 3 == 7 * 10 ** 40 - 3", "0"},
		{100, "(x: int): return x ** 3 == 123456789 ** 3", "1"},
		{20, "(x: float): return abs(x * x - 2) < 1e-9", "1.0"},
		{4, "(s: str): return int(s[1:]) * 3 == 90003", "'#5'"},
		{4, "(x: List[int]): return 2 * len(x) == 600", "[]"},
		{30, "(s: str): return s.count('ab') == 500", "''"},
	} {
		strategytest.With(t, c.source, func(s *strategy.Context) {
			from := strategytest.Value(t, c.from)
			fault := locate.New(s.Sample, from, &s.Measure(from).Misses[0])
			tries, solved := 0, false
			measure := func(answer value.Value) *eval.Feedback {
				tries++
				feedback := s.Measure(answer)
				solved = len(feedback.Misses) == 0
				return feedback
			}
			for parameter := range roots.Parameters(s.Sample, &fault) {
				if !solved {
					roots.Solve(s.Sample, &fault, parameter, func(answer value.Value) *eval.Feedback {
						if solved {
							return nil
						}
						return measure(answer)
					})
				}
			}
			if !solved || tries > c.ceiling {
				t.Errorf("%q: solved is %v after %d tries, and it may take %d", c.source, solved, tries, c.ceiling)
			}
		})
	}
}

func TestResidualIsZeroJustPastALimit(t *testing.T) {
	strategytest.With(t, "(x: int): return False", func(s *strategy.Context) {
		for _, c := range []struct {
			need              eval.Need
			left, right, want string
		}{
			{eval.Less, "12", "10", "3"}, {eval.AtMost, "12", "10", "2"}, {eval.Greater, "4", "10", "-7"},
			{eval.Equal, "[1, [2, 9]]", "[1, [2, 4]]", "5"}, {eval.Equal, "'abc'", "'a'", "2"}, {eval.Member, "3", "[8, 1]", "-5"},
		} {
			if got := roots.Residual(s.Sample, c.need, strategytest.Value(t, c.left), strategytest.Value(t, c.right)); got.String() != c.want {
				t.Errorf("%v: got %v", c, got)
			}
		}
	})
}

func TestDifferences(t *testing.T) {
	columns := roots.Differences(value.NewLasting(), []value.Value{value.Int(10), value.Float(1)}, 2, func(unknown int) []value.Value {
		if unknown == 1 {
			return nil
		}
		return []value.Value{value.Int(7), value.Float(1.5)}
	})
	if got := fmt.Sprint(columns); got != "[[-3 0.5] []]" {
		t.Errorf("got %s", got)
	}
}
