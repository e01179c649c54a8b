package lib

import (
	"encoding/hex"
	"maps"
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

// defineBytes gives bytes its own methods, and those that it shares with str.
func defineBytes(shared map[string]*value.Builtin) {
	defineType(value.BytesType, "source? encoding? errors?", newBytes)
	value.BytesType.Operate, value.BytesType.Complete = operateText, true
	value.BytesType.Statics = table(fn("fromhex", "string /", fromHex), fn("maketrans", "frm to /", makeByteTable))
	value.BytesType.Methods = table(
		fn("decode", "self / encoding? errors?", decode),
		fn("hex", "self / sep? bytes_per_sep?", func(t *Thread, a []Value) Value {
			if a[1].OK() || a[2].OK() {
				return t.Refuse("bytes.hex with a separator")
			}
			t.Charge(a[0].StrLen())
			return value.ASCII(value.Seal(hex.AppendEncode(t.Buffer(2*a[0].StrLen()), []byte(a[0].Str()))))
		}),
		fn("translate", "self table / delete?", translateBytes),
	)
	maps.Copy(value.BytesType.Methods, shared)
}

func newBytes(t *Thread, a []Value) Value {
	switch source := emptyOr(a[0]); {
	case source.Is(value.StrKind) && a[1].OK():
		return encode(t, a)
	case a[1].OK() || a[2].OK():
		return t.Raise(value.TypeError, "encoding without a string argument")
	case source.Is(value.BytesKind):
		return source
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
	if iterable.Is(value.BytesKind) {
		return t.Write(nil, iterable.Str()), true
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

func makeByteTable(t *Thread, a []Value) Value {
	if !sameKind(t, value.Bytes(""), a[0]) || !sameKind(t, a[0], a[1]) {
		return value.Fail
	}
	from, to := a[0].Str(), a[1].Str()
	if len(from) != len(to) {
		return t.Raise(value.ValueError, "maketrans arguments must have same length")
	}
	t.Charge(64 + len(from)/2)
	out := append(t.Buffer(len(allBytes)), allBytes...)
	for i := range len(from) {
		out[from[i]] = to[i]
	}
	return value.Bytes(value.Seal(out))
}

func translateBytes(t *Thread, a []Value) Value {
	mapping, dropped := a[1], or(a[2], value.Bytes(""))
	if mapping.IsNone() {
		mapping = value.Bytes(allBytes)
	}
	if !sameKind(t, a[0], mapping) {
		return value.Fail
	} else if mapping.StrLen() != len(allBytes) {
		return t.Raise(value.ValueError, "translation table must be 256 characters long")
	} else if !sameKind(t, a[0], dropped) {
		return value.Fail
	}
	t.Charge(10 + (a[0].StrLen()+dropped.StrLen())/2)
	var drops [0x100]bool
	for _, b := range []byte(dropped.Str()) {
		drops[b] = true
	}
	out := t.Buffer(a[0].StrLen())
	for _, b := range []byte(a[0].Str()) {
		if !drops[b] {
			out = append(out, mapping.Str()[b])
		}
	}
	return value.Bytes(value.Seal(out))
}
