package lib

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// in reports whether r is in one of the tables, and in the version of Unicode that CPython 3.11 has.
func in(r rune, tables ...*unicode.RangeTable) bool {
	return r >= 0x80 && unicode.In(r, tables...) && !unicode.Is(syntax.AfterUnicode14, r)
}

func isLower(r rune) bool {
	const lowerSinceUnicode15 = "\u10fc\ua7f2\ua7f3\ua7f4\uab69"
	return r >= 'a' && r <= 'z' || r >= 0x80 && in(r, unicode.Ll, unicode.Other_Lowercase) && !strings.ContainsRune(lowerSinceUnicode15, r)
}

func isUpper(r rune) bool {
	return r >= 'A' && r <= 'Z' || r >= 0x80 && in(r, unicode.Lu, unicode.Other_Uppercase)
}

func isCased(r rune) bool { return isLower(r) || isUpper(r) || r >= 0x80 && in(r, unicode.Lt) }

func isAlpha(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= 0x80 && in(r, unicode.L) }

func isDecimal(r rune) bool { return r >= '0' && r <= '9' || r >= 0x80 && in(r, unicode.Nd) }

// otherDigits holds the first and last of each run of digits that are not decimal, such as superscripts.
var otherDigits = [][2]rune{
	{0xb2, 0xb3}, {0xb9, 0xb9}, {0x1369, 0x1371}, {0x19da, 0x19da}, {0x2070, 0x2070}, {0x2074, 0x2079}, {0x2080, 0x2089},
	{0x2460, 0x2468}, {0x2474, 0x247c}, {0x2488, 0x2490}, {0x24ea, 0x24ea}, {0x24f5, 0x24fd}, {0x24ff, 0x24ff},
	{0x2776, 0x277e}, {0x2780, 0x2788}, {0x278a, 0x2792}, {0x10a40, 0x10a43}, {0x10e60, 0x10e68}, {0x11052, 0x1105a},
	{0x1f100, 0x1f10a},
}

func isDigit(r rune) bool {
	for i := 0; i < len(otherDigits) && r >= otherDigits[i][0]; i++ {
		if r <= otherDigits[i][1] {
			return true
		}
	}
	return isDecimal(r)
}

// numericLetters are the ideographs that stand for numbers.
const numericLetters = "\u3405\u3483\u382a\u3b4d一七万三九二五亖亿什仟仨伍佰億兆兩八六十千卄卅卌叁参參叄四壱壹幺廾廿弌弍弎弐拾捌柒漆玖百肆萬貮貳贰阡陆陌陸零" +
	"\uf96b\uf973\uf978\uf9b2\uf9d1\uf9d3\uf9fd\U00020001\U00020064\U000200e2\U00020121\U0002092a\U00020983\U0002098c" +
	"\U0002099c\U00020aea\U00020afd\U00020b19\U00022390\U00022998\U00023b1b\U0002626d\U0002f890"

func isNumeric(r rune) bool {
	return r >= '0' && r <= '9' || r >= 0x80 && in(r, unicode.N) || r >= 0x3400 && strings.ContainsRune(numericLetters, r)
}

func isAlphanumeric(r rune) bool { return isAlpha(r) || isNumeric(r) }

// decimalValue returns what a decimal digit is worth. Each script's digits stand in order.
func decimalValue(r rune) rune {
	first := r
	for isDecimal(first - 1) {
		first--
	}
	return (r - first) % 10
}

// letterAt is firstRune, except that a byte past ASCII is no letter.
func letterAt(t *Thread, v Value, s string) (rune, int) {
	switch {
	case s[0] < 0x80:
		return rune(s[0]), 1
	case v.IsASCII():
		return 0, 1
	}
	t.Charge(30)
	return value.DecodeRune(s)
}

// every reports whether each character of v passes the test.
func every(t *Thread, v Value, test func(rune) bool) bool {
	for s := v.Str(); s != ""; {
		t.Charge(2)
		r, n := letterAt(t, v, s)
		if !test(r) {
			return false
		}
		s = s[n:]
	}
	return true
}

func classTest(name string, test func(rune) bool) *value.Builtin {
	return fn(name, "self /", func(t *Thread, a []Value) Value {
		if s := a[0].Str(); len(s) == 1 && s[0] < 0x80 {
			return value.Bool(test(rune(s[0])))
		}
		return value.Bool(a[0].StrLen() > 0 && every(t, a[0], test))
	})
}

func isPrintable(t *Thread, a []Value) Value { return value.Bool(every(t, a[0], syntax.IsPrintable)) }

func isIdentifier(t *Thread, a []Value) Value {
	before := "" // any character but the first is judged after a letter
	return value.Bool(a[0].Truth() && every(t, a[0], func(r rune) bool {
		fits := r == '_' || isAlpha(r) || before != "" && isDecimal(r)
		if r >= 0x80 {
			t.Charge(60)
			fits = syntax.IsIdentifier(before + string(r))
		}
		before = "a"
		return fits
	}))
}

func isASCII(t *Thread, v Value) bool {
	if v.Is(value.StrKind) {
		return v.IsASCII()
	}
	s, n := v.Str(), 0
	for n < len(s) && s[n] < 0x80 {
		n++
	}
	t.Charge(n / 4)
	return n == len(s)
}

// allCased reports whether v has cased characters, and all pass the test.
func allCased(t *Thread, v Value, test func(rune) bool) Value {
	if s := v.Str(); len(s) == 1 && s[0] < 0x80 {
		return value.Bool(test(rune(s[0])))
	}
	some := false
	return value.Bool(every(t, v, func(r rune) bool {
		if test(r) {
			some = true
			return true
		}
		return !isCased(r)
	}) && some)
}

func isTitled(t *Thread, a []Value) Value {
	some, inWord := false, false
	return value.Bool(every(t, a[0], func(r rune) bool {
		cased := isCased(r)
		fits := !cased || isLower(r) == inWord
		some, inWord = some || cased, cased
		return fits
	}) && some)
}

// A recasing is a way to change the case of a text. The first four are also ways to change one character.
type recasing uint8

const (
	toLower recasing = iota
	toUpper
	toFolded
	toTitle
	toOpposite
	toCapitalized
)

func recaser(name string, how recasing) *value.Builtin {
	return fn(name, "self /", func(t *Thread, a []Value) Value {
		if a[0].IsASCII() && how <= toFolded {
			return recaseASCII(t, a[0], how)
		}
		return recase(t, a[0], how)
	})
}

func recaseASCII(t *Thread, v Value, how recasing) Value {
	s, first := v.Str(), byte('A')
	if how == toUpper {
		first = 'a'
	}
	if len(s) == 1 { // the commonest call, which needs no buffer
		c := int(s[0]) ^ 0x20
		if s[0]-first < 26 {
			return v.Like(allBytes[c : c+1])
		}
		return v
	}
	t.Charge(3 + len(s)/2)
	out := t.Buffer(len(s))[:len(s)]
	for i := range out {
		out[i] = s[i]
		if s[i]-first < 26 {
			out[i] ^= 0x20
		}
	}
	return v.Like(value.Seal(out))
}

func recase(t *Thread, v Value, how recasing) Value {
	s := v.Str()
	t.Charge(3 + 4*len(s))
	out, inWord := t.Buffer(len(s)), false
	for i, n := 0, 0; i < len(s); i += n {
		var r rune
		r, n = letterAt(t, v, s[i:])
		to := how
		switch {
		case how == toOpposite && isUpper(r), how == toTitle && inWord, how == toCapitalized && i > 0:
			to = toLower
		case how == toOpposite:
			to = toUpper
		case how == toCapitalized:
			to = toTitle
		}
		switch inWord = isCased(r); {
		case !inWord, how == toOpposite && in(r, unicode.Lt):
			out = t.Write(out, s[i:i+n])
		case r < 0x80 && (to == toUpper || to == toTitle):
			out = append(t.Grow(out, 1), byte(r)&^0x20)
		case r < 0x80:
			out = append(t.Grow(out, 1), byte(r)|0x20)
		case r == 'Σ' && to == toLower && casedNext(t, v, s[:i], true) && !casedNext(t, v, s[i+n:], false):
			out = t.Write(out, "ς")
		default:
			out = appendRecased(t, out, r, to)
		}
	}
	return textLike(v, out, false)
}

// casedNext reports whether the nearest character at one end of s that counts for case is cased.
func casedNext(t *Thread, v Value, s string, fromEnd bool) bool {
	const withinWords = "'.:^`\u00b7\u0387\u055f\u05f4\u2018\u2019\u2024\u2027\ufe13\ufe52\ufe55\uff07\uff0e\uff1a"
	for s != "" {
		t.Charge(50)
		r, n := firstRune(v, s)
		if fromEnd {
			r, n = lastRune(v, s)
		}
		if !in(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk) && !strings.ContainsRune(withinWords, r) {
			return isCased(r)
		}
		_, s = cut(s, n, fromEnd)
	}
	return false
}

// appendRecased appends the full mapping of r, which may be several characters.
func appendRecased(t *Thread, out []byte, r rune, to recasing) []byte {
	if r < commonLetters {
		t.Charge(20)
		return t.Write(out, commonRecasings()[r][to])
	}
	t.Charge(150)
	return t.Write(out, recased(r, to))
}

// commonLetters is the end of the Latin, Greek and Cyrillic blocks, whose mappings are kept in a table.
const commonLetters = 0x530

var commonRecasings = sync.OnceValue(func() *[commonLetters][toTitle + 1]string {
	var table [commonLetters][toTitle + 1]string
	for r := range table {
		for to := range table[r] {
			table[r][to] = recased(rune(r), recasing(to))
		}
	}
	return &table
})

func recased(r rune, to recasing) string {
	switch {
	case to == toFolded && unicode.Is(unicode.Cherokee, r), to == toUpper: // Cherokee folds to its capitals
		return cases.Upper(language.Und).String(string(r))
	case to == toFolded:
		return cases.Fold().String(string(r))
	case to == toTitle:
		return cases.Title(language.Und).String(string(r))
	}
	return cases.Lower(language.Und).String(string(r))
}
