package lm

// tutorial opens the medium and long prompts. Its answers cover a str, an int,
// a list, a float and a list of lists, and its last solution is a search.
var tutorial = []example{
	{
		sat:         "def sat(s: str):\n    return s + \"ana\" == \"banana\"",
		description: `Find a string that makes "banana" when "ana" is put after it.`,
		sol:         "def sol():\n    return \"ban\"",
	},
	{
		sat:         "def sat(n: int, a=17, b=4250):\n    return n * a == b",
		description: "Find the integer that gives b when multiplied by a.",
		sol:         "def sol(a=17, b=4250):\n    return b // a",
	},
	{
		sat:         "def sat(li: List[int], n=6):\n    return len(set(li)) == n and all(i % 5 == 0 for i in li)",
		description: "Find n different multiples of five.",
		sol:         "def sol(n=6):\n    return [5 * i for i in range(n)]",
	},
	{
		sat:         "def sat(x: float, area=20.0):\n    return abs(2 * x * x - area) < 1e-6",
		description: "Find the short side of a rectangle with this area that is twice as long as it is wide.",
		sol:         "def sol(area=20.0):\n    return (area / 2) ** 0.5",
	},
	{
		sat:         "def sat(pairs: List[List[int]], m=36):\n    return len(pairs) == 9 and all(pairs.count([a, b]) == 1 and a * b == m for a, b in pairs)",
		description: "Find nine different pairs of integers whose product is m.",
		sol:         "def sol(m=36):\n    pairs = []\n    for a in range(1, m + 1):\n        if m % a == 0:\n            pairs.append([a, m // a])\n    return pairs",
	},
}
