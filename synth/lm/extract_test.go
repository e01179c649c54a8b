package lm

import (
	"math/rand/v2"
	"strings"
	"testing"
)

var target = example{sat: "def sat(x: int, n=3):\n    return x == n", sol: "def sol(n=3):", description: "Find n."}

func TestPromptTexts(t *testing.T) {
	one := []example{{"def sat(s: str):\n    return s == 'sat'", "def sol():\n    return 'sat'", "Say\n\n\"sat\""}}
	for _, c := range []struct {
		got  prompt
		want string
	}{
		{shortPrompt(target), "def f(x: int, n=3):\n    return x == n\n\nassert True == f("},
		{examplePrompt(nil, target, false), "from typing import List\n\ndef f1(x: int, n=3):\n    return x == n\n\ndef g1(n=3):"},
		{examplePrompt(one, target, true), `from typing import List

def f1(s: str):
    return s == 'sat'

def g1():
    """
    Say

    "sat"
    """
    return 'sat'

assert True == f1(g1())

def f2(x: int, n=3):
    return x == n

def g2(n=3):
    """Find n."""`},
	} {
		if c.got.text != c.want {
			t.Errorf("got\n%s\nwant\n%s", c.got.text, c.want)
		}
	}
}

func TestPrograms(t *testing.T) {
	short, medium := shortPrompt(target), examplePrompt(tutorial, target, false)
	const returns = "def sol(n=3):\n    return "
	fenced := func(code string) string { return "Here's one (I think:\n```python\n" + code + "\n```\nDone." }
	for _, c := range []struct {
		prompt       prompt
		chat, cutOff bool
		text, want   string
	}{
		{short, false, false, "3)\nmore", returns + "3"},
		{short, false, false, `[")", (1, 2)], n=4) == 5`, returns + `[")", (1, 2)]`},
		{short, false, false, "x=3)", returns + "3"},
		{short, false, false, "1 +\n 2)", returns + "(1 +\n 2\n    )"},
		{short, false, false, "max(range(9), key=f))", "def sol(n=3):\n    f = sat\n    return max(range(9), key=f)"},
		{short, false, true, "[1, 2", returns + "[1, 2"},
		{short, true, false, "`1 + 2`", returns + "1 + 2"},
		{short, true, false, fenced("def f(x):\n    return f(0)\nr = f(1)\ny = 3\nassert True == f(y)"), "y = 3\n" + returns + "y"},

		{medium, false, false, "\r\n    return n\r\n\r\nif g6():\r\n    pass", returns + "n"},
		{medium, false, false, " return f6(g6)", "def sol(n=3): return sat(sol)"},
		{medium, false, false, "\n    return len('''\nab''')\nx", returns + "len('''\nab''')"},
		{medium, false, true, "\n    return n\n    print([1,\n 2", returns + "n"},
		{medium, false, true, "\n    return n", returns + "n"},
		{medium, true, false, fenced("import math\ndef f6(x):\n    return True\nK = 3\ndef k():\n    return K\ndef g6():\n    return k()\nr = g6()\nassert f6(r)"),
			"import math\nK = 3\ndef k():\n    return K\ndef sol():\n    return k()"},
		{medium, true, false, fenced("def g6():\n    return 2") + "\n" + fenced("def g6(n=3):\n    return n") + "\n```\nTrue\n```", returns + "n"},
		{medium, true, false, "<think>\n```\ndef g6(): return 1\n```\n</think>\n```\nreturn n\n```", returns + "n"},
		{medium, true, false, "Sure.\n\ndef g6(n=3):\n    return n\n\nThat is all.", returns + "n"},
		{medium, true, false, "1. Do this:\n   ```py\n   def g6(n=3):\n       return n\n   ```", returns + "n"},
		{medium, true, true, "```\ndef g6(n=3):\n    return n\n    (", returns + "n"},
		{medium, true, true, "```\ndef g6(n=3):\n    return n\n```\nIt works bec", returns + "n"},
		{medium, true, false, "", returns},
	} {
		if got := c.prompt.program(reply{c.text, c.cutOff}, c.chat); got != c.want {
			t.Errorf("%q:\ngot  %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestAnyReplyGivesAProgramWithoutThePromptsNames(t *testing.T) {
	pieces := []string{"```", "\n", "    ", "def g6(", " f(", "):", ")", "'", `"""`, "\\", "#", "return ", "é", "\xff", "=", ",", "</think>"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		r := reply{text.String(), random.IntN(2) == 0}
		for _, p := range []prompt{shortPrompt(target), examplePrompt(nil, target, false), {header: target.sol, number: 6}} {
			if got := p.program(r, false); !strings.HasPrefix(got, target.sol) {
				t.Fatalf("%q gave %q", r.Text, got)
			}
			if got := p.program(r, true); p.number == 6 && strings.HasPrefix(got, "def g6(") {
				t.Fatalf("%q in a chat gave %q", r.Text, got)
			}
		}
	}
}
