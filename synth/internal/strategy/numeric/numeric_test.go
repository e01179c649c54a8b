package numeric

import (
	"testing"

	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestAlone(t *testing.T) {
	strategytest.Solves(t, Strategy{}, []strategytest.Case{
		{Ceiling: 10_000, Source: "(n: int):\n return pow(5, n, 10007) == 4242"},
		{Ceiling: 100_000, Source: "(x: List[int]):\n a, b = x\n return 1234577 * a + 7654337 * b == 1"},
		{Ceiling: 2_000, Source: "(n: int):\n return n % 1000003 == 777 and 5 * n % 999983 == 4242 and n % 65537 == 1"},
		{Ceiling: 3_200, Source: "(s: str):\n return s in str(7 ** 900) and len(s) == 30 and sum(map(int, s)) == sum(map(int, str(7 ** 900)[400:430]))"},
		{Ceiling: 300, Source: "(x: List[float]):\n a, b = x\n return abs(a * a + b * b - 25) < 1e-9 and abs(a - 2 * b - 1) < 1e-9"},
	})
}
