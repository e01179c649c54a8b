package lab

import (
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A numeral is a number written in a string.
type numeral struct {
	from, to int // in bytes
	base     int
	value    Value
}

// numerals returns the first few runs of digits in a string, each in every base that suits it.
func (l *Lab) numerals(text Value) (found []numeral) {
	const most = 8
	s := text.Str()
	for at := 0; len(found) < most; {
		start := strings.IndexAny(s[at:], digits)
		if start < 0 {
			break
		}
		from := at + start
		at = len(s) - len(strings.TrimLeft(s[from:], digits))
		if from > 0 && s[from-1] == '-' && (from == 1 || !strings.Contains(digits, s[from-2:from-1])) {
			from--
		}
		l.work += int64(100 + at - from)
		bases := []int{10, 2}
		for _, size := range l.Stock.Sizes {
			if size > 2 && size <= 16 && size != 10 && len(bases) < 5 {
				bases = append(bases, size)
			}
		}
		for _, base := range bases {
			if n := ParseInt(s[from:at], base); n.OK() {
				found = append(found, numeral{from, at, base, n})
			}
		}
	}
	return found
}

// rewrite returns a string with another int in a numeral's place. Leading zeros keep their width.
func (l *Lab) rewrite(text Value, old numeral, n Value) Value {
	if !n.OK() || Size(n) > mostWords {
		return value.Fail
	}
	s, written := text.Str(), n.Big().Text(old.base)
	if width := old.to - old.from; s[old.from] == '0' && n.Sign() >= 0 && len(written) < width {
		written = strings.Repeat("0", width-len(written)) + written
	}
	l.work += 100
	return l.Text(s[:old.from] + written + s[old.to:])
}
