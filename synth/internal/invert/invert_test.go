package invert_test

import (
	"testing"

	"github.com/p3synth/p3synth/synth/internal/invert"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestAnEarlyFixMendsTheFault(t *testing.T) {
	for _, c := range []struct {
		ceiling      int
		source, from string
	}{
		{1, "(x: List[int]): return x[2] == 917", "[0, 0, 4]"},
		{1, "(x: List[int]): return len(x) == 40", "[0]"},
		{1, "(x: List[int]):\n a, b, c = x\n return True", "[]"},
		{4, "(x: int): return x + 13 == 900", "0"},
		{4, "(x: int): return x > 10 ** 30", "0"},
		{4, "(x: int): return x in [70001, 70002]", "0"},
		{4, "(x: List[int]): return 55 in x", "[1]"},
		{4, "(x: List[int]): return 1 not in x", "[2, 1]"},
		{4, "(s: str): return '<' + s + '>' == '<wanted>'", "'?'"},
		{4, "(s: str): return s.startswith('pre')", "'text'"},
		{8, "(s: str): return s[::-1] == 'sdrawkcab'", "'abc'"},
		{8, "(x: List[str]): return ','.join(x) == 'a,bb,c'", "[]"},
		{8, "(s: str): return s[2] + s[0] + s[1] == 'xyz'", "'abc'"},
		{8, "(x: Set[int]): return x | {1} == {1, 50, 60}", "{1}"},
		{8, "(d: Dict[str, int]): return d['key'] * 0 == 0", "{}"},
	} {
		strategytest.With(t, c.source, func(s *strategy.Context) {
			from := strategytest.Value(t, c.from)
			fault := locate.New(s.Sample, from, &s.Measure(from).Misses[0])
			tries := 0
			for fix := range invert.Fixes(&fault, s.Sample, s.Mutate) {
				tries++
				if len(s.Measure(fix).Misses) == 0 {
					if tries > c.ceiling {
						t.Errorf("%q takes %d fixes, and may take %d", c.source, tries, c.ceiling)
					}
					return
				}
			}
			t.Errorf("none of %d fixes mends %q", tries, c.source)
		})
	}
}
