package eval

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/p3synth/p3synth/internal/py/value"
)

// suggestedConstants returns the values that recur in examples, and so are more likely a part of
// the program than of the data: separators, words, whole outputs and their items.
func suggestedConstants(cases []Instance) []Value {
	const mostCases, mostConstants = 32, 16
	type tally struct {
		value.Value
		cases, lastCase int
	}
	var tallies []*tally
	byValue := map[uint64]*tally{}
	cases = cases[:min(len(cases), mostCases)]
	for i, c := range cases {
		note := func(v value.Value) {
			key := value.Fingerprint(v)
			if byValue[key] == nil {
				byValue[key] = &tally{Value: v, lastCase: -1}
				tallies = append(tallies, byValue[key])
			}
			if t := byValue[key]; t.lastCase != i {
				t.cases, t.lastCase = t.cases+1, i
			}
		}
		note(value.Value(c.Output))
		for _, v := range append(slices.Clip(c.Inputs), c.Output) {
			noteTokens(value.Value(v), note)
		}
	}
	tallies = slices.DeleteFunc(tallies, func(t *tally) bool {
		recurs := t.cases >= 2 && (t.Is(value.StrKind) && !isNumeral(t.Str()) || 2*t.cases > len(cases))
		isSymbol := t.Is(value.StrKind) && t.StrLen() == 1 && classOf(firstRune(t.Str())) == symbolClass
		return !recurs && !isSymbol
	})
	slices.SortStableFunc(tallies, func(a, b *tally) int { return cmp.Compare(b.cases, a.cases) })
	return convert(tallies[:min(len(tallies), mostConstants)], func(t *tally) Value { return Value(t.Value) })
}

// noteTokens notes the runs of letters, of digits and of other characters in the strings
// of a value, and each of those other characters.
func noteTokens(v value.Value, note func(value.Value)) {
	const mostItems, longestText = 32, 400
	items, _ := v.Items()
	for _, item := range items[:min(len(items), mostItems)] {
		noteTokens(item, note)
	}
	if !v.Is(value.StrKind) || len(v.Str()) > longestText {
		return
	}
	for rest := v.Str(); rest != ""; {
		class := classOf(firstRune(rest))
		end := strings.IndexFunc(rest, func(r rune) bool { return classOf(r) != class })
		if end < 0 {
			end = len(rest)
		}
		for _, r := range rest[:end] {
			if class == symbolClass {
				note(value.Str(string(r)))
			}
		}
		note(value.Str(rest[:end]))
		rest = rest[end:]
	}
}

const letterClass, digitClass, symbolClass = 0, 1, 2

func classOf(r rune) int {
	switch {
	case unicode.IsLetter(r):
		return letterClass
	case unicode.IsDigit(r):
		return digitClass
	}
	return symbolClass
}

func firstRune(s string) rune {
	r, _ := value.DecodeRune(s)
	return r
}

func isNumeral(s string) bool { return s != "" && classOf(firstRune(s)) == digitClass }
