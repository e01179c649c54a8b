package lib

import (
	"encoding/hex"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/p3synth/p3synth/internal/py/value"
)

// defineBytes gives bytes its own methods, and those that it shares with str.
func defineBytes(shared map[string]*value.Builtin) {
	defineType(value.BytesType, "source? encoding? errors?", newBytes)
	value.BytesType.Operate, value.BytesType.Complete = operateText, true
	value.BytesType.Statics = table(fn("fromhex", "string /", fromHex), refused("maketrans", "bytes.maketrans"))
	value.BytesType.Methods = table(
		fn("decode", "self / encoding? errors?", decode),
		fn("hex", "self / sep? bytes_per_sep?", func(t *Thread, a []Value) Value {
			if a[1].OK() || a[2].OK() {
				return t.Refuse("bytes.hex with a separator")
			}
			t.Charge(a[0].StrLen())
			return value.ASCII(value.Seal(hex.AppendEncode(t.Buffer(2*a[0].StrLen()), []byte(a[0].Str()))))
		}),
		refused("translate", "bytes.translate"),
	)
	maps.Copy(value.BytesType.Methods, shared)
}

func newBytes(t *Thread, a []Value) Value {
	switch source := emptyOr(a[0]); {
	case source.Is(value.StrKind) && a[1].OK():
		return encode(t, a)
	case a[1].OK() || a[2].OK():
		return t.Raise(value.TypeError, "encoding without a string argument")
	case source.IsInt():
		n, ok := t.Index(source)
		if ok && n < 0 {
			t.Raise(value.ValueError, "negative count")
		}
		return unlessFailed(t, value.Bytes(value.Seal(appendRepeated(t, nil, "\x00", n))))
	default:
		data, _ := bytesOf(t, source)
		return unlessFailed(t, value.Bytes(value.Seal(data)))
	}
}

func byteOf(t *Thread, v Value) (byte, bool) {
	if !integer(t, v).OK() {
		return 0, false
	}
	n, _ := t.Bound(v, 0)
	return byte(n), uint(n) < 256 || t.Reject(value.ValueError, "bytes must be in range(0, 256)")
}

// bytesOf returns the numbers of an iterable in a buffer of the caller's own.
func bytesOf(t *Thread, iterable Value) (out []byte, ok bool) {
	if iterable.Is(value.StrKind) {
		return nil, t.Reject(value.TypeError, "string argument without an encoding")
	}
	it := t.Iterate(iterable)
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		b, ok := byteOf(t, item)
		if !ok {
			break
		}
		out = append(t.Grow(out, 1), b)
	}
	return out, !t.Failed()
}

func fromHex(t *Thread, a []Value) Value {
	if !sameKind(t, value.ASCII(""), a[0]) {
		return value.Fail
	}
	s := a[0].Str()
	t.Charge(4 + 2*len(s))
	out := t.Buffer(len(s) / 2)
	for {
		if s = strings.TrimLeft(s, " \t\n\v\f\r"); s == "" {
			return value.Bytes(value.Seal(out))
		}
		if len(s) < 2 || digitValue(s[0]) > 15 || digitValue(s[1]) > 15 {
			return t.Raise(value.ValueError, "non-hexadecimal number found in fromhex() arg")
		}
		out, s = append(out, byte(digitValue(s[0])<<4|digitValue(s[1]))), s[2:]
	}
}

// A codec is an encoding, with a way to handle what it cannot convert.
type codec struct {
	limit  rune // characters below it are one byte each, or 0 for UTF-8
	errors string
}

func codecOf(t *Thread, encoding, errors Value) (c codec, ok bool) {
	encoding, errors = or(encoding, value.ASCII("utf-8")), or(errors, value.ASCII("strict"))
	if !sameKind(t, value.ASCII(""), encoding) || !sameKind(t, value.ASCII(""), errors) {
		return c, false
	}
	t.Charge(20 + len(encoding.Str()))
	switch c.errors = errors.Str(); strings.ReplaceAll(strings.ToLower(encoding.Str()), "_", "-") {
	case "utf-8", "utf8":
	case "ascii", "us-ascii":
		c.limit = 0x80
	case "latin-1", "latin1", "latin", "iso-8859-1", "iso8859-1":
		c.limit = 0x100
	default:
		t.Refuse("the encoding " + encoding.String())
	}
	return c, true
}

// mend handles one thing that cannot be converted.
func (c codec) mend(t *Thread, out []byte, replacement string, failure *value.Type) []byte {
	switch c.errors {
	case "strict":
		t.Raise(failure, "the codec can't convert this text")
	case "replace":
		return t.Write(out, replacement)
	case "ignore":
	default:
		t.Refuse("the error handler " + value.Str(c.errors).String())
	}
	return out
}

func encode(t *Thread, a []Value) Value {
	c, ok := codecOf(t, a[1], a[2])
	s := a[0].Str()
	if !ok || a[0].IsASCII() {
		return unlessFailed(t, value.Bytes(s))
	}
	t.Charge(2 * len(s))
	out := t.Buffer(len(s))
	for s != "" && !t.Failed() {
		r, n := value.DecodeRune(s)
		switch {
		case r < c.limit:
			out = append(out, byte(r))
		case c.limit == 0 && utf8.ValidRune(r):
			out = append(out, s[:n]...)
		default:
			out = c.mend(t, out, "?", value.UnicodeEncodeError)
		}
		s = s[n:]
	}
	return unlessFailed(t, value.Bytes(value.Seal(out)))
}

func decode(t *Thread, a []Value) Value {
	c, ok := codecOf(t, a[1], a[2])
	if !ok {
		return value.Fail
	}
	s := a[0].Str()
	t.Charge(3 * len(s))
	out := t.Buffer(len(s))
	for s != "" && !t.Failed() {
		r, n := rune(s[0]), 1
		valid := r < c.limit
		if c.limit == 0 {
			r, n = utf8.DecodeRuneInString(s)
			valid = r != utf8.RuneError || n > 1
			for !valid && n < len(s) && !utf8.FullRuneInString(s[:n+1]) { // the start of a character is one fault
				n++
			}
		}
		if valid {
			out = utf8.AppendRune(t.Grow(out, utf8.RuneLen(r)), r)
		} else {
			out = c.mend(t, out, "\ufffd", value.UnicodeDecodeError)
		}
		s = s[n:]
	}
	return unlessFailed(t, value.Str(value.Seal(out)))
}
