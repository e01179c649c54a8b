package eval_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
)

func ExampleJudge_Check() {
	sat := "def sat(n: int):\n    assert n > 0\n    return n * n == 49"
	for _, answer := range []string{"7", "-7", "7.0"} {
		judgement := eval.Judge{}.Check(context.Background(), sat, "def sol():\n    return "+answer)
		fmt.Printf("%s %q\n", judgement.Verdict, judgement.Reason)
	}
	// Output:
	// correct ""
	// wrong "sat, line 2: AssertionError: assert n > 0"
	// wrong_type "sol returned float where the puzzle asks for int"
}

func TestReasonsSayWhatFailedAndWhere(t *testing.T) {
	const sat = "def sat(x: int, seen=[]):\n seen.append(x)\n if x == 0:\n  return None\n return 6 // (x - 1) == 6 and len(seen) == 1"
	for _, engine := range []eval.Engine{eval.Screen, eval.GPython} {
		for body, want := range map[string]string{
			"return 2":                         "correct: ",
			"sat(5)\n return 2":                "correct: ",
			"return 0":                         "wrong: sat, line 4: returned None: return None",
			"return 3":                         "wrong: sat, line 5: returned False",
			"return 1":                         "error: sat, line 5: ZeroDivisionError",
			"assert False":                     "error: sol, line 2: AssertionError",
			"return (":                         "error: sol, line 2: SyntaxError",
			"while True: pass":                 "limit: sol, line 2: over the limit of steps",
			"return 2\n import os":             "correct: ",
			"x = 1\n import os":                "unsupported: sol, line 3: not supported: the module os",
			"return 2\nsol = 0":                "error: sol",
			"return [0] * 10 ** 9":             "limit: sol, line 2: over the limit of memory",
			"try: sol()\n except: return 2":    "limit: sol, line 2: over the limit of depth",
			"return 2\ndef sat(x): return 1/0": "correct: ",
		} {
			j := eval.Judge{Engine: engine, Limits: eval.Limits{Steps: 1_000_000}}.Check(t.Context(), sat, "def sol():\n "+body)
			if got := fmt.Sprintf("%s: %s", j.Verdict, j.Reason); !strings.HasPrefix(got, want) {
				t.Errorf("%s, %q: got %s, want %s", engine, body, got, want)
			}
		}
	}
}

func TestDeclinesWhatItCannotKnow(t *testing.T) {
	const worded = "def sat(s: str):\n try: [] + 1\n except TypeError as e: return str(e) == s"
	for _, c := range []struct {
		sat, answer string
		want        eval.Verdict
	}{
		{worded, `'can only concatenate list (not "int") to list'`, eval.Correct},
		{worded, "'other words'", eval.Unsupported},
		{"def sat(s: str):\n try: raise ValueError('own')\n except ValueError as e: return str(e) == s", "''", eval.Wrong},
		{"sat = str.isdigit", "''", eval.Unsupported},
		{"def test(s: str): return True", "''", eval.Error},
	} {
		if got := (eval.Judge{}).Check(t.Context(), c.sat, "def sol(): return "+c.answer); got.Verdict != c.want {
			t.Errorf("%s\non %s: got %s (%s), want %s", c.sat, c.answer, got.Verdict, got.Reason, c.want)
		}
	}
}

func TestAllKeepsOrder(t *testing.T) {
	var cases []eval.Case
	for i := range 2000 {
		cases = append(cases, eval.Case{
			Name: strconv.Itoa(i),
			Sat:  fmt.Sprintf("def sat(x: int):\n return x %% 3 == %d", i%2),
			Sol:  fmt.Sprintf("def sol():\n sum(range(%d))\n return %d", i%7*300, i),
		})
	}
	cases[5].Err = errors.New("unreadable")
	i := 0
	for c, j := range (eval.Judge{}).All(t.Context(), slices.Values(cases), 4) {
		if c.Name != strconv.Itoa(i) || (j.Verdict == eval.Correct) != (i%3 == i%2) || (j.Reason == "unreadable") != (i == 5) {
			t.Fatalf("case %d is %s: %+v", i, c.Name, j)
		}
		i++
	}
	if i != len(cases) {
		t.Errorf("judged %d cases", i)
	}
}

func TestAllAnswersBeforeTheNextCaseArrives(t *testing.T) {
	answered, count := make(chan struct{}, 1), 0
	cases := func(yield func(eval.Case) bool) {
		for i := 0; i < 3 && yield(eval.Case{Sat: "def sat(x: int): return True", Sol: "def sol(): return 1"}); i++ {
			<-answered
		}
	}
	for range (eval.Judge{}).All(t.Context(), cases, 2) {
		count++
		answered <- struct{}{}
	}
	if count != 3 {
		t.Errorf("judged %d cases", count)
	}
}
