package lib

import (
	"math"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// parseDecimal returns the float nearest to a valid numeral that has no sign or underscores.
// strconv is hundreds of times slower on long numerals and at the ends of the range, so those are done with ints.
func parseDecimal(t *Thread, s string) float64 {
	const (
		mostQuickDigits = 19
		mostQuickPower  = 306
		beyondRange     = 330
		decidingDigits  = 800 // of the rest, it matters only whether any is not zero
	)
	t.Charge(15 + len(s))
	mantissa, power := s, 0
	if i := strings.IndexAny(s, "eE"); i >= 0 {
		clamped, _ := strconv.ParseInt(s[i+1:], 10, 31)
		mantissa, power = s[:i], int(clamped)
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := mantissa
	if len(mantissa) > mostQuickDigits || max(power, -power) > mostQuickPower-mostQuickDigits {
		digits = strings.TrimLeft(whole+fraction, "0")
		power += len(digits) - len(fraction) // the number is now 0.digits * 10**power
		digits = strings.TrimRight(digits, "0")
	}
	switch {
	case digits == "" || power < -beyondRange:
		return 0
	case power > beyondRange:
		return math.Inf(1)
	case len(digits) <= mostQuickDigits && len(s) <= decidingDigits && max(power, -power) <= mostQuickPower:
		t.Charge(len(digits) * len(digits) / 3) // the more digits, the likelier a tie, which is slow
		f, _ := strconv.ParseFloat(s, 64)
		return f
	case len(digits) > decidingDigits:
		digits = digits[:decidingDigits] + "1"
	}
	power -= len(digits)
	tenTo := func(n int) Value { return t.Binary(syntax.Pow, value.Int(10), value.Int(max(n, 0))) }
	f := t.Binary(syntax.Div, t.Mul(parseDigits(t, []byte(digits), 10), tenTo(power)), tenTo(-power))
	if !f.OK() { // too large is infinite in Python
		t.Clear()
		return math.Inf(1)
	}
	return f.Float()
}
