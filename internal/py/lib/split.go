package lib

import (
	"slices"
	"strings"
	"unicode"

	"github.com/p3synth/p3synth/internal/py/value"
)

// isSpace reports whether r is white space in v, which is a str or a bytes.
func isSpace(v Value, r rune) bool {
	switch {
	case r > ' ' && r < 0x80:
		return false
	case r == ' ' || r >= '\t' && r <= '\r':
		return true
	}
	return v.Is(value.StrKind) && (r >= 0x1C && r <= 0x1F || unicode.IsSpace(r))
}

// span returns how many bytes at one end of s are all white space, or all not.
func span(v Value, s string, fromEnd, space bool) int {
	n := 0
	for n < len(s) {
		r, size := rune(s[n]), 1
		if fromEnd {
			r, size = lastRune(v, s[:len(s)-n])
		} else if r >= 0x80 {
			r, size = firstRune(v, s[n:])
		}
		if isSpace(v, r) != space {
			break
		}
		n += size
	}
	return n
}

// cut splits n bytes off one end of s.
func cut(s string, n int, fromEnd bool) (piece, rest string) {
	if fromEnd {
		return s[len(s)-n:], s[:len(s)-n]
	}
	return s[:n], s[n:]
}

func splitter(name string, fromEnd bool) *value.Builtin {
	return fn(name, "self / sep? maxsplit?", func(t *Thread, a []Value) Value {
		most, ok := optionalIndex(t, a[2], -1)
		out := t.NewList(nil)
		switch {
		case !ok:
			return value.Fail
		case !given(a[1]):
			splitWords(t, out, a[0], most, fromEnd)
		case !sameKind(t, a[0], a[1]):
			return value.Fail
		case !a[1].Truth():
			return t.Raise(value.ValueError, "empty separator")
		default:
			splitAt(t, out, a[0], a[1].Str(), most, fromEnd)
		}
		if fromEnd {
			slices.Reverse(out.Items)
		}
		return out.Value()
	})
}

func splitWords(t *Thread, out *value.List, v Value, most int, fromEnd bool) {
	s := v.Str()
	if most < 0 && !fromEnd && v.IsASCII() {
		t.Charge(4 + len(s)/2)
		for from, i := 0, 0; i <= len(s); i++ {
			if i < len(s) && (s[i] > ' ' || s[i] != ' ' && !isSpace(v, rune(s[i]))) {
				continue
			}
			if i > from {
				t.Charge(2)
				out.Append(t, t.Piece(v, s[from:i]))
			}
			from = i + 1
		}
		return
	}
	for ; ; most-- {
		before := len(s)
		_, s = cut(s, span(v, s, fromEnd, true), fromEnd)
		word, rest := s, ""
		if most != 0 {
			word, rest = cut(s, span(v, s, fromEnd, false), fromEnd)
			before += len(word)
		}
		t.Charge(4 + before - len(s))
		if word == "" {
			return
		}
		out.Append(t, t.Piece(v, word))
		s = rest
	}
}

func splitAt(t *Thread, out *value.List, v Value, separator string, most int, fromEnd bool) {
	s := v.Str()
	if most < 0 && len(separator) == 1 {
		out.Reserve(t, occurrences(t, v, s, separator)+1)
		if !fromEnd && v.IsASCII() && len(s) < 16*cap(out.Items) { // short pieces are found sooner without a call
			t.Charge(len(s)/2 + 2*cap(out.Items))
			from := 0
			for i := range len(s) {
				if s[i] == separator[0] {
					out.Append(t, t.Substr(v, from, i))
					from = i + 1
				}
			}
			out.Append(t, t.Substr(v, from, len(s)))
			return
		}
	}
	for ; most != 0; most-- {
		i := locate(t, s, separator, fromEnd)
		if i < 0 {
			break
		}
		piece, rest := s[:i], s[i+len(separator):]
		if fromEnd {
			piece, rest = rest, piece
		}
		t.Charge(2)
		out.Append(t, t.Piece(v, piece))
		s = rest
	}
	out.Append(t, t.Piece(v, s))
}

func splitLines(t *Thread, a []Value) Value {
	keep, ok := optionalIndex(t, a[1], 0)
	if !ok {
		return value.Fail
	}
	v, s, out := a[0], a[0].Str(), t.NewList(nil)
	t.Charge(4 + 2*len(s))
	for i := 0; i < len(s); {
		r, size := firstRune(v, s[i:])
		if r != '\n' && r != '\r' && (v.Is(value.BytesKind) || !strings.ContainsRune("\v\f\x1c\x1d\x1e\u0085\u2028\u2029", r)) {
			i += size
			continue
		}
		if strings.HasPrefix(s[i:], "\r\n") {
			size = 2
		}
		line := s[:i]
		if keep != 0 {
			line = s[:i+size]
		}
		out.Append(t, t.Piece(v, line))
		s, i = s[i+size:], 0
	}
	if s != "" {
		out.Append(t, t.Piece(v, s))
	}
	return out.Value()
}

func partitioner(name string, last bool) *value.Builtin {
	return fn(name, "self sep /", func(t *Thread, a []Value) Value {
		v, separator := a[0], a[1]
		if !sameKind(t, v, separator) {
			return value.Fail
		}
		if !separator.Truth() {
			return t.Raise(value.ValueError, "empty separator")
		}
		s, empty := v.Str(), v.Like("")
		switch i := locate(t, s, separator.Str(), last); {
		case i >= 0:
			return t.Tuple(t.Piece(v, s[:i]), separator, t.Piece(v, s[i+len(separator.Str()):]))
		case last:
			return t.Tuple(empty, empty, v)
		}
		return t.Tuple(v, empty, empty)
	})
}

func stripper(name string, left, right bool) *value.Builtin {
	return fn(name, "self chars? /", func(t *Thread, a []Value) Value {
		if given(a[1]) && !sameKind(t, a[0], a[1]) {
			return value.Fail
		}
		return strip(t, a[0], a[1], left, right)
	})
}

// strip removes white space, or the optional characters, from the ends of v.
func strip(t *Thread, v, characters Value, left, right bool) Value {
	s := v.Str()
	if left {
		s = stripEnd(t, v, s, characters, false)
	}
	if right {
		s = stripEnd(t, v, s, characters, true)
	}
	return t.Piece(v, s)
}

// stripEnd is strip for one end of s, which is a part of v.
func stripEnd(t *Thread, v Value, s string, characters Value, fromEnd bool) string {
	for s != "" {
		r, size := firstRune(v, s)
		if fromEnd {
			r, size = lastRune(v, s)
		}
		character, rest := cut(s, size, fromEnd)
		t.Charge(2)
		if given(characters) && locate(t, characters.Str(), character, false) < 0 || !given(characters) && !isSpace(v, r) {
			break
		}
		s = rest
		if size == 1 { // padding is mostly one character, again and again
			run := runOf(s, character[0], fromEnd)
			t.Charge(run / 4)
			_, s = cut(s, run, fromEnd)
		}
	}
	return s
}

// runOf returns how many bytes at one end of s are b.
func runOf(s string, b byte, fromEnd bool) (n int) {
	if fromEnd {
		for n < len(s) && s[len(s)-1-n] == b {
			n++
		}
		return n
	}
	for n < len(s) && s[n] == b {
		n++
	}
	return n
}
