package derive

import "testing"

func TestCopyAndUndo(t *testing.T) {
	check(t, "undo an equation",
		example{
			`import heapq
def sat(x: int, xs=[3, 8, 5]):
    heap = []
    for v in xs:
        heapq.heappush(heap, -v)
        print(heap)
    return x == heap[0]`,
			"copy", `heap = []
for v in xs:
    heapq.heappush(heap, -v)
return heap[0]`,
		},
		example{
			`(x: int, xs=[3, 8, 5]):
    unused = len(xs)
    best = 0
    for v in xs:
        assert v > 0, "positive"
        best = max(best - 1, v)
    return x == best`,
			"copy", `best = 0
for v in xs:
    best = max(best - 1, v)
return best`,
		},
		example{
			`(x: int, xs=[3, 8, 5]):
    odd = 0
    for v in xs:
        if v % 2:
            odd += 1
    return x == odd`,
			"copy", `return sum(1 for v in xs if v % 2)`,
		},
		example{
			`(x: int, a=41, b=7, c=5): return (x - b) // c == a`,
			"undo", `return a * c + b`,
		},
		example{
			`(x: int, n=10 ** 40): return x ** 2 == n and x < 0`,
			"undo", `return -math.isqrt(n)`,
		},
		example{
			`(x: float, area=5.0): return abs(3 * x - area) < 1e-9`,
			"undo", `return area / 3`,
		},
		example{
			`(x: str, head="re", word="reDNIW"): return head + x[::-1].swapcase() == word`,
			"undo", `return word.removeprefix(head).swapcase()[::-1]`,
		},
		example{
			`(x: int, costs=[4, 90, 17]):
    for cost in costs:
        if cost < 50:
            x -= cost
    return x == 0`,
			"undo", `return sum(cost for cost in costs if cost < 50)`,
		},
		example{
			`(x: str, ns=[3, 10]): return [int(w, 16) for w in x.split("-")] == ns`,
			"lift", `return '-'.join(format(n, 'x') for n in ns)`,
		},
	)
}

func TestHelpersAreUndone(t *testing.T) {
	check(t, "undo a helper",
		example{
			`def scale(v, by):
    doubled = 2 * v
    return doubled + by
def sat(x: int, k=5, want=99): return scale(x, k) == want`,
			"undo", `return (want - k) // 2`,
		},
	)
}

func TestPolynomials(t *testing.T) {
	check(t, "roots of a polynomial",
		example{
			`(x: int, a=7, b=3, c=400): return a * x == b * x + c`,
			"undo", `return c // (a - b)`,
		},
		example{
			`(x: float, xs=[1.5, 2.5, 8.0]): return abs(sum(v - x for v in xs)) < 1e-6`,
			"undo", `return sum(xs) / len(xs)`,
		},
		example{
			`(x: float, p=3.0, q=10.0): return abs(x * x + p * x - q) < 1e-6`,
			"undo", `return (math.sqrt(p ** 2 + 4 * q) - p) / 2`,
		},
	)
}

func TestBounds(t *testing.T) {
	check(t, "meet a bound",
		example{
			`(x: int, a=40, b=6): return x - b > a`,
			"undo", `return a + b + 1`,
		},
		example{
			`(x: str, words=["ab", "c"]): return x in words`,
			"undo", `return words[0]`,
		},
	)
}

func TestRunningForwards(t *testing.T) {
	check(t, "run forwards",
		example{
			`(x: str, want="badc"): return x[1] + x[0] + x[3] + x[2] == want`,
			"undo", `return want[1] + want[0] + want[3] + want[2]`,
		},
	)
}

func TestDivisibility(t *testing.T) {
	check(t, "divisibility",
		example{
			`(d: int, ns=[84, 126], least=40): return d > least + 1 and all(n % d == 0 for n in ns)`,
			"undo", `return math.gcd(*ns)`,
		},
		example{
			`(m: int, a=6, b=10): return m % a == 0 and m % b == 0 and 0 < m < a * b`,
			"undo", `return math.lcm(a, b)`,
		},
	)
}

func TestChangeOfVariable(t *testing.T) {
	check(t, "change the variable",
		example{
			`(n: int, ones=3, twos=2): return str(n).count("1") == ones and str(n).count("2") == twos`,
			"undo", `return int('1' * ones + '2' * twos)`,
		},
	)
}

func TestCases(t *testing.T) {
	check(t, "split into cases",
		example{
			`(x: int, a=9, b=4):
    if a < b:
        return x + a == b
    return x * 2 == a + 1`,
			"undo", `return b - a if a < b else (a + 1) // 2`,
		},
		example{
			`(x: str, n=7):
    if x == "even":
        return n % 2 == 0
    return x == "odd" and n % 2 == 1`,
			"undo", `return 'even' if n % 2 == 0 else 'odd'`,
		},
	)
}

func TestMaps(t *testing.T) {
	check(t, "map",
		example{
			`(x: str, s="abcde", k=2): return all(x[(i + k) % len(s)] == c for i, c in enumerate(s))`,
			"lift", `return ''.join(t for _, t in sorted(((i + k) % len(s), c) for i, c in enumerate(s)))`,
		},
		example{
			`(x: List[int], a=[1, 5], b=[4, 4]): return len(x) == len(a) and all(p - v == q for v, p, q in zip(x, a, b))`,
			"lift", `return [p - q for p, q in zip(a, b)]`,
		},
		example{
			`(x: List[str], marks=[91, 45]):
    assert len(x) == len(marks)
    return all(x[i] == "pass" if marks[i] >= 50 else x[i] == "fail" for i in range(len(x)))`,
			"lift", `return ['pass' if marks[i] >= 50 else 'fail' for i in range(len(marks))]`,
		},
		example{
			`(x: List[int], ns=[3, 8]): return len(x) == len(ns) and all(n < v <= n + 7 and v * v % 7 == 2 for v, n in zip(x, ns))`,
			"search", `return [next(v for v in range(n + 1, n + 8) if v * v % 7 == 2) for n in ns]`,
		},
	)
}

func TestRecurrences(t *testing.T) {
	check(t, "recurrence",
		example{
			`(x: List[int], n=6, gap=3): return len(x) == n and x[0] == n and all(b - a == gap for a, b in zip(x, x[1:]))`,
			"lift", `return [n + gap * i for i in range(n)]`,
		},
		example{
			`(x: List[int], n=5): return len(x) == n and x[0] == 2 and all(b == a * a - 1 for a, b in zip(x, x[1:]))`,
			"lift", `return list(itertools.accumulate(range(n - 1), lambda previous, _: previous * previous - 1, initial=2))`,
		},
	)
}

func TestAssembly(t *testing.T) {
	check(t, "assemble",
		example{
			`(x: str, a="<", b=">", n=9): return x.startswith(a) and x.endswith(b) and len(x) == n`,
			"undo", `return a.ljust(n - len(b)) + b`,
		},
		example{
			`(x: List[int], v=4, k=3): return x[0] == v + 1 and x.count(v) == k`,
			"undo", `return [v + 1] + [v] * k`,
		},
	)
}

func TestSums(t *testing.T) {
	check(t, "share out a sum",
		example{
			`(x: List[int], n=4, total=50): return len(x) == n and sum(x) == total and min(x) >= 3`,
			"undo", `return [3] * (n - 1) + [total - 3 * (n - 1)]`,
		},
		example{
			`(x: List[int], n=4, total=50): return len(set(x)) == len(x) == n and sum(x) == total`,
			"undo", `return [*range(n - 1), total - sum(range(n - 1))]`,
		},
	)
}

func TestFilters(t *testing.T) {
	check(t, "filter",
		example{
			`(x: List[int], n=50, k=4): return len(set(x)) >= k and all(0 < v < n and v % 11 == 3 for v in x)`,
			"lift", `return [v for v in range(1, n) if v % 11 == 3]`,
		},
		example{
			`(x: List[int], k=4): return len(set(x)) == k and all(str(v * v).endswith("6") for v in x)`,
			"lift", `return list(itertools.islice((v for v in itertools.count() if str(v * v).endswith('6')), k))`,
		},
	)
}

func TestRequiredElements(t *testing.T) {
	check(t, "required elements",
		example{
			`(x: List[int], n=30):
    for v in range(n):
        assert (v in x) == (v % 7 == 1)
    return True`,
			"lift", `return [v for v in range(n) if v % 7 == 1]`,
		},
		example{
			`(x: List[int], counts={3: 2, 5: 1}): return all(x.count(v) == k for v, k in counts.items())`,
			"lift", `return [v for v, k in counts.items() for _ in range(k)]`,
		},
	)
}

func TestParts(t *testing.T) {
	check(t, "solve by parts",
		example{
			`(x: List[int], total=17, gap=5):
    a, b = x
    return a + b == total and a - b == gap`,
			"undo", `return [total - (total - gap) // 2, (total - gap) // 2]`,
		},
		example{
			`(x: Tuple[str, int], s="ab", n=5): return x[0] == s * 2 and x[1] + 1 == n`,
			"undo", `return s * 2, n - 1`,
		},
	)
}

func TestReplay(t *testing.T) {
	check(t, "replay a loop",
		example{
			`(x: List[int], xs=[3, 9, 27]):
    for v in xs:
        if v > 5:
            assert x[0] == -v
            x = x[1:]
    return x == []`,
			"lift", `return [-v for v in xs if v > 5]`,
		},
		example{
			`(x: str, s="a1b22"):
    j = 0
    for c in s:
        if c.isdigit():
            assert x[j] == c, "a digit"
            j += 1
    return j == len(x)`,
			"lift", `return ''.join(c for c in s if c.isdigit())`,
		},
		example{
			`(x: List[int], n=7): return x[:2] == [1, 3] and len(x) == n and all(x[i] == x[i - 1] + 2 * x[i - 2] for i in range(2, n))`,
			"lift", `x = [1, 3]
for i in range(2, n):
    x.append(x[i - 1] + 2 * x[i - 2])
return x`,
		},
		example{
			`(at: int, xs=[3, 1, -9, 4]):
    total = 0
    for i, v in enumerate(xs):
        total += v
        if total < 0:
            return at == i
    return at == -1`,
			"lift", `total = 0
at = -1
for i, v in enumerate(xs):
    total += v
    if total < 0:
        at = i
        break
return at`,
		},
	)
}

func TestSearches(t *testing.T) {
	check(t, "search",
		example{
			`(x: str, words=["pear", "fig", "melon"]): return x in words and len(x) == max(len(w) for w in words)`,
			"search", `largest = max(len(w) for w in words)
return next(x for x in words if len(x) == largest)`,
		},
		example{
			`(x: List[int], xs=[5, 8, 7, 3], want=10):
    i, j = x
    return 0 <= i < j and xs[i] + xs[j] == want`,
			"search", `return next([i, j] for i in range(len(xs)) for j in range(i + 1, len(xs)) if xs[i] + xs[j] == want)`,
		},
		example{
			`(x: List[int], n=25):
    a, b = x
    return 0 < a <= n and b > a and a * a + b * b == n`,
			"search", `return next([a, b] for a in range(1, n + 1) for b in [math.isqrt(n - a * a)] if b > a and a * a + b * b == n)`,
		},
		example{
			`(i: int, s="abcbcd", k=3):
    window = s[i:i + k + 1]
    return i >= 0 and window[0] == window[2] and window[1] == window[3]`,
			"search", `return next(i for i in range(len(s) + 1) for window in [s[i:i + k + 1]] if window[0] == window[2] and window[1] == window[3])`,
		},
	)
}

func TestArrangements(t *testing.T) {
	check(t, "arrangements of elements",
		example{
			`(x: List[int], coins=[3, 7], total=17): return all(c in coins for c in x) and sum(x) == total`,
			"search", `return next(list(choice) for size in itertools.count(1) for choice in itertools.combinations_with_replacement(coins, size) if sum(choice) == total)`,
		},
	)
}

func TestRunningTotals(t *testing.T) {
	check(t, "running totals in checks",
		example{
			`(x: int, changes=[2, -7, 1, -2]):
    for change in changes:
        x += change
        assert x >= 0
    return True`,
			"search", `return next(x for x in itertools.count() if all(x + sum(changes[:i]) + change >= 0 for i, change in enumerate(changes)))`,
		},
	)
}

func TestHelperForALoop(t *testing.T) {
	check(t, "a helper for a loop",
		example{
			`(n: int, least=20):
    a, b = 0, 1
    for i in range(n):
        a, b = b, a + b
    return a > least and n % 2 == 0`,
			"search", `a, b = 0, 1
def final_a(a, n, b):
    for i in range(n):
        a, b = b, a + b
    return a
return next(n for n in itertools.count() if n % 2 == 0 and final_a(a, n, b) > least)`,
		},
	)
}
