package lib

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func init() {
	itself := func(t *Thread, v Value) Value { return integer(t, v) }
	defineType(value.IntType, "x? / base?", newInt)
	value.IntType.Methods = table(
		fn("bit_length", "self /", func(_ *Thread, a []Value) Value { return value.Int(bitLength(a[0])) }),
		fn("bit_count", "self /", bitCount),
		fn("conjugate", "self /", func(t *Thread, a []Value) Value { return integer(t, a[0]) }),
		fn("as_integer_ratio", "self /", func(t *Thread, a []Value) Value { return t.Tuple(integer(t, a[0]), value.Int(1)) }),
		fn("to_bytes", "self / length? byteorder? * signed?", toBytes),
	)
	value.IntType.Statics = table(fn("from_bytes", "bytes byteorder? * signed?", fromBytes))
	value.IntType.Fields = fields{
		"real": itself, "numerator": itself,
		"imag":        func(*Thread, Value) Value { return value.Int(0) },
		"denominator": func(*Thread, Value) Value { return value.Int(1) },
	}
	define(
		radix("bin", "0b", 2), radix("oct", "0o", 8), radix("hex", "0x", 16),
		fn("abs", "x /", func(t *Thread, a []Value) Value { return abs(t, a[0]) }),
		fn("divmod", "x y /", func(t *Thread, a []Value) Value { return divMod(t, a[0], a[1]) }),
		fn("pow", "base exp mod?", pow),
		fn("round", "number ndigits?", round),
	)
}

func newInt(t *Thread, a []Value) Value {
	x := a[0]
	if a[1].OK() {
		if !integer(t, a[1]).OK() {
			return value.Fail
		}
		switch base, _ := t.Bound(a[1], 0); {
		case x.OK() && (base < 0 || base == 1 || base > 36):
			return t.Raise(value.ValueError, "int() base must be >= 2 and <= 36, or 0")
		case isText(x):
			return parseInt(t, x, base)
		}
		return t.Raise(value.TypeError, "int() can't convert non-string with explicit base")
	}
	switch {
	case isText(x):
		return parseInt(t, x, 10)
	case x.IsFloat():
		return t.Truncate(x.Float())
	case x.IsInt():
		return integer(t, x)
	case !x.OK():
		return value.Int(0)
	}
	return t.Raise(value.TypeError, "int() argument must be a string, a bytes-like object or a real number, not '%t'", x)
}

// numeral returns the text of a number without the space around it, and with the digits of other scripts made ASCII.
func numeral(t *Thread, v Value) string {
	s := v.Str()
	if !v.IsASCII() {
		t.Charge(10 * len(s))
		out := t.Buffer(len(s))
		for _, r := range s {
			switch {
			case r < 0x80:
			case isSpace(v, r):
				r = ' '
			case isDecimal(r):
				r = '0' + decimalValue(r)
			default:
				r = '?'
			}
			out = append(out, byte(r))
		}
		s = value.Seal(out)
	}
	blank := func(c byte) bool { return c == ' ' || c-'\t' <= '\r'-'\t' }
	for ; s != "" && blank(s[0]); s = s[1:] {
		t.Charge(1)
	}
	for ; s != "" && blank(s[len(s)-1]); s = s[:len(s)-1] {
		t.Charge(1)
	}
	return s
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// digitValue returns what c is worth as a digit, or 36 if it is none.
func digitValue(c byte) int {
	switch {
	case c-'0' < 10:
		return int(c - '0')
	case c|0x20-'a' < 26:
		return int(c|0x20-'a') + 10
	}
	return 36
}

// cutRadix removes a prefix such as 0x that agrees with base, and settles a base of 0.
func cutRadix(s string, base int) (string, int) {
	if len(s) > 2 && s[0] == '0' {
		named := 0
		switch s[1] | 0x20 {
		case 'b':
			named = 2
		case 'o':
			named = 8
		case 'x':
			named = 16
		}
		if named != 0 && (base == 0 || base == named) {
			if s[2] == '_' {
				return s[3:], named
			}
			return s[2:], named
		}
	}
	switch {
	case base != 0:
		return s, base
	case s != "" && s[0] == '0':
		return s, 1 // only zeros may follow
	}
	return s, 10
}

func parseInt(t *Thread, v Value, askedBase int) Value {
	if s := v.Str(); len(s) == 1 && digitValue(s[0]) < askedBase {
		return value.Int(digitValue(s[0]))
	}
	s, negative := cutSign(numeral(t, v))
	s, base := cutRadix(s, askedBase)
	n, fits, i := int64(0), true, 0
	for ; i < len(s); i++ {
		if digit := digitValue(s[i]); digit < base {
			fits = fits && n < math.MaxInt64/37
			n = n*int64(base) + int64(digit)
		} else if s[i] != '_' || i == 0 || i == len(s)-1 || s[i-1] == '_' {
			break
		}
	}
	t.Charge(4 + i)
	if s == "" || i < len(s) {
		return t.Raise(value.ValueError, "invalid literal for int() with base %s: %r", value.Int(askedBase), v)
	}
	if len(s) > syntax.StockDigits {
		t.NoteDigits(len(s)-strings.Count(s, "_"), base)
	}
	result := value.Int(n)
	if !fits {
		digits := slices.DeleteFunc(append(t.Buffer(len(s)), s...), func(c byte) bool { return c == '_' })
		result = parseDigits(t, digits, base)
	}
	if negative {
		return t.Neg(result)
	}
	return result
}

// parseDigits reads valid digits. It halves long numerals, which keeps it subquadratic.
func parseDigits(t *Thread, digits []byte, base int) Value {
	const longestScanned = 2000
	if len(digits) > longestScanned {
		half := len(digits) / 2
		scale := t.Binary(syntax.Pow, value.Int(base), value.Int(len(digits)-half))
		return t.Add(t.Mul(parseDigits(t, digits[:half], base), scale), parseDigits(t, digits[half:], base))
	}
	t.Charge(30 + 2*len(digits))
	z := t.NewBig(len(digits)*bits.Len(uint(base))/bits.UintSize + 2)
	words := z.Bits()
	for len(digits) > 0 {
		scale, carry := uint(1), uint(0)
		for ; len(digits) > 0 && scale < math.MaxUint/36; digits = digits[1:] {
			scale, carry = scale*uint(base), carry*uint(base)+uint(digitValue(digits[0]))
		}
		for i, w := range words {
			hi, lo := bits.Mul(uint(w), scale)
			lo, over := bits.Add(lo, carry, 0)
			words[i], carry = big.Word(lo), hi+over
		}
		if carry != 0 {
			words = append(words, big.Word(carry))
		}
	}
	return value.Big(z.SetBits(words))
}

func radix(name, prefix string, base int) *value.Builtin {
	return fn(name, "number /", func(t *Thread, a []Value) Value {
		n := integer(t, a[0])
		if !n.OK() {
			return n
		}
		out := t.Buffer(bitLength(n)/(bits.Len(uint(base))-1) + 8)
		if n.Sign() < 0 {
			out = append(out, '-')
		}
		return value.ASCII(value.Seal(t.AppendInt(append(out, prefix...), abs(t, n), base)))
	})
}

// magnitude returns the absolute value of a small int.
func magnitude(v Value) uint64 { return uint64(max(v.Small(), -v.Small())) }

func bitLength(v Value) int {
	if v.IsSmall() {
		return bits.Len64(magnitude(v))
	}
	return v.Big().BitLen()
}

// wordsOf returns the size of an int in machine words.
func wordsOf(v Value) int { return bitLength(v)/bits.UintSize + 1 }

func bitCount(t *Thread, a []Value) Value {
	t.Charge(wordsOf(a[0]))
	n := 0
	for _, w := range t.BigOf(a[0]).Bits() {
		n += bits.OnesCount(uint(w))
	}
	return value.Int(n)
}

func abs(t *Thread, v Value) Value {
	switch {
	case v.IsSmall() && v.Small() >= 0:
		return v
	case v.IsFloat():
		return value.Float(math.Abs(v.Float()))
	case v.IsInt() && v.Sign() < 0:
		return t.Neg(v)
	case v.IsInt():
		return integer(t, v)
	case v.Is(value.ComplexKind):
		return absComplex(t, v.Complex())
	}
	return t.Raise(value.TypeError, "bad operand type for abs(): '%t'", v)
}

func divMod(t *Thread, x, y Value) Value {
	if !x.IsReal() || !y.IsReal() {
		return t.Raise(value.TypeError, "unsupported operand type(s) for divmod(): '%t' and '%t'", x, y)
	}
	quotient := t.FloorDiv(x, y)
	if !quotient.OK() {
		return quotient
	}
	return t.Tuple(quotient, t.Mod(x, y))
}

func pow(t *Thread, a []Value) Value {
	base, exponent, modulus := a[0], a[1], a[2]
	switch {
	case !given(modulus):
		return t.Binary(syntax.Pow, base, exponent)
	case base.IsNumber() && exponent.IsNumber() && (base.Is(value.ComplexKind) || exponent.Is(value.ComplexKind)):
		return t.Raise(value.ValueError, "complex modulo")
	case !base.IsInt() || !exponent.IsInt() || !modulus.IsInt():
		return t.Raise(value.TypeError, "pow() 3rd argument not allowed unless all arguments are integers")
	case !modulus.Truth():
		return t.Raise(value.ValueError, "pow() 3rd argument cannot be 0")
	}
	size := abs(t, modulus)
	base = t.Mod(base, size)
	if exponent.Sign() < 0 && !size.Same(value.Int(1)) {
		inverse := t.NewBig(wordsOf(size) + 1)
		t.Calculate(gcdSteps(size, base)+8*float64(wordsOf(size)), func(z value.Operands) { z[0].ModInverse(z[1], z[2]) }, value.Operands{inverse, t.BigOf(base), t.BigOf(size)})
		if inverse.Sign() == 0 {
			return t.Raise(value.ValueError, "base is not invertible for the given modulus")
		}
		base = value.Big(inverse)
	}
	return t.Mod(powMod(t, base, abs(t, exponent), size), modulus)
}

// powMod returns a number congruent to the power, for 0 ≤ base < modulus and exponent ≥ 0.
func powMod(t *Thread, base, exponent, modulus Value) Value {
	if modulus.IsSmall() && exponent.IsSmall() {
		t.Charge(4 + 5*bitLength(exponent))
		m, square, power := magnitude(modulus), magnitude(base), uint64(1)
		times := func(x, y uint64) uint64 {
			hi, lo := bits.Mul64(x, y)
			_, rest := bits.Div64(hi, lo, m)
			return rest
		}
		for e := exponent.Small(); e > 0; e, square = e>>1, times(square, square) {
			if e&1 != 0 {
				power = times(power, square)
			}
		}
		return value.Int(int64(power))
	}
	if exponent.IsSmall() && float64(bitLength(base))*float64(exponent.Small()) <= 2*float64(bitLength(modulus)) {
		return t.Binary(syntax.Pow, base, integer(t, exponent))
	}
	n := float64(wordsOf(modulus))
	steps := 300 + float64(bitLength(exponent))*(25+4*n+n*n*0.6)
	t.Afford(40 * 8 * wordsOf(modulus))
	power := t.NewBig(wordsOf(modulus) + 1)
	t.Calculate(steps, func(z value.Operands) { z[0].Exp(z[1], z[2], z[3]) }, value.Operands{power, t.BigOf(base), t.BigOf(exponent), t.BigOf(modulus)})
	return value.Big(power)
}

func gcdSteps(x, y Value) float64 {
	return 100*float64(wordsOf(y)) + 2*float64(wordsOf(x))*float64(wordsOf(y))
}

func round(t *Thread, a []Value) Value {
	x := a[0]
	switch {
	case !x.IsReal():
		return t.Raise(value.TypeError, "type %t doesn't define __round__ method", x)
	case !given(a[1]) && x.IsFloat():
		return t.Truncate(math.RoundToEven(x.Float()))
	case !given(a[1]):
		return integer(t, x)
	case !integer(t, a[1]).OK():
		return value.Fail
	}
	places, _ := t.Bound(a[1], 0)
	switch {
	case x.IsFloat():
		return roundFloat(t, x.Float(), places)
	case places >= 0:
		return integer(t, x)
	}
	return roundInt(t, x, -places, false)
}

// roundInt rounds to a multiple of 10**zeros, with ties to even. above says that the number is a little more than x.
func roundInt(t *Thread, x Value, zeros int, above bool) Value {
	unit := t.Binary(syntax.Pow, value.Int(10), value.Int(zeros))
	count, rest := t.FloorDiv(x, unit), t.Mod(x, unit)
	excess := t.Sub(t.Add(rest, rest), unit).Sign()
	if excess > 0 || excess == 0 && (above || t.Mod(count, value.Int(2)).Truth()) {
		count = t.Add(count, value.Int(1))
	}
	return t.Mul(count, unit)
}

// littleEndian reads an optional byteorder argument.
func littleEndian(t *Thread, order Value) (little, ok bool) {
	switch {
	case !order.OK():
		return false, true
	case !order.Is(value.StrKind):
		return false, t.Reject(value.TypeError, "argument 'byteorder' must be str, not %t", order)
	case order.Str() != "little" && order.Str() != "big":
		return false, t.Reject(value.ValueError, "byteorder must be either 'little' or 'big'")
	}
	return order.Str() == "little", true
}

func powerOfTwo(t *Thread, n int) Value { return t.Binary(syntax.LShift, value.Int(1), value.Int(n)) }

func toBytes(t *Thread, a []Value) Value {
	size, ok := optionalIndex(t, a[1], 1)
	if !ok {
		return value.Fail
	}
	little, ok := littleEndian(t, a[2])
	n, signed := integer(t, a[0]), or(a[3], value.False).Truth()
	needed := bitLength(n)
	if n.Sign() < 0 {
		needed = bitLength(t.Unary(syntax.Invert, n))
	}
	if signed && needed > 0 {
		needed++
	}
	switch {
	case !ok:
		return value.Fail
	case size < 0:
		return t.Raise(value.ValueError, "length argument must be non-negative")
	case n.Sign() < 0 && !signed:
		return t.Raise(value.OverflowError, "can't convert negative int to unsigned")
	case (needed+7)/8 > size:
		return t.Raise(value.OverflowError, "int too big to convert")
	}
	out := t.Buffer(size)[:size]
	t.Charge(10 + size/3)
	if n.Sign() < 0 {
		n = t.Add(n, powerOfTwo(t, 8*size))
	}
	t.BigOf(n).FillBytes(out)
	if little {
		slices.Reverse(out)
	}
	return value.Bytes(value.Seal(out))
}

func fromBytes(t *Thread, a []Value) Value {
	little, ok := littleEndian(t, a[1])
	if !ok {
		return value.Fail
	}
	data, ok := bytesOf(t, a[0])
	if !ok {
		return value.Fail
	}
	if little {
		slices.Reverse(data)
	}
	n := value.Big(t.NewBig(len(data)/4 + 1).SetBytes(data))
	if or(a[2], value.False).Truth() && len(data) > 0 && data[0] >= 0x80 {
		return t.Sub(n, powerOfTwo(t, 8*len(data)))
	}
	return n
}
