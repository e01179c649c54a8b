package extend

import (
	"testing"

	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestAlone(t *testing.T) {
	strategytest.Solves(t, Strategy{}, []strategytest.Case{
		{Ceiling: 1_000, Source: "(path: str, rows=['..#....', '#.#.##.', '#...#..', '#####.#', 'E.....#']):\n r = c = 0\n for m in path:\n  r, c = r + 'NXS'.find(m) % 3 * (m in 'NS') - (m in 'NS'), c + (m == 'R') - (m == 'L')\n  assert min(r, c) >= 0 and rows[r][c] != '#'\n return rows[r][c] == 'E'"},
		{Ceiling: 2_000, Source: "(path: List[int], edges=[[i, (i * i + k) % 211] for i in range(211) for k in (1, 5)]):\n return path[0] == 0 and path[-1] == 171 and all([a, b] in edges for a, b in zip(path, path[1:]))"},
		{Ceiling: 30_000, Source: "(x: List[int]):\n return len(x) < 1001 and all(abs(a - b) <= 7 for a, b in zip([0] + x, x + [7000]))"},
		{Ceiling: 2_700, Source: "(n: int):\n return n % 1237 == 0 and n > 0 and all(d in '25' for d in str(n))"},
		{Ceiling: 6_500, Source: "(moves: str):\n n = 1\n for m in moves:\n  n = {'d': 2 * n, 'p': n + 7}[m] % 1009\n return n == 777 and len(moves) < 14"},
		{Ceiling: 200, Source: "(path: List[int]):\n assert all(b in (a * 2 % 97, (a + 13) % 97) for a, b in zip([1] + path, path))\n return path[-1] == 50"},
	})
}
