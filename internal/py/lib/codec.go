package lib

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A codec is an encoding, with a way to handle what it cannot convert. The zero codec is UTF-8.
type codec struct {
	limit     rune // characters below it are one byte each
	partial   bool // what it does past limit is not supported
	unit      int  // the bytes of a code unit, for UTF-16 and UTF-32
	bigEndian bool
	marked    bool // the text starts with a byte order mark
	errors    string
}

var codecs = func() map[string]codec {
	byName := map[string]codec{}
	for names, c := range map[string]codec{
		"utf-8 utf8 utf u8": {}, "utf-8-sig": {marked: true},
		"ascii us-ascii": {limit: 0x80}, "latin-1 latin1 latin l1 iso-8859-1 iso8859-1": {limit: 0x100},
		"utf-16 utf16": {unit: 2, marked: true}, "utf-16-le utf-16le": {unit: 2}, "utf-16-be utf-16be": {unit: 2, bigEndian: true},
		"utf-32 utf32": {unit: 4, marked: true}, "utf-32-le utf-32le": {unit: 4}, "utf-32-be utf-32be": {unit: 4, bigEndian: true},
		`cp437 cp850 cp866 cp932 cp949 cp1250 cp1251 cp1252 windows-1250 windows-1251 windows-1252 iso-8859-2 iso-8859-15
		latin2 koi8-r mac-roman shift-jis sjis euc-jp euc-kr gb2312 gbk gb18030 big5`: {limit: 0x80, partial: true},
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = c
		}
	}
	return byName
}()

const byteOrderMark = '\ufeff'

func codecOf(t *Thread, encoding, errors Value) (c codec, ok bool) {
	encoding, errors = or(encoding, value.ASCII("utf-8")), or(errors, value.ASCII("strict"))
	if !sameKind(t, value.ASCII(""), encoding) || !sameKind(t, value.ASCII(""), errors) {
		return c, false
	}
	t.Charge(20 + len(encoding.Str()))
	if c, ok = codecs[strings.ReplaceAll(strings.ToLower(encoding.Str()), "_", "-")]; !ok {
		t.Refuse("the encoding " + encoding.String())
	}
	c.errors = errors.Str()
	if !errors.IsASCII() {
		t.Refuse("the error handler " + errors.String())
	}
	return c, true
}

// mend returns what stands in for something that cannot be converted, or raises.
func (c codec) mend(t *Thread, replacement string, failure *value.Type) string {
	switch {
	case c.partial:
		t.Refuse("text past ASCII in this encoding")
	case c.errors == "strict":
		t.Raise(failure, "the codec can't convert this text")
	case c.errors == "replace":
		return replacement
	case c.errors != "ignore":
		t.Refuse("the error handler " + value.Str(c.errors).String())
	}
	return ""
}

// appendEncoded appends a character, or what the error handler makes of it.
func (c codec) appendEncoded(t *Thread, out []byte, r rune) []byte {
	out = t.Grow(out, utf8.UTFMax)
	switch {
	case r < c.limit:
		return append(out, byte(r))
	case c.limit != 0 || !utf8.ValidRune(r):
		for _, r := range c.standIn(t, r) {
			out = c.appendEncoded(t, out, r)
		}
		return out
	case c.unit == 0:
		return utf8.AppendRune(out, r)
	case c.unit == 2 && r > 0xFFFF:
		high, low := utf16.EncodeRune(r)
		return c.appendUnit(c.appendUnit(out, high), low)
	}
	return c.appendUnit(out, r)
}

func (c codec) standIn(t *Thread, r rune) string {
	t.Charge(8)
	switch {
	case c.partial:
	case c.errors == "xmlcharrefreplace":
		t.Charge(40)
		return fmt.Sprintf("&#%d;", r)
	case c.errors == "backslashreplace":
		quoted := Format(t, chr(t, value.Int(int(r))), 'a', "").Str()
		return quoted[1 : len(quoted)-1]
	}
	return c.mend(t, "?", value.UnicodeEncodeError)
}

// shift returns how far up byte i of a code unit goes.
func (c codec) shift(i int) int {
	if c.bigEndian {
		return 8 * (c.unit - 1 - i)
	}
	return 8 * i
}

func (c codec) appendUnit(out []byte, unit rune) []byte {
	for i := range c.unit {
		out = append(out, byte(unit>>c.shift(i)))
	}
	return out
}

// firstUnit returns the code unit at the start of s, or -1 if s is too short.
func (c codec) firstUnit(s string) (unit rune) {
	if len(s) < c.unit {
		return -1
	}
	for i := range c.unit {
		unit |= rune(s[i]) << c.shift(i)
	}
	return unit
}

// isPlain reports whether c is UTF-8 with no mark, which is how a str is kept.
func (c codec) isPlain() bool { return c.limit == 0 && c.unit == 0 && !c.marked }

func isUTF8(t *Thread, s string) bool {
	t.Charge(len(s) / 6)
	return utf8.ValidString(s)
}

func encode(t *Thread, a []Value) Value {
	c, ok := codecOf(t, a[1], a[2])
	s := a[0].Str()
	if !ok || a[0].IsASCII() && c.unit == 0 && !c.marked {
		return unlessFailed(t, value.Bytes(s))
	}
	if c.isPlain() && isUTF8(t, s) {
		return value.Bytes(s)
	}
	t.Charge((4 + c.unit) * len(s))
	out := t.Buffer(len(s) + utf8.UTFMax)
	if c.marked {
		out = c.appendEncoded(t, out, byteOrderMark)
	}
	for s != "" && !t.Failed() {
		r, n := value.DecodeRune(s)
		out, s = c.appendEncoded(t, out, r), s[n:]
	}
	return unlessFailed(t, value.Bytes(value.Seal(out)))
}

// first decodes the character at the start of s, or finds the length of the fault there.
func (c codec) first(s string) (r rune, n int, valid bool) {
	switch {
	case c.limit != 0:
		return rune(s[0]), 1, rune(s[0]) < c.limit
	case c.unit == 0:
		r, n = utf8.DecodeRuneInString(s)
		valid = r != utf8.RuneError || n > 1
		for !valid && n < len(s) && !utf8.FullRuneInString(s[:n+1]) { // the start of a character is one fault
			n++
		}
		return r, n, valid
	}
	if r, n = c.firstUnit(s), min(c.unit, len(s)); c.unit == 2 && r >= 0xD800 && r < 0xDC00 {
		if len(s) < 4 {
			return r, len(s), false
		} else if pair := utf16.DecodeRune(r, c.firstUnit(s[2:])); pair != utf8.RuneError {
			return pair, 4, true
		}
	}
	return r, n, utf8.ValidRune(r)
}

// cutMark removes a byte order mark, and takes on its order.
func (c *codec) cutMark(s string) string {
	for _, c.bigEndian = range [...]bool{true, false} {
		if r, n, _ := c.first(s); r == byteOrderMark {
			return s[n:]
		}
	}
	return s
}

func decode(t *Thread, a []Value) Value {
	c, ok := codecOf(t, a[1], a[2])
	if !ok {
		return value.Fail
	}
	s := a[0].Str()
	if c.isPlain() && isUTF8(t, s) {
		return value.Str(s)
	}
	t.Charge(4 * len(s))
	if c.marked && s != "" {
		s = c.cutMark(s)
	}
	out := t.Buffer(len(s))
	for s != "" && !t.Failed() {
		r, n, valid := c.first(s)
		s = s[n:]
		if valid {
			out = utf8.AppendRune(t.Grow(out, utf8.RuneLen(r)), r)
		} else {
			out = t.Write(out, c.mend(t, "\ufffd", value.UnicodeDecodeError))
		}
	}
	return unlessFailed(t, value.Str(value.Seal(out)))
}
