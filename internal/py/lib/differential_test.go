package lib_test

import (
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/internal/testenv"
)

const imports = "import bisect, collections, copy, functools, heapq, itertools, math, operator, random, string\n" +
	"from collections import *\nfrom itertools import *\n"

// evaluator prints the repr of each expression, or the name of what it raises.
const evaluator = `
import json, sys
sys.set_int_max_str_digits(0)
prelude, expressions = json.load(sys.stdin)
names = {}
exec(prelude, names)
def outcome(expression):
    try:
        return ascii(eval(expression, names))
    except Exception as e:
        return type(e).__name__
json.dump([outcome(e) for e in expressions], sys.stdout)
`

// helpers lets an expression show what a call did to its first argument.
const helpers = "def after(v, f):\n    return f(v), v\n"

var placeholder = regexp.MustCompile(`\$[A-Za-z]+`)

// readTemplates reads lines of the form "$name: choice ;; choice". The choices of $case are the expressions.
func readTemplates(t *testing.T) map[string][]string {
	text, err := os.ReadFile("testdata/expressions.txt")
	if err != nil {
		t.Fatal(err)
	}
	templates := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		if name, choices, ok := strings.Cut(strings.TrimRight(line, "\r\n"), ": "); ok {
			templates[name] = append(templates[name], strings.Split(choices, " ;; ")...)
		}
	}
	return templates
}

func expand(rng *rand.Rand, templates map[string][]string, text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		choices := templates[name]
		return expand(rng, templates, choices[rng.IntN(len(choices))])
	})
}

func TestOperationsAgreeWithCPython(t *testing.T) {
	const drawsOfEach = 60
	templates := readTemplates(t)
	testenv.Seeds(t, func(seed uint64) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var expressions, want []string
		for _, template := range templates["$case"] {
			for range drawsOfEach {
				expressions = append(expressions, expand(rng, templates, template))
			}
		}
		testenv.RunPython(t, evaluator, []any{imports + helpers, expressions}, &want)
		declined := 0
		for i, expression := range expressions {
			got, stop, nonportable := run(t, imports+helpers+"result = ascii("+expression+")", 0)
			switch {
			case stop != nil && stop.Cause != value.Broken:
				declined++
			case stop != nil:
				t.Errorf("%s: %v", expression, stop)
			case got != want[i] && nonportable&value.NonportableFloat == 0:
				t.Errorf("%s: got %.200s, want %.200s", expression, got, want[i])
			}
		}
		if declined > len(expressions)/50 {
			t.Errorf("declined %d of %d expressions", declined, len(expressions))
		}
	})
}

// Only the long mode tries every character.
func TestUnicodeAgreesWithCPython(t *testing.T) {
	end := "0x2000"
	if os.Getenv("P3SYNTH_LONG") != "" {
		defer func(usual value.Limits) { limits = usual }(limits)
		end, limits = "0x110000", value.Unlimited
	}
	var expressions, want []string
	for test := range strings.FieldsSeq("alpha alnum decimal digit numeric space lower upper title printable identifier") {
		expressions = append(expressions, "[i for i in range(1, "+end+") if chr(i).is"+test+"() != chr(i - 1).is"+test+"()]")
	}
	for change := range strings.FieldsSeq("lower upper title casefold swapcase capitalize") {
		expressions = append(expressions, "[(c, c."+change+"()) for c in map(chr, range("+end+")) if c."+change+"() != c]")
	}
	testenv.RunPython(t, evaluator, []any{"", expressions}, &want)
	for i, expression := range expressions {
		if got, stop, _ := run(t, "result = ascii("+expression+")", 0); got != want[i] {
			same := 0
			for same < min(len(got), len(want[i])) && got[same] == want[i][same] {
				same++
			}
			from := max(same-20, 0)
			t.Errorf("%s: got …%.60s, want …%.60s (%v)", expression, got[from:], want[i][from:], stop)
		}
	}
}
