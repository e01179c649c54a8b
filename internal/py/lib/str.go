package lib

import (
	"maps"
	"slices"

	"github.com/p3synth/p3synth/internal/py/value"
)

// The methods here and in search.go, split.go and case.go serve both str and bytes.

func init() {
	shared := table(
		finder("find", false, false), finder("rfind", true, false), finder("index", false, true), finder("rindex", true, true),
		fn("count", "self sub start? end? /", countText),
		affixTest("startswith", false), affixTest("endswith", true),
		affixRemover("removeprefix", false), affixRemover("removesuffix", true),
		fn("replace", "self old new count? /", replace),
		splitter("split", false), splitter("rsplit", true),
		fn("splitlines", "self / keepends?", splitLines),
		partitioner("partition", false), partitioner("rpartition", true),
		stripper("strip", true, true), stripper("lstrip", true, false), stripper("rstrip", false, true),
		fn("join", "self iterable /", join),
		justifier("ljust", '<'), justifier("rjust", '>'), justifier("center", '^'),
		fn("zfill", "self width /", zeroFill),
		fn("expandtabs", "self / tabsize?", expandTabs),
		recaser("lower", toLower), recaser("upper", toUpper), recaser("swapcase", toOpposite),
		recaser("capitalize", toCapitalized), recaser("title", toTitle),
		classTest("isalpha", isAlpha), classTest("isdigit", isDigit), classTest("isalnum", isAlphanumeric),
		fn("isspace", "self /", func(t *Thread, a []Value) Value {
			return value.Bool(a[0].Truth() && !strip(t, a[0], value.None, true, false).Truth())
		}),
		fn("islower", "self /", func(t *Thread, a []Value) Value { return allCased(t, a[0], isLower) }),
		fn("isupper", "self /", func(t *Thread, a []Value) Value { return allCased(t, a[0], isUpper) }),
		fn("istitle", "self /", isTitled),
		fn("isascii", "self /", func(t *Thread, a []Value) Value { return value.Bool(isASCII(t, a[0])) }),
	)
	defineType(value.StrType, "object? encoding? errors?", newStr)
	value.StrType.Operate = operateText
	value.StrType.Statics = table(fn("maketrans", "x y? z? /", makeTranslation))
	value.StrType.Methods = table(
		recaser("casefold", toFolded),
		classTest("isdecimal", isDecimal), classTest("isnumeric", isNumeric),
		fn("isprintable", "self /", isPrintable),
		fn("isidentifier", "self /", isIdentifier),
		fn("translate", "self table /", translate),
		fn("encode", "self / encoding? errors?", encode),
		fn("format", "self / *args **keywords", func(t *Thread, a []Value) Value { return formatTemplate(t, a[0], a[1], a[2]) }),
		fn("format_map", "self mapping /", func(t *Thread, a []Value) Value { return formatTemplate(t, a[0], value.Fail, a[1]) }),
	)
	maps.Copy(value.StrType.Methods, shared)
	defineBytes(shared)
	define(fn("chr", "i /", func(t *Thread, a []Value) Value { return chr(t, a[0]) }), fn("ord", "c /", ord))
}

func newStr(t *Thread, a []Value) Value {
	switch {
	case !a[0].OK():
		return value.ASCII("")
	case !a[1].OK() && !a[2].OK():
		return t.Str(a[0])
	case a[0].Is(value.BytesKind):
		return decode(t, a)
	case slices.ContainsFunc(a[1:], func(name Value) bool { return name.Is(value.StrKind) && !name.IsASCII() }):
		return t.Refuse("an encoding or an error handler whose name is not ASCII")
	}
	return t.Raise(value.TypeError, "decoding to str: need a bytes-like object, %t found", a[0])
}

// allBytes holds each byte in order, so that chr need not make a string.
var allBytes = func() string {
	var all [0x100]byte
	for i := range all {
		all[i] = byte(i)
	}
	return string(all[:])
}()

func chr(t *Thread, code Value) Value {
	switch i, ok := t.Index(code); {
	case !ok:
		return value.Fail
	case uint(i) < 0x80:
		return value.ASCII(allBytes[i : i+1])
	case uint(i) <= 0x10FFFF:
		return value.Str(value.Seal(value.AppendRune(t.Buffer(4), rune(i))))
	case i != int(int32(i)):
		return t.Raise(value.OverflowError, "signed integer is greater than maximum")
	}
	return t.Raise(value.ValueError, "chr() arg not in range(0x110000)")
}

func ord(t *Thread, a []Value) Value {
	if c := a[0]; isText(c) && c.StrLen() == 1 {
		r, _ := firstRune(c, c.Str())
		return value.Int(int(r))
	}
	if isText(a[0]) {
		return t.Raise(value.TypeError, "ord() expected a character, but string of length %s found", value.Int(a[0].StrLen()))
	}
	return t.Raise(value.TypeError, "ord() expected string of length 1, but %t found", a[0])
}

func isText(v Value) bool { return v.Is(value.StrKind) || v.Is(value.BytesKind) }

// firstRune decodes the first element of s, which is part of v and not empty.
func firstRune(v Value, s string) (rune, int) {
	if s[0] < 0x80 || v.IsASCII() {
		return rune(s[0]), 1
	}
	return value.DecodeRune(s)
}

// lastRune is firstRune for the other end.
func lastRune(v Value, s string) (rune, int) {
	i := len(s) - 1
	for !v.IsASCII() && s[i]&0xC0 == 0x80 {
		i--
	}
	return firstRune(v, s[i:])
}

// sameKind raises unless the argument of a method of v is also a str, or also a bytes.
func sameKind(t *Thread, v, arg Value) bool {
	return arg.Kind() == v.Kind() || t.Reject(value.TypeError, "must be %t, not %t", v, arg)
}

// textLike returns the buffer b as a value of v's kind. ascii says that b is known to be ASCII if v is.
func textLike(v Value, b []byte, ascii bool) Value {
	if ascii || v.Is(value.BytesKind) {
		return v.Like(value.Seal(b))
	}
	return value.Str(value.Seal(b))
}

func join(t *Thread, a []Value) Value {
	self, separator := a[0], a[0].Str()
	items, ok := t.Collect(a[1])
	if !ok {
		return value.Fail
	}
	t.Charge(4 + 2*len(items))
	size, ascii, kind := t.Times(len(separator), len(items)-1), true, self.Kind()
	for i, item := range items {
		if !item.Is(kind) {
			return t.Raise(value.TypeError, "sequence item %s: expected %t instance, %t found", value.Int(i), self, item)
		}
		size += len(item.Str())
		ascii = ascii && item.IsASCII()
	}
	if len(items) == 1 {
		return items[0]
	}
	t.ChargeBytes(size)
	out := t.Buffer(size)
	for i, item := range items {
		if i > 0 {
			out = appendShort(out, separator)
		}
		out = appendShort(out, item.Str())
	}
	return textLike(self, out, ascii)
}

// appendShort is append, made fast for the commonest lengths.
func appendShort(out []byte, s string) []byte {
	switch len(s) {
	case 0:
		return out
	case 1:
		return append(out, s[0])
	}
	return append(out, s...)
}

// appendRepeated appends n copies of s.
func appendRepeated(t *Thread, out []byte, s string, n int) []byte {
	size := t.Times(len(s), n)
	if size == 0 {
		return out
	}
	t.ChargeBytes(size)
	from := len(out)
	out = append(t.Grow(out, size), s...)
	for len(out)-from < size {
		out = append(out, out[from:min(len(out), 2*from+size-len(out))]...)
	}
	return out
}

// padded returns v between copies of fill.
func padded(t *Thread, v Value, fill string, left, right int) Value {
	if left <= 0 && right <= 0 {
		return v
	}
	out := t.Buffer(len(v.Str()) + t.Times(len(fill), left+right))
	out = appendRepeated(t, t.Write(appendRepeated(t, out, fill, left), v.Str()), fill, right)
	return textLike(v, out, len(fill) == 1)
}

func justifier(name string, align byte) *value.Builtin {
	return fn(name, "self width fillchar? /", func(t *Thread, a []Value) Value {
		width, ok := t.Index(a[1])
		fill := " "
		if !ok {
			return value.Fail
		}
		if a[2].OK() {
			if a[2].Kind() != a[0].Kind() || a[2].StrLen() != 1 {
				return t.Raise(value.TypeError, "The fill character must be exactly one character long")
			}
			fill = a[2].Str()
		}
		gap, left := max(width, a[0].StrLen())-a[0].StrLen(), 0
		switch align {
		case '>':
			left = gap
		case '^':
			left = gap/2 + gap&width&1
		}
		return padded(t, a[0], fill, left, gap-left)
	})
}

func zeroFill(t *Thread, a []Value) Value {
	width, ok := t.Index(a[1])
	if !ok || width <= a[0].StrLen() {
		return unlessFailed(t, a[0])
	}
	s, zeros, sign := a[0].Str(), width-a[0].StrLen(), 0
	if s != "" && (s[0] == '+' || s[0] == '-') {
		sign = 1
	}
	out := append(t.Buffer(len(s)+t.Times(1, zeros)), s[:sign]...)
	return textLike(a[0], t.Write(appendRepeated(t, out, "0", zeros), s[sign:]), true)
}

func expandTabs(t *Thread, a []Value) Value {
	size, ok := optionalIndex(t, a[1], 8)
	if !ok {
		return value.Fail
	}
	s := a[0].Str()
	t.Charge(4 * len(s))
	out, column := t.Buffer(len(s)), 0
	for s != "" {
		r, n := firstRune(a[0], s)
		switch {
		case r != '\t':
			out = t.Write(out, s[:n])
			column++
			if r == '\n' || r == '\r' {
				column = 0
			}
		case size > 0:
			out, column = appendRepeated(t, out, " ", size-column%size), 0
		}
		s = s[n:]
	}
	return textLike(a[0], out, true)
}

func makeTranslation(t *Thread, a []Value) Value {
	out := t.NewDict()
	code := func(c Value) Value { return ord(t, []Value{c}) }
	if !a[1].OK() {
		if a[0].Type() != value.DictType {
			return t.Raise(value.TypeError, "if you give only one argument to maketrans it must be a dict")
		}
		for key, item := range a[0].Dict().All() {
			switch {
			case key.IsInt():
				out.Put(t, key, item)
			case !key.Is(value.StrKind):
				return t.Raise(value.TypeError, "keys in translate table must be strings or integers")
			case key.StrLen() != 1:
				return t.Raise(value.ValueError, "string keys in translate table must be of length 1")
			default:
				out.Put(t, code(key), item)
			}
		}
		return out.Value()
	}
	dropped := or(a[2], value.ASCII(""))
	if !a[0].Is(value.StrKind) || !a[1].Is(value.StrKind) || !dropped.Is(value.StrKind) {
		return t.Raise(value.TypeError, "maketrans() arguments must be str")
	}
	if a[0].StrLen() != a[1].StrLen() {
		return t.Raise(value.ValueError, "the first two maketrans arguments must have equal length")
	}
	from, to, gone := t.Iterate(a[0]), t.Iterate(a[1]), t.Iterate(dropped)
	for c := from.Next(t); c.OK(); c = from.Next(t) {
		out.Put(t, code(c), code(to.Next(t)))
	}
	for c := gone.Next(t); c.OK(); c = gone.Next(t) {
		out.Put(t, code(c), value.None)
	}
	return out.Value()
}

func translate(t *Thread, a []Value) Value {
	s := a[0].Str()
	out := t.Buffer(len(s))
	for s != "" {
		t.Charge(4)
		r, n := firstRune(a[0], s)
		to := t.GetItem(a[1], value.Int(int(r)))
		if to.IsInt() {
			if code, _ := t.Bound(to, 0); uint(code) > 0x10FFFF {
				return t.Raise(value.ValueError, "character mapping must be in range(0x110000)")
			}
			to = chr(t, to)
		}
		switch {
		case !to.OK() && t.Raised().Extends(value.LookupError):
			t.Clear()
			out = t.Write(out, s[:n])
		case !to.OK():
			return to
		case to.Is(value.StrKind):
			out = t.Write(out, to.Str())
		case !to.IsNone():
			return t.Raise(value.TypeError, "character mapping must return integer, None or str")
		}
		s = s[n:]
	}
	return value.Str(value.Seal(out))
}
