package tally

import (
	"testing"

	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestAlone(t *testing.T) {
	strategytest.Solves(t, Strategy{}, []strategytest.Case{
		{Ceiling: 20, Source: "(x: List[int]):\n return all(v in (3, 8) for v in x) and len(x) == 4000 and sum(x) == 20015"},
		{Ceiling: 30, Source: "(x: List[int], n=6 ** 40 * 35 ** 17):\n p = 1\n for v in x:\n  p *= v\n return p == n and set(x) <= {6, 11, 35}"},
		{Ceiling: 200, Source: "(keep: List[bool], w=[3 ** i for i in range(24)]):\n return len(keep) == 24 and sum(v for v, k in zip(w, keep) if k) == sum(w[1::3])"},
		{Ceiling: 150, Source: "(g: List[List[int]], r=[3, 1, 4, 2, 2], c=[2, 2, 4, 1, 3]):\n return all(v in (0, 1) for w in g for v in w) and [sum(w) for w in g] == r and [sum(w) for w in zip(*g)] == c"},
	})
}
