package eval_test

import (
	"testing"

	"github.com/p3synth/p3synth/eval"
)

// Each body is quick and small in CPython. It passes these limits if an
// operation is charged for the whole of a value, or keeps all of it alive.
func TestCheapWorkIsWithinTheLimits(t *testing.T) {
	const repeat, collect = "\n for i in range(5000): ", "\n kept = []\n for i in range(100): "
	limits := eval.Limits{Steps: 50_000_000, Memory: 64 << 20}
	for name, body := range map[string]string{
		"a long key":             "s = 'k' * 10**6; d = {s: 0}" + repeat + "d[s] += 1",
		"a frozenset as a key":   "s = frozenset(range(30000)); d = {s}" + repeat + "s in d",
		"masks and shifts":       "n = 3 << 2 * 10**6" + repeat + "n & i, n >> 2 * 10**6, i % n, n > n, n < 1.5",
		"an early difference":    "a, b = 'xa' * 10**6, 'xb' * 10**6" + repeat + "a == b, a < b, a.startswith(b), 'a' in a, 'xa' in a",
		"sets that differ":       "a, b = set(range(30000)), set(range(1, 30001))" + repeat + "a == b, a <= b",
		"text past ASCII":        "s = 'é' * 10**6" + repeat + "s[i * 400009 % 10**6], s.strip(), s.isascii()",
		"two growing strings":    "a = b = 'x' * 10**5" + repeat + "a += 'a'; b += 'b'",
		"a key that comes again": "d = dict.fromkeys(range(30000))" + repeat + "d[-1] = 0; del d[-1]; d[-1] = 0; del d[-1]",
		"moving to the front":    "import collections; d = collections.OrderedDict.fromkeys(range(9000))" + repeat + "d.move_to_end(i, last=False)",
		"a lone field":           "s = 'é' * 10**6" + repeat + "f'{s}', f'{s!s}', '%s' % s, '{0}'.format(s)",
		"nothing to do":          "s, n, a = 'k' * 10**6, 1 << 10**7, [0] * 10**5" + repeat + "s.replace('k', '', 0), 0 * n; a *= 1",
		"a deque and itself":     "import collections; d = collections.deque(range(30000))" + repeat + "d == d",
		"choosing from a tuple":  "import itertools; t = (0,) * 10**5" + repeat + "next(itertools.combinations(t, 2))",
		"padding":                "s = '0' * 400_000 + '7' + ' ' * 400_000" + collect + "kept.append(s.rstrip().lstrip('0'))",
		"slices of strings":      "n = 10**6" + collect + "kept.append((str(i % 10) * n)[5:50])",
		"characters":             "n = 10**6" + collect + "kept.append((str(i % 10) * n)[5])",
		"pieces":                 "n = 10**6" + collect + "kept.append(('a,' + str(i % 10) * n).split(',')[0])",
		"slices of tuples":       "n = 60000" + collect + "kept.append(((i,) * n)[:3])",
		"lists cut short":        "n = 60000" + collect + "a = [i] * n; del a[3:]; kept.append(a)",
		"dropped lists":          "n = 60000" + collect + "kept.append(len([i] * n))",
		"dropped tuples":         "n = 10**6" + collect + "pair = i, str(i % 10) * n",
		"popped items":           "n = 10**6" + collect + "a = [0, str(i % 10) * n]; a.pop(); kept.append(a)",
		"differences":            "n = 1 << 8 * 10**6; m = n + 2**70" + collect + "kept.append(m - n)",
	} {
		t.Run(name, func(t *testing.T) {
			got := eval.Judge{Limits: limits}.Check(t.Context(), "def sat(x: int): return True", "def sol():\n "+body+"\n return 0")
			if got.Verdict != eval.Correct {
				t.Errorf("got %s: %s", got.Verdict, got.Reason)
			}
		})
	}
}
