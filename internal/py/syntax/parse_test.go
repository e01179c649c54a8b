package syntax

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func mustParse(t *testing.T, src string) *Module {
	t.Helper()
	m, err := Parse(src)
	if err != nil {
		t.Fatalf("%q: %v", src, err)
	}
	return m
}

// checkRoundTrip checks that printing is stable: what m prints as parses, and prints the same.
func checkRoundTrip(t *testing.T, m *Module) {
	t.Helper()
	printed := printModule(m)
	if printsAsWritten(m) {
		if again := printModule(mustParse(t, printed)); again != printed {
			t.Errorf("%q prints as %q", printed, again)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	for _, src := range validSources {
		checkRoundTrip(t, mustParse(t, src))
	}
}

func FuzzParse(f *testing.F) {
	for _, src := range validSources {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if m, err := Parse(src); err == nil && len(src) < MaxBrackets {
			checkRoundTrip(t, m)
		}
		if e, _, err := ParseExpr(src); err == nil {
			if copied := Rewrite(e, func(Expr) Expr { return nil }); Print(copied) != Print(e) {
				t.Errorf("%s is copied as %s", Print(e), Print(copied))
			}
		}
	})
}

func TestPrintIsIdiomatic(t *testing.T) {
	for _, src := range []string{
		"a - (b - c) - d", "(-a) ** -b ** c", "not a == b", "sum(x for x, y in z if x)", "x[a, b:c]", "(1).real", "1.5.real",
		"(a, b)", "(a if b else c)[0]", "lambda a, *, b=1: (a,)", "1e999", `f"{d['k']!r:>{w}} {{"`, "[(y := x) for x in z]",
	} {
		if e, _, err := ParseExpr(src); err != nil || Print(e) != src {
			t.Errorf("%s prints as %s, error %v", src, Print(e), err)
		}
	}
}

func TestPrintTreesBuiltByHand(t *testing.T) {
	c := func(v any) Expr { return &Const{Value: v} }
	for want, e := range map[string]Expr{
		"(-2) ** -1":          &Binary{Op: Pow, X: c(int64(-2)), Y: c(int64(-1))},
		"(-1e999).real":       &Attr{X: c(math.Inf(-1)), Name: "real"},
		"(1.0 - 2j)":          c(1 - 2i),
		"set()":               &Display{Kind: SetOf},
		`'{{{}'.format('\n')`: &FString{Parts: []Expr{c("{"), &Field{X: c("\n")}}},
	} {
		if got := Print(e); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestReprs(t *testing.T) {
	for _, c := range [][2]string{
		{Quote("it's"), `"it's"`}, {Quote("'\"\\\x7f\u00a0é\xed\xa0\x80\U0001fae8"), `'\'"\\\x7f\xa0é\ud800\U0001fae8'`},
		{QuoteBytes("é\n"), `b'\xc3\xa9\n'`}, {FormatFloat(1e16), "1e+16"}, {FormatFloat(1e15), "1000000000000000.0"},
		{FormatFloat(1e-5), "1e-05"}, {FormatFloat(math.Copysign(0, -1)), "-0.0"}, {FormatFloat(0.0001), "0.0001"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestErrorsNameTheirLine(t *testing.T) {
	for src, want := range map[string]string{
		"a\nb c\nd":                         "line 2: invalid syntax",
		"a = (1,\n2 3,\n4)":                 "line 2: invalid syntax",
		"a\nb +\nc":                         "line 2: invalid syntax",
		"a\n  b":                            "line 2: unexpected indent",
		"if a:\nb":                          "line 2: expected an indented block",
		"'''\n'''\nf() = 1":                 "line 3: cannot assign",
		"a\nb = [1,\n":                      "line 2: '[' was never closed",
		"f(b=1,\n 2)":                       "line 2: positional argument follows",
		"lambda x=1, y: 0":                  "line 1: non-default argument",
		"try: a\nb":                         "line 1: expected 'except'",
		"f'''\n{a b}'''":                    "line 2: invalid syntax",
		"def f():\n nonlocal x":             "line 2: no binding for nonlocal 'x'",
		"def f(x):\n global x":              "line 2: name 'x' is used or bound",
		"[i := 0 for i in a]":               "line 1: assignment expression cannot rebind",
		"if a:\n\tb\n        c":             "line 3: indentation",
		"for a in b:\n def f():\n  break\n": "line 3: 'break' outside loop",
	} {
		if _, err := Parse(src); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", src, err, want)
		}
	}
}

func TestParseExprTakesWhatEvalTakes(t *testing.T) {
	for src, valid := range map[string]bool{
		" \t1, 2": true, "\n1\n\n# c": true, "(x := 1)": true,
		"": false, "*a, b": false, "x := 1": false, "a = 1": false, "1\n2": false, "\n 1": false, "(yield)": false, "a: b": false, "1;": false, "1\n ": false,
	} {
		if _, _, err := ParseExpr(src); (err == nil) != valid {
			t.Errorf("%q: error %v", src, err)
		}
	}
}

func TestLinesHoweverSaved(t *testing.T) {
	const src = "# c\nif '''\n''':\n\n\ta(\n\t\tb)\nelif (\n\tc): pass\n\ftry: d\nexcept \\\n e: pass"
	for _, saved := range []string{src, "\ufeff" + src, strings.ReplaceAll(src, "\n", "\r\n"), strings.ReplaceAll(src, "\n", "\r")} {
		var lines []int
		walker(func(n Node) bool {
			lines = append(lines, n.SourceLine())
			return true
		}).blocks(mustParse(t, saved).Body)
		if want := []int{2, 2, 5, 5, 5, 6, 7, 8, 8, 9, 9, 9, 11, 11}; !slices.Equal(lines, want) {
			t.Errorf("%q: lines %v, want %v", saved, lines, want)
		}
	}
}

func TestUnsupportedStatementsAreNamed(t *testing.T) {
	for what, src := range map[string]string{
		"class": "class x: pass", "with": "with a as x: pass", "async def": "async def x(): pass", "except*": "try: a\nexcept* b as x: c",
		"match": "match a, b:\n case [1, *x] | A(k={'k': b.c, **r}) as y if x: pass\n case _: pass",
	} {
		m := mustParse(t, src)
		bindsX := slices.ContainsFunc(m.Scope.Vars, func(v *Var) bool { return v.Name == "x" && v.Stores > 0 })
		if got := m.Body[0].(*If).Test.(*Unsupported).What; got != what || !bindsX {
			t.Errorf("%q: named %q, binds x: %v", src, got, bindsX)
		}
	}
}

func TestLimits(t *testing.T) {
	many := func(s string) string { return strings.Repeat(s, MaxSourceBytes/2/len(s)) }
	for _, src := range []string{
		many("a\n") + many("a\n") + "a", many("1"), many("("), many("-") + "a", many("a+") + "a", many("a**") + "a", "a" + many("()"),
		"a" + many(".b"), many("a or ") + "a", many("a<") + "a", many("lambda a,b:") + "a", many("a if a else ") + "a",
		"if a: a\n" + many("elif a: a\n"), "[a " + many("for a, b in a ") + "]", many("not ") + "a", many("a:=") + "a",
	} {
		var e *Error
		if _, err := Parse(src); !errors.As(err, &e) || !e.TooLarge {
			t.Errorf("%.20s…: got %v, want a refusal", src, err)
		}
	}
	for _, src := range []string{"[" + many("-1,") + "]", many("'a' "), "f'" + strings.Repeat("{a}", 5000) + "'", strings.Repeat("a+", 900) + "a"} {
		mustParse(t, src)
	}
}

func describe(vars []*Var) string {
	return strings.Join(each(vars, func(v *Var) string {
		return fmt.Sprintf("%s:%d/%d%s", v.Name, v.Stores, v.Loads, map[bool]string{true: "!"}[v.Foreign])
	}), " ")
}

func TestResolve(t *testing.T) {
	m := mustParse(t, `
def f(a, b=a):
    global g
    g = c = len(a)
    def h():
        nonlocal c
        c += 1
        yield [w := b + i for i in i]
`)
	for range 2 {
		f := m.Body[0].(*Def).Func
		h := f.Body[2].(*Def).Func
		comp := h.Body[2].(*ExprStmt).X.(*Yield).X.(*Comp)
		for _, c := range [][2]string{
			{describe(m.Scope.Vars), "f:1/0 a:0/1 g:1/0! len:0/1 i:0/1"},
			{describe(f.Scope.Vars), "a:1/1 b:1/1 c:2/1! h:1/0"},
			{describe(h.Scope.Vars), "w:1/0!"},
			{describe(h.Scope.Free), "c:2/1! b:1/1"},
			{describe(comp.Scope.Vars), "i:1/1"},
			{describe(comp.Scope.Free), "b:1/1 w:1/0!"},
			{fmt.Sprint(f.Generator, h.Generator), "false true"},
		} {
			if c[0] != c[1] {
				t.Errorf("got %s, want %s", c[0], c[1])
			}
		}
		if err := Resolve(m); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRewriteLeavesTheOriginal(t *testing.T) {
	const src = "[f'{x:{x}}' for y in x if (lambda z=x: x)(k=x)]"
	e, _, _ := ParseExpr(src)
	copied := Rewrite(e, func(e Expr) Expr {
		if name, ok := e.(*Name); ok && name.ID == "x" {
			return &Unary{Op: Neg, X: name}
		}
		return nil
	})
	if want := strings.ReplaceAll(src, "x", "-x"); Print(copied) != want || Print(e) != src {
		t.Errorf("copy %s, original %s", Print(copied), Print(e))
	}
}
