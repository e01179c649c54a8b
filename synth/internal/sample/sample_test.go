package sample_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestValuesHaveTheirType(t *testing.T) {
	for _, annotation := range []string{"int", "float", "str", "List[List[bool]]", "Set[Tuple[int, str]]", "Dict[str, List[float]]", "Tuple[int, ...]"} {
		strategytest.With(t, "(x: "+annotation+", n=12, s='añb c'): return False", func(c *strategy.Context) {
			seen := map[string]bool{}
			for range 200 {
				v := c.Sample.Value(c.Type)
				if !v.OK() || !c.Type.Holds(eval.Value(v)) {
					t.Fatalf("%v is no %s", v, annotation)
				}
				seen[v.String()] = true
			}
			if len(seen) < 20 {
				t.Errorf("only %d different values of %s", len(seen), annotation)
			}
		})
	}
}

func TestResize(t *testing.T) {
	for _, c := range []struct {
		annotation, from string
		filler           sample.Filler
		want             string
	}{
		{"List[int]", "[2, 5]", sample.Continued, "[2, 5, 8, 11]"},
		{"List[int]", "[2, 6, 18]", sample.Continued, "[2, 6, 18, 54]"},
		{"List[int]", "[7]", sample.Repeated, "[7, 7, 7, 7]"},
		{"List[int]", "[7]", sample.Markers, "[7, 102, 103, 104]"},
		{"List[List[int]]", "[[1, 2]]", sample.Zeros, "[[1, 2], [0, 0], [0, 0], [0, 0]]"},
		{"Set[int]", "{0}", sample.Repeated, "{0, 1, 2, 3}"},
		{"str", "'xy'", sample.Continued, "'xyxy'"},
		{"str", "'abcdef'", sample.Zeros, "'abcd'"},
	} {
		strategytest.With(t, "(x: "+c.annotation+"): return False", func(s *strategy.Context) {
			parts := s.Sample.Resize(s.Type, s.Parts(strategytest.Value(t, c.from)), 4, c.filler)
			if got := s.Build(s.Type, parts).String(); got != c.want {
				t.Errorf("%s became %s, want %s", c.from, got, c.want)
			}
		})
	}
}

func TestOdometerGivesEachTupleOnce(t *testing.T) {
	odometer, seen := sample.Odometer{Digits: make([]int, 3), Base: 1}, map[string]bool{}
	for range 5 * 5 * 5 {
		if slices.Max(odometer.Digits) >= 5 {
			t.Fatalf("%v came too soon", odometer.Digits)
		}
		seen[fmt.Sprint(odometer.Digits)] = true
		odometer.Next(2)
	}
	if len(seen) != 5*5*5 {
		t.Errorf("%d different tuples", len(seen))
	}
}

func TestWindowsStartWithTheLikelySizes(t *testing.T) {
	strategytest.With(t, "(x: str, s='abc'): return False", func(c *strategy.Context) {
		if got := fmt.Sprint(slices.Collect(c.Sample.Windows(eval.Str, []int{2}))); got != "['ab' 'bc' '' '' '' '' 'a' 'b' 'c' 'ab' 'bc' 'abc']" {
			t.Errorf("got %s", got)
		}
	})
}
