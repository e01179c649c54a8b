package grammar_test

import (
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
)

func TestDeriveReadsWhatPeopleWrite(t *testing.T) {
	puzzle, err := eval.Parse("def sat(answer: int, xs=[4, 9, 5], n=7, s='text'): return answer > n")
	if err != nil {
		t.Fatal(err)
	}
	language := grammar.Default().For(puzzle)
	for source, want := range map[string]string{
		"sum(x > n for x in xs)":                  "sum(n < x for x in xs)",
		"max(x * n for x in xs)":                  "max([x * n for x in xs])",
		"max(xs, key=abs)":                        "max(xs, key=lambda x: abs(x))",
		"sum(range(n))":                           "sum(list(range(n)))",
		"int(n >= 1 and n < 8 and s.islower())":   "int(1 <= n and (n < 8 and s.islower()))",
		"max(x * n.bit_length() for x in xs) + 1": "no rule writes n.bit_length()",
		"len(s.casefold()) + sum(x for x in xs)":  "no rule writes s.casefold()",
		"n + len([x for x in xs if x > unknown])": "no rule writes unknown",
	} {
		e, err := eval.ParseExpr(source)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if derivation, err := language.Derive(e, eval.Int); err != nil {
			got = err.Error()
		} else {
			got = language.Source(derivation)
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", source, got, want)
		}
	}
}
