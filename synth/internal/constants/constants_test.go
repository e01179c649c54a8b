package constants_test

import (
	"fmt"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

func TestTable(t *testing.T) {
	strategytest.With(t, "(s: str, grid=[[40, 50]], text='to be'): return s.split(',') == [text] * 7", func(c *strategy.Context) {
		table := c.Constants
		for _, want := range []string{"40", "50", "7", "5", "'to'", "'be'", "[40, 50]", "7.0"} {
			if v := strategytest.Value(t, want); !tree.Includes(table.Of(eval.TypeOf(eval.Value(v))), v) {
				t.Errorf("%s is missing", want)
			}
		}
		if got := fmt.Sprintf("%v %q %v", table.Sizes, table.Separators, table.Alphabet); got != `[1 5 7] [" " ","] ['t' 'o' ' ' 'b' 'e' ',']` {
			t.Errorf("got %s", got)
		}
	})
}

func TestDivisors(t *testing.T) {
	strategytest.With(t, "(x: int, a=1000003 * 10007 * 4, b=10007 * 6): return False", func(c *strategy.Context) {
		divisors := c.Constants.Divisors(c.Builder)
		for _, want := range []int{1000003, 10007, 2 * 10007, 1000003 * 10007 * 12} {
			if !tree.Includes(divisors, value.Int(want)) {
				t.Errorf("%d is not among %v", want, divisors)
			}
		}
	})
}
