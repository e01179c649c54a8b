package program_test

import (
	"testing"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func parse(t *testing.T, source string) syntax.Expr {
	e, _, err := syntax.ParseExpr(source)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestSourceImportsWhatItUses(t *testing.T) {
	p := strategytest.Parse(t, "(x: int, a=12, b=18, unused='?'): return False")
	gcd := program.Program{Result: parse(t, "math.gcd(a, b)")}
	if got := gcd.Source(gcd.Uses(p.Params)); got != "import math\n\ndef sol(a=12, b=18):\n    return math.gcd(a, b)" {
		t.Errorf("got %q", got)
	}
	if got := gcd.Output(t.Context(), p, 1000); got.String() != "6" {
		t.Errorf("got %v", got)
	}
}

func TestRunTellsSlowFromFailed(t *testing.T) {
	p := strategytest.Parse(t, "(x: int, xs=[1, 2]): return False")
	r := program.NewRunner(t.Context(), 1<<24)
	defer r.Close()
	for source, want := range map[string][2]bool{
		"xs.pop()": {true, false}, "xs[9]": {false, false}, "'no int'": {false, false}, "sum(i % 3 for i in range(10 ** 8))": {false, true},
	} {
		code, err := program.Compile(program.Program{Result: parse(t, source)}.Text(p.Params))
		if err != nil {
			t.Fatal(err)
		}
		run := r.Run(code, p.Instances()[0].Inputs, p.Type, 10_000)
		if got := [...]bool{run.Output.OK(), run.Slow}; got != want || p.Params[0].Value.String() != "[1, 2]" {
			t.Errorf("%s: %+v, and left %v", source, run, p.Params[0].Value)
		}
	}
}

func TestTidy(t *testing.T) {
	p := strategytest.Parse(t, "(x: int, s='ab', n=3): return False")
	for source, want := range map[string]string{
		"list(s)[0] + '.' * 2":                       "s[0] + '..'",
		"s + ', ' + 'x'":                             "s + ', x'",
		"list(range(1, 4))[:-1] + [n]":               "[1, 2] + [n]",
		"[x * n for x in [y for y in s if y > 'a']]": "[x * n for x in s if x > 'a']",
		"n + n":       "2 * n",
		"3 < n":       "n > 3",
		"n * 10 ** 9": "n * 10 ** 9",
		"sum([x + -n for x in list(range(int('7')))])": "sum(x - n for x in range(7))",
	} {
		if got := syntax.Print(program.Tidy(p, parse(t, source))); got != want {
			t.Errorf("%s became %s, want %s", source, got, want)
		}
	}
}
