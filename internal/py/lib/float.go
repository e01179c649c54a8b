package lib

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/internal/py/fmath"
	"github.com/p3synth/p3synth/internal/py/value"
)

func init() {
	defineType(value.FloatType, "x? /", newFloat)
	value.FloatType.Methods = table(
		fn("is_integer", "self /", func(_ *Thread, a []Value) Value { return value.Bool(a[0].Float()-math.Trunc(a[0].Float()) == 0) }),
		fn("conjugate", "self /", func(_ *Thread, a []Value) Value { return a[0] }),
		fn("as_integer_ratio", "self /", integerRatio),
		fn("hex", "self /", floatHex),
	)
	value.FloatType.Statics = table(fn("fromhex", "string /", floatFromHex))
	value.FloatType.Fields = fields{
		"real": func(_ *Thread, v Value) Value { return v },
		"imag": func(*Thread, Value) Value { return value.Float(0) },
	}
	defineType(value.ComplexType, "real? imag?", newComplex)
	value.ComplexType.Methods = table(fn("conjugate", "self /", func(t *Thread, a []Value) Value {
		return t.Complex(complex(real(a[0].Complex()), -imag(a[0].Complex())))
	}))
	value.ComplexType.Fields = fields{
		"real": func(_ *Thread, v Value) Value { return value.Float(real(v.Complex())) },
		"imag": func(_ *Thread, v Value) Value { return value.Float(imag(v.Complex())) },
	}
}

func isFinite(f float64) bool { return f-f == 0 }

func newFloat(t *Thread, a []Value) Value {
	x := or(a[0], value.Int(0))
	if !isText(x) && !x.IsReal() {
		return t.Raise(value.TypeError, "float() argument must be a string or a real number, not '%t'", x)
	} else if !isText(x) {
		f, _ := t.Real(x)
		return unlessFailed(t, value.Float(f))
	}
	if f, rest, ok := scanFloat(t, numeral(t, x)); ok && rest == "" {
		return value.Float(f)
	}
	return t.Raise(value.ValueError, "could not convert string to float: %r", x)
}

// skipDigits returns the end of the digits at s[i:], which may have single underscores between them.
func skipDigits(s string, i int) int {
	for from := i; i < len(s); i++ {
		if s[i]-'0' > 9 && (s[i] != '_' || i == from || i+1 == len(s) || s[i+1]-'0' > 9) {
			break
		}
	}
	return i
}

// scanFloat reads the longest float at the start of s.
func scanFloat(t *Thread, s string) (f float64, rest string, ok bool) {
	body, negative := cutSign(s)
	end := skipDigits(body, 0)
	digits := end
	if end < len(body) && body[end] == '.' {
		end = skipDigits(body, end+1)
		digits = end - 1
	}
	if digits > 0 && end < len(body) && body[end]|0x20 == 'e' {
		exponent, _ := cutSign(body[end+1:])
		if n := skipDigits(exponent, 0); n > 0 {
			end = len(body) - len(exponent) + n
		}
	}
	if digits == 0 {
		end = 0
		for _, word := range [...]string{"nan", "inf", "infinity"} {
			if len(body) >= len(word) && strings.EqualFold(body[:len(word)], word) {
				end = len(word)
			}
		}
	}
	t.Charge(6)
	if end == 0 {
		return 0, s, false
	}
	switch body[0] {
	case 'n', 'N':
		f = math.NaN()
	case 'i', 'I':
		f = math.Inf(1)
	default:
		f = parseDecimal(t, strings.ReplaceAll(body[:end], "_", ""))
	}
	if negative {
		f = -f
	}
	return f, body[end:], true
}

func roundFloat(t *Thread, x float64, places int) Value {
	switch {
	case !isFinite(x) || places > 323:
		return value.Float(x)
	case places < -308:
		return value.Float(0 * x)
	case places < 0:
		whole := roundInt(t, t.Truncate(math.Abs(x)), -places, x != math.Trunc(x))
		f, _ := t.Real(whole)
		return unlessFailed(t, value.Float(math.Copysign(f, x)))
	case places <= 22: // the scale is exact, and so is the choice unless the product is near a tie
		scale := math.Pow10(places)
		scaled := float64(x * scale)
		if nearest := math.RoundToEven(scaled); math.Abs(scaled) < 1<<40 && math.Abs(scaled-nearest) < 0.499 {
			t.Charge(6)
			return value.Float(nearest / scale)
		}
	}
	f := parseDecimal(t, value.Seal(appendFloat(t, nil, math.Abs(x), 'f', places)))
	return value.Float(math.Copysign(f, x))
}

// appendFloat is strconv.AppendFloat, charged.
func appendFloat(t *Thread, out []byte, f float64, style byte, precision int) []byte {
	_, exponent := math.Frexp(f)
	size := t.Times(1, precision) + max(exponent, 0)/3 + 26
	t.Charge(10 + size)
	const mostQuickDigits = 18 // strconv works out more than these in decimal, a few bits at a time
	digits := precision + 1
	if style == 'f' {
		digits += int(float64(exponent) * math.Ln2 / math.Ln10)
	}
	if digits > mostQuickDigits {
		t.Charge(exponent * exponent / 100)
	}
	return strconv.AppendFloat(t.Grow(out, size), f, style, precision, 64)
}

func integerRatio(t *Thread, a []Value) Value {
	if f := a[0].Float(); !isFinite(f) {
		return t.Truncate(f)
	}
	t.Charge(200)
	charged := func(z *big.Int) Value { return value.Big(t.NewBig(len(z.Bits())).Set(z)) }
	ratio := new(big.Rat).SetFloat64(a[0].Float())
	return t.Tuple(charged(ratio.Num()), charged(ratio.Denom()))
}

func floatHex(t *Thread, a []Value) Value {
	f, sign := a[0].Float(), ""
	t.Charge(100)
	if math.Signbit(f) {
		sign = "-"
	}
	raw := math.Float64bits(math.Abs(f))
	switch {
	case !isFinite(f):
		return t.Repr(a[0])
	case f == 0:
		return value.ASCII(value.Seal(t.Write(nil, sign+"0x0.0p+0")))
	default:
		exponent := int(raw >> 52)
		return value.ASCII(value.Seal(fmt.Appendf(t.Buffer(32), "%s0x%d.%013xp%+d", sign, min(exponent, 1), raw&(1<<52-1), max(exponent, 1)-1023)))
	}
}

func floatFromHex(t *Thread, a []Value) Value {
	if !sameKind(t, value.ASCII(""), a[0]) {
		return value.Fail
	}
	t.Charge(100 + 4*len(a[0].Str()))
	s, negative := cutSign(strings.ToLower(strings.Trim(a[0].Str(), " \t\n\v\f\r")))
	if s != "inf" && s != "infinity" && s != "nan" {
		if s = "0x" + strings.TrimPrefix(s, "0x"); !strings.Contains(s, "p") {
			s += "p0"
		}
	}
	f, err := strconv.ParseFloat(s, 64)
	switch {
	case err != nil && f != 0:
		return t.Raise(value.OverflowError, "hexadecimal value too large to represent as a float")
	case err != nil || strings.Contains(s, "_"):
		return t.Raise(value.ValueError, "invalid hexadecimal floating-point string")
	case negative:
		f = -f
	}
	return value.Float(f)
}

func newComplex(t *Thread, a []Value) Value {
	if a[0].Is(value.StrKind) && !a[1].OK() {
		return parseComplex(t, a[0])
	}
	x, okX := t.ComplexOf(or(a[0], value.Int(0)))
	y, okY := t.ComplexOf(or(a[1], value.Int(0)))
	if !okX || !okY || !a[1].OK() {
		return unlessFailed(t, t.Complex(x))
	}
	re, im := real(x), real(y)
	if a[1].Is(value.ComplexKind) {
		re -= imag(y)
	}
	if a[0].Is(value.ComplexKind) {
		im += imag(x)
	}
	return t.Complex(complex(re, im))
}

func parseComplex(t *Thread, v Value) Value {
	s := numeral(t, v)
	if len(s) >= 2 && s[0] == '(' && s[len(s)-1] == ')' {
		s = numeral(t, value.ASCII(s[1:len(s)-1]))
	}
	re, rest, ok := scanFloat(t, s)
	if ok && rest == "" {
		return t.Complex(complex(re, 0))
	}
	if !ok || rest[0] != '+' && rest[0] != '-' {
		re, rest = 0, s
	}
	im, rest, ok := scanFloat(t, rest)
	if !ok {
		var negative bool
		if rest, negative = cutSign(rest); negative {
			im = -1
		} else {
			im = 1
		}
	}
	if rest != "j" && rest != "J" {
		return t.Raise(value.ValueError, "complex() arg is a malformed string")
	}
	return t.Complex(complex(re, im))
}

func absComplex(t *Thread, c complex128) Value {
	t.Charge(18)
	size := t.Settle(fmath.Modulus(c))
	if !isFinite(size) && isFinite(real(c)) && isFinite(imag(c)) {
		return t.Raise(value.OverflowError, "absolute value too large")
	}
	return value.Float(size)
}
