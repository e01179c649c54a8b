package lib

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

func init() {
	define(fn("format", "value format_spec? /", func(t *Thread, a []Value) Value {
		if text := or(a[1], value.ASCII("")); sameKind(t, value.ASCII(""), text) {
			return Format(t, a[0], 0, text.Str())
		}
		return value.Fail
	}))
}

// Format returns the text of a replacement field. conversion is 'r', 's', 'a' or 0.
func Format(t *Thread, v Value, conversion byte, spec string) Value {
	switch conversion {
	case 'r':
		v = t.Repr(v)
	case 's':
		v = t.Str(v)
	case 'a':
		v = escapeToASCII(t, t.Repr(v))
	}
	switch {
	case spec == "":
		return t.Str(v)
	case v.Is(value.ComplexKind):
		return t.Refuse("a format specification for a complex number")
	case !v.IsReal() && !v.Is(value.StrKind):
		return t.Raise(value.TypeError, "unsupported format string passed to %t.__format__", v)
	}
	t.Charge(12 + len(spec))
	f, ok := parseLayout(spec, v.IsReal())
	switch {
	case !ok:
		return t.Raise(value.ValueError, "Invalid format specifier for object of type '%t'", v)
	case v.Is(value.StrKind):
		return f.text(t, v)
	case v.IsFloat() || f.style != 0 && strings.IndexByte("eEfFgG%", f.style) >= 0:
		return f.float(t, v)
	case f.precision >= 0 || f.unsignedZero:
		return t.Raise(value.ValueError, "Precision not allowed in integer format specifier")
	}
	return f.integer(t, v)
}

func escapeToASCII(t *Thread, v Value) Value {
	if v.IsASCII() {
		return v
	}
	t.Charge(20 * len(v.Str()))
	out := t.Buffer(t.Times(3, len(v.Str())))
	for _, r := range v.Str() {
		switch {
		case r < 0x80:
			out = append(out, byte(r))
		case r < 0x100:
			out = fmt.Appendf(out, `\x%02x`, r)
		case r < 0x10000:
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = fmt.Appendf(out, `\U%08x`, r)
		}
	}
	return value.ASCII(value.Seal(out))
}

// A layout is a format specification. A byte of 0 and a precision of -1 stand for omitted parts.
type layout struct {
	fill                         string
	align, sign, grouping, style byte
	alternate, unsignedZero      bool
	width, precision             int
	leastDigits                  int // the precision of an int under the % operator
}

// cutOneOf removes the first byte of s if it is among the choices.
func cutOneOf(s *string, choices string) byte {
	if *s == "" || strings.IndexByte(choices, (*s)[0]) < 0 {
		return 0
	}
	c := (*s)[0]
	*s = (*s)[1:]
	return c
}

// cutNumber removes the digits at the start of s. It returns -1 if there are none, or too many.
func cutNumber(s *string) int {
	end := 0
	for end < len(*s) && (*s)[end]-'0' <= 9 {
		end++
	}
	if end == 0 {
		return -1
	}
	n, err := strconv.Atoi((*s)[:end])
	if err != nil {
		return -1
	}
	*s = (*s)[end:]
	return n
}

func parseLayout(s string, numeric bool) (f layout, ok bool) {
	const aligns = "<>=^"
	if _, n := value.DecodeRune(s); n < len(s) && strings.IndexByte(aligns, s[n]) >= 0 {
		f.fill, s = s[:n], s[n:]
	}
	f.align, f.sign = cutOneOf(&s, aligns), cutOneOf(&s, "+- ")
	f.unsignedZero, f.alternate = cutOneOf(&s, "z") != 0, cutOneOf(&s, "#") != 0
	if f.fill == "" && cutOneOf(&s, "0") != 0 {
		f.fill = "0"
		if f.align == 0 && numeric {
			f.align = '='
		}
	}
	f.width, f.grouping, f.precision = cutNumber(&s), cutOneOf(&s, ",_"), -1
	if cutOneOf(&s, ".") != 0 {
		if f.precision = cutNumber(&s); f.precision < 0 || f.precision > math.MaxInt32 {
			return f, false
		}
	}
	f.style = cutOneOf(&s, "bcdeEfFgGnosxX%")
	switch f.style {
	case 'c', 'n', 's':
		ok = f.grouping == 0
	case 'b', 'o', 'x', 'X':
		ok = f.grouping != ','
	default:
		ok = true
	}
	return f, ok && s == ""
}

// pad fills v out to the width, with usual as the default alignment.
func (f *layout) pad(t *Thread, v Value, usual byte) Value {
	gap, left := max(f.width-v.StrLen(), 0), 0
	if f.align != 0 {
		usual = f.align
	}
	switch usual {
	case '>', '=':
		left = gap
	case '^':
		left = gap / 2
	}
	return padded(t, v, f.filler(), left, gap-left)
}

func (f *layout) filler() string {
	if f.fill == "" {
		return " "
	}
	return f.fill
}

func (f *layout) text(t *Thread, v Value) Value {
	if f.style != 0 && f.style != 's' || f.sign != 0 || f.alternate || f.unsignedZero || f.grouping != 0 || f.align == '=' {
		return t.Raise(value.ValueError, "Invalid format specifier for object of type 'str'")
	}
	if f.precision >= 0 {
		v = t.Substr(v, 0, min(f.precision, v.StrLen()))
	}
	return f.pad(t, v, '<')
}

func (f *layout) integer(t *Thread, v Value) Value {
	base, prefix, group := 10, "", 4
	switch f.style {
	case 0, 'd', 'n':
		group = 3
	case 'b':
		base, prefix = 2, "0b"
	case 'o':
		base, prefix = 8, "0o"
	case 'x':
		base, prefix = 16, "0x"
	case 'X':
		base, prefix = 16, "0X"
	case 'c':
		if f.sign == 0 && !f.alternate {
			return f.character(t, v)
		}
		fallthrough
	default:
		return t.Raise(value.ValueError, "Invalid format specifier for object of type '%t'", v)
	}
	digits := value.ASCII(value.Seal(t.AppendInt(nil, abs(t, v), base)))
	if f.style == 'X' {
		digits = recaseASCII(t, digits, toUpper)
	}
	if !f.alternate {
		prefix = ""
	}
	digits = padded(t, digits, "0", f.leastDigits-digits.StrLen(), 0)
	return f.number(t, v.Sign() < 0, prefix, digits.Str(), "", group)
}

func (f *layout) character(t *Thread, code Value) Value {
	if c := chr(t, code); c.OK() {
		return f.pad(t, c, '>')
	}
	return t.Raise(value.OverflowError, "a character's code is not in range(0x110000)")
}

// number lays out a sign, a prefix, digits in groups, and the rest of a number.
func (f *layout) number(t *Thread, negative bool, prefix, digits, rest string, group int) Value {
	out := t.Buffer(1 + len(prefix) + len(digits) + len(rest))
	if negative {
		out = append(out, '-')
	} else if f.sign == '+' || f.sign == ' ' {
		out = append(out, f.sign)
	}
	out = append(out, prefix...)
	widthLeft := f.width - len(out) - len(rest)
	if f.grouping != 0 && digits != "" {
		count := len(digits)
		if f.align == '=' && f.fill == "0" && widthLeft > 0 { // the zeros are grouped too
			count = max(count, widthLeft-(widthLeft-1)/(group+1))
		}
		digits = grouped(t, digits, count, group, f.grouping)
	}
	if f.align == '=' {
		out = appendRepeated(t, out, f.filler(), widthLeft-len(digits))
	}
	return f.pad(t, value.Str(value.Seal(t.Write(t.Write(out, digits), rest))), '>')
}

// grouped returns count digits, with zeros in front, and a separator between groups.
func grouped(t *Thread, digits string, count, group int, separator byte) string {
	out := t.Buffer(t.Times(1, count) + count/group)
	t.Charge(2 * count)
	for left := count; left > 0; left-- {
		if left < count && left%group == 0 {
			out = append(out, separator)
		}
		if left > len(digits) {
			out = append(out, '0')
		} else {
			out = append(out, digits[len(digits)-left])
		}
	}
	return value.Seal(out)
}

func (f *layout) float(t *Thread, v Value) Value {
	if f.style != 0 && strings.IndexByte("eEfFgGn%", f.style) < 0 {
		return t.Raise(value.ValueError, "Unknown format code for object of type 'float'")
	}
	x, ok := t.Real(v)
	if !ok {
		return value.Fail
	}
	if f.style == '%' {
		x *= 100
	}
	body := f.digitsOf(t, math.Abs(x))
	negative := math.Signbit(x) && !math.IsNaN(x)
	if mantissa, _, _ := bytes.Cut(body, []byte("e")); f.unsignedZero && len(bytes.Trim(mantissa, "0.")) == 0 {
		negative = false
	}
	if f.style == '%' {
		body = t.Write(body, "%")
	}
	s := value.Seal(body)
	if isUpper(rune(f.style)) {
		s = recaseASCII(t, value.ASCII(s), toUpper).Str()
	}
	whole := skipDigits(s, 0)
	return f.number(t, negative, "", s[:whole], s[whole:], 3)
}

// digitsOf returns the text of a float that is not negative, in lower case.
func (f *layout) digitsOf(t *Thread, x float64) []byte {
	precision := f.precision
	if precision < 0 {
		precision = 6
	}
	var out []byte
	switch style := f.style | 0x20; {
	case !isFinite(x):
		return t.AppendRepr(nil, value.Float(x))
	case f.style == 0 && f.precision < 0:
		out = t.AppendRepr(nil, value.Float(x))
	case style == 'e':
		out = appendFloat(t, nil, x, 'e', precision)
	case style == 'f' || style == '%':
		out = appendFloat(t, nil, x, 'f', precision)
	default:
		out = f.general(t, x, max(precision, 1))
	}
	if f.alternate && bytes.IndexByte(out, '.') < 0 {
		whole := skipDigits(value.Seal(out), 0)
		return t.Write(t.Write(t.Write(nil, value.Seal(out[:whole])), "."), value.Seal(out[whole:]))
	}
	return out
}

// general writes significant digits, with an exponent only if x is very large or small.
func (f *layout) general(t *Thread, x float64, digits int) []byte {
	mantissa, power, _ := strings.Cut(value.Seal(appendFloat(t, nil, x, 'e', digits-1)), "e")
	exponent, _ := strconv.Atoi(power)
	plain := exponent >= -4 && (exponent < digits-1 || exponent < digits && f.style != 0)
	if plain {
		mantissa = value.Seal(appendFloat(t, nil, x, 'f', digits-1-exponent))
	}
	if !f.alternate && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	out := t.Write(nil, mantissa)
	switch {
	case !plain:
		return t.Write(t.Write(out, "e"), power)
	case f.style == 0 && !strings.Contains(mantissa, "."):
		return t.Write(out, ".0")
	}
	return out
}
