package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
)

func TestEvaluate(t *testing.T) {
	p, err := eval.Parse("def sat(x: int, n=3, xs=[1, 2]): return True")
	if err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]string{
		"[x * n for x in xs]":      "[3, 6] true",
		"'a'":                      "'a' true",
		"len(list({'a', 'b'})[0])": "1 false",
		"1 // (n - 3)":             "raises ZeroDivisionError",
		"x":                        "raises NameError",
		"xs.pop()":                 "changes a parameter",
		"(x for x in xs)":          "not plain data",
		"sum(range(10 ** 9))":      "limit of steps",
		"n +":                      "not a Python expression",
	} {
		var result eval.Evaluation
		e, err := eval.ParseExpr(source)
		if err == nil {
			result, err = p.Evaluate(t.Context(), e, eval.Limits{Steps: 100_000})
		}
		if got := fmt.Sprint(result.Value, result.Portable, err); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", source, got, want)
		}
	}
	if _, err := p.Evaluate(t.Context(), nil, eval.Limits{}); err == nil {
		t.Error("nil has a value")
	}
}
