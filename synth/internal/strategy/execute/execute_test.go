package execute

import (
	"testing"

	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestAlone(t *testing.T) {
	strategytest.Solves(t, Strategy{}, []strategytest.Case{
		{Ceiling: 10, Source: "(x: List[int], n=30000):\n return len(x) == n and all(x[i] == i * i % 97 for i in range(n))"},
		{Ceiling: 10, Source: "(x: List[int], n=9000, count=9):\n return len(set(x)) >= count and all(0 < v <= n and v * v % 1000 == 376 for v in x)"},
	})
}
