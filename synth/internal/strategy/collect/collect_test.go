package collect

import (
	"testing"

	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestAlone(t *testing.T) {
	strategytest.Solves(t, Strategy{}, []strategytest.Case{
		{Ceiling: 2_500, Source: "(x: List[int]):\n return len(set(x)) == 300 and all(v > 0 and '7' in str(v * v) for v in x)"},
		{Ceiling: 1_400, Source: "(x: Set[Tuple[int, int]]):\n return len(x) >= 40 and all(0 < a < b and (a + b) % 5 == 0 for a, b in x)"},
	})
}
