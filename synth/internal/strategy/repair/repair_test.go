package repair

import (
	"testing"

	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestDeduce(t *testing.T) {
	strategytest.Solves(t, Deduce{}, []strategytest.Case{
		{Ceiling: 10, Source: "(s: str):\n return ('<' + s + '>')[::-1] == '>drawkcab<'"},
		{Ceiling: 130, Source: "(x: List[int]):\n return len(x) == 60 and x[0] == 5 and all(x[i + 1] == 3 * x[i] - i for i in range(59))"},
		{Ceiling: 160, Source: "(n: int):\n return n ** 5 == 98765432109876543 ** 5"},
		{Ceiling: 240, Source: "(s: str):\n return s[1::2] + s[::2] == 'interleaved text'"},
		{Ceiling: 40, Source: "(s: str):\n return s.count('xy') == 4321 and len(s) == 9000"},
		{Ceiling: 3_000, Source: "(d: Dict[str, int]):\n return d['left'] + 1 == d['right'] == 77001"},
		{Ceiling: 5_000, Source: "(t: Tuple[str, int]):\n return t[0].upper() + str(t[1] * 2) == 'KEY9064'"},
		{Ceiling: 3_300, Source: "(s: Set[int]):\n return {v + 1 for v in s} == {101, 2002, 30003}"},
	})
}

func TestAnneal(t *testing.T) {
	strategytest.Solves(t, Anneal{}, []strategytest.Case{
		{Ceiling: 5_000, Source: "(p: List[int]):\n return sorted(p) == list(range(12)) and all(abs(a - b) > 3 for a, b in zip(p, p[1:]))"},
		{Ceiling: 5_000, Source: "(s: str):\n return sorted(s) == sorted('aabbccdde') and s == s[::-1] and s[0] == 'c'"},
		{Ceiling: 100_000, Source: "(s: str, n=[2, 9, 5, 4]):\n return sorted(c for c in s if c.isdigit()) == sorted(map(str, n)) and len(s) <= 11 and eval(s) == 49.5"},
		{Ceiling: 5_000, Source: "(keep: List[bool], w=[31, 47, 59, 83, 101, 127, 149, 173]):\n return len(keep) == 8 and sum(v for v, k in zip(w, keep) if k) == 390"},
	})
}
