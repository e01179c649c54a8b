package grammar

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/testenv"
)

func language(t *testing.T, g *Grammar, source string) *Language {
	t.Helper()
	p, err := eval.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return g.For(p)
}

func TestBuiltInRulesReadBackFromTheirText(t *testing.T) {
	var lines []string
	for _, rule := range Default().Rules() {
		lines = append(lines, rule.String())
	}
	g, err := New(lines...)
	if err != nil {
		t.Fatal(err)
	}
	if len(g.Rules()) != len(lines) {
		t.Errorf("%d of %d rules are different", len(g.Rules()), len(lines))
	}
}

func TestBadRules(t *testing.T) {
	for line, want := range map[string]string{
		"{0} + 1":                                     "a rule is a template",
		"{0} + : (int) -> int":                        "not a Python expression",
		"{0} + {1} : (int) -> int":                    "the hole {1} has no type",
		"{0} : (int, int) -> int":                     "no hole {1}",
		"{0} : int -> int":                            "round brackets",
		"{0} : (integer) -> int":                      `"integer" is not a type`,
		"{0} : (List) -> int":                         `"List" is not a type`,
		"{0} : (Dict[int]) -> int":                    "is not a type",
		"gcd({0}, 6) : (int) -> int":                  "gcd is not a builtin",
		"[{0}] : (int with x: int) -> int":            "binds no variable x",
		"<integer> : str":                             "does not give str",
		"<copy> : (int) -> int":                       "takes no arguments",
		"-{0} : (int) -> int if {0}":                  "comparisons joined",
		"-{0} : (int) -> int if {0} % 2 == 0":         "but not {0} % 2",
		"-{0} : (int) -> int if {0} + 1 < 5":          "must compare one hole",
		"-{0} : (float) -> float if {0} < 5":          "but not {0}",
		"{0} - {1} : (int, int) -> int if {0} != {1}": "must be a number",
		"remove {0} @ {1}":                            "no rule has",
	} {
		_, err := Default().With("# a comment\r\n\r\n" + line + "\r\n")
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v, want %q", line, err, want)
		}
	}
}

func choices(l *Language, t *eval.Type) (texts []string) {
	for _, p := range l.Choices(Sort{Type: t}) {
		texts = append(texts, p.String())
	}
	return texts
}

func TestAddAndRemove(t *testing.T) {
	g, err := Default().With("{0}.casefold()  :  ( str ) → str", "remove {0}.upper()", "remove {0} + {1} : (int,int) -> int", "{0}.hex() : (float) -> str")
	if err == nil {
		g, err = g.Without("<copy>")
	}
	if err != nil {
		t.Fatal(err)
	}
	const puzzle = "def sat(a: str, s='x'): return False"
	l := language(t, g, puzzle)
	all := slices.Concat(choices(l, eval.Str), choices(l, eval.Int))
	for text, want := range map[string]bool{
		"{0}.casefold() : (str) -> str": true, "{0}.hex() : (float) -> str": true, "{0} + {1} : (S, S) -> S": true,
		"{0}.upper() : (str) -> str": false, "{0} + {1} : (int, int) -> int": false, "s": false,
	} {
		if slices.Contains(all, text) != want {
			t.Errorf("has %s: %v", text, !want)
		}
	}
	if !slices.Contains(choices(language(t, Default(), puzzle), eval.Str), "{0}.upper() : (str) -> str") {
		t.Error("the default grammar changed")
	}
}

func TestCopies(t *testing.T) {
	l := language(t, Default(), "def sat(a: int, n=5, nums=[5, 8], mixed=[1, 'a']):\n m = n + 1\n return a * 5 == m * len(nums) or 'hi' == a")
	var copies, items []string
	for _, c := range l.Copies() {
		copies = append(copies, c.Source.String())
	}
	for _, item := range slices.Concat(findItems(l.Copies())[eval.Int], findItems(l.Copies())[eval.Str]) {
		items = append(items, item.Source.String())
	}
	if got, want := strings.Join(copies, "; "), "n; nums; n + 1; 1; (n + 1) * len(nums); len(nums); 'hi'"; got != want {
		t.Errorf("copies: %s, want %s", got, want)
	}
	if got, want := strings.Join(items, "; "), "nums[1]; 'h'; 'i'"; got != want {
		t.Errorf("items: %s, want %s", got, want)
	}
}

// randomExpr returns nil if it runs out of depth.
func randomExpr(l *Language, random *rand.Rand, sort Sort, depth int) *Derivation {
	all := l.Choices(sort)
	for attempt := 0; attempt < 6 && len(all) > 0; attempt++ {
		p := all[random.IntN(len(all))]
		if depth == 0 {
			leaves := slices.DeleteFunc(slices.Clone(all), func(p *Production) bool { return len(p.Holes) > 0 })
			if len(leaves) == 0 {
				return nil
			}
			p = leaves[random.IntN(len(leaves))]
		}
		e := &Derivation{Production: p, Pick: random.IntN(min(max(p.Picks(), 1), 100))}
		for _, hole := range p.Holes {
			e.Args = append(e.Args, randomExpr(l, random, hole, random.IntN(depth)))
		}
		if !slices.Contains(e.Args, nil) {
			return e
		}
	}
	return nil
}

func TestExpressionsParseBack(t *testing.T) {
	l := language(t, Default(), "def sat(a: Dict[str, Tuple[int, float]], x=-5, y='ab', nums=[400, 1700], t={1, 2}): return a == x - 300")
	bound := regexp.MustCompile(`\b[iz]\b`) // two rules may write one comprehension with different variables
	testenv.Seeds(t, func(seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		for i := range 2000 {
			sort := Sort{Type: l.universe.types[i%len(l.universe.types)]}
			e := randomExpr(l, random, sort, 4)
			if e == nil {
				continue
			}
			source := l.Source(e)
			tree, err := eval.ParseExpr(source)
			if err != nil {
				t.Fatalf("%s: %v", source, err)
			}
			if back := l.Parse(tree, sort.Type); back == nil {
				t.Fatalf("%s does not parse as %s", source, sort.Type)
			} else if bound.ReplaceAllString(l.Source(back), "_") != bound.ReplaceAllString(source, "_") {
				t.Fatalf("%s parses as %s", source, l.Source(back))
			}
		}
	})
}

func TestParse(t *testing.T) {
	l := language(t, Default(), "def sat(a: List[int], x=40, nums=[4, 17]): return a == 'text'")
	for source, want := range map[string]string{
		"[n * x for n in nums]":  "[y * x for y in nums]",
		"[x + 1 for x in nums]":  "[y + 1 for y in nums]",
		"[(40), len(\"text\")]":  "[x, len('text')]",
		"nums[2:] + nums[:2]":    "nums[2:] + nums[:2]",
		"[len('other text')]":    "",
		"[z for z in nums if w]": "",
		"list(map(abs, nums))":   "",
		"'text'":                 "",
	} {
		tree, _ := eval.ParseExpr(source)
		got := ""
		if e := l.Parse(tree, l.Puzzle.Type); e != nil {
			got = l.Source(e)
		}
		if got != want {
			t.Errorf("%s parses as %q, want %q", source, got, want)
		}
	}
}

func TestRulesThatNeverGiveAValueAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		"{0}.uper() : (str) -> str":                                "no attribute 'uper'",
		"max({0}).uper() : (List[str]) -> str":                     "no attribute 'uper'",
		"{0}.upper() : (List[A]) -> str":                           "no attribute 'upper'",
		"len({0}) : (S) -> str":                                    "is no str",
		"int({0}) : (str) -> float":                                "is no float",
		"ord({0}) : (str) -> str":                                  "is no str",
		"sum({0}) : (List[int]) -> str":                            "is no str",
		"{0} / {1} : (int, int) -> int":                            "is no int",
		"{0} < {1} : (N, N) -> int":                                "is no int",
		"{0}.sort() : (List[A]) -> List[A]":                        "is no List",
		"reversed({0}) : (List[int]) -> List[int]":                 "is no List[int]",
		"[{1} for x in {0}] : (str, B with x: str) -> str":         "is no str",
		"({0}, {1}) : (int, int) -> Tuple[int, str]":               "is no Tuple",
		"{0} + {1} : (str, int) -> str":                            "TypeError",
		"{0}.replace({1}) : (str, str) -> str":                     "TypeError",
		"{0}[0] : (Set[int]) -> int":                               "TypeError",
		"1 // 0 : int":                                             "ZeroDivisionError",
		"-{0} : (int) -> int if 9 < {0} < 10":                      "meets its condition",
		"{0}[1:] : (str) -> str if len({0}) < 1 and len({0}) != 0": "meets its condition",
		"<tuple> : int":                                            "does not give int",
	} {
		if _, err := New("1 : int", line); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v, want %q", line, err, want)
		}
	}
}

func TestRulesThatSeldomGiveAValueAreKept(t *testing.T) {
	for _, line := range []string{
		"{0}[5000] : (str) -> str",
		"{0}.index('needle') : (str) -> int",
		"{0}['key'] : (Dict[str, A]) -> A",
		"{0}.get('key') : (Dict[str, int]) -> int",
		"{0}.get('key').upper() : (Dict[str, str]) -> str",
		"{0} % {1} : (str, int) -> str",
		"ord({0}[40:]) : (str) -> int",
		"{0}.center(9, {1}[40:]) : (str, str) -> str",
		"2 ** (500 - {0}) : (int) -> float",
		"{0}[2 ** ({1} - 500)] : (str, int) -> str",
		"max({0}, 1e9) : (int) -> int",
		"max({0}[9:], default=None) : (List[str]) -> str",
		"sum(x / 2 for x in {0} if x > 500) : (List[int]) -> float",
		"next((x for x in {0} if x > 500), None) : (List[int]) -> int",
		"{0} if {0} > 500 else None : (int) -> int",
		"{0} > 500 and 'many' : (int) -> str",
		"[None, 'many'][{0} > 500] : (int) -> str",
		"eval({0}) : (str) -> List[int]",
		"tuple({0}) : (List[int]) -> Tuple[int, int, int, int, int, int]",
		"divmod(*{0}[7:]) : (List[int]) -> Tuple[int, int]",
		"{0}[0][0][0] : (A) -> int",
		"{0}[{1} - 500] : (Tuple[int, str], int) -> str",
		"{0}[{1} // 500] : (Tuple[int, str], int) -> str",
		"{0}.hex() : (A) -> str",
		"{0}.replace({1}, {2}).strip({3}) : (A, B, C, D) -> str",
		"sum(range(10 ** 6)) : int",
		"{0} + 1 : (int) -> int if limit < {0} < 2 * limit",
	} {
		if _, err := New(line); err != nil {
			t.Error(err)
		}
	}
}
