package tree

import (
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Sets of ASCII characters.
const (
	Digits    = "0123456789"
	Lowercase = "abcdefghijklmnopqrstuvwxyz"
	Uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// Words is the type of the pieces of a string.
var Words = eval.ListOf(eval.Str)

// Letter returns character i of an ASCII string.
func Letter(of string, i int) value.Value { return value.ASCII(of[i : i+1]) }

// Ord returns the code of the first character of a string.
func Ord(text value.Value) value.Value {
	r, _ := value.DecodeRune(text.Str())
	return value.Int(int(r))
}

// Chr returns the character with a code, or Fail.
func Chr(code int64) value.Value {
	const firstSurrogate = 0xD800
	if code < 0 || code >= firstSurrogate {
		return value.Fail
	}
	return value.Str(string(rune(code)))
}

// ShiftChar returns the character so many places after c, or Fail.
func ShiftChar(c value.Value, places int) value.Value { return Chr(Ord(c).Small() + int64(places)) }

// SwapCase swaps the case of ASCII letters.
func SwapCase(s string) string {
	const caseBit = 'a' ^ 'A'
	swapped := []byte(s)
	for i, c := range swapped {
		if c|caseBit >= 'a' && c|caseBit <= 'z' {
			swapped[i] ^= caseBit
		}
	}
	return string(swapped)
}

// Split returns the pieces of a string between separators.
func Split(text value.Value, separator string) (pieces []value.Value) {
	for piece := range strings.SplitSeq(text.Str(), separator) {
		pieces = append(pieces, text.Like(piece))
	}
	return pieces
}

// A Numeral is a number written in a string.
type Numeral struct {
	Value    value.Value
	Base     int
	text     string
	from, to int // in bytes
}

// Numerals returns the first few runs of digits in a string, as decimal and perhaps as binary numbers.
func (b *Builder) Numerals(text value.Value) (found []Numeral) {
	const most = 8
	s := text.Str()
	for to := 0; len(found) < most; {
		skipped := strings.IndexAny(s[to:], Digits)
		if skipped < 0 {
			break
		}
		from := to + skipped
		to = len(s) - len(strings.TrimLeft(s[from:], Digits))
		if before, minus := strings.CutSuffix(s[:from], "-"); minus && before == strings.TrimRight(before, Digits) {
			from--
		}
		b.Charge(StepsToFormat + to - from)
		for _, base := range [...]int{Decimal, Binary} {
			if n := ParseInt(s[from:to], base); n.OK() {
				found = append(found, Numeral{n, base, s, from, to})
			}
		}
	}
	return found
}

// Rewrite returns the numeral's string with another int in its place. Leading zeros keep their width.
func (b *Builder) Rewrite(old Numeral, n value.Value) value.Value {
	if !n.OK() || Size(n) > MostWords {
		return value.Fail
	}
	written := n.Big().Text(old.Base)
	if old.text[old.from] == '0' && n.Sign() >= 0 {
		written = strings.Repeat("0", max(old.to-old.from-len(written), 0)) + written
	}
	b.Charge(StepsToFormat)
	return b.Text(old.text[:old.from] + written + old.text[old.to:])
}
